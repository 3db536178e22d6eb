import { Button, Checkbox, Select } from '@mantine/core';
import { Globe, Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { accessOf, covers } from '../../../core/access/access.ts';
import { isUnfinished } from '../../../core/conditions/model.ts';
import type { App, Entity } from '../../../core/definition/model.ts';
import { PERMISSIONS, PUBLIC } from '../../../core/definition/names.ts';
import { narrowed, rolesHeldBy } from '../../../core/editing/access/own-rows.ts';
import { ownershipsOf } from '../../../core/editing/access/ownership.ts';
import {
  grantsOf,
  newPermission,
  permissionsOf,
  readableWhere,
  setGrants,
  setPermissions,
  type Permission,
} from '../../../core/editing/access/permissions.ts';
import { keysAt, namesIn, textIn } from '../../../core/editing/document.ts';
import type { Edit } from '../../../core/editing/edits.ts';
import { refuse } from '../../../core/editing/splices.ts';
import type { YamlMap } from '../../../core/editing/write-yaml.ts';
import { Notice } from '../../ui/notice.tsx';
import { ConditionCount } from '../conditions/condition-count.tsx';
import { useFormState } from '../controls/use-form-state.ts';
import { useDefinition } from '../definition.ts';
import type { EditorProps } from '../editors.tsx';
import { b } from '../messages.ts';
import { EditPanel } from '../panel/edit-panel.tsx';
import { addAndFocus } from '../panel/keep-focus.ts';
import { openPanel } from '../panel/panel-store.ts';
import { IncludedLines } from './access-lines.tsx';
import classes from './access.module.css';
import { editableRoles, includedLines, roleLabel, tableLabel } from './describe.ts';
import { PermissionCard } from './permission-card.tsx';
import { useOffers } from './use-offers.tsx';

interface Card extends Permission {
  id: number;
}

const allows = (grant: YamlMap, permission: string): boolean => namesIn(grant.can).includes(permission);

/** The condition of what the cards let people see, if they set one. */
function limitOf(cards: Card[]): string | null {
  const conditions = cards.filter(({ keys }) => allows(keys, 'read')).map(({ keys }) => textIn(keys.where));
  return conditions.length === 1 && conditions[0] !== '' && !isUnfinished(conditions[0]!)
    ? conditions[0]!
    : null;
}

const showsAll = (grant: YamlMap, entity: Entity): boolean =>
  grant.entity === entity.name && allows(grant, 'read') && grant.where === undefined;

function narrowRole(app: App, role: string, entity: Entity, where: string): Edit[] {
  const grants = grantsOf(app, role).map((grant) =>
    showsAll(grant, entity) ? narrowed(app, entity, grant, where) : grant,
  );
  return setGrants(app, role, grants);
}

/** The fields that the cards hide, and that a role which this one includes shows on every record. */
function shownAnyway(
  app: App,
  role: string,
  entity: Entity,
  cards: Card[],
): { other: string; fields: string[] }[] {
  const hidden = cards.flatMap(({ keys }) => (allows(keys, 'read') ? namesIn(keys.except) : []));
  const grants = accessOf(app, [role]).grants(entity, 'read');
  return rolesHeldBy(app, role)
    .filter((held) => held !== role)
    .map((held) => ({
      other: roleLabel(app, held),
      fields: [...entity.fields.values(), ...entity.lists.values()]
        .filter(({ name }) => hidden.includes(name))
        .filter(({ name }) =>
          grants.some((grant) => grant.written?.role === held && !grant.where && covers(grant, name)),
        )
        .map(({ label }) => label),
    }))
    .filter(({ fields }) => fields.length > 0);
}

/** With a condition, they start narrowed to it. Lines that follow their parent get a card for what they allow now. */
function firstCards(app: App, role: string, entity: Entity, where?: string): Card[] {
  const cards = permissionsOf(app, role, entity.name).map((permission, id): Card => ({ ...permission, id }));
  if (!where) return cards;
  if (cards.length > 0)
    return cards.map((card) => ({ ...card, keys: narrowed(app, entity, card.keys, where), isChanged: true }));
  const can = PERMISSIONS.filter((name) => name === 'read' || accessOf(app, [role]).may(name, entity));
  return [{ ...newPermission({ entity: entity.name, can, where }), id: 0 }];
}

interface CellProps {
  role: string;
  table: string;
  /** The condition to narrow the role to. */
  where?: string;
}

/** All that one role is given for one table. */
export function CellEditor({ role, table, where }: CellProps): ReactNode {
  const { app } = useDefinition();
  const messages = b.access.cell;
  const entity = app.entities.get(table)!;
  const [{ cards, added, limited }, change] = useFormState(() => ({
    cards: firstCards(app, role, entity, where),
    added: 0,
    limited: [] as string[],
  }));
  const limit = limitOf(cards);
  const wider = rolesHeldBy(app, role).filter(
    (held) => limit && held !== role && grantsOf(app, held).some((grant) => showsAll(grant, entity)),
  );
  const narrowedToo = wider.filter((held) => limited.includes(held));
  const { edited, allEdits, checkboxes } = useOffers(
    [
      ...setPermissions(app, role, table, cards),
      ...narrowedToo.flatMap((held) => narrowRole(app, held, entity, limit!)),
    ],
    [role],
    table,
  );

  function add(): void {
    const permission = newPermission({
      entity: table,
      can: cards.some(({ keys }) => allows(keys, 'read')) ? [] : ['read'],
    });
    change({ cards: [...cards, { ...permission, id: -1 - added }], added: added + 1 });
  }

  function edits(): Edit[] {
    if (cards.some(({ keys, isChanged }) => isChanged && namesIn(keys.can).length === 0))
      refuse(messages.needsOperation);
    return allEdits();
  }

  const named = { role: roleLabel(app, role), table: tableLabel(entity) };
  const access = edited && accessOf(edited, [role]);
  const editedEntity = edited?.entities.get(table);
  const maySee = access?.may('read', editedEntity!) ?? true;
  const actsBlindly =
    !maySee && cards.some(({ keys }) => namesIn(keys.can).some((name) => name !== 'create'));
  return (
    <EditPanel title={messages.title(named)} size="wide" edits={edits}>
      <div className={classes.pair}>
        <Select
          label={b.access.role.one}
          data={editableRoles(app).map(({ name }) => ({ value: name, label: roleLabel(app, name) }))}
          value={role}
          onChange={(other) => other && openPanel(<CellEditor role={other} table={table} where={where} />)}
        />
        <Select
          data-key="entity"
          label={b.access.table}
          data={[...app.entities.values()].map((one) => ({ value: one.name, label: tableLabel(one) }))}
          value={table}
          onChange={(other) => other && openPanel(<CellEditor role={role} table={other} />)}
        />
      </div>
      {app.roles.get(PUBLIC)!.holds.has(role) && (
        <Notice tone="warning" icon={Globe}>
          {b.access.publicWarning}
        </Notice>
      )}
      {entity.ownedBy && (
        <Notice>
          {(cards.length > 0 ? messages.decidesItself : messages.follows)({
            parent: entity.ownedBy.via.target.plural,
          })}
        </Notice>
      )}
      {cards.map((card, index) => (
        <PermissionCard
          key={card.id}
          entity={entity}
          permission={card}
          position={index + 1}
          onChange={(changed) =>
            change({ cards: cards.with(index, { ...card, ...changed, isChanged: true }) })
          }
          onRemove={() => change({ cards: cards.toSpliced(index, 1) })}
        />
      ))}
      <div className={classes.stack}>
        {cards.length > 1 && <p className={classes.muted}>{messages.addUp}</p>}
        <Button
          variant="default"
          leftSection={<Plus size={14} />}
          onClick={() => addAndFocus(add)}
          data-autofocus={cards.length === 0 || undefined}
        >
          {cards.length === 0 ? messages.addFirst : messages.add}
        </Button>
      </div>
      {actsBlindly && <Notice tone="warning">{messages.cannotSee}</Notice>}
      {shownAnyway(app, role, entity, cards).map((shown) => (
        <Notice key={shown.other} tone="warning">
          {messages.shownAnyway(shown)}
        </Notice>
      ))}
      {wider.map((held) => (
        <Notice key={held} tone={limited.includes(held) ? 'info' : 'warning'}>
          <p>{messages.wider({ ...named, other: roleLabel(app, held) })}</p>
          <Checkbox
            mt="xs"
            label={messages.limitToo({ other: roleLabel(app, held) })}
            checked={limited.includes(held)}
            onChange={({ target }) =>
              change({ limited: target.checked ? [...limited, held] : limited.filter((one) => one !== held) })
            }
          />
        </Notice>
      ))}
      {checkboxes}
      {includedLines(app, role, entity).length > 0 && (
        <div className={classes.stack}>
          <h3>{messages.besides}</h3>
          <IncludedLines app={app} role={role} entity={entity} />
        </div>
      )}
      {maySee && role !== PUBLIC && (
        <div className={classes.count}>
          <small className={classes.muted}>{messages.countFor(named)}</small>
          <ConditionCount
            kind="sees"
            role={role}
            entity={entity}
            where={edited && readableWhere(edited, role, table)}
          />
        </div>
      )}
    </EditPanel>
  );
}

/** Opens the cell in which the grant at the path stands. */
export function GrantEditor({ path }: EditorProps): ReactNode {
  const { app } = useDefinition();
  return <CellEditor role={String(path[1])} table={textIn(keysAt(app, path).entity)} />;
}

/** "Their own" for lines and for people, by the column from whose menu it was opened. */
export function OwnCellEditor({ table, field }: { table: string; field: string }): ReactNode {
  const { app } = useDefinition();
  const entity = app.entities.get(table)!;
  const ways = ownershipsOf(app, entity);
  const { where } = ways.find(({ path }) => path[0]?.name === field) ?? ways[0]!;
  const roles = editableRoles(app);
  const reader = roles.find(({ grants }) => grants.some((grant) => grant.entity === entity));
  return <CellEditor role={(reader ?? roles[0]!).name} table={table} where={where} />;
}
