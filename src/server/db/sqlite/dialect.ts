import Big from 'big.js';
import type { Field } from '../../../core/definition/model.ts';
import type { FunctionName } from '../../../core/expression/functions.ts';
import { INTEGER, scaleOf, typeOfField, type Type } from '../../../core/expression/types.ts';
import { RecordValue, toJson, type Value } from '../../../core/expression/values.ts';
import { isBoolean, isDecimal, isNumeric } from '../../../core/fields/field-types.ts';
import { DECIMAL_DIGITS, placesOf } from '../../../core/fields/numbers.ts';
import type { FieldValue } from '../../../core/protocol/records.ts';
import { SEARCH_MARK, SORT_KEY_MARK } from '../compile/names.ts';
import type { Dialect, Term } from '../dialect.ts';
import { LINKS_MARK } from '../link-index.ts';
import { cutAfter, LONGEST_COMPUTED } from '../long-text.ts';
import { digits, identifier, join, NOTHING, ParameterSlot, Sql, sql, type Parameter } from '../sql.ts';
import { GIVES_INTEGER, SUM_SPLIT } from './functions.ts';
import { dropSearchIndex, sqliteSearch } from './search.ts';
import { dropSortKey, sqliteSortKeys } from './sort-keys.ts';
import { emailKeys, firstCharacters, withAsciiShortcut } from './text.ts';
import { totalsByIndex } from './totals-by-index.ts';
import { fromText, scaledFromCanonical, scaledToText, toScaled, toWide } from './numbers.ts';

const COLUMN = /^(\w+\.)?"\w+"$/;

const fitsScale = (value: Big, scale: number): boolean =>
  placesOf(value) <= scale && value.e < DECIMAL_DIGITS - scale;

function numberConstant(value: Big | null, type: Type, scaled: number | undefined): Term {
  const parameter = value && (scaled === undefined ? toWide(value) : toScaled(value, scaled));
  return { sql: sql`${parameter}`, type, constant: value, notNull: value !== null, scaled };
}

function constant(value: Value, type: Type): Term {
  if (type.kind === 'number') {
    const number = value as Big | null;
    const places = number ? placesOf(number) : 0;
    return numberConstant(number, type, !number || fitsScale(number, places) ? places : undefined);
  }
  const plain = value instanceof RecordValue ? value.id : typeof value === 'boolean' ? BigInt(value) : value;
  return { sql: sql`${plain as Parameter}`, type, constant: value, notNull: value !== null };
}

/** A number as the registered functions take it. */
function asText(term: Term): Sql {
  if (term.type.kind !== 'number' || term.scaled === undefined) return term.sql;
  return sql`(${term.sql} || 'e-${digits(term.scaled)}')`;
}

function align(terms: Term[]): Term[] {
  if (!terms.some((term) => term.type.kind === 'number')) return terms;
  const constants = terms.flatMap((term) => (term.constant instanceof Big ? [term.constant] : []));
  const scales = terms.filter((term) => term.constant === undefined).map((term) => term.scaled);
  const shared = scales.length > 0 ? scales[0] : Math.max(0, ...constants.map(placesOf));
  const fits =
    shared !== undefined &&
    scales.every((scale) => scale === shared) &&
    constants.every((value) => fitsScale(value, shared));
  const scaled = fits ? shared : undefined;
  return terms.map((term) => {
    if (term.constant !== undefined) return numberConstant(term.constant as Big | null, term.type, scaled);
    return term.scaled === scaled ? term : { ...term, sql: sql`nf_wide(${asText(term)})`, scaled };
  });
}

const integer = (text: Sql): Term => ({ sql: text, type: INTEGER, scaled: 0 });

function startOf(date: Sql, period: Value | undefined, type: Type): Term | null {
  if (period === 'day') return { sql: date, type };
  if (period === 'month') return { sql: sql`(substr(${date}, 1, 8) || '01')`, type };
  return period === 'year' ? { sql: sql`(substr(${date}, 1, 5) || '01-01')`, type } : null;
}

/** Uses SQLite's own operator or function where that gives exactly the evaluator's result. Otherwise null. */
function builtIn(name: FunctionName, operands: Term[], type: Type): Term | null {
  const [first, second] = operands as [Term, Term?];
  const [a, b] = [first.sql, second?.sql ?? NOTHING];
  const datePart = (start: number, length: number): Term =>
    integer(sql`CAST(substr(${a}, ${digits(start)}, ${digits(length)}) AS INTEGER)`);
  const known = second?.constant instanceof Big ? second.constant.toNumber() : 0;
  const count = known >= 1 && known <= LONGEST_COMPUTED && Number.isInteger(known) ? digits(known) : null;
  switch (name) {
    case 'concat':
      return { sql: sql`nullif(concat(${a}, ${b}), '')`, type };
    case 'length':
      return integer(sql`coalesce(length(${a}), 0)`);
    case 'contains':
      return { sql: sql`(instr(${a}, ${b}) > 0)`, type, loose: true };
    case 'starts_with':
      return { sql: sql`(instr(${a}, ${b}) = 1)`, type, loose: true };
    case 'year':
      return datePart(1, 4);
    case 'month':
      return datePart(6, 2);
    case 'day':
      return datePart(9, 2);
    case 'hour':
      return datePart(1, 2);
    case 'minute':
      return datePart(4, 2);
    case 'second':
      return datePart(7, 2);
    case 'start_of':
      return startOf(a, second?.constant, type);
    case 'left':
      return count ? { sql: sql`substr(${a}, 1, ${count})`, type } : null;
    case 'from':
      return count ? { sql: sql`nullif(substr(${a}, ${count}), '')`, type } : null;
    case 'date_text':
    case 'time_text':
    case 'datetime_text':
      return { sql: a, type };
    case 'to_decimal':
      return first.scaled === scaleOf(type) ? { sql: a, type, scaled: first.scaled } : null;
    default:
      return null;
  }
}

/** An operand as a registered function takes it. No more of a text is handed over than it needs, or than memory holds. */
function asArgument(name: FunctionName, term: Term): Sql {
  if (term.type.kind !== 'text' || term.constant !== undefined) return asText(term);
  if (name === 'sort_key') return firstCharacters(term.sql);
  return COLUMN.test(term.sql.text) ? term.sql : cutAfter(LONGEST_COMPUTED, term).sql;
}

function call(name: FunctionName, operands: Term[], type: Type, timezone: string): Term {
  const scaled = name === 'to_decimal' ? scaleOf(type) : GIVES_INTEGER.has(name) ? 0 : undefined;
  const registered = sql`${new Sql(`nf_${name}`)}(${timezone}, ${join(operands.map((operand) => asArgument(name, operand)))})`;
  const quick = withAsciiShortcut(name, operands, registered);
  if (quick) return { sql: quick, type, loose: type.kind === 'boolean' };
  return builtIn(name, operands, type) ?? { sql: registered, type, scaled };
}

function sum({ sql: column, type, scaled }: Term, over = NOTHING): Term {
  const split = digits(SUM_SPLIT);
  const total =
    scaled === undefined
      ? sql`nf_sum(${column})${over}`
      : sql`nf_join_sums(sum(${column} / ${split})${over}, sum(${column} % ${split})${over}, ${digits(scaled)})`;
  return { sql: total, type, notNull: true };
}

function encode(value: FieldValue, field: Field): Parameter {
  if (Array.isArray(value)) return value.length > 0 ? JSON.stringify(value) : null;
  if (typeof value === 'string') return isDecimal(field) ? scaledFromCanonical(value) : value;
  return value === null ? null : BigInt(value);
}

function decode(raw: unknown, { type, scaled }: Term): FieldValue {
  if (typeof raw === 'string' && type.kind !== 'list' && type.kind !== 'number') return raw;
  if (type.kind === 'list') return raw === null ? [] : (JSON.parse(raw as string) as string[]);
  if (raw === null) return null;
  if (type.kind === 'boolean') return raw !== 0n;
  if (type.kind !== 'number') return raw as string;
  if (scaled === undefined) return toJson(fromText(raw as string), type);
  if (scaled === 0 && type.scale === 0 && Number.isSafeInteger(Number(raw))) return Number(raw);
  const text = scaledToText(raw as bigint, scaled);
  return scaled === type.scale && scaled > 0 ? text : toJson(new Big(text), type);
}

export const sqliteDialect: Dialect = {
  columnType: (field) => (isNumeric(field) || isBoolean(field) ? 'INTEGER' : 'TEXT'),
  types: { text: 'TEXT', integer: 'INTEGER', datetime: 'TEXT' },
  tableOptions: sql` STRICT`,
  encode,
  decode,
  column(text, field) {
    const type = typeOfField(field);
    return { sql: text, type, scaled: type.kind === 'number' ? type.scale : undefined };
  },
  constant,
  slot: (slot, type) => ({ sql: sql`${slot}`, type, notNull: true }),
  integer,
  call,
  align,
  ordered: (term) => term.sql,
  emailKeys,
  sum,
  // SQLite keeps the table for all rows of the statement, and indexes it by itself.
  totalOf: (id, totals, alias) =>
    sql`(WITH ${alias} AS MATERIALIZED (${totals}) SELECT total FROM ${alias} WHERE ${alias}.id = ${id})`,
  quickSum: {
    of: (column) =>
      column.scaled === undefined
        ? sum(column)
        : { ...sum(column), sql: sql`nf_join_sums(0, sum(${column.sql}), ${digits(column.scaled)})` },
    wasTooLarge: (error) => error instanceof Error && error.message === 'integer overflow',
  },
  totalsByIndex,
  recordsPerTurn: 250,
  // SQLite does not need LATERAL: in a join, it stops an ordered inner loop once that can add nothing to the
  // page.
  hasLateral: false,
  elements: (list, alias) => sql`json_each(${list}) AS ${alias}`,
  listOf: (item, key) => sql`nullif(json_group_array(${item} ORDER BY ${key}), '[]')`,
  amongIds: (id, ids) =>
    sql`${id} IN (SELECT value FROM json_each(${ids instanceof ParameterSlot ? ids : JSON.stringify(ids)}))`,
  idList: (ids) => JSON.stringify(ids),
  inTime: (row) => sql`nf_in_time(${row})`,
  pace: () => [],
  feed: {
    create: ['CREATE TABLE _feed (position INTEGER PRIMARY KEY, at TEXT NOT NULL, entries TEXT NOT NULL)'],
    mark: sql`(SELECT CAST(coalesce(max(position), 0) AS TEXT) FROM _feed)`,
    since: (mark) => sql`position > ${BigInt(mark)}`,
  },
  indexesLongText: true,
  listIndexes: sql`SELECT name FROM sqlite_schema WHERE name GLOB '_ix_*'
    AND (type = 'index' OR (type = 'table' AND (rootpage = 0 OR name GLOB ${`*${LINKS_MARK}`}))
      OR (type = 'trigger' AND name GLOB ${`*${SORT_KEY_MARK}`}))
    ORDER BY type = 'trigger'`,
  dropIndex(name) {
    if (name.endsWith(LINKS_MARK)) return [sql`DROP TABLE ${identifier(name)}`];
    if (name.endsWith(SEARCH_MARK)) return dropSearchIndex(name);
    return name.endsWith(SORT_KEY_MARK) ? dropSortKey(name) : [sql`DROP INDEX ${identifier(name)}`];
  },
  indexesNeedCondition: true,
  search: sqliteSearch,
  storedSortKeys: sqliteSortKeys,
  unicodeVersion: sql`SELECT ${process.versions.unicode!}, ${process.versions.cldr!}`,
  indexNullsLast: NOTHING,
  refersAhead: true,
  beforeAltering: [],
  dropTable: (table) => sql`DROP TABLE ${table}`,
  renameTable: (old, fresh) => [sql`ALTER TABLE ${identifier(old)} RENAME TO ${identifier(fresh)}`],
  keyedTableOptions: sql` WITHOUT ROWID`,
  analyseTemporary: (table) => sql`ANALYZE temp.${table}`,
};
