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
  thing: SchemaKey,
  renameMaps: RenameMap[],
): { thing: SchemaKey; retyped: boolean } | null {
  let [current, retyped] = [thing, false];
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
  const formerly = (thing: SchemaKey, name: string | undefined): SchemaKey | undefined => {
    const { kind, entity } = parseSchemaKey(thing);
    const owner = entity === undefined ? undefined : origins.get(schemaKey('entity', entity));
    if (name === undefined || (entity !== undefined && !owner)) return undefined;
    const former = schemaKey(kind, name, owner && parseSchemaKey(owner).name);
    return known.has(former) && !taken.has(former) ? former : undefined;
  };
  const byWas = (thing: SchemaKey): SchemaKey | undefined => {
    const { was } = after.past.get(thing) ?? {};
    const namesake = schemaKey(
      parseSchemaKey(thing).kind,
      parseSchemaKey(thing).name,
      parseSchemaKey(formerly(thing, was) ?? ' ').entity,
    );
    return before.past.get(namesake)?.was === was ? undefined : formerly(thing, was);
  };
  const things = schemaKeysOf(after);
  const isMember = (thing: SchemaKey): boolean => parseSchemaKey(thing).entity !== undefined;
  for (const level of [things.filter((thing) => !isMember(thing)), things.filter(isMember)]) {
    for (const find of [byWas, (thing: SchemaKey) => formerly(thing, parseSchemaKey(thing).name)]) {
      for (const thing of level) {
        const origin = origins.has(thing) ? undefined : find(thing);
        if (origin) origins.set(thing, (taken.add(origin), origin));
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
  const things = schemaKeysOf(earlier);
  for (const thing of things) {
    const present = follow(thing, since)?.thing;
    if (present && known.delete(present)) origins.set(thing, present);
  }
  for (const thing of things.filter((one) => !origins.has(one))) {
    const { kind, name, entity } = parseSchemaKey(thing);
    const owner = entity === undefined ? undefined : (origins.get(schemaKey('entity', entity)) ?? ' ');
    const namesake = schemaKey(kind, name, owner && parseSchemaKey(owner).name);
    if (known.delete(namesake)) origins.set(thing, namesake);
  }
  return origins;
}
