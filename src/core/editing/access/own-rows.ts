/** Narrows roles to the records that are their people's own. */
import { accessOf } from '../../access/access.ts';
import { QUOTED } from '../../conditions/model.ts';
import {
  isRef,
  isStored,
  ownedLists,
  type App,
  type Entity,
  type Field,
  type Ref,
  type Role,
} from '../../definition/model.ts';
import { ADMIN, PERMISSIONS, PUBLIC, USER } from '../../definition/names.ts';
import { hasChoices, ignoresCase, isFreeLine, isState } from '../../fields/field-types.ts';
import { keysAt, namesIn, textIn } from '../document.ts';
import { fieldPath } from '../draft.ts';
import type { Edit } from '../edits.ts';
import type { YamlMap } from '../write-yaml.ts';
import { leadsToMe, ownershipOf, ownershipsOf, pathText } from './ownership.ts';
import { grantsOf, setGrants, withAdded, withWhere } from './permissions.ts';

/** What says whose a record is. */
export interface OwnerColumn {
  path: Field[];
  /** A column of names becomes one of people. */
  holds: 'people' | 'addresses' | 'names';
}

function mayHoldNames(field: Field): boolean {
  if (field.system || field.multiple || !isStored(field) || field === field.entity.ownedBy?.via) return false;
  return isFreeLine(field) || isRef(field) || (hasChoices(field) && !isState(field));
}

export function ownerColumns(app: App, entity: Entity): OwnerColumn[] {
  const paths = ownershipsOf(app, entity).flatMap(({ kind, path }) =>
    kind === 'own' && path.length > 0 ? [path] : [],
  );
  return [...entity.fields.values()].flatMap((field): OwnerColumn[] => {
    const leading = paths.filter(([first]) => first === field);
    if (leading.length === 0) return mayHoldNames(field) ? [{ path: [field], holds: 'names' }] : [];
    return leading.map((path) => ({ path, holds: ignoresCase(path.at(-1)!) ? 'addresses' : 'people' }));
  });
}

export const ownCondition = ({ path, holds }: OwnerColumn): string =>
  holds === 'names' ? `${pathText(path)} == me` : leadsToMe(path);

/** Lets people's new records be their own without their choosing themselves. */
function initialFor({ path: [first, ...rest], holds }: OwnerColumn): string | undefined {
  if (rest.length === 0) return holds === 'addresses' ? 'me.email' : 'me';
  if (rest.length > 1 || (holds === 'people' && isStored(rest[0]!) && !rest[0]!.unique)) return undefined;
  return `db.${first!.target!.name}.filter(r, r.${leadsToMe(rest)}).first()`;
}

export interface OwnerValues {
  /** The address of the person whom a stored value stands for, where it is not exactly their name or address. */
  meant: Map<string, string>;
  /** Set where some names stand for nobody: the field that keeps all of them as they were typed. */
  copy?: { name: string; label?: string };
}

/** Turns a column of names into one of people, and has new records start as their maker's. */
export function ownerColumnEdits(app: App, column: OwnerColumn, { meant, copy }: OwnerValues): Edit[] {
  const field = column.path[0]!;
  const { entity, name } = field;
  if (field.system || !isStored(field) || field === entity.ownedBy?.via) return [];
  const path = fieldPath(entity.name, name);
  const keys = keysAt(app, path);
  const map = meant.size > 0 ? Object.fromEntries(meant) : undefined;
  if (column.holds !== 'names') {
    const initial = keys.initial ?? (keys.default === undefined ? initialFor(column) : undefined);
    return [{ kind: 'set', path, value: { ...keys, initial, map: map ?? keys.map } }];
  }
  const { label, help, readonly, unique, was } = keys;
  const required = copy ? undefined : keys.required;
  const edits: Edit[] = [
    {
      kind: 'set',
      path,
      value: { type: 'ref', label, to: USER, required, unique, readonly, initial: 'me', help, was, map },
    },
  ];
  // The title is the first text field unless one is named.
  if (entity.title === field)
    edits.push({ kind: 'set', path: ['entities', entity.name, 'title'], value: name });
  if (copy) {
    const value = { type: 'text', label: copy.label, readonly: true, fill: name };
    edits.push({ kind: 'set', path: fieldPath(entity.name, copy.name), value });
  }
  return [...edits, { kind: 'remove_broken_uses', path }];
}

const grantsOn = (app: App, role: string, entity: Entity): YamlMap[] =>
  grantsOf(app, role).filter((grant) => grant.entity === entity.name);

/** The role itself, those that it includes, and the public. */
export const rolesHeldBy = (app: App, role: string): string[] => [...accessOf(app, [role]).roles];

/** A form that anyone may fill in opens no record, and would stop working without a sign-in. */
const staysOpen = (role: string, grant: YamlMap): boolean =>
  role === PUBLIC && namesIn(grant.can).every((permission) => permission === 'create');

export function narrowableRoles(app: App, entity: Entity): Role[] {
  const isOpen = grantsOn(app, PUBLIC, entity).some((grant) => !staysOpen(PUBLIC, grant));
  return [...app.roles.values()].filter(({ name }) => name !== ADMIN && (name !== PUBLIC || isOpen));
}

/** The roles through which these have the table, which would defeat a limit that left them out. */
export function rolesBehind(app: App, entity: Entity, roles: string[]): string[] {
  const held = roles.flatMap((role) => rolesHeldBy(app, role).filter((other) => other !== role));
  return narrowableRoles(app, entity)
    .map(({ name }) => name)
    .filter((name) => held.includes(name) && grantsOn(app, name, entity).length > 0);
}

/** Those that have the table, less those for which someone has written a condition. Where none has it, all. */
export function usualRoles(app: App, entity: Entity): string[] {
  const names = narrowableRoles(app, entity).map(({ name }) => name);
  const isPlain = ({ where }: YamlMap): boolean =>
    where === undefined || ownershipOf(app, entity, textIn(where))?.kind === 'own';
  const having = names.filter((name) =>
    rolesHeldBy(app, name).some((held) => grantsOn(app, held, entity).length > 0),
  );
  return having.length > 0 ? having.filter((name) => grantsOn(app, name, entity).every(isPlain)) : names;
}

/** The condition as one side of an `&&`. */
function asConjunct(text: string): string {
  let outside = text.replace(QUOTED, '');
  if (outside.includes('//')) return `(${text}\n)`;
  while (/\([^()]*\)/.test(outside)) outside = outside.replace(/\([^()]*\)/g, '');
  return /\|\||\?/.test(outside) ? `(${text})` : text;
}

/** An earlier "their own" or "their team's" is replaced. Any other condition must hold as well. */
export function narrowed(app: App, entity: Entity, grant: YamlMap, where: string): YamlMap {
  const old = textIn(grant.where);
  if (old === where || (old.startsWith(`${where} && `) && asConjunct(old) === old)) return grant;
  if (old === '' || ownershipOf(app, entity, old)) return withWhere(grant, where);
  return withWhere(grant, `${asConjunct(where)} && ${asConjunct(old)}`);
}

export interface OwnRows {
  column: OwnerColumn;
  roles: string[];
  /** Links of other tables to this one, whose records then belong to the same people. */
  links: Ref[];
}

/** Lines count too, since a role's own grants for them do not follow the parent. */
function conditionsByTable({ column, links }: OwnRows): Map<string, string> {
  const withLines = (entity: Entity, path: Field[]): [string, string][] => [
    [entity.name, ownCondition({ ...column, path })],
    ...ownedLists(entity).flatMap(({ via }) => withLines(via.entity, [via, ...path])),
  ];
  return new Map([
    ...links.flatMap((link) => withLines(link.entity, [link, ...column.path])),
    ...withLines(column.path[0]!.entity, column.path),
  ]);
}

/** A role that is left out keeps what it had through those that are narrowed. One that had nothing gets its own records. */
export function ownRowsEdits(app: App, ownRows: OwnRows): Edit[] {
  const { entity } = ownRows.column.path[0]!;
  const conditions = conditionsByTable(ownRows);
  const chosen = new Set([...ownRows.roles, ...rolesBehind(app, entity, ownRows.roles)]);
  const isChosen = (role: string): boolean => chosen.has(role);
  const narrow = (role: string, grant: YamlMap): YamlMap => {
    const table = textIn(grant.entity);
    const where = conditions.get(table);
    return where && !staysOpen(role, grant) ? narrowed(app, app.entities.get(table)!, grant, where) : grant;
  };
  const othersHeld = (role: string): string[] => rolesHeldBy(app, role).filter((held) => held !== role);

  function grantsAfter(role: string): YamlMap[] {
    const own = grantsOf(app, role);
    if (isChosen(role)) {
      const hasTable = rolesHeldBy(app, role).some(
        (held) =>
          (held !== role && isChosen(held)) ||
          grantsOn(app, held, entity).some((grant) => !staysOpen(held, grant)),
      );
      const first = { entity: entity.name, can: [...PERMISSIONS], where: conditions.get(entity.name) };
      return hasTable ? own.map((grant) => narrow(role, grant)) : [...own, first];
    }
    const keepers = othersHeld(role).filter((held) => !isChosen(held) && held !== PUBLIC);
    const lost = othersHeld(role)
      .filter((held) => isChosen(held) && !keepers.some((keeper) => othersHeld(keeper).includes(held)))
      .flatMap((held) => grantsOf(app, held).filter((grant) => narrow(held, grant) !== grant));
    return role === PUBLIC ? own : withAdded(own, lost);
  }

  return [...app.roles.keys()]
    .filter((role) => role !== ADMIN)
    .flatMap((role) => setGrants(app, role, grantsAfter(role)));
}
