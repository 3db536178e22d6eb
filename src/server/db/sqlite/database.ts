import { mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import Driver from 'better-sqlite3';
import type { Limits } from '../../../core/limits.ts';
import { Refusal } from '../../../core/protocol/problems.ts';
import { DatabaseUnusable, type Database, type Work } from '../database.ts';
import { CREATE_VERSION_TABLE } from '../system-tables.ts';
import { SqliteConnection } from './connection.ts';
import { explainDiskFault } from './faults.ts';

const IDLE_READERS = 4;
const WAIT_FOR_WRITER_MS = 10_000;
const RETRY_MS = 10;

const busy = (): Refusal =>
  new Refusal('BUSY', 'The database is busy with a long write. Try again in a moment.');
const hasCode = (error: unknown, code: RegExp): error is Error =>
  error instanceof Driver.SqliteError && code.test(error.code);

/** One connection writes, a transaction at a time; in WAL mode any number of others read beside it. */
class SqliteDatabase implements Database {
  private readonly writer: SqliteConnection;
  private readonly readers: SqliteConnection[] = [];
  private lastWrite: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly file: string,
    private readonly limits: Limits,
    throwaway: boolean,
  ) {
    this.writer = new SqliteConnection(file, limits);
    const { driver } = this.writer;
    driver.exec(`PRAGMA synchronous = ${throwaway ? 'OFF' : 'FULL'}`);
    driver.exec('PRAGMA journal_mode = WAL; PRAGMA foreign_keys = ON');
    driver.exec(CREATE_VERSION_TABLE);
    // The driver would wait for another process's write with the whole server blocked.
    driver.exec('PRAGMA busy_timeout = 0');
  }

  async lookUp<T>(work: Work<T>): Promise<T> {
    const reader = this.readers.pop() ?? this.newReader();
    try {
      return await work(reader);
    } catch (error) {
      throw explainDiskFault(error);
    } finally {
      if (reader.driver.inTransaction) reader.prepare('ROLLBACK').run();
      if (this.readers.length < IDLE_READERS && this.writer.driver.open) this.readers.push(reader);
      else reader.driver.close();
    }
  }

  read<T>(work: Work<T>): Promise<T> {
    return this.lookUp((reader) => {
      (reader as SqliteConnection).prepare('BEGIN').run();
      return work(reader);
    });
  }

  async rehearse<T>(work: Work<T>): Promise<T> {
    const connection = Object.assign(new SqliteConnection(this.file, this.limits), { patient: true });
    try {
      connection.driver.exec('PRAGMA analysis_limit = 1000; BEGIN');
      return await work(connection);
    } catch (error) {
      throw explainDiskFault(error);
    } finally {
      connection.driver.close();
    }
  }

  write<T>(work: Work<T>, options?: { alone?: boolean }): Promise<T> {
    const result = this.lastWrite.then(() => this.transact(work, options?.alone === true));
    this.lastWrite = result.catch(() => undefined);
    return result;
  }

  async analyse(): Promise<void> {
    await this.write(() => Promise.resolve(this.writer.driver.exec('PRAGMA analysis_limit = 1000; ANALYZE')));
    // A connection reads the statistics when it opens.
    for (const reader of this.readers.splice(0)) reader.driver.close();
  }

  async close(): Promise<void> {
    await this.lastWrite;
    for (const connection of [...this.readers.splice(0), this.writer]) connection.driver.close();
  }

  private newReader(): SqliteConnection {
    const reader = new SqliteConnection(this.file, this.limits);
    reader.driver.exec('PRAGMA query_only = ON');
    return reader;
  }

  private async begin(): Promise<void> {
    const deadline = performance.now() + WAIT_FOR_WRITER_MS;
    for (;;) {
      try {
        this.writer.prepare('BEGIN IMMEDIATE').run();
        return;
      } catch (error) {
        if (!hasCode(error, /^SQLITE_BUSY/)) throw explainDiskFault(error);
        if (performance.now() > deadline) throw busy();
        await sleep(RETRY_MS);
      }
    }
  }

  private async transact<T>(work: Work<T>, patient: boolean): Promise<T> {
    await this.begin();
    this.writer.patient = patient;
    try {
      const result = await work(this.writer);
      this.writer.prepare('COMMIT').run();
      return result;
    } catch (error) {
      if (this.writer.driver.inTransaction) this.writer.prepare('ROLLBACK').run();
      throw explainDiskFault(error);
    }
  }
}

export function openSqlite(file: string, limits: Limits, throwaway = false): Database {
  try {
    mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
    return new SqliteDatabase(file, limits, throwaway);
  } catch (error) {
    throw new DatabaseUnusable(`The database ${file} cannot be opened: ${(error as Error).message}.`, {
      cause: error,
    });
  }
}
