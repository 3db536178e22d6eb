import Big from 'big.js';
import type { Field } from '../../../core/definition/model.ts';
import { INTEGER, typeOfField, type Kind, type Type } from '../../../core/expression/types.ts';
import { RecordValue, toJson, type Value } from '../../../core/expression/values.ts';
import { isDecimal } from '../../../core/fields/field-types.ts';
import { DECIMAL_DIGITS, fixed, placesOf } from '../../../core/fields/numbers.ts';
import type { FieldValue } from '../../../core/protocol/records.ts';
import type { Dialect, Term } from '../dialect.ts';
import { LINKS_MARK } from '../link-index.ts';
import { identifier, NOTHING, Sql, sql, type Parameter } from '../sql.ts';
import { inRange, SPELLINGS } from './functions.ts';
import { postgresSearch } from './search.ts';
import { emailKey, UNICODE_VERSION } from './text.ts';

// "C" orders by code point, as SQLite and the evaluator do, whatever locale the database was created with.
const TEXT = 'text COLLATE "C"';

const SQL_TYPES: Record<Kind, string> = {
  null: 'text',
  text: 'text',
  record: 'text',
  boolean: 'boolean',
  number: 'bigint',
  date: 'date',
  time: 'time',
  datetime: 'timestamptz',
  list: 'jsonb',
};

function columnType(field: Field): string {
  if (isDecimal(field)) return `numeric(${DECIMAL_DIGITS}, ${field.scale})`;
  const type = SQL_TYPES[typeOfField(field).kind];
  return type === 'text' ? TEXT : type;
}

function constant(value: Value, type: Type): Term {
  const plain = value instanceof Big ? fixed(value) : value instanceof RecordValue ? value.id : value;
  const cast = value instanceof Big && placesOf(value) > 0 ? 'numeric' : SQL_TYPES[type.kind];
  return {
    sql: sql`${plain as Parameter}::${new Sql(cast)}`,
    type,
    constant: value,
    notNull: value !== null,
  };
}

function decode(raw: unknown, { type }: Term): FieldValue {
  const text = raw as string | null;
  if (type.kind === 'list') return text === null ? [] : (JSON.parse(text) as string[]);
  if (text === null) return null;
  if (type.kind === 'boolean') return text === 't';
  if (type.kind === 'number') {
    const places = text.includes('.') ? text.length - text.indexOf('.') - 1 : 0;
    if (places !== type.scale || text.length > 15) return toJson(new Big(text), type);
    return places === 0 ? Number(text) : text;
  }
  // Connections are in UTC, so this is `2026-03-01 08:30:00.5+00`.
  if (type.kind === 'datetime')
    return `${text.slice(0, 10)}T${text.slice(11, 19)}.${text.slice(20, -3).padEnd(3, '0').slice(0, 3)}Z`;
  return text;
}

export const postgresDialect: Dialect = {
  columnType,
  types: { text: TEXT, integer: 'bigint', datetime: 'timestamptz' },
  tableOptions: NOTHING,
  encode(value) {
    if (Array.isArray(value)) return value.length > 0 ? JSON.stringify(value) : null;
    return value === null ? null : String(value);
  },
  decode,
  column: (text, field) => ({ sql: text, type: typeOfField(field) }),
  constant,
  slot: (slot, type) => ({ sql: sql`${slot}::${new Sql(SQL_TYPES[type.kind])}`, type, notNull: true }),
  integer: (text) => ({ sql: text, type: INTEGER }),
  call(name, [a, b, ...others], type, timezone) {
    const known = b?.constant instanceof Big ? b.constant.toNumber() : NaN;
    const locale = typeof b?.constant === 'string' ? b.constant : '';
    const text = SPELLINGS[name]({
      a: a!.sql,
      b: b?.sql ?? NOTHING,
      more: others.map((term) => term.sql),
      known,
      locale,
      zone: timezone,
    });
    return { sql: text, type, loose: type.kind === 'boolean' };
  },
  align: (terms) => terms,
  ordered: (term) => (SQL_TYPES[term.type.kind] === 'text' ? sql`(${term.sql} COLLATE "C")` : term.sql),
  emailKeys: ({ sql: address, type, notNull }) => [{ sql: emailKey(address), type, notNull }],
  sum: ({ sql: column, type }, over = NOTHING) => ({
    sql: inRange(sql`coalesce(sum(${column})${over}, 0)`),
    type,
    notNull: true,
  }),
  // A table would be searched again for each row. An object is made once, and finds its keys by halving.
  totalOf: (id, totals, alias) =>
    sql`((SELECT jsonb_object_agg(id, trim_scale(total::numeric)) FROM (${totals}) AS ${alias}) ->> ${id})::numeric`,
  elements: (list, alias) => sql`jsonb_array_elements_text(${list}) WITH ORDINALITY AS ${alias}(value, key)`,
  listOf: (item, key) => sql`jsonb_agg(${item} ORDER BY ${key})`,
  amongIds: (id, ids) => sql`${id} = ANY(${ids}::text[])`,
  idList: (ids) => ids,
  recordsPerTurn: 100,
  hasLateral: true,
  useMoreCores: sql`SET LOCAL max_parallel_workers_per_gather TO DEFAULT`,
  preferIndexes: sql`SET LOCAL enable_seqscan = off`,
  inTime: () => null,
  pace: () => [],
  // Transactions do not commit in the order of their ids, so the mark is a snapshot that says which of them
  // had ended.
  feed: {
    create: [
      'CREATE TABLE _feed (position bigint NOT NULL DEFAULT pg_current_xact_id()::text::bigint, at text NOT NULL, entries text NOT NULL)',
      'CREATE INDEX _feed_in_order ON _feed (position)',
    ],
    mark: sql`pg_current_snapshot()::text`,
    since: (mark) =>
      sql`position >= pg_snapshot_xmin(${mark}::pg_snapshot)::text::bigint
          AND position < pg_snapshot_xmax(pg_current_snapshot())::text::bigint
          AND NOT pg_visible_in_snapshot(position::text::xid8, ${mark}::pg_snapshot)`,
  },
  indexesLongText: false,
  listIndexes: sql`SELECT relname FROM pg_class
    WHERE relnamespace = current_schema()::regnamespace AND starts_with(relname, '_ix_') AND relkind IN ('i', 'r')`,
  dropIndex: (name) => [sql`DROP ${name.endsWith(LINKS_MARK) ? sql`TABLE` : sql`INDEX`} ${identifier(name)}`],
  indexesNeedCondition: false,
  search: postgresSearch,
  unicodeVersion: UNICODE_VERSION,
  indexNullsLast: sql` NULLS LAST`,
  refersAhead: false,
  beforeAltering: [sql`SET CONSTRAINTS ALL IMMEDIATE`],
  dropTable: (table) => sql`DROP TABLE ${table} CASCADE`,
  renameTable: (old, fresh) => [
    sql`ALTER TABLE ${identifier(old)} RENAME TO ${identifier(fresh)}`,
    sql`ALTER INDEX ${identifier(`_key_${old}`)} RENAME TO ${identifier(`_key_${fresh}`)}`,
  ],
  keyedTableOptions: sql``,
  analyseTemporary: (table) => sql`ANALYZE ${table}`,
};
