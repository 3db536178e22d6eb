import { Button, Checkbox, Select } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import { accessOf } from '../../../core/access/access.ts';
import { checkerScope } from '../../../core/conditions/scope.ts';
import type { App } from '../../../core/definition/model.ts';
import { PERMISSIONS, PUBLIC } from '../../../core/definition/names.ts';
import {
  narrowableRoles,
  ownCondition,
  ownerColumnEdits,
  ownerColumns,
  ownRowsEdits,
  rolesBehind,
  usualRoles,
  type OwnerColumn,
} from '../../../core/editing/access/own-rows.ts';
import { pathText } from '../../../core/editing/access/ownership.ts';
import { addressKey, type Named } from '../../../core/editing/access/people.ts';
import type { Edit } from '../../../core/editing/edits.ts';
import { labelToWrite, newMemberName, newNameIn } from '../../../core/editing/new-name.ts';
import { refuse } from '../../../core/editing/splices.ts';
import { checkExpression } from '../../../core/expression/check.ts';
import type { Expression } from '../../../core/expression/expression.ts';
import type { Person } from '../../admin/person.ts';
import { Notice } from '../../ui/notice.tsx';
import { Failed, SkeletonRows } from '../../ui/states.tsx';
import { useFormState } from '../controls/use-form-state.ts';
import { useDefinition } from '../definition.ts';
import { useKeptDraft } from '../kept-draft.ts';
import { b } from '../messages.ts';
import { EditPanel } from '../panel/edit-panel.tsx';
import { closePanel, openPanel } from '../panel/panel-store.ts';
import classes from './access.module.css';
import { pathLabel, roleLabel } from './describe.ts';
import { openInvitations } from './invitations.tsx';
import { usePeople } from './people-api.ts';
import { StaffEditor } from './staff-editor.tsx';
import { UnmatchedList } from './unmatched-list.tsx';
import { useOffers } from './use-offers.tsx';
import { ownersOf, useOwnerValues } from './use-owners.ts';
import { WhoSees } from './who-sees.tsx';

interface Choices {
  /** The path of the column that says whose a record is. */
  path: string;
  roles: string[];
  /** Links of other tables, each as `table.field`. */
  links: string[];
  chosen: Map<string, string>;
}

interface OwnRowsProps {
  table: string;
  /** The column from whose menu it was opened. */
  field?: string;
  /** After a detour to add people from a table of staff: what had been chosen, and who is to be invited. */
  resumed?: { choices: Choices; invitees: string[] };
}

/** Narrows roles to their people's own records of a table. */
export function OwnRowsEditor({ table, field, resumed }: OwnRowsProps): ReactNode {
  const { app, applied, limits } = useDefinition();
  const messages = b.access.ownRows;
  const entity = app.entities.get(table)!;
  const columns = ownerColumns(app, entity);
  const startingAt = (name: string | undefined): OwnerColumn | undefined =>
    columns.find(({ path }) => path[0]!.name === name);
  const [choices, change] = useFormState<Choices>(
    () =>
      resumed?.choices ?? {
        path: pathText(
          (startingAt(field) ?? columns.find(({ path }) => !path[0]!.system) ?? columns[0]!).path,
        ),
        roles: usualRoles(app, entity),
        links: [],
        chosen: new Map(),
      },
  );
  // They are noted by address before they are added, so that a lost reply leaves nobody uninvited.
  const [invitees, setInvitees] = useState(resumed?.invitees ?? []);
  const column =
    columns.find(({ path }) => pathText(path) === choices.path) ??
    startingAt(choices.path.split('.')[0]) ??
    columns[0]!;
  const owner = column.path[0]!;
  const people = usePeople();
  const values = useOwnerValues(applied, column);
  const isLoaded = people.data !== undefined && values.data !== undefined;
  const added = (people.data ?? []).filter(({ email }) => invitees.includes(addressKey(email)));
  const owners = ownersOf(column, values.data ?? [], people.data ?? [], choices.chosen);

  const candidates = narrowableRoles(app, entity);
  const forced = rolesBehind(app, entity, choices.roles);
  const roles = candidates
    .map(({ name }) => name)
    .filter((name) => choices.roles.includes(name) || forced.includes(name));
  const linkKey = (link: (typeof entity.referrers)[number]): string => `${link.entity.name}.${link.name}`;
  const links = entity.referrers.filter(
    (link) => ![entity, app.user].includes(link.entity) && !link.entity.ownedBy && !link.multiple,
  );
  const newRole = candidates.length === 0 ? newNameIn(app, 'roles', messages.newRole) : null;
  const copyLabel = messages.asTyped({ field: owner.label });
  const copyName = newMemberName(entity, copyLabel);
  const keepsCopy = column.holds === 'names' && owners.leavesSome;
  const firstGrant = { entity: table, can: [...PERMISSIONS], where: ownCondition(column) };
  const roleEdits: Edit[] = newRole
    ? [
        {
          kind: 'set',
          path: ['roles', newRole],
          value: { label: labelToWrite(messages.newRole, newRole), grants: [firstGrant] },
        },
      ]
    : ownRowsEdits(app, {
        column,
        roles,
        links: links.filter((link) => choices.links.includes(linkKey(link))),
      });
  const copy = keepsCopy ? { name: copyName, label: labelToWrite(copyLabel, copyName) } : undefined;
  const { edited, isChanged, allEdits, checkboxes } = useOffers(
    [...roleEdits, ...ownerColumnEdits(app, column, { meant: owners.meant, copy })],
    newRole ? [newRole] : candidates.map(({ name }) => name),
    table,
  );

  function edits(): Edit[] {
    if (!isLoaded) refuse(messages.notLoaded);
    if (roles.length === 0 && !newRole) refuse(messages.needsRole);
    if (keepsCopy && owners.counts.size === 0) refuse(messages.nobody({ field: owner.label }));
    return allEdits();
  }

  function ownIn(after: App): Expression | null {
    const there = after.entities.get(table)!;
    // The edited definition lags behind the form by a moment.
    if (column.holds === 'names' && there.fields.get(owner.name)!.target !== after.user) return null;
    if (column.holds !== 'names' && there.fields.get(owner.name)!.to !== owner.to) return null;
    const scope = checkerScope({ app: after, limits }, { entity: there, names: ['me'], isGrant: true });
    return checkExpression(ownCondition(column), scope);
  }

  function addFromStaff(staff: string, role: string | null): void {
    const resume = (more: Person[]): void =>
      openPanel(<OwnRowsEditor table={table} resumed={{ choices, invitees: withMore(more) }} />);
    closePanel();
    openPanel(<StaffEditor table={staff} role={role} onAdded={resume} />);
  }

  const withMore = (more: Named[]): string[] => [...invitees, ...more.map(({ email }) => addressKey(email))];
  const givable = roles.filter((name) => name !== PUBLIC && applied.roles.has(name));
  const usualRole = givable.find((name) => accessOf(app, [name]).may('create', entity)) ?? givable[0] ?? null;
  const own = edited && ownIn(edited);
  const failure = people.error ?? values.error;
  const whoSees = isLoaded && own && (
    <WhoSees app={edited} table={table} own={own} people={people.data} owners={owners} />
  );
  const copyNotice = keepsCopy && owners.counts.size > 0 && (
    <Notice>{messages.keepsCopy({ field: owner.label, copy: copyLabel })}</Notice>
  );

  const hasDraft = useKeptDraft() !== null;
  const [hasStarted, setStarted] = useState(false);
  if (!hasStarted) {
    if (people.isFetchedAfterMount && values.isFetchedAfterMount) setStarted(true);
    return <SkeletonRows rows={6} />;
  }
  // With nothing to mend or to choose, the plan comes at once. Back leads to the form.
  const isPlain = startingAt(field) && owners.unmatched.length === 0 && owners.counts.size > 0 && !hasDraft;
  const summary = (
    <>
      <p>
        {messages.forRoles({
          roles: newRole ? [messages.newRole] : roles.map((name) => roleLabel(app, name)),
          field: pathLabel(column.path),
        })}
      </p>
      {copyNotice}
      {whoSees}
    </>
  );
  return (
    <EditPanel
      title={messages.title({ table: entity.plural })}
      edits={edits}
      summary={summary}
      startsWith={isPlain && isChanged ? 'save' : undefined}
      done={messages.done({ table: entity.plural })}
      onApplied={() => openInvitations(added)}
    >
      <Select
        label={messages.column}
        description={
          owner.name === 'created_by'
            ? b.access.records.creatorHint
            : column.holds === 'names' && messages.converts({ field: owner.label })
        }
        data={columns.map(({ path }) => ({ value: pathText(path), label: pathLabel(path) }))}
        value={pathText(column.path)}
        onChange={(path) => path && change({ path, chosen: new Map() })}
      />
      {newRole ? (
        <Notice>{messages.makesRole({ role: messages.newRole })}</Notice>
      ) : (
        <Checkbox.Group
          label={messages.roles}
          description={[
            forced.length > 0 && messages.forced({ roles: forced.map((name) => roleLabel(app, name)) }),
            messages.rolesHint,
          ]
            .filter(Boolean)
            .join(' ')}
          value={roles}
          onChange={(names) => change({ roles: names })}
        >
          <div className={classes.choices}>
            {candidates.map(({ name }) => (
              <Checkbox
                key={name}
                value={name}
                label={roleLabel(app, name)}
                disabled={forced.includes(name)}
              />
            ))}
          </div>
        </Checkbox.Group>
      )}
      {!isLoaded &&
        (failure ? (
          <Failed error={failure} onRetry={() => Promise.all([people.refetch(), values.refetch()])} />
        ) : (
          <SkeletonRows rows={4} />
        ))}
      {isLoaded && (
        <UnmatchedList
          key={choices.path}
          column={column}
          unmatched={owners.unmatched}
          people={people.data}
          chosen={choices.chosen}
          onChoose={(chosen) => change({ chosen })}
          usualRole={usualRole}
          onAdding={(more) => setInvitees(withMore(more))}
          onUseStaff={addFromStaff}
        />
      )}
      {copyNotice}
      {added.length > 0 && (
        <Notice
          action={
            <Button variant="default" size="compact-sm" onClick={() => openInvitations(added)}>
              {messages.inviteNow}
            </Button>
          }
        >
          {messages.inviteAfter}
        </Notice>
      )}
      {whoSees}
      {links.length > 0 && !newRole && (
        <Checkbox.Group
          label={messages.links}
          description={messages.linksHint}
          value={choices.links}
          onChange={(names) => change({ links: names })}
        >
          <div className={classes.choices}>
            {links.map((link) => (
              <Checkbox
                key={linkKey(link)}
                value={linkKey(link)}
                label={`${link.entity.plural} (${link.label})`}
              />
            ))}
          </div>
        </Checkbox.Group>
      )}
      {checkboxes}
    </EditPanel>
  );
}
