import type { SqlColumn, Dialect } from './dialect.ts';
import type { FirstRows } from './first-rows.ts';
import type { Parameter, Sql } from './sql.ts';

export interface Connection {
  dialect: Dialect;
  /** Rows as lists of raw values. */
  all(statement: Sql): Promise<unknown[][]>;
  /**
   * Only the first rows, so that the rest never reach the heap. `texts` says of each column whether it may hold long text.
   * Give it where a cut is no rarity: a database server then need not send the rest.
   */
  first(statement: Sql, bytes: number, texts?: boolean[]): Promise<FirstRows>;
  run(statement: Sql): Promise<void>;
  insert(table: string, columns: SqlColumn[], rows: Parameter[][]): Promise<void>;
}

export type Work<T> = (connection: Connection) => Promise<T>;

export interface ReadOptions {
  /** Whose read it is. One caller's reads take only a share of the connections. */
  caller?: string;
  /** It is known to take long. It then runs exactly once. */
  long?: boolean;
}

export interface Database {
  /** From now on a slow read must not hold up others. A command with one thing to do need not pay for that. */
  expectManyCallers(): void;
  /** Call this on learning of a new definition, before anything is read or written under it. */
  forgetStatements(): void;
  /** Runs statements that need not agree with each other. */
  lookUp<T>(work: Work<T>): Promise<T>;
  /** Runs reads on one snapshot. Work that proves slow may be started again, so it must have no other effects. */
  read<T>(work: Work<T>, options?: ReadOptions): Promise<T>;
  /**
   * Runs one serializable transaction, which commits unless the work throws. After a conflict the work runs again,
   * unless it was `alone`: then no other write runs beside it, and it runs exactly once.
   */
  write<T>(work: Work<T>, options?: { alone?: boolean }): Promise<T>;
  /** Runs long work on one snapshot, with no time limit. It may write to temporary tables, and nothing is kept. */
  withRollback<T>(work: Work<T>): Promise<T>;
  /** Refreshes the planner's statistics: of all tables or of those that have grown by much. */
  analyse(tables: 'all' | 'grown'): Promise<void>;
  /**
   * Throws a `DatabaseDamaged` if the stored bytes are not sound. With the patience `full` it reads them all. With `none`
   * it waits only for a quick check, and else tells what the last one found. A database server looks after its own
   * files, and has no such method.
   */
  checkIntegrity?(patience: 'full' | 'none'): Promise<void>;
  close(): Promise<void>;
}

/** The database cannot be opened or used, for a reason that the operator can act on. */
export class DatabaseUnusable extends Error {}
