import { isRef, isStored, type Entity, type Field, type Ref, type Row } from '../../core/definition/model.ts';
import { idsIn } from '../../core/fields/ref.ts';
import { perObject } from '../../core/per-object.ts';
import { columnName, columnOf, indexName, tableOf } from './compile/names.ts';
import type { Connection } from './database.ts';
import type { Dialect } from './dialect.ts';
import { digits, identifier, Sql, sql } from './sql.ts';

/*
 * A `multiple` ref is a JSON list in its record's row, so history, backups and the trash treat it like any other value.
 * Its link index is a table with a row for each `target` in the list of each `source`, the trash included, and finds the
 * records that list a target. Like any index, it can be dropped and built again from the column.
 */

/** The suffix of a link index's name. */
export const LINKS_MARK = 'l';

export const linkListsOf = perObject((entity: Entity): Ref[] =>
  [...entity.fields.values()].filter(isRef).filter((ref) => ref.multiple && isStored(ref)),
);

/** While a change is previewed, a ref's links are under their former name or in a temporary table. */
const standIns = new WeakMap<Field, string>();

export function linkIndexName(ref: Field): string {
  return standIns.get(ref) ?? indexName(ref.entity, columnName(ref), LINKS_MARK);
}

export function pointLinksAt(ref: Field, name: string): void {
  standIns.set(ref, name);
}

export const linkIndexOf = (ref: Field): Sql => identifier(linkIndexName(ref));

/** What follows the table's name in CREATE TABLE. PostgreSQL would name the key's index like one of ours. */
export function linkIndexColumns(ref: Field, { types, keyedTableOptions }: Dialect): Sql {
  const [id, key] = [new Sql(types.text), identifier(linkIndexName(ref).replace('_ix', '_pk'))];
  return sql`(target ${id} NOT NULL, source ${id} NOT NULL, CONSTRAINT ${key} PRIMARY KEY (target, source))${keyedTableOptions}`;
}

export function fillLinkIndex(ref: Field, dialect: Dialect): Sql {
  const items = dialect.elements(sql`r.${columnOf(ref)}`, sql`item`);
  return sql`INSERT INTO ${linkIndexOf(ref)} SELECT item.value, r."id" FROM ${tableOf(ref.entity)} AS r CROSS JOIN ${items} ORDER BY 1, 2`;
}

export function createLinkIndex(ref: Field, dialect: Dialect): Sql[] {
  return [
    sql`CREATE TABLE ${linkIndexOf(ref)} ${linkIndexColumns(ref, dialect)}`,
    fillLinkIndex(ref, dialect),
  ];
}

async function addLinks(connection: Connection, ref: Ref, pairs: [string, string][]): Promise<void> {
  const columns = ['target', 'source'].map((name) => ({ name, type: connection.dialect.types.text }));
  if (pairs.length > 0) await connection.insert(linkIndexName(ref), columns, pairs);
}

export async function indexNewLinks(connection: Connection, entity: Entity, rows: Row[]): Promise<void> {
  for (const ref of linkListsOf(entity)) {
    const pairsOf = (row: Row): [string, string][] =>
      idsIn(row[ref.name]).map((target) => [target, row.id as string]);
    await addLinks(connection, ref, rows.flatMap(pairsOf));
  }
}

/** Call this before the record's row gets the list. */
export async function indexChangedLinks(
  connection: Connection,
  ref: Ref,
  id: string,
  targets: string[],
): Promise<void> {
  const { dialect } = connection;
  const column = dialect.column(columnOf(ref), ref);
  const [row] = await connection.all(
    sql`SELECT ${column.sql} FROM ${tableOf(ref.entity)} WHERE "id" = ${id}`,
  );
  const [before, after] = [new Set(idsIn(dialect.decode(row![0], column))), new Set(targets)];
  const removed = [...before].filter((target) => !after.has(target));
  if (removed.length > 0)
    await connection.run(
      sql`DELETE FROM ${linkIndexOf(ref)} WHERE ${dialect.amongIds(sql`target`, removed)} AND source = ${id}`,
    );
  const added = targets.filter((target) => !before.has(target));
  await addLinks(
    connection,
    ref,
    added.map((target) => [target, id]),
  );
}

/** The records that list any of the targets, in or out of the trash. Null where there are more than `most`. */
export async function idsLinkingTo(
  connection: Connection,
  ref: Ref,
  targets: string[],
  most: number,
): Promise<string[] | null> {
  const isTarget = connection.dialect.amongIds(sql`target`, targets);
  const rows = await connection.all(
    sql`SELECT source FROM ${linkIndexOf(ref)} WHERE ${isTarget} LIMIT ${digits(most + 1)}`,
  );
  return rows.length > most ? null : rows.map(([id]) => id as string);
}
