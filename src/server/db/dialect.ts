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
  /** For a record: the table alias of its row, if the statement has one. */
  alias?: Sql;
  /**
   * On SQLite, the number of implied decimal places of a scaled integer. Without it, a number is wide: see
   * `sqlite/numbers.ts`.
   */
  scaled?: number;
}

export interface SqlColumn {
  name: string;
  type: string;
}

/** A trigram index over the folded text of some columns of a table. */
export interface SearchIndex {
  name: string;
  table: Sql;
  columns: Sql[];
}

export interface TextSearch {
  create(index: SearchIndex): Sql[];
  /** Indexes the rows written since the last call, for a database that does not do so by itself. */
  catchUp(index: SearchIndex): Sql[];
  /**
   * Selects the ids of all rows that contain the word, whether or not they are indexed yet. An id may occur
   * twice.
   */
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
  /** Fills the key's column, and keeps it up to date when the text changes. */
  create(key: StoredSortKey): Sql[];
  /** A new row must be inserted with this column and value. */
  column(key: StoredSortKey): SqlColumn;
  valueFor(key: StoredSortKey, text: string | null): string | null;
  /** `prefix` is a table's alias and a dot, or nothing. */
  read(key: StoredSortKey, prefix: Sql): Sql;
}

/** All that differs between SQLite and PostgreSQL. */
/** An aggregate function's call, and the name of its column. */
export interface Total {
  name: Sql;
  sql: Sql;
}

export interface Dialect {
  columnType(field: Field): string;
  /** Column types of the system tables. */
  types: Record<'text' | 'integer' | 'datetime', string>;
  tableOptions: Sql;
  encode(value: FieldValue, field: Field): Parameter;
  decode(raw: unknown, term: Term): FieldValue;

  column(sql: Sql, field: Field): Term;
  constant(value: Value, type: Type): Term;
  /**
   * A term for a parameter that is bound each time the statement runs. Its value must be neither null nor a
   * number.
   */
  slot(slot: ParameterSlot, type: Type): Term;
  /** A whole number that SQL itself gives, such as a count. */
  integer(sql: Sql): Term;
  call(name: FunctionName, operands: Term[], type: Type, timezone: string): Term;
  /** The terms in one representation, so that they can be compared or mixed. */
  align(terms: Term[]): Term[];
  /** The term as it must be written to order by code point. */
  ordered(term: Term): Sql;
  /**
   * Two e-mail addresses are equal if all of their keys are equal. The first key can be indexed, and the last
   * alone decides equality.
   */
  emailKeys(address: Term): Term[];
  /** `over` makes it a window function. */
  sum(column: Term, over?: Sql): Term;
  /** The number for one id, out of a SELECT of `id` and `total` that runs only once for the whole statement. */
  totalOf(id: Sql, totals: Sql, alias: Sql): Sql;
  /** A faster sum, where there is one, which may fail on large numbers that `sum` can add. */
  quickSum?: { of: (column: Term) => Term; wasTooLarge: (error: unknown) => boolean };
  /** Lets the rest of the transaction work on several cores, where the database can. */
  useMoreCores?: Sql;
  /** Makes the rest of a snapshot's queries read an index, where the planner would rather hash the whole table. */
  preferIndexes?: Sql;
  /** Gives what GROUP BY would, more quickly, for rows that are read from an index that starts with these columns. */
  totalsByIndex?: (rows: Sql, keys: Sql[], totals: Total[]) => Sql;
  /** How many records an export writes out at once. Other requests wait meanwhile: on PostgreSQL, at each of their statements. */
  recordsPerTurn: number;
  /** Whether a subquery in FROM can refer to a table before it. */
  hasLateral: boolean;
  /** A table of the values of a `multiple` field, with the columns `value` and `key` (the position). */
  elements(list: Sql, alias: Sql): Sql;
  /** The aggregate that makes such a field's value of texts, in the order of `key`. It is null for none. */
  listOf(item: Sql, key: Sql): Sql;
  amongIds(id: Sql, ids: string[] | ParameterSlot): Sql;
  /** The parameter that fills the slot of `amongIds`. */
  idList(ids: string[]): Parameter;
  /** A condition that stays true until the read's time limit, for a database that has no statement timeout. */
  inTime(row: Sql): Sql | null;
  /**
   * Conditions that are always true but check the clock, so that a slow scan of this table can be stopped
   * before it blocks the server.
   */
  pace(alias: Sql): Sql[];

  /**
   * For reading `_feed` in commit order: `mark` selects the current position, and `since` selects the rows
   * after an earlier one.
   */
  feed: { create: string[]; mark: Sql; since: (mark: string) => Sql };

  /** Whether an index entry can hold text of any length. */
  indexesLongText: boolean;
  /** The names of the indexes on entity tables that the product made, in an order in which they can be dropped. */
  listIndexes: Sql;
  dropIndex(name: string): Sql[];
  /** Whether a partial index must also hold the columns of its WHERE clause to answer a query without the table. */
  indexesNeedCondition: boolean;
  search: TextSearch;
  storedSortKeys?: StoredSortKeys;
  /** Selects the versions of the Unicode data on which the contents of indexes depend. */
  unicodeVersion: Sql;
  /** `NULLS LAST` in an index, where the database needs it there. */
  indexNullsLast: Sql;
  /** Whether a foreign key can be declared before its target exists. */
  refersAhead: boolean;
  /** Statements that a transaction must run before it alters a table that it has written to. */
  beforeAltering: Sql[];
  dropTable(table: Sql): Sql;
  renameTable: (old: string, fresh: string) => Sql[];
  analyseTemporary(table: Sql): Sql;
  /** For a table that is only ever reached by its key. */
  keyedTableOptions: Sql;
}
