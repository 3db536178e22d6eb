import { storedFields, type App, type Entity, type Field, type Row } from '../../../core/definition/model.ts';
import { idsIn } from '../../../core/fields/ref.ts';
import { perObject } from '../../../core/per-object.ts';
import type { FieldValue } from '../../../core/protocol/records.ts';
import { columnName, columnOf, DELETED_AT, DELETED_WITH, tableOf } from '../compile/names.ts';
import type { Connection } from '../database.ts';
import type { SqlColumn, Dialect } from '../dialect.ts';
import { indexChangedLinks, indexNewLinks, linkListsOf } from '../link-index.ts';
import { identifier, join, sql, type Parameter } from '../sql.ts';
import { storedSortKeysOf } from './sort-keys.ts';

interface Insertion {
  columns: SqlColumn[];
  valuesOf: (row: Row) => Parameter[];
}

function insertionInto(app: App, entity: Entity, dialect: Dialect): Insertion {
  const parts = storedFields(entity).flatMap((field) => {
    const own = {
      column: { name: columnName(field), type: dialect.columnType(field) },
      read: (row: Row): Parameter => dialect.encode(row[field.name] ?? null, field),
    };
    const [key, keys] = [storedSortKeysOf(app).get(field), dialect.storedSortKeys];
    if (!key || !keys) return [own];
    const read = (row: Row): Parameter => keys.valueFor(key, (row[field.name] ?? null) as string | null);
    return [own, { column: keys.column(key), read }];
  });
  return {
    columns: parts.map(({ column }) => column),
    valuesOf: (row) => parts.map((part) => part.read(row)),
  };
}

const insertions = perObject((dialect: Dialect) =>
  perObject((app: App) => perObject((entity: Entity) => insertionInto(app, entity, dialect))),
);

export async function insertRows(
  connection: Connection,
  app: App,
  entity: Entity,
  rows: Row[],
): Promise<void> {
  const { columns, valuesOf } = insertions(connection.dialect)(app)(entity);
  await connection.insert(entity.name, columns, rows.map(valuesOf));
  await indexNewLinks(connection, entity, rows);
}

export async function updateRow(
  connection: Connection,
  entity: Entity,
  id: string,
  values: Row,
): Promise<void> {
  for (const ref of linkListsOf(entity))
    if (Object.hasOwn(values, ref.name))
      await indexChangedLinks(connection, ref, id, idsIn(values[ref.name]));
  const assignments = storedFields(entity)
    .filter((field) => Object.hasOwn(values, field.name))
    .map(
      (field) => sql`${columnOf(field)} = ${connection.dialect.encode(values[field.name] ?? null, field)}`,
    );
  return connection.run(sql`UPDATE ${tableOf(entity)} SET ${join(assignments)} WHERE "id" = ${id}`);
}

/** Puts a record in the trash or, given null, takes it out. */
export function setDeletion(
  connection: Connection,
  entity: Entity,
  id: string,
  deletion: { at: string; with: string } | null,
): Promise<void> {
  const at = sql`${identifier(DELETED_AT)} = ${deletion?.at ?? null}`;
  const root = sql`${identifier(DELETED_WITH)} = ${deletion?.with ?? null}`;
  return connection.run(sql`UPDATE ${tableOf(entity)} SET ${at}, ${root} WHERE "id" = ${id}`);
}

/** Gives a new column its value in every row, the trash included. */
export function fillColumn(connection: Connection, field: Field, value: FieldValue): Promise<void> {
  return connection.run(
    sql`UPDATE ${tableOf(field.entity)} SET ${columnOf(field)} = ${connection.dialect.encode(value, field)}`,
  );
}
