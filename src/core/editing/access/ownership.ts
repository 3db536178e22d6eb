/** The conditions that stand for "their own" and "their team's" records of a table. */
import {
  declaredFields,
  isRef,
  type App,
  type Entity,
  type Field,
  type Ref,
} from '../../definition/model.ts';
import { USER } from '../../definition/names.ts';
import { hasChoices, ignoresCase, isFreeLine } from '../../fields/field-types.ts';
import { perObject } from '../../per-object.ts';

export interface Ownership {
  /** The record is theirs, is that of someone who reports to them, or has a value in common with them. */
  kind: 'own' | 'manager' | 'shared';
  /** From the record to what is compared with the person. It is empty for a person's own record. */
  path: Field[];
  where: string;
}

/** Enough for a line, its parent's link to a table of staff, and the address there. */
const LONGEST_PATH = 3;

export const pathText = (path: Field[]): string => path.map(({ name }) => name).join('.');

const isPersonField = (field: Field): boolean => field.target?.name === USER;

const linksToSameTable = (entity: Entity): Ref[] =>
  declaredFields(entity)
    .filter(isRef)
    .filter(({ target }) => target === entity);

/** The condition that the path, which ends in a person, a list of people or an address, leads to the acting person. */
export function leadsToMe(path: Field[]): string {
  const last = path.at(-1);
  if (last?.multiple) return `me in ${pathText(path)}`;
  return `${pathText(path) || 'self'} == ${last && ignoresCase(last) ? 'me.email' : 'me'}`;
}

function pathsToPeople(entity: Entity, steps: number, withCreator: boolean): Field[][] {
  if (steps === 0) return [];
  const fields = declaredFields(entity).filter(({ name }) => entity.name !== USER || name !== 'email');
  const onward = fields
    .filter(isRef)
    .filter((ref) => ref.target !== entity && !isPersonField(ref) && !ref.multiple);
  return [
    ...fields
      .filter((field) => (isPersonField(field) && field.target !== entity) || ignoresCase(field))
      .map((field) => [field]),
    ...onward.flatMap((ref) =>
      pathsToPeople(ref.target, steps - 1, withCreator && ref === entity.ownedBy?.via).map((rest) => [
        ref,
        ...rest,
      ]),
    ),
    ...(withCreator ? [[entity.fields.get('created_by')!]] : []),
  ];
}

/** A person who is looked up by the address beside them says no more than that address, which is quicker to compare. */
function repeatsAnAddress(path: Field[]): boolean {
  const { formula, entity } = path.at(-1)!;
  return formula !== undefined && isPersonField(path.at(-1)!) && declaredFields(entity).some(ignoresCase);
}

function managerPaths(app: App, owner: Field[]): Field[][] {
  const last = owner.at(-1);
  const inTable =
    last && !last.system && last.entity !== app.user
      ? linksToSameTable(last.entity).filter(({ multiple }) => !multiple)
      : [];
  if (inTable.length > 0)
    return repeatsAnAddress(owner) ? [] : inTable.map((link) => [...owner.slice(0, -1), link, last!]);
  return !last || (isPersonField(last) && !last.multiple)
    ? linksToSameTable(app.user).map((link) => [...owner, link])
    : [];
}

/** Whether several records may share its value, as they do a team or a site. */
export const canGroup = (field: Field): boolean =>
  !field.multiple &&
  !field.unique &&
  !ignoresCase(field) &&
  (isRef(field) || hasChoices(field) || isFreeLine(field));

function sharedValues(app: App, entity: Entity): Ownership[] {
  const mine = declaredFields(app.user).filter(
    (field) => canGroup(field) && field.name !== 'name' && !isPersonField(field),
  );
  const links = [...declaredFields(entity), entity.fields.get('created_by')!].filter(isRef);
  const holders = [
    [],
    ...links
      .filter((link) => link.target !== entity && !link.multiple && !repeatsAnAddress([link]))
      .map((link) => [link]),
  ];
  return holders.flatMap((holder) =>
    mine.flatMap((own) =>
      declaredFields(holder[0]?.target ?? entity)
        .filter((field) => canGroup(field) && field.target === own.target)
        .filter((field) => field.target ?? (field.name === own.name || field.label === own.label))
        .map((field): Ownership => {
          const path = [...holder, field];
          return { kind: 'shared', path, where: `${pathText(path)} == me.${own.name}` };
        }),
    ),
  );
}

const known = perObject<App, Map<Entity, Ownership[]>>(() => new Map());

/** Every way in which a record of the table can belong to someone, the most direct of each kind first. */
export function ownershipsOf(app: App, entity: Entity): Ownership[] {
  if (!known(app).has(entity)) {
    const owners = entity === app.user ? [[]] : pathsToPeople(entity, LONGEST_PATH, true);
    const ofKind = (kind: Ownership['kind'], paths: Field[][]): Ownership[] =>
      paths.map((path) => ({ kind, path, where: leadsToMe(path) }));
    known(app).set(entity, [
      ...ofKind(
        'own',
        owners.filter((path) => path.length === 0 || !repeatsAnAddress(path)),
      ),
      ...sharedValues(app, entity),
      ...ofKind(
        'manager',
        owners.flatMap((owner) => managerPaths(app, owner)),
      ),
    ]);
  }
  return known(app).get(entity)!;
}

/** Which of those a condition is, if any. */
export function ownershipOf(app: App, entity: Entity, where: string): Ownership | undefined {
  const compact = (text: string): string => text.replace(/\s/g, '');
  return ownershipsOf(app, entity).find((one) => compact(one.where) === compact(where));
}
