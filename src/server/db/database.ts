import type { SqlColumn, Dialect } from './dialect.ts';
import type { FirstRows } from './first-rows.ts';
import type { Parameter, Sql } from './sql.ts';

export interface Connection {
  dialect: Dialect;
  /** Rows as lists of raw values. */
  all(statement: Sql): Promise<unknown[][]>;
  /**
   * Fetches rows until they exceed `bytes`, so that the rest never reach the heap. `texts` says which columns
   * may hold long text. Pass it when results are often cut short, so that a database server need not send the
   * rest.
   */
  first(statement: Sql, bytes: number, texts?: boolean[]): Promise<FirstRows>;
  run(statement: Sql): Promise<void>;
  insert(table: string, columns: SqlColumn[], rows: Parameter[][]): Promise<void>;
}

export type Work<T> = (connection: Connection) => Promise<T>;

export interface ReadOptions {
  /** Identifies the caller, so that one caller's reads take only a share of the connections. */
  caller?: string;
  /** Set for work that is known to take long. It then runs exactly once. */
  long?: boolean;
}

export interface Database {
  /**
   * Call this when serving. From then on, slow reads are kept from blocking others, which has a cost that a
   * single command can avoid.
   */
  expectManyCallers(): void;
  /** Call this on learning of a new definition, before anything is read or written under it. */
  forgetStatements(): void;
  /** Runs reads that need no common snapshot. */
  lookUp<T>(work: Work<T>): Promise<T>;
  /** Runs reads on one snapshot. Work that proves slow may be started again, so it must have no other effects. */
  read<T>(work: Work<T>, options?: ReadOptions): Promise<T>;
  /**
   * Runs one serializable transaction, which commits unless the work throws. After a conflict the work runs again,
   * unless it was `alone`: then no other write runs beside it, and it runs exactly once.
   */
  write<T>(work: Work<T>, options?: { alone?: boolean }): Promise<T>;
  /** Runs long work on one snapshot, with no time limit, and then rolls it back. It may write to temporary tables. */
  withRollback<T>(work: Work<T>): Promise<T>;
  /** Refreshes the planner's statistics: of all tables or of those that have grown by much. */
  analyse(tables: 'all' | 'grown'): Promise<void>;
  /**
   * Throws `DatabaseDamaged` if the database file is corrupt. With `full` it checks the whole file. With
   * `none` it waits only if the check is quick, and otherwise reports the result of the last one. A database
   * server checks its own files, and so lacks this method.
   */
  checkIntegrity?(patience: 'full' | 'none'): Promise<void>;
  close(): Promise<void>;
}

/** The database cannot be opened or used, for a reason that the operator can act on. */
export class DatabaseUnusable extends Error {}
