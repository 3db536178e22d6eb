import { Button, Select, TextInput } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { declaredFields } from '../../../core/definition/model.ts';
import type { OwnerColumn } from '../../../core/editing/access/own-rows.ts';
import { isAddress, type Named } from '../../../core/editing/access/people.ts';
import { ignoresCase } from '../../../core/fields/field-types.ts';
import type { Person } from '../../admin/person.ts';
import { violationsOf } from '../../api/http.ts';
import { BusyButton } from '../../ui/busy-button.tsx';
import { Refused } from '../../ui/notice.tsx';
import { useDefinition } from '../definition.ts';
import { b } from '../messages.ts';
import { useSaveBlocker } from '../panel/save-blockers.ts';
import classes from './access.module.css';
import { LongList } from './long-list.tsx';
import { addPeople } from './people-api.ts';
import { RoleSelect } from './role-select.tsx';
import { staffTables } from './staff-editor.tsx';
import type { Unmatched } from './use-owners.ts';

interface UnmatchedListProps {
  column: OwnerColumn;
  unmatched: Unmatched[];
  people: Person[];
  /** By a value, the address of the person whom it stands for. */
  chosen: Map<string, string>;
  onChoose: (chosen: Map<string, string>) => void;
  /** What new people get unless another is picked. */
  usualRole: string | null;
  onAdding: (people: Named[]) => void;
  onUseStaff: (table: string, role: string | null) => void;
}

/** The values that stand for nobody, with the ways to mend them. */
export function UnmatchedList(props: UnmatchedListProps): ReactNode {
  const { column, unmatched, people, chosen, onChoose, onAdding, onUseStaff } = props;
  const { app } = useDefinition();
  const messages = b.access.ownRows;
  const [typed, setTyped] = useState(new Map<string, string>());
  const [picked, setRole] = useState<string | null>(null);
  const role = picked ?? props.usualRole;
  const isDirect = column.path.length === 1;
  const open = unmatched.filter(({ value }) => !chosen.has(value));
  const addressOf = ({ value }: Unmatched): string =>
    (isAddress(value) ? value : (typed.get(value) ?? '')).trim();
  const addable = open.filter((one) => isAddress(addressOf(one)));
  const asPerson = (one: Unmatched): Named => ({
    name: isAddress(one.name) || one.name === '' ? addressOf(one).split('@')[0]! : one.name.trim(),
    email: addressOf(one),
  });
  const add = useMutation({
    mutationFn: (wanted: Unmatched[]) => addPeople(wanted.map(asPerson), role),
    onMutate: (wanted) => onAdding(wanted.map(asPerson)),
    onSuccess({ people: present }, wanted) {
      // The address may turn out to be that of someone who is there under another name.
      const found = wanted.filter((one) =>
        present.some(({ email }) => email.toLowerCase() === addressOf(one).toLowerCase()),
      );
      if (isDirect)
        onChoose(new Map([...chosen, ...found.map((one) => [one.value, addressOf(one)] as const)]));
    },
  });
  useSaveBlocker(open.some(({ value }) => typed.get(value)?.trim()) ? messages.addFirst : null);
  if (unmatched.length === 0) return null;

  function choose(value: string, email: string | null): void {
    const next = new Map(chosen);
    if (email) next.set(value, email);
    else next.delete(value);
    onChoose(next);
  }

  const { entity } = column.path[0]!;
  const staff = isDirect
    ? staffTables(app).find((table) => table !== entity && declaredFields(table).some(ignoresCase))
    : column.path.at(-1)!.entity;
  const options = people.map(({ name, email }) => ({ value: email, label: `${name} (${email})` }));
  return (
    <div className={classes.stack}>
      {staff && staffTables(app).includes(staff) && open.length > 0 && (
        <Button variant="default" onClick={() => onUseStaff(staff.name, role)}>
          {messages.useStaff({ table: staff.plural })}
        </Button>
      )}
      <LongList label={messages.unmatched({ count: unmatched.length })} items={unmatched}>
        {({ value, name, count, isAmbiguous }, index) => (
          <li key={index}>
            <b>{name || value}</b>{' '}
            <span>
              {messages.notes[isAmbiguous ? 'ambiguous' : value === '' ? 'noAddress' : 'plain']({ count })}
            </span>
            {isDirect && (
              <div className={classes.pair}>
                <Select
                  aria-label={messages.whoIs({ name })}
                  placeholder={messages.whoIsMeant}
                  data={options}
                  limit={100}
                  searchable
                  value={chosen.get(value) ?? null}
                  onChange={(email) => choose(value, email)}
                />
                {!isAddress(value) && !chosen.has(value) && (
                  <TextInput
                    inputMode="email"
                    aria-label={messages.addressOf({ name })}
                    placeholder={messages.newAddress}
                    value={typed.get(value) ?? ''}
                    onChange={({ target }) => setTyped(new Map(typed).set(value, target.value))}
                  />
                )}
              </div>
            )}
          </li>
        )}
      </LongList>
      <Refused
        messages={[
          ...violationsOf(add.error).map(({ message }) => message),
          ...(add.data?.refused ?? []).map(({ name, reason }) => `${name}: ${reason}`),
        ]}
      />
      {addable.length > 0 && (
        <div className={classes.pair}>
          <RoleSelect value={role} onChange={setRole} />
          <BusyButton variant="default" loading={add.isPending} onClick={() => add.mutate(addable)}>
            {messages.addPeople({ count: addable.length })}
          </BusyButton>
        </div>
      )}
    </div>
  );
}
