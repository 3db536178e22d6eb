import type { Field } from '../../core/definition/model.ts';
import type { FunctionName } from '../../core/expression/functions.ts';
import type { Type } from '../../core/expression/types.ts';
import type { Value } from '../../core/expression/values.ts';
import type { FieldValue } from '../../core/protocol/records.ts';
import type { Parameter, ParameterSlot, Sql } from './sql.ts';

/** A compiled expression. */
export interface Term {
  sql: Sql;
  type: Type;
  /** True when it is known never to be null, which allows a plain `=` and so an index. */
  notNull?: boolean;
  /** A condition in which SQL's null stands for false. */
  loose?: boolean;
  /** Its value, where that is known before the query runs. */
  constant?: Value;
  /** For a record: the alias of its row, where that is at hand. */
  alias?: Sql;
  /** On SQLite, a number is an integer with this many implied places or, without this, a wide number. */
  scaled?: number;
}

export interface SqlColumn {
  name: string;
  type: string;
}

/** An index of the three-letter pieces in some columns of a table, once those are folded. */
export interface SearchIndex {
  name: string;
  table: Sql;
  columns: Sql[];
}

export interface TextSearch {
  create(index: SearchIndex): Sql[];
  /** Takes in what was written since the last time, where the database does not do so by itself. */
  catchUp(index: SearchIndex): Sql[];
  /** The ids of all rows that hold the word, indexed yet or not. One may come twice. */
  candidates(index: SearchIndex, word: string): Sql;
}

/** The sort key of a text column, for a database whose indexes cannot work it out. */
export interface StoredSortKey {
  name: string;
  table: Sql;
  column: Sql;
  locale: string;
}

export interface StoredSortKeys {
  /** Fills the key's column, and has it follow changes of the text. */
  create(key: StoredSortKey): Sql[];
  /** A new row must be inserted with this column and value. */
  column(key: StoredSortKey): SqlColumn;
  valueFor(key: StoredSortKey, text: string | null): string | null;
  /** `prefix` is a table's alias and a dot, or nothing. */
  read(key: StoredSortKey, prefix: Sql): Sql;
}

/** All that differs between SQLite and PostgreSQL. */
export interface Dialect {
  columnType(field: Field): string;
  /** Column types of the system tables. */
  types: Record<'text' | 'integer' | 'datetime', string>;
  tableOptions: Sql;
  encode(value: FieldValue, field: Field): Parameter;
  decode(raw: unknown, term: Term): FieldValue;

  column(sql: Sql, field: Field): Term;
  constant(value: Value, type: Type): Term;
  /** A value that is neither null nor a number, and is given later. */
  slot(slot: ParameterSlot, type: Type): Term;
  /** A whole number that SQL itself gives, such as a count. */
  integer(sql: Sql): Term;
  call(name: FunctionName, operands: Term[], type: Type, timezone: string): Term;
  /** The terms in one representation, so that they can be compared or mixed. */
  align(terms: Term[]): Term[];
  /** The term as it must be written to order by code point. */
  ordered(term: Term): Sql;
  /**
   * Two e-mail addresses are the same if each of their keys is. An index can hold the first key, and the last is
   * enough by itself.
   */
  emailKeys(address: Term): Term[];
  sum(column: Term): Term;
  /** A faster sum, where there is one, which may fail on large numbers that `sum` can add. */
  quickSum?: { of: (column: Term) => Term; wasTooLarge: (error: unknown) => boolean };
  /** Lets the rest of the transaction work on several cores, where the database can. */
  useMoreCores?: Sql;
  /** How many records an export writes out at once. Other requests wait meanwhile: on PostgreSQL, at each of their statements. */
  recordsPerTurn: number;
  /** Whether a subquery in FROM can refer to a table before it. */
  hasLateral: boolean;
  /** A table of a multiple choice's values, with the columns `value` and `key` (the position). */
  elements(list: Sql, alias: Sql): Sql;
  amongIds(id: Sql, ids: string[] | ParameterSlot): Sql;
  /** What fills the slot of `amongIds`. */
  idList(ids: string[]): Parameter;
  /** A condition that is true until the read's time is up, where the database has no time limit of its own. */
  inTime(row: Sql): Sql | null;
  /** Conditions, always true, by which a scan of this table notices that it is slow, where that would stop the server. */
  pace(alias: Sql): Sql[];

  /** How to follow `_feed` in the order of commits: a mark for the present, and the rows since an earlier one. */
  feed: { create: string[]; mark: Sql; since: (mark: string) => Sql };

  /** Whether an index entry can hold text of any length. */
  indexesLongText: boolean;
  /** The names of the indexes on entity tables that the product made, in an order in which they can be dropped. */
  listIndexes: Sql;
  dropIndex(name: string): Sql[];
  /** Whether an index answers a query by itself only if it holds the columns of its own condition too. */
  indexesNeedCondition: boolean;
  search: TextSearch;
  storedSortKeys?: StoredSortKeys;
  /** Selects the versions of the Unicode data on which the contents of indexes depend. */
  unicodeVersion: Sql;
  /** `NULLS LAST` in an index, where the database needs it there. */
  indexNullsLast: Sql;
  /** Whether a foreign key can be declared before its target exists. */
  refersAhead: boolean;
  /** What lets a transaction alter a table that it has written to. */
  beforeAltering: Sql[];
  dropTable(table: Sql): Sql;
  renameTable: (old: string, fresh: string) => Sql[];
  analyseTemporary(table: Sql): Sql;
  /** For a table that is only ever reached by its key. */
  keyedTableOptions: Sql;
}
