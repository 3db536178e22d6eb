/** Who may run an action, as it is read from the roles' grants and written to them. */
import { accessOf, covers } from '../../../core/access/access.ts';
import {
  declaredFields,
  type App,
  type Entity,
  type Field,
  type Grant,
} from '../../../core/definition/model.ts';
import { ADMIN, PUBLIC } from '../../../core/definition/names.ts';
import { grantSource } from '../../../core/definition/source-text.ts';
import { grantsOf } from '../../../core/editing/access/permissions.ts';
import { keysAt, namesIn, textIn } from '../../../core/editing/document.ts';
import { isSameValue } from '../../../core/editing/write-document.ts';
import type { YamlMap } from '../../../core/editing/write-yaml.ts';
import { allNodes } from '../../../core/expression/expression.ts';

/** People with one of these roles, on the records where the condition holds. Without one, it is empty. */
export interface Runners {
  roles: string[];
  where: string;
  /** Set where the condition is only suggested: the roles whose limit on editing it was taken from. */
  takenFrom?: string[];
}

/** A suggested condition goes with the last of the roles that it was taken from. */
export function withRoles(runners: Runners, roles: string[]): Runners {
  const isOrphaned = runners.takenFrom?.every((role) => !roles.includes(role));
  return isOrphaned ? { roles, where: '' } : { ...runners, roles };
}

interface Runner {
  role: string;
  where: string;
}

function grouped(runners: Runner[]): Runners[] {
  return [...new Set(runners.map(({ where }) => where))].map((where) => ({
    where,
    roles: [...new Set(runners.filter((one) => one.where === where).map(({ role }) => role))],
  }));
}

const isFor = (grant: YamlMap, entity: Entity): boolean => grant.entity === entity.name;
const allows = (grant: YamlMap, permission: string): boolean => namesIn(grant.can).includes(permission);

export function runnersOf(app: App, entity: Entity, action: string): Runners[] {
  return grouped(
    Object.keys(keysAt(app, ['roles'])).flatMap((role) =>
      grantsOf(app, role)
        .filter((grant) => isFor(grant, entity) && allows(grant, action))
        .map((grant) => ({ role, where: textIn(grant.where) })),
    ),
  );
}

function grantsToEdit(app: App, field: Field): { role: string; grant: Grant }[] {
  return [...app.roles.values()]
    .filter(({ name }) => name !== ADMIN && accessOf(app, [name]).mayWrite('update', field))
    .flatMap(({ name, grants }) => grants.map((grant) => ({ role: name, grant })))
    .filter(
      ({ grant }) => grant.entity === field.entity && grant.can.has('update') && covers(grant, field.name),
    );
}

/** The roles whose own grants let them change the field. */
export const editorsOf = (app: App, field: Field): string[] => [
  ...new Set(grantsToEdit(app, field).map(({ role }) => role)),
];

/**
 * Those who could give the field any value, and so lose nothing and gain nothing by taking every step. A condition
 * holds both before and after an edit, so one that reads the field itself has kept them from some of its values.
 */
export function freeEditorsOf(app: App, field: Field): Runners[] {
  const isFree = ({ where, inherited }: Grant): boolean =>
    !where || (!inherited && allNodes(where).every((node) => node.kind !== 'field' || node.field !== field));
  return grouped(
    grantsToEdit(app, field)
      .filter(({ grant }) => isFree(grant))
      .map(({ role, grant }) => ({ role, where: grantSource(app, grant).at('where').text })),
  ).map((runners) => (runners.where ? { ...runners, takenFrom: runners.roles } : runners));
}

function without(grant: YamlMap, permission: string): YamlMap[] {
  const can = namesIn(grant.can).filter((name) => name !== permission);
  return can.length > 0 ? [{ ...grant, can }] : [];
}

/** Adds to a plain grant for the same records, if there is one. */
function withPermission(grants: YamlMap[], entity: Entity, permission: string, where: string): YamlMap[] {
  const same = (grant: YamlMap): boolean => isFor(grant, entity) && textIn(grant.where) === where;
  if (grants.some((grant) => same(grant) && allows(grant, permission))) return grants;
  const at = grants.findLastIndex((grant) => same(grant) && !grant.fields && !grant.except && !grant.label);
  return at < 0
    ? [...grants, { entity: entity.name, can: [permission], where: where || undefined }]
    : grants.with(at, { ...grants[at], can: [...namesIn(grants[at]!.can), permission] });
}

/** One role's grants, such that they allow the action under these conditions and no others. */
export function withAction(grants: YamlMap[], entity: Entity, action: string, wheres: string[]): YamlMap[] {
  const kept = grants.flatMap((grant) =>
    isFor(grant, entity) && allows(grant, action) && !wheres.includes(textIn(grant.where))
      ? without(grant, action)
      : [grant],
  );
  return wheres.reduce((held, where) => withPermission(held, entity, action, where), kept);
}

/** Nobody writes a state, so a grant to write no longer lists it. */
export function withoutWriting(grants: YamlMap[], { entity, name }: Field): YamlMap[] {
  return grants.flatMap((grant) => {
    const fields = namesIn(grant.fields);
    if (!isFor(grant, entity) || !fields.includes(name)) return [grant];
    if (fields.length === 1) return without(grant, 'update');
    return [allows(grant, 'read') ? grant : { ...grant, fields: fields.filter((one) => one !== name) }];
  });
}

const isOnePerson = (where: string): boolean => /^([\w.]+ == me|me in [\w.]+)$/.test(where);

/**
 * The grants to read that a role lacks for running actions under these conditions, with inputs that link to `picked`.
 * A role that sees only some records gets no more than those that name the person, and what is hidden from it stays so.
 */
export function missingReads(
  app: App,
  role: string,
  entity: Entity,
  wheres: string[],
  picked: Entity[],
): YamlMap[] {
  // Nothing is opened to the public as a side effect.
  if (role === PUBLIC) return [];
  const access = accessOf(app, [role]);
  const held = access.grants(entity, 'read');
  const written = held.map((grant) => grantSource(app, grant));
  // A grant of its own on a line would replace those that the line has from its parent.
  const isSettled = held.some(({ where, inherited }) => !where || inherited);
  const needed =
    held.length === 0
      ? wheres.includes('')
        ? ['']
        : wheres
      : wheres.filter(
          (where) =>
            !isSettled && isOnePerson(where) && written.every((one) => one.at('where').text !== where),
        );
  const members = [...entity.fields.values(), ...entity.lists.values()];
  const hidden = held.length > 0 ? members.filter((member) => !access.mayRead(member)) : [];
  const except = hidden.length > 0 ? hidden.map(({ name }) => name) : undefined;

  const linked =
    held.length === 0 && needed.length > 0
      ? declaredFields(entity).flatMap(({ target }) => target ?? [])
      : [];
  const targets = [...new Set([...linked, ...picked])].filter(
    (target) => target !== entity && !access.may('read', target),
  );
  return [
    ...[...new Set(needed)].map((where) => ({
      entity: entity.name,
      can: ['read'],
      where: where || undefined,
      except,
    })),
    ...targets.map(({ name, title, key }) => ({
      entity: name,
      can: ['read'],
      fields: [(title ?? key).name],
    })),
  ];
}

/** The grants with reading added, each in one grant with what else is allowed on the same records. */
export function withReads(grants: YamlMap[], reads: YamlMap[]): YamlMap[] {
  return reads.reduce((held, read) => {
    const at = held.findIndex((grant) => isSameValue({ ...grant, can: ['read'] }, read));
    return at < 0
      ? [...held, read]
      : held.with(at, { ...held[at], can: ['read', ...namesIn(held[at]!.can)] });
  }, grants);
}
