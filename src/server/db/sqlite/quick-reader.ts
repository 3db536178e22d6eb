import type Driver from 'better-sqlite3';
import type { Limits } from '../../../core/limits.ts';
import type { Dialect } from '../dialect.ts';
import { SqliteConnection, tookTooLong } from './connection.ts';
import { sqliteDialect } from './dialect.ts';
import { paceOf } from './functions.ts';

/**
 * A read with fewer clock checks than this has read very little. If it is late, the machine was busy with
 * something else.
 */
const FEW_CLOCK_CHECKS = 100;
const GRACE_MS = 75;

const pacedDialect: Dialect = { ...sqliteDialect, pace: (alias) => [paceOf(alias)] };

/** Thrown when a read has blocked the server for longer than other callers should wait. */
export class TooSlow extends Error {
  constructor(readonly statement: string) {
    super('The read is too slow for the process that serves.');
  }
}

/** Reads in the server's own process. That blocks all other requests, so it throws `TooSlow` if a read takes long. */
export class QuickReader extends SqliteConnection {
  override readonly dialect = pacedDialect;
  private remainingMs = Infinity;
  private isKnownSlow: (statement: string) => boolean = () => false;
  private statement = '';
  private started = 0;
  private looks = 0;

  constructor(file: string, limits: Limits) {
    super(file, limits);
    // An automatic index would be built from the whole table without any check of the time limit.
    this.driver.exec('PRAGMA query_only = ON; PRAGMA automatic_index = OFF; PRAGMA temp_store = MEMORY');
  }

  allow(milliseconds: number, isKnownSlow: (statement: string) => boolean): void {
    this.remainingMs = milliseconds;
    this.isKnownSlow = isKnownSlow;
    this.looks = 0;
  }

  protected override timed<T>(text: string, read: (statement: Driver.Statement) => T): T {
    this.requireQuick(0);
    this.statement = text;
    if (this.isKnownSlow(text)) throw new TooSlow(text);
    const prepared = this.prepare(text);
    this.started = performance.now();
    const rows = read(prepared);
    this.remainingMs -= performance.now() - this.started;
    return rows;
  }

  protected override checkTime(): void {
    const runningMs = performance.now() - this.started;
    this.requireQuick(runningMs);
    if (runningMs > this.limits.readSeconds * 1000) throw tookTooLong(this.limits);
  }

  private requireQuick(runningMs: number): void {
    const grace = ++this.looks < FEW_CLOCK_CHECKS ? GRACE_MS : 0;
    if (runningMs > this.remainingMs + grace) throw new TooSlow(this.statement);
  }
}
