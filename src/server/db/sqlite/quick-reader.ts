import type { Limits } from '../../../core/limits.ts';
import type { Dialect } from '../dialect.ts';
import { sql, type Sql } from '../sql.ts';
import { SqliteConnection } from './connection.ts';
import { sqliteDialect } from './dialect.ts';

/** Looks at the clock on about every 61st row. A prime, so that rows which come at regular steps do not all miss it. */
export const pacedDialect: Dialect = {
  ...sqliteDialect,
  pace: (alias) => [sql`(${alias}._rowid_ % 61 OR nf_in_time())`],
};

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
    this.driver.exec('PRAGMA query_only = ON; PRAGMA automatic_index = OFF');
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
