import { Button, MultiSelect } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { useRef, type ReactNode } from 'react';
import { changeRoles, changesBetween, type Person } from '../../admin/person.ts';
import { violationsOf } from '../../api/http.ts';
import { refreshRecords } from '../../api/query-client.ts';
import { t } from '../../messages/catalogue.ts';
import { BusyButton } from '../../ui/busy-button.tsx';
import { Refused } from '../../ui/notice.tsx';
import { Failed, SkeletonRows } from '../../ui/states.tsx';
import { toast } from '../../ui/toasts.tsx';
import { useFormState } from '../controls/use-form-state.ts';
import { useDefinition } from '../definition.ts';
import { b } from '../messages.ts';
import { PanelFrame } from '../panel/panel-frame.tsx';
import { closePanel, dismissPanel } from '../panel/panel-store.ts';
import { roleLabel } from './describe.ts';
import { usePeople } from './people-api.ts';

const messages = b.access.rolePeople;

function HoldersForm({ roles, people }: { roles: string[]; people: Person[] }): ReactNode {
  const { applied } = useDefinition();
  const holdersOf = (role: string): string[] =>
    people.filter((person) => person.roles.includes(role)).map(({ id }) => id);
  // Only what was changed here is saved, so that what another admin gives meanwhile stays.
  const [{ before, after }, change] = useFormState(() => {
    const holders = new Map(roles.map((role) => [role, holdersOf(role)]));
    return { before: holders, after: holders };
  });
  const isRunning = useRef(false);
  const save = useMutation({
    async mutationFn() {
      for (const person of people) {
        const held = (holders: typeof before): string[] =>
          roles.filter((role) => holders.get(role)!.includes(person.id));
        const changes = changesBetween(held(before), held(after));
        if (changes.given.length + changes.taken.length > 0) await changeRoles(person, changes);
      }
      await refreshRecords();
    },
    onSuccess: () => (toast(messages.saved), closePanel()),
    onSettled: () => void (isRunning.current = false),
  });

  const footer = (
    <>
      <Refused messages={violationsOf(save.error).map(({ message }) => message)} />
      <Button variant="default" onClick={dismissPanel}>
        {t.common.cancel}
      </Button>
      <BusyButton
        loading={save.isPending}
        onClick={() => {
          if (isRunning.current) return;
          isRunning.current = true;
          save.mutate();
        }}
      >
        {b.panel.save}
      </BusyButton>
    </>
  );
  return (
    <PanelFrame title={messages.title} hint={messages.hint} footer={footer}>
      {roles.map((role) => (
        <MultiSelect
          key={role}
          data-autofocus
          searchable
          selectFirstOptionOnChange
          limit={100}
          label={messages.label({ role: roleLabel(applied, role) })}
          placeholder={messages.pick}
          data={people
            .filter(({ id, active }) => active || before.get(role)!.includes(id))
            .map(({ id, name, email }) => ({ value: id, label: `${name} (${email})` }))}
          value={after.get(role)}
          onChange={(ids) => change({ after: new Map(after).set(role, ids) })}
        />
      ))}
    </PanelFrame>
  );
}

/** Gives applied roles to people, and takes them away. */
export function RolePeople({ roles }: { roles: string[] }): ReactNode {
  const { data, error, refetch, isFetchedAfterMount } = usePeople();
  if (data && isFetchedAfterMount) return <HoldersForm roles={roles} people={data} />;
  return (
    <PanelFrame title={messages.title}>
      {error ? <Failed error={error} onRetry={refetch} /> : <SkeletonRows rows={3} />}
    </PanelFrame>
  );
}
