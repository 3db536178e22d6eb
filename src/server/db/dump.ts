import { storedFields, type Entity } from '../../core/definition/model.ts';
import type { FieldValue } from '../../core/protocol/records.ts';
import { DatabaseDamaged } from '../storage-fault.ts';
import { columnName, DELETED_AT, DELETED_WITH } from './compile/names.ts';
import type { Connection } from './database.ts';
import type { SqlColumn, Dialect } from './dialect.ts';
import { decodeField } from './entities/select.ts';
import { digits, identifier, join, NOTHING, sql, where, type Parameter, type Sql } from './sql.ts';
import { systemTablesAt } from './system-tables.ts';

/* Reads and writes whole tables, with values in the API's format, which is the same for both databases. */

/** The most that is read or written at once. A row that is larger goes by itself. */
export const BATCH = { rows: 2000, bytes: 4 * 1024 * 1024 };

interface Codec extends SqlColumn {
  decode(raw: unknown): FieldValue;
  encode(value: FieldValue): Parameter;
}

export interface WholeTable {
  name: string;
  columns: Codec[];
  key: string[];
}

export function entityTable(entity: Entity, dialect: Dialect): WholeTable {
  const like = (name: string, as: string): [string, Parameters<Dialect['columnType']>[0]] => [
    name,
    entity.fields.get(as)!,
  ];
  const fields = [
    ...storedFields(entity).map((field) => like(columnName(field), field.name)),
    like(DELETED_AT, 'created_at'),
    like(DELETED_WITH, 'id'),
  ];
  const columns = fields.map(([name, field]): Codec => {
    const term = dialect.column(NOTHING, field);
    return {
      name,
      type: dialect.columnType(field),
      decode: (raw) => decodeField(raw, term, field, dialect),
      encode: (value) => dialect.encode(value, field),
    };
  });
  return { name: entity.table, columns, key: ['id'] };
}

export function systemTables(version: number, dialect: Dialect): WholeTable[] {
  return Object.entries(systemTablesAt(version)).map(([name, { columns, key }]) => ({
    name,
    key,
    columns: Object.entries(columns).map(([column, { type }]): Codec => ({
      name: column,
      type: dialect.types[type],
      decode: (raw) => (raw !== null && type === 'integer' ? Number(raw) : (raw as string | null)),
      encode: (value) => (typeof value === 'number' ? BigInt(value) : (value as string | null)),
    })),
  }));
}

/** Both databases know the length of a text without reading it. */
function bytesOfRow({ columns }: WholeTable): Sql {
  const texts = columns.filter(({ type }) => /^text\b/i.test(type));
  const lengths = texts.map(({ name }) => sql`coalesce(octet_length(${identifier(name)}), 0)`);
  return sql`CAST(0 AS BIGINT) + ${join(lengths, ' + ')}`;
}

function decodeRows({ name, columns }: WholeTable, rows: unknown[][]): FieldValue[][] {
  try {
    return rows.map((row) => columns.map((column, index) => column.decode(row[index])));
  } catch (cause) {
    throw new DatabaseDamaged(new Error(`a value in the table ${name} cannot be read`, { cause }));
  }
}

/** The rows in the order of their key, in batches. */
export async function* dumpTable(
  connection: Connection,
  table: WholeTable,
  conditions: Sql[] = [],
): AsyncGenerator<FieldValue[][]> {
  const { name, columns, key } = table;
  const [all, keys] = [join(columns.map((column) => identifier(column.name))), join(key.map(identifier))];
  const keyAt = key.map((one) => columns.findIndex((column) => column.name === one));
  let after: Sql[] = [];
  const select = (what: Sql, count: number): Promise<unknown[][]> =>
    connection.all(
      sql`SELECT ${what} FROM ${identifier(name)}${where([...conditions, ...after])} ORDER BY ${keys} LIMIT ${digits(count)}`,
    );
  for (;;) {
    const sizes = (await select(bytesOfRow(table), BATCH.rows)).map(([size]) => Number(size));
    for (let start = 0, end = 0; start < sizes.length; start = end) {
      let bytes = sizes[end++]!;
      while (end < sizes.length && bytes + sizes[end]! <= BATCH.bytes) bytes += sizes[end++]!;
      const rows = await select(all, end - start);
      if (rows.length < end - start)
        throw new DatabaseDamaged(new Error(`the rows of the table ${name} are out of order`));
      after = [sql`(${keys}) > (${join(keyAt.map((index) => sql`${rows.at(-1)![index] as Parameter}`))})`];
      yield decodeRows(table, rows);
    }
    if (sizes.length < BATCH.rows) return;
  }
}

/** Inserts rows whose values are those of the columns in `names`. */
export function loadRows(
  connection: Connection,
  table: WholeTable,
  names: string[],
  rows: FieldValue[][],
): Promise<void> {
  const columns = names.map((name) => table.columns.find((column) => column.name === name)!);
  return connection.insert(
    table.name,
    columns,
    rows.map((row) => columns.map((column, index) => column.encode(row[index] ?? null))),
  );
}

export function deleteRows(connection: Connection, table: string, condition: Sql): Promise<void> {
  return connection.run(sql`DELETE FROM ${identifier(table)} WHERE ${condition}`);
}
