import type { App } from '../definition/model.ts';
import { parseSchemaKey, schemaKey, schemaKeysOf, type SchemaKey } from '../definition/schema-keys.ts';

/** The renames and drops of one revision. It is stored with the revision, so that older history can be read. */
export interface RenameMap {
  /** The new name of what was renamed, and null for what was dropped. */
  became: Record<SchemaKey, SchemaKey | null>;
  /** Fields, by their new names, whose earlier values were of another type. */
  retyped: SchemaKey[];
  /** By a field's new name, what its values were mapped to. */
  mapped: Record<SchemaKey, [string, string | null][]>;
}

export const NO_RENAMES: RenameMap = { became: {}, retyped: [], mapped: {} };

/** The key of an entity, field, action or role after these revisions, and whether its type changed on the way. */
export function follow(
  key: SchemaKey,
  renameMaps: RenameMap[],
): { thing: SchemaKey; retyped: boolean } | null {
  let [current, retyped] = [key, false];
  for (const renameMap of renameMaps) {
    const next = renameMap.became[current];
    if (next === null) return null;
    current = next ?? current;
    retyped ||= renameMap.retyped.includes(current);
  }
  return { thing: current, retyped };
}

/** What one of a field's values has been mapped to by these revisions. */
export function followValue(field: SchemaKey, value: string, renameMaps: RenameMap[]): string | null {
  let [name, current]: [SchemaKey | null, string | null] = [field, value];
  for (const renameMap of renameMaps) {
    name = name && (follow(name, [renameMap])?.thing ?? null);
    const pair: [string, string | null] | undefined = renameMap.mapped[name ?? '']?.find(
      ([old]) => old === current,
    );
    if (pair) current = pair[1];
  }
  return current;
}

/** Maps each key of `after` to the key that it had in `before`. */
export type Origins = Map<SchemaKey, SchemaKey>;

/**
 * A `was` applies only once: when the applied definition has the former name, and does not have the same
 * `was` already.
 */
export function originsByName(before: App, after: App): Origins {
  const known = new Set(schemaKeysOf(before));
  const origins: Origins = new Map();
  const taken = new Set<SchemaKey>();
  const formerly = (key: SchemaKey, name: string | undefined): SchemaKey | undefined => {
    const { kind, entity } = parseSchemaKey(key);
    const owner = entity === undefined ? undefined : origins.get(schemaKey('entity', entity));
    if (name === undefined || (entity !== undefined && !owner)) return undefined;
    const former = schemaKey(kind, name, owner && parseSchemaKey(owner).name);
    return known.has(former) && !taken.has(former) ? former : undefined;
  };
  const byWas = (key: SchemaKey): SchemaKey | undefined => {
    const { was } = after.past.get(key) ?? {};
    const namesake = schemaKey(
      parseSchemaKey(key).kind,
      parseSchemaKey(key).name,
      parseSchemaKey(formerly(key, was) ?? ' ').entity,
    );
    return before.past.get(namesake)?.was === was ? undefined : formerly(key, was);
  };
  const keys = schemaKeysOf(after);
  const isMember = (key: SchemaKey): boolean => parseSchemaKey(key).entity !== undefined;
  for (const level of [keys.filter((key) => !isMember(key)), keys.filter(isMember)]) {
    for (const find of [byWas, (key: SchemaKey) => formerly(key, parseSchemaKey(key).name)]) {
      for (const key of level) {
        const origin = origins.has(key) ? undefined : find(key);
        if (origin) origins.set(key, (taken.add(origin), origin));
      }
    }
  }
  return origins;
}

/**
 * For a return to an earlier revision, every rename since then is undone. What was dropped and added again is
 * matched by name.
 */
export function originsByLineage(before: App, earlier: App, since: RenameMap[]): Origins {
  const known = new Set(schemaKeysOf(before));
  const origins: Origins = new Map();
  const keys = schemaKeysOf(earlier);
  for (const key of keys) {
    const present = follow(key, since)?.thing;
    if (present && known.delete(present)) origins.set(key, present);
  }
  for (const key of keys.filter((one) => !origins.has(one))) {
    const { kind, name, entity } = parseSchemaKey(key);
    const owner = entity === undefined ? undefined : (origins.get(schemaKey('entity', entity)) ?? ' ');
    const namesake = schemaKey(kind, name, owner && parseSchemaKey(owner).name);
    if (known.delete(namesake)) origins.set(key, namesake);
  }
  return origins;
}

/** The origins as they were when `after` was applied. */
export function originsByRenameMap(before: App, after: App, renameMap: RenameMap): Origins {
  const known = new Set(schemaKeysOf(after));
  return new Map(
    schemaKeysOf(before).flatMap((origin) => {
      const thing = follow(origin, [renameMap])?.thing;
      return thing && known.has(thing) ? [[thing, origin]] : [];
    }),
  );
}
