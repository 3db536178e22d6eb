import { storedFields, type App, type Entity } from '../../core/definition/model.ts';
import type { FieldValue } from '../../core/protocol/records.ts';
import { columnName, DELETED_AT, DELETED_WITH } from './compile/names.ts';
import type { Connection } from './database.ts';
import type { Column, Dialect } from './dialect.ts';
import { decodeField } from './entities/select.ts';
import { digits, identifier, join, NOTHING, sql, type Parameter } from './sql.ts';
import { SYSTEM_TABLES, type SystemTable } from './system-tables.ts';

/* Whole tables in the API's spelling of values, which is the same for both databases. */

const ROWS_PER_PAGE = 2000;

interface Codec extends Column {
  decode(raw: unknown): FieldValue;
  encode(value: FieldValue): Parameter;
}

export interface WholeTable {
  name: string;
  columns: Codec[];
  key: string[];
}

function entityTable(entity: Entity, dialect: Dialect): WholeTable {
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

function systemTable(name: string, { columns, key }: SystemTable, dialect: Dialect): WholeTable {
  const codecs = Object.entries(columns).map(([column, { type }]): Codec => ({
    name: column,
    type: dialect.types[type],
    decode: (raw) => (raw !== null && type === 'integer' ? Number(raw) : (raw as string | null)),
    encode: (value) => (typeof value === 'number' ? BigInt(value) : (value as string | null)),
  }));
  return { name, columns: codecs, key };
}

export function tablesOf(app: App, dialect: Dialect): WholeTable[] {
  return [
    ...Object.entries(SYSTEM_TABLES).map(([name, table]) => systemTable(name, table, dialect)),
    ...[...app.entities.values()].map((entity) => entityTable(entity, dialect)),
  ];
}

export async function* dumpTable(
  connection: Connection,
  { name, columns, key }: WholeTable,
): AsyncGenerator<FieldValue[][]> {
  const [all, keys] = [join(columns.map((column) => identifier(column.name))), join(key.map(identifier))];
  const keyAt = key.map((one) => columns.findIndex((column) => column.name === one));
  for (let after = NOTHING; ;) {
    const rows = await connection.all(
      sql`SELECT ${all} FROM ${identifier(name)}${after} ORDER BY ${keys} LIMIT ${digits(ROWS_PER_PAGE)}`,
    );
    if (rows.length > 0) yield rows.map((row) => columns.map((column, index) => column.decode(row[index])));
    if (rows.length < ROWS_PER_PAGE) return;
    after = sql` WHERE (${keys}) > (${join(keyAt.map((index) => sql`${rows.at(-1)![index] as Parameter}`))})`;
  }
}

/** `names` are the rows' columns, which in an older backup may be fewer than the table has. */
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

export async function emptySystemTables(connection: Connection): Promise<void> {
  for (const name of Object.keys(SYSTEM_TABLES)) await connection.run(sql`DELETE FROM ${identifier(name)}`);
}
