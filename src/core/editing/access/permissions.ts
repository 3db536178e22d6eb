/** A role's grants as people edit them, and back. */
import { accessOf } from '../../access/access.ts';
import type { App } from '../../definition/model.ts';
import { PUBLIC } from '../../definition/names.ts';
import { grantSource } from '../../definition/source-text.ts';
import { itemsAt, keysAt, namesIn, textIn } from '../document.ts';
import type { Edit } from '../edits.ts';
import type { YamlMap } from '../write-yaml.ts';
import { forEachEntity, joinedAsWritten } from './shared-grants.ts';

/** One grant, or the two that it takes to show fields that cannot be changed. */
export interface Permission {
  keys: YamlMap;
  readOnly: string[];
  /** The grants that it was read from, with their positions in the role's list. */
  written: Map<number, YamlMap>;
  isChanged: boolean;
}

const isWrite = (permission: string): boolean => permission === 'create' || permission === 'update';

const writtenGrants = (app: App, role: string): YamlMap[] => itemsAt(app, ['roles', role, 'grants']);

/** Each names one entity. */
export const grantsOf = (app: App, role: string): YamlMap[] =>
  writtenGrants(app, role).flatMap(forEachEntity);

export const newPermission = (keys: YamlMap): Permission => ({
  keys,
  readOnly: [],
  written: new Map(),
  isChanged: true,
});

/** Whether it lets people both see and write fields, so that some may be seen only. */
export function canHaveReadOnly({ can }: YamlMap): boolean {
  return namesIn(can).includes('read') && namesIn(can).some(isWrite);
}

export function withWhere(grant: YamlMap, where: string): YamlMap {
  const value = where || undefined;
  return 'where' in grant
    ? { ...grant, where: value }
    : { entity: grant.entity, can: grant.can, where: value, ...grant };
}

/** The fields that the first grant shows and the second withholds, where nothing else tells the two apart. */
function readOnlyBetween(reading: YamlMap, writing: YamlMap | undefined): string[] {
  if (!writing || reading.fields !== undefined) return [];
  const [hidden, unwritable] = [namesIn(reading.except), namesIn(writing.except)];
  const isPair =
    Object.keys(writing).every((key) => ['entity', 'can', 'where', 'except'].includes(key)) &&
    writing.entity === reading.entity &&
    textIn(writing.where) === textIn(reading.where) &&
    namesIn(reading.can).includes('read') &&
    !namesIn(reading.can).some(isWrite) &&
    namesIn(writing.can).length > 0 &&
    namesIn(writing.can).every(isWrite) &&
    hidden.every((name) => unwritable.includes(name));
  return isPair ? unwritable.filter((name) => !hidden.includes(name)) : [];
}

export function permissionsOf(app: App, role: string, entity: string): Permission[] {
  const grants = grantsOf(app, role);
  const permissions: Permission[] = [];
  for (const [position, grant] of grants.entries()) {
    if (grant.entity !== entity || permissions.at(-1)?.written.has(position)) continue;
    const next = grants[position + 1];
    const readOnly = readOnlyBetween(grant, next);
    const written = new Map([[position, grant]]);
    if (readOnly.length > 0) written.set(position + 1, next!);
    const keys =
      readOnly.length > 0 ? { ...grant, can: [...namesIn(grant.can), ...namesIn(next!.can)] } : grant;
    permissions.push({ keys, readOnly, written, isChanged: false });
  }
  return permissions;
}

/** The grant without the right to write these fields. What else it allows moves to a grant of its own. */
export function withReadOnly(grant: YamlMap, readOnly: string[]): YamlMap[] {
  const can = namesIn(grant.can);
  if (readOnly.length === 0 || !can.some(isWrite)) return [grant];
  const fields =
    grant.fields === undefined ? undefined : namesIn(grant.fields).filter((name) => !readOnly.includes(name));
  const covers = fields ? { fields } : { except: [...new Set([...namesIn(grant.except), ...readOnly])] };
  if (!can.includes('read')) return [{ ...grant, ...covers }];
  const writing = { entity: grant.entity, can: can.filter(isWrite), where: grant.where, ...covers };
  return [{ ...grant, can: can.filter((name) => !isWrite(name)) }, writing];
}

function asGrants({ keys, readOnly, written, isChanged }: Permission): YamlMap[] {
  if (!isChanged) return [...written.values()];
  return namesIn(keys.can).length === 0 ? [] : withReadOnly(keys, canHaveReadOnly(keys) ? readOnly : []);
}

/** Makes these the role's grants, and leaves the file alone if they are. */
export function setGrants(app: App, role: string, grants: YamlMap[]): Edit[] {
  const old = grantsOf(app, role);
  if (old.length === grants.length && old.every((grant, at) => grant === grants[at])) return [];
  const value = joinedAsWritten(writtenGrants(app, role), grants);
  if (value.length > 0) return [{ kind: 'set', path: ['roles', role, 'grants'], value }];
  const isBare = role === PUBLIC && Object.keys(keysAt(app, ['roles', role])).length === 1;
  return [{ kind: 'set', path: isBare ? ['roles', role] : ['roles', role, 'grants'], value: undefined }];
}

/** New grants go after the last one for their table, or else to the end. */
export function withAdded(grants: YamlMap[], added: YamlMap[]): YamlMap[] {
  return added.reduce<YamlMap[]>(
    (all, grant) =>
      all.toSpliced(all.findLastIndex(({ entity }) => entity === grant.entity) + 1 || all.length, 0, grant),
    grants,
  );
}

/** Makes these the role's permissions for one table. Each stays where it stood in the file. */
export function setPermissions(app: App, role: string, entity: string, permissions: Permission[]): Edit[] {
  const kept = grantsOf(app, role).flatMap((grant, position) => {
    if (grant.entity !== entity) return [grant];
    const starting = permissions.find(({ written }) => written.keys().next().value === position);
    return starting ? asGrants(starting) : [];
  });
  const added = permissions.filter(({ written }) => written.size === 0).flatMap(asGrants);
  return setGrants(app, role, withAdded(kept, added));
}

/**
 * One condition for all the records that the role reads, by whichever grant; empty for every record. It is null where
 * the role reads none, and for lines that follow their parent.
 */
export function readableWhere(app: App, role: string, entity: string): string | null {
  const grants = accessOf(app, [role]).grants(app.entities.get(entity)!, 'read');
  if (grants.some(({ where }) => !where)) return '';
  if (grants.length === 0 || grants.some(({ inherited }) => inherited)) return null;
  const conditions = new Set(grants.map((grant) => grantSource(app, grant).at('where').text));
  // The line break ends a comment, if the condition has one.
  return [...conditions].map((text) => `(${text}\n)`).join(' || ');
}
