import type { App } from '../definition/model.ts';
import { partsOf, thingOf, thingsOf, type Thing } from '../definition/things.ts';

/** What a revision did to the names of the one before. It is stored with it, so that older history can be read. */
export interface Succession {
  /** The new name of what was renamed, and null for what was dropped. */
  became: Record<Thing, Thing | null>;
  /** Fields, by their new names, whose earlier values were of another type. */
  retyped: Thing[];
  /** By a field's new name, what its values were mapped to. */
  mapped: Record<Thing, [string, string | null][]>;
}

export const NO_SUCCESSION: Succession = { became: {}, retyped: [], mapped: {} };

/** What a thing is called after these revisions, and whether its type changed on the way. */
export function follow(thing: Thing, successions: Succession[]): { thing: Thing; retyped: boolean } | null {
  let [current, retyped] = [thing, false];
  for (const succession of successions) {
    const next = succession.became[current];
    if (next === null) return null;
    current = next ?? current;
    retyped ||= succession.retyped.includes(current);
  }
  return { thing: current, retyped };
}

/** What one of a field's values has been mapped to by these revisions. */
export function followValue(field: Thing, value: string, successions: Succession[]): string | null {
  let [name, current]: [Thing | null, string | null] = [field, value];
  for (const succession of successions) {
    name = name && (follow(name, [succession])?.thing ?? null);
    const pair: [string, string | null] | undefined = succession.mapped[name ?? '']?.find(
      ([old]) => old === current,
    );
    if (pair) current = pair[1];
  }
  return current;
}

/** For each thing of `after`, the thing of `before` that it continues. */
export type Origins = Map<Thing, Thing>;

/** A `was` counts once: when the applied definition has the former name, and does not say the same `was` already. */
export function originsByName(before: App, after: App): Origins {
  const known = new Set(thingsOf(before));
  const origins: Origins = new Map();
  const taken = new Set<Thing>();
  const formerly = (thing: Thing, name: string | undefined): Thing | undefined => {
    const { kind, entity } = partsOf(thing);
    const owner = entity === undefined ? undefined : origins.get(thingOf('entity', entity));
    if (name === undefined || (entity !== undefined && !owner)) return undefined;
    const former = thingOf(kind, name, owner && partsOf(owner).name);
    return known.has(former) && !taken.has(former) ? former : undefined;
  };
  const byWas = (thing: Thing): Thing | undefined => {
    const { was } = after.past.get(thing) ?? {};
    const namesake = thingOf(
      partsOf(thing).kind,
      partsOf(thing).name,
      partsOf(formerly(thing, was) ?? ' ').entity,
    );
    return before.past.get(namesake)?.was === was ? undefined : formerly(thing, was);
  };
  const things = thingsOf(after);
  const isMember = (thing: Thing): boolean => partsOf(thing).entity !== undefined;
  for (const level of [things.filter((thing) => !isMember(thing)), things.filter(isMember)]) {
    for (const find of [byWas, (thing: Thing) => formerly(thing, partsOf(thing).name)]) {
      for (const thing of level) {
        const origin = origins.has(thing) ? undefined : find(thing);
        if (origin) origins.set(thing, (taken.add(origin), origin));
      }
    }
  }
  return origins;
}

/** For a return to an earlier revision, every rename since then is undone. What was dropped and added again goes by its name. */
export function originsByLineage(before: App, earlier: App, since: Succession[]): Origins {
  const known = new Set(thingsOf(before));
  const origins: Origins = new Map();
  const things = thingsOf(earlier);
  for (const thing of things) {
    const present = follow(thing, since)?.thing;
    if (present && known.delete(present)) origins.set(thing, present);
  }
  for (const thing of things.filter((one) => !origins.has(one))) {
    const { kind, name, entity } = partsOf(thing);
    const owner = entity === undefined ? undefined : (origins.get(thingOf('entity', entity)) ?? ' ');
    const namesake = thingOf(kind, name, owner && partsOf(owner).name);
    if (known.delete(namesake)) origins.set(thing, namesake);
  }
  return origins;
}
