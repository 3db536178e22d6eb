import type { Limits } from '../../../core/limits.ts';
import type { Dialect } from '../dialect.ts';
import type { Sql } from '../sql.ts';
import { SqliteConnection } from './connection.ts';
import { sqliteDialect } from './dialect.ts';
import { paceOf } from './functions.ts';

const pacedDialect: Dialect = { ...sqliteDialect, pace: (alias) => [paceOf(alias)] };

/** A read's statements have together taken longer than others should wait. */
export class TooSlow extends Error {
  constructor(readonly statement: string) {
    super('The read is too slow for the process that serves.');
  }
}

/** Reads in the server's own process, where nothing else runs meanwhile, and so gives up on what is not quick. */
export class QuickReader extends SqliteConnection {
  override readonly dialect = pacedDialect;
  private remainingMs = Infinity;
  private isKnownSlow: (statement: string) => boolean = () => false;
  private statement = '';

  constructor(file: string, limits: Limits) {
    super(file, limits);
    // Building an index for one statement would go through a whole table without a look at the clock.
    this.driver.exec('PRAGMA query_only = ON; PRAGMA automatic_index = OFF; PRAGMA temp_store = MEMORY');
  }

  allow(milliseconds: number, isKnownSlow: (statement: string) => boolean): void {
    this.remainingMs = milliseconds;
    this.isKnownSlow = isKnownSlow;
  }

  // eslint-disable-next-line @typescript-eslint/require-await -- the driver's errors must become rejections
  override async all({ text, parameters }: Sql): Promise<unknown[][]> {
    if (this.remainingMs < 0) throw this.overdue();
    this.statement = text;
    if (this.isKnownSlow(text)) throw this.overdue();
    const prepared = this.prepare(text);
    const started = performance.now();
    this.deadline = started + Math.min(this.remainingMs, this.limits.readSeconds * 1000);
    const rows = prepared.all(parameters) as unknown[][];
    this.remainingMs -= performance.now() - started;
    return rows;
  }

  protected override overdue(): Error {
    return this.remainingMs === Infinity ? super.overdue() : new TooSlow(this.statement);
  }
}
