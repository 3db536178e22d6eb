import { mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import QuickLRU from 'quick-lru';
import type { Limits } from '../../../core/limits.ts';
import { DatabaseDamaged } from '../../storage-fault.ts';
import { DatabaseUnusable, type Database, type ReadOptions, type Work } from '../database.ts';
import { sql } from '../sql.ts';
import { CREATE_VERSION_TABLE } from '../system-tables.ts';
import { SqliteConnection } from './connection.ts';
import { explainDiskFault } from './faults.ts';
import { makePrivate, refuseEmptied } from './file.ts';
import { IntegrityCheck } from './integrity.ts';
import { QuickReader, TooSlow } from './quick-reader.ts';
import { SlowReaders } from './slow-readers.ts';
import { SqliteWriter } from './writer.ts';

const IDLE_READERS = 4;
/** How long a read may keep other callers waiting before it starts again in a child process. */
const QUICK_MS = 25;
const UPKEEP_MS = 10 * 60 * 1000;

const never = (): boolean => false;

/** One connection writes; in WAL mode any number of others read beside it. */
class SqliteDatabase implements Database {
  private readonly writer: SqliteWriter;
  private readonly integrity: IntegrityCheck;
  private readonly readers: QuickReader[] = [];
  private upkeep: NodeJS.Timeout | undefined;
  private slowReaders: SlowReaders | null = null;
  /**
   * For each statement, the callers for whom it was slow last time. Their next read goes straight to a child
   * process.
   */
  private readonly slowFor = new QuickLRU<string, Set<string>>({ maxSize: 200 });

  constructor(
    private readonly file: string,
    private readonly limits: Limits,
    private readonly writing: SqliteConnection,
    throwaway: boolean,
  ) {
    const { driver } = writing;
    makePrivate(file);
    // On macOS a plain fsync leaves the bytes in the disk's own cache.
    driver.exec('PRAGMA fullfsync = ON; PRAGMA checkpoint_fullfsync = ON');
    driver.exec(`PRAGMA synchronous = ${throwaway ? 'OFF' : 'FULL'}`);
    driver.exec('PRAGMA journal_mode = WAL; PRAGMA foreign_keys = ON');
    driver.exec(CREATE_VERSION_TABLE);
    // The driver would wait for another process's write with the whole server blocked.
    driver.exec('PRAGMA busy_timeout = 0');
    // A checkpoint for every 16 MB of the log, which afterwards shrinks from the size that an import gave it.
    driver.exec('PRAGMA wal_autocheckpoint = 4000; PRAGMA journal_size_limit = 67108864');
    this.writing.setPatience(false);
    this.writer = new SqliteWriter(this.writing);
    this.integrity = new IntegrityCheck(file, limits);
  }

  expectManyCallers(): void {
    this.slowReaders ??= new SlowReaders(this.file, this.limits);
    // Statistics from when a table was small would have it scanned for ever.
    this.upkeep ??= setInterval(() => void this.analyse('grown').catch(() => undefined), UPKEEP_MS).unref();
  }

  forgetStatements(): void {
    // Nothing to do: SQLite prepares statements again by itself when the schema changes.
  }

  lookUp<T>(work: Work<T>): Promise<T> {
    return this.readHere(work, false, Infinity, never);
  }

  async read<T>(work: Work<T>, { caller = '', long = false }: ReadOptions = {}): Promise<T> {
    const { slowReaders, slowFor } = this;
    if (!slowReaders) return this.readHere(work, true, Infinity, never);
    if (long) return slowReaders.read(work, caller);
    try {
      return await this.readHere(work, true, QUICK_MS, (text) => slowFor.get(text)?.has(caller) === true);
    } catch (error) {
      if (!(error instanceof TooSlow)) throw error;
      const callers = slowFor.get(error.statement) ?? new Set<string>();
      slowFor.set(error.statement, callers.add(caller));
      return slowReaders.read(async (connection) => {
        const result = await work(connection);
        if (connection.spentMs < QUICK_MS / 2) callers.delete(caller);
        return result;
      }, caller);
    }
  }

  async withRollback<T>(work: Work<T>): Promise<T> {
    const onSnapshot: Work<T> = async (connection) => {
      await connection.all(sql`PRAGMA analysis_limit = 1000`);
      await connection.run(sql`BEGIN`);
      return work(connection);
    };
    if (this.slowReaders) return this.slowReaders.withRollback(onSnapshot);
    const connection = new SqliteConnection(this.file, this.limits);
    try {
      connection.setPatience(true);
      return await onSnapshot(connection);
    } catch (error) {
      throw explainDiskFault(error);
    } finally {
      connection.driver.close();
    }
  }

  async write<T>(work: Work<T>, options?: { alone?: boolean }): Promise<T> {
    this.integrity.requireSameFile();
    return this.writer.write(work, options?.alone === true);
  }

  checkIntegrity(patience: 'full' | 'none'): Promise<void> {
    return patience === 'full' ? this.integrity.run() : this.integrity.report();
  }

  async analyse(tables: 'all' | 'grown'): Promise<void> {
    const { driver } = this.writing;
    const command = tables === 'all' ? 'ANALYZE' : 'PRAGMA optimize = 0x10002';
    await this.write(() => Promise.resolve(driver.exec(`PRAGMA analysis_limit = 1000; ${command}`)));
    // A connection reads the statistics when it opens.
    for (const reader of this.readers.splice(0)) reader.driver.close();
    this.slowReaders?.endIdle();
  }

  async close(): Promise<void> {
    clearInterval(this.upkeep);
    this.slowReaders?.close();
    this.integrity.close();
    for (const reader of this.readers.splice(0)) reader.driver.close();
    await this.writer.close();
  }

  private async readHere<T>(
    work: Work<T>,
    onSnapshot: boolean,
    ...allowance: Parameters<QuickReader['allow']>
  ): Promise<T> {
    const reader = this.readers.pop() ?? this.newReader();
    try {
      reader.allow(...allowance);
      if (onSnapshot) reader.prepare('BEGIN').run();
      return await work(reader);
    } catch (error) {
      throw explainDiskFault(error);
    } finally {
      if (onSnapshot && reader.driver.inTransaction) reader.prepare('ROLLBACK').run();
      if (this.readers.length < IDLE_READERS && this.writing.driver.open) this.readers.push(reader);
      else reader.driver.close();
    }
  }

  private newReader(): QuickReader {
    // Opening a file that is gone would create it anew.
    this.integrity.requireSameFile();
    return new QuickReader(this.file, this.limits);
  }
}

export async function openSqlite(file: string, limits: Limits, throwaway = false): Promise<Database> {
  await refuseEmptied(file);
  let writing: SqliteConnection | undefined;
  try {
    mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
    writing = new SqliteConnection(file, limits);
    return new SqliteDatabase(file, limits, writing, throwaway);
  } catch (error) {
    writing?.driver.close();
    const fault = explainDiskFault(error);
    if (fault instanceof DatabaseDamaged) throw fault;
    throw new DatabaseUnusable(`The database ${file} cannot be opened: ${(error as Error).message}.`, {
      cause: error,
    });
  }
}
