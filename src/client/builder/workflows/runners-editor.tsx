import { MultiSelect, Select } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import { accessOf } from '../../../core/access/access.ts';
import { GAP } from '../../../core/conditions/model.ts';
import type { Entity } from '../../../core/definition/model.ts';
import { ADMIN, PUBLIC } from '../../../core/definition/names.ts';
import { newNameIn } from '../../../core/editing/new-name.ts';
import { simplified } from '../../fields/options.ts';
import { usePeople } from '../access/people-api.ts';
import { ConditionEditor } from '../conditions/condition-editor.tsx';
import { Group } from '../controls/group.tsx';
import { optionsOf } from '../controls/key-inputs.tsx';
import classes from '../controls/layout.module.css';
import { AddButton, RemoveButton } from '../controls/list-buttons.tsx';
import { useRows } from '../controls/use-rows.ts';
import { useDefinition } from '../definition.ts';
import { b } from '../messages.ts';
import { useSaveBlocker } from '../panel/save-blockers.ts';
import { withRoles, type Runners } from './runners.ts';
import { namesMe, peopleOf } from './suggestions.ts';

const NOBODY: Runners = { roles: [], where: '' };
/** No role or condition is spelt like these. */
const [NEW_ROLE, ANYONE, CONDITION] = ['+', '*', '?'];

interface RunnersProps<Value> {
  entity: Entity;
  value: Value;
  onChange: (value: Value) => void;
  onNewRole: (name: string, label: string) => void;
}

function RunnersRow({ entity, value, onChange, onNewRole }: RunnersProps<Runners>): ReactNode {
  const { app } = useDefinition();
  const messages = b.workflows.who;
  const [search, setSearch] = useState('');
  const typed = search.trim();
  const isKnown = [...app.roles.values()].some(({ label }) => simplified(label) === simplified(typed));
  const roles = [...app.roles.values()].filter(
    ({ name }) => name !== ADMIN && (name !== PUBLIC || value.roles.includes(name)),
  );
  const people = peopleOf(app, entity).map(({ value: path, label }) => ({
    value: namesMe(entity, path),
    label: path === 'self' ? label : messages.person({ field: label }),
  }));
  const [wantsCondition, setWantsCondition] = useState(false);
  const hasCondition =
    wantsCondition || (value.where !== '' && people.every((one) => one.value !== value.where));
  useSaveBlocker(value.where !== '' && value.roles.length === 0 ? messages.needsRole : null);

  function pick(picked: string[]): void {
    const name = newNameIn(app, 'roles', typed);
    if (picked.includes(NEW_ROLE)) onNewRole(name, typed);
    onChange(
      withRoles(
        value,
        picked.map((role) => (role === NEW_ROLE ? name : role)),
      ),
    );
  }

  function narrow(chosen: string | null): void {
    setWantsCondition(chosen === CONDITION);
    onChange({
      roles: value.roles,
      where: chosen === ANYONE ? '' : chosen === CONDITION ? value.where || GAP : chosen!,
    });
  }

  return (
    <>
      <div className={classes.columns}>
        <MultiSelect
          searchable
          selectFirstOptionOnChange
          aria-label={messages.roles}
          placeholder={value.roles.length === 0 ? messages.pick : undefined}
          data={[
            ...optionsOf(roles),
            ...(typed && !isKnown ? [{ value: NEW_ROLE, label: messages.newRole({ label: typed }) }] : []),
          ]}
          searchValue={search}
          onSearchChange={setSearch}
          value={value.roles}
          onChange={pick}
        />
        <Select
          aria-label={messages.which}
          allowDeselect={false}
          data={[
            { value: ANYONE, label: messages.anyone },
            ...people,
            { value: CONDITION, label: messages.where },
          ]}
          value={hasCondition ? CONDITION : value.where || ANYONE}
          onChange={narrow}
        />
      </div>
      {hasCondition && (
        <ConditionEditor
          name="where"
          label={messages.condition}
          scope={{ entity, names: ['me'], isGrant: true }}
          value={value.where}
          onChange={(where) => (setWantsCondition(true), onChange({ roles: value.roles, where }))}
        />
      )}
    </>
  );
}

function EmptyRolesHint({ roles }: { roles: string[] }): ReactNode {
  const { app } = useDefinition();
  const people = usePeople().data?.filter(({ active }) => active);
  if (!people) return null;
  const held = accessOf(
    app,
    [...new Set(people.flatMap((person) => person.roles))].filter(
      (name) => name !== ADMIN && app.roles.has(name),
    ),
  ).roles;
  const empty = [...app.roles.values()].filter(
    ({ name }) => roles.includes(name) && name !== ADMIN && !held.has(name),
  );
  return (
    empty.length > 0 && (
      <p className={classes.hint}>{b.workflows.who.nobodyYet({ roles: empty.map(({ label }) => label) })}</p>
    )
  );
}

/** Who may run an action: roles, each for all the records that it sees or only for some. */
export function RunnersEditor({ value, onChange, ...rest }: RunnersProps<Runners[]>): ReactNode {
  const messages = b.workflows.who;
  const { rows, add, replace, remove } = useRows(value.length > 0 ? value : [NOBODY], onChange);
  const hasRoles = value.some(({ roles }) => roles.length > 0);
  return (
    <Group label={messages.label}>
      {rows.map(({ id, item }, at) => (
        <div key={id} className={classes.group}>
          {at > 0 && (
            <div className={classes.row}>
              <div className={classes.label}>{messages.others}</div>
              <RemoveButton label={messages.others} onRemove={() => remove(at)} />
            </div>
          )}
          <RunnersRow {...rest} value={item} onChange={(changed) => replace(at, changed)} />
        </div>
      ))}
      <p className={classes.hint}>{hasRoles ? messages.hint : messages.adminsHint}</p>
      <EmptyRolesHint roles={value.flatMap(({ roles }) => roles)} />
      {value.some(({ where }) => where !== '') && (
        <div className={classes.adders}>
          <AddButton label={messages.add} onClick={() => add(NOBODY)} />
        </div>
      )}
    </Group>
  );
}
