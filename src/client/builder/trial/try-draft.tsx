import { Button, Checkbox } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { PUBLIC, USER } from '../../../core/definition/names.ts';
import { schemaKey } from '../../../core/definition/schema-keys.ts';
import { originsByName } from '../../../core/migration/rename-map.ts';
import { RecordChoice } from '../../admin/handbook/record-choice.tsx';
import { call } from '../../api/call.ts';
import { t } from '../../messages/catalogue.ts';
import { useApp } from '../../model/app.ts';
import { paths } from '../../model/paths.ts';
import { BusyButton } from '../../ui/busy-button.tsx';
import { Refused } from '../../ui/notice.tsx';
import { Group } from '../controls/group.tsx';
import { useDefinition } from '../definition.ts';
import { sendDraft } from '../kept-draft.ts';
import { b } from '../messages.ts';
import { PanelFrame } from '../panel/panel-frame.tsx';
import { closePanel } from '../panel/panel-store.ts';

/** Opens the whole app as a person would have it with the draft applied. */
export function TryDraft(): ReactNode {
  const words = b.trial;
  const { app, applied } = useDefinition();
  const me = useApp().me!;
  const [user, setUser] = useState<string | null>(null);
  const [roles, setRoles] = useState<string[]>([]);
  const origins = originsByName(applied, app);
  const newRoles = [...app.roles.values()].filter(
    ({ name }) => name !== PUBLIC && !origins.has(schemaKey('role', name)),
  );
  const start = useMutation({
    async mutationFn(person: string) {
      await sendDraft();
      await call('POST /viewings', { body: { user: person, draft: true, roles } });
      closePanel();
      location.assign(paths.home);
    },
  });
  const footer = (
    <>
      <Refused messages={start.error ? [start.error.message] : []} />
      <Button variant="default" onClick={closePanel}>
        {t.common.cancel}
      </Button>
      <BusyButton loading={start.isPending} onClick={() => start.mutate(user ?? me.id)}>
        {user ? words.asThem : words.asYourself}
      </BusyButton>
    </>
  );
  return (
    <PanelFrame title={words.title} hint={words.hint} footer={footer}>
      <RecordChoice label={t.viewing.person} entity={USER} id={user} onChange={setUser} />
      {newRoles.length > 0 && (
        <Group label={words.roles} description={words.rolesHint}>
          {newRoles.map(({ name, label }) => (
            <Checkbox
              key={name}
              label={label}
              checked={roles.includes(name)}
              onChange={({ target }) =>
                setRoles(target.checked ? [...roles, name] : roles.filter((one) => one !== name))
              }
            />
          ))}
        </Group>
      )}
    </PanelFrame>
  );
}
