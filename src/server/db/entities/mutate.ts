import { storedFields, type Entity, type Field, type Row } from '../../../core/definition/model.ts';
import { perObject } from '../../../core/per-object.ts';
import type { FieldValue } from '../../../core/protocol/records.ts';
import { columnName, columnOf, DELETED_AT, DELETED_WITH, tableOf } from '../compile/names.ts';
import type { Connection } from '../database.ts';
import type { Column, Dialect } from '../dialect.ts';
import { identifier, join, sql } from '../sql.ts';

const columnsOf = perObject((dialect: Dialect) =>
  perObject((entity: Entity): Column[] =>
    storedFields(entity).map((field) => ({ name: columnName(field), type: dialect.columnType(field) })),
  ),
);

export function insertRows(connection: Connection, entity: Entity, rows: Row[]): Promise<void> {
  const { dialect } = connection;
  const fields = storedFields(entity);
  return connection.insert(
    entity.name,
    columnsOf(dialect)(entity),
    rows.map((row) => fields.map((field) => dialect.encode(row[field.name] ?? null, field))),
  );
}

export function updateRow(connection: Connection, entity: Entity, id: string, values: Row): Promise<void> {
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
