import { isStored, storedFields, type Entity, type Field } from '../definition/model.ts';
import { entityAt, entityThing, fieldAt, fieldThing, thingsOf, type Thing } from '../definition/things.ts';
import type { Change } from '../protocol/plan.ts';
import { columnOf, isSameKind, type Column, type Passage } from './columns.ts';
import { describeChanges } from './describe-changes.ts';
import { Fingerprints } from './fingerprint.ts';
import type { Succession } from './succession.ts';

/** An entity that has a table already. */
export interface Table {
  entity: Entity;
  from: Entity;
  columns: Column[];
  /** Stored fields whose values go nowhere. */
  dropped: Field[];
}

/** What going from one definition to another involves, as far as that is known without the data. */
export interface Migration extends Passage {
  changes: Change[];
  tables: Table[];
  newEntities: Entity[];
  droppedEntities: Entity[];
  succession: Succession;
  prints: { before: Fingerprints; after: Fingerprints };
}

function tableOf(passage: Passage, entity: Entity, from: Entity): Table {
  const columns = storedFields(entity).map((field) => columnOf(passage, field));
  const dropped = storedFields(from).filter((old) => !columns.some((column) => column.from === old));
  return { entity, from, columns, dropped };
}

function successionOf(passage: Passage, tables: Table[]): Succession {
  const { before, after, origins } = passage;
  const heirs = new Map([...origins].map(([thing, origin]) => [origin, thing]));
  // A field that becomes a formula keeps its name, but not its past.
  for (const field of tables.flatMap(({ dropped }) => dropped)) heirs.delete(fieldThing(field));
  const moved = thingsOf(before).filter((thing) => heirs.get(thing) !== thing);
  const isRetyped = ([origin, thing]: [Thing, Thing]): boolean => {
    const field = thing.startsWith('field ') ? fieldAt(after, thing) : undefined;
    return field !== undefined && isStored(field) && !isSameKind(passage, fieldAt(before, origin)!, field);
  };
  return {
    became: Object.fromEntries(moved.map((thing) => [thing, heirs.get(thing) ?? null])),
    mapped: Object.fromEntries(
      tables.flatMap(({ columns }) =>
        columns.filter(({ map }) => map.size > 0).map(({ field, map }) => [fieldThing(field), [...map]]),
      ),
    ),
    retyped: [...heirs].filter(isRetyped).map(([, thing]) => thing),
  };
}

export function compareDefinitions(passage: Passage): Migration {
  const { before, after, origins } = passage;
  const entities = [...after.entities.values()];
  const tables = entities.flatMap((entity) => {
    const from = entityAt(before, origins.get(entityThing(entity)));
    return from ? tableOf(passage, entity, from) : [];
  });
  const altered = new Set(
    tables.flatMap(({ columns }) =>
      columns.filter(({ way }) => way !== 'kept').map(({ field }) => fieldThing(field)),
    ),
  );
  return {
    ...passage,
    changes: describeChanges(
      passage,
      tables.flatMap(({ columns }) => columns),
    ),
    tables,
    newEntities: entities.filter((entity) => !origins.has(entityThing(entity))),
    droppedEntities: [...before.entities.values()].filter((old) => !tables.some(({ from }) => from === old)),
    succession: successionOf(passage, tables),
    prints: {
      before: new Fingerprints((thing) => thing, before.timezone),
      after: new Fingerprints(
        (thing) => (!altered.has(thing) && origins.get(thing)) || `new ${thing}`,
        after.timezone,
      ),
    },
  };
}
