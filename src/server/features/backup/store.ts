import type { Row } from '../../../core/definition/model.ts';
import type { Connection } from '../../db/database.ts';
import { deleteRows, dumpTable, loadRows, systemTables, type WholeTable } from '../../db/dump.ts';
import { sql, type Sql } from '../../db/sql.ts';
import { STORAGE_VERSION } from '../../db/system-tables.ts';

async function rowsOf(connection: Connection, table: WholeTable, conditions?: Sql[]): Promise<Row[]> {
  const found: Row[] = [];
  for await (const rows of dumpTable(connection, table, conditions))
    for (const row of rows)
      found.push(Object.fromEntries(table.columns.map(({ name }, index) => [name, row[index]!])));
  return found;
}

/** All rows, or for a log those from a moment on. */
export function rowsSince(connection: Connection, table: WholeTable, since?: string): Promise<Row[]> {
  return rowsOf(connection, table, since ? [sql`at >= ${since}`] : []);
}

/** Only the named columns, which must include the key, for a table whose other values may be large. */
export function columnsOf(connection: Connection, table: WholeTable, names: string[]): Promise<Row[]> {
  return rowsOf(connection, { ...table, columns: table.columns.filter(({ name }) => names.includes(name)) });
}

export function rowsWithIds(connection: Connection, table: WholeTable, ids: string[]): Promise<Row[]> {
  return rowsOf(connection, table, [connection.dialect.amongIds(sql`id`, ids)]);
}

export function systemTable({ dialect }: Connection, name: string): WholeTable {
  return systemTables(STORAGE_VERSION, dialect).find((table) => table.name === name)!;
}

export async function insertRows(connection: Connection, name: string, rows: Row[]): Promise<void> {
  if (rows.length === 0) return;
  const values = rows.map((row) => Object.values(row));
  await loadRows(connection, systemTable(connection, name), Object.keys(rows[0]!), values);
}

export function deleteRowsOfUsers(connection: Connection, name: string, ids: string[]): Promise<void> {
  return deleteRows(connection, name, connection.dialect.amongIds(sql`user_id`, ids));
}
