import { isStored, storedFields, type Entity, type Field } from '../definition/model.ts';
import {
  entityAt,
  entityKey,
  fieldAt,
  fieldKey,
  schemaKeysOf,
  type SchemaKey,
} from '../definition/schema-keys.ts';
import type { Change } from '../protocol/plan.ts';
import { columnMigrationOf, isSameKind, type ColumnMigration, type MigrationContext } from './columns.ts';
import { describeChanges } from './describe-changes.ts';
import { Fingerprints } from './fingerprint.ts';
import type { RenameMap } from './rename-map.ts';

/** The changes to an entity that already has a table. */
export interface TableMigration {
  entity: Entity;
  from: Entity;
  columns: ColumnMigration[];
  /** Stored fields whose values are lost. */
  dropped: Field[];
}

/** What going from one definition to another involves, as far as that is known without the data. */
export interface Migration extends MigrationContext {
  changes: Change[];
  tables: TableMigration[];
  newEntities: Entity[];
  droppedEntities: Entity[];
  renameMap: RenameMap;
  prints: { before: Fingerprints; after: Fingerprints };
}

function tableOf(migrationContext: MigrationContext, entity: Entity, from: Entity): TableMigration {
  const columns = storedFields(entity).map((field) => columnMigrationOf(migrationContext, field));
  const dropped = storedFields(from).filter((old) => !columns.some((column) => column.from === old));
  return { entity, from, columns, dropped };
}

function renameMapOf(migrationContext: MigrationContext, tables: TableMigration[]): RenameMap {
  const { before, after, origins } = migrationContext;
  const successors = new Map([...origins].map(([thing, origin]) => [origin, thing]));
  // A field that becomes a formula keeps its name, but loses its stored values and their history.
  for (const field of tables.flatMap(({ dropped }) => dropped)) successors.delete(fieldKey(field));
  const moved = schemaKeysOf(before).filter((thing) => successors.get(thing) !== thing);
  const isRetyped = ([origin, thing]: [SchemaKey, SchemaKey]): boolean => {
    const field = thing.startsWith('field ') ? fieldAt(after, thing) : undefined;
    return (
      field !== undefined && isStored(field) && !isSameKind(migrationContext, fieldAt(before, origin)!, field)
    );
  };
  return {
    became: Object.fromEntries(moved.map((thing) => [thing, successors.get(thing) ?? null])),
    mapped: Object.fromEntries(
      tables.flatMap(({ columns }) =>
        columns.filter(({ map }) => map.size > 0).map(({ field, map }) => [fieldKey(field), [...map]]),
      ),
    ),
    retyped: [...successors].filter(isRetyped).map(([, thing]) => thing),
  };
}

export function compareDefinitions(migrationContext: MigrationContext): Migration {
  const { before, after, origins } = migrationContext;
  const entities = [...after.entities.values()];
  const tables = entities.flatMap((entity) => {
    const from = entityAt(before, origins.get(entityKey(entity)));
    return from ? tableOf(migrationContext, entity, from) : [];
  });
  const altered = new Set(
    tables.flatMap(({ columns }) =>
      columns.filter(({ way }) => way !== 'kept').map(({ field }) => fieldKey(field)),
    ),
  );
  return {
    ...migrationContext,
    changes: describeChanges(
      migrationContext,
      tables.flatMap(({ columns }) => columns),
    ),
    tables,
    newEntities: entities.filter((entity) => !origins.has(entityKey(entity))),
    droppedEntities: [...before.entities.values()].filter((old) => !tables.some(({ from }) => from === old)),
    renameMap: renameMapOf(migrationContext, tables),
    prints: {
      before: new Fingerprints((thing) => thing, before.timezone),
      after: new Fingerprints(
        (thing) => (!altered.has(thing) && origins.get(thing)) || `new ${thing}`,
        after.timezone,
      ),
    },
  };
}
