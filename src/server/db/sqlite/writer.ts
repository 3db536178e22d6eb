import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import { Refusal } from '../../../core/protocol/problems.ts';
import { localized } from '../../../core/messages/topics.ts';
import type { Work } from '../database.ts';
import { hasCode, type SqliteConnection } from './connection.ts';
import { explainDiskFault } from './faults.ts';

const WAIT_FOR_LOCK_MS = 10_000;
const RETRY_MS = 10;
/** After this long a group takes no further write, since none of them is answered before the commit. */
const GROUP_MS = 20;

interface QueuedWrite {
  work: Work<unknown>;
  alone: boolean;
  resolve(result: unknown): void;
  reject(error: unknown): void;
}

const busy = (): Refusal =>
  new Refusal(
    'BUSY',
    localized((messages) => messages.longWrite),
  );

/**
 * Runs writes one after another. Those that wait together share one commit, and so one flush to the disk: each has a
 * savepoint of its own, and none learns its outcome before that flush.
 */
export class SqliteWriter {
  private readonly waiting: QueuedWrite[] = [];
  private running: Promise<void> | null = null;

  constructor(private readonly connection: SqliteConnection) {}

  write<T>(work: Work<T>, alone: boolean): Promise<T> {
    return new Promise((resolve, reject) => {
      this.waiting.push({ work, alone, resolve, reject });
      this.running ??= this.runAll();
    });
  }

  async close(): Promise<void> {
    await this.running;
    try {
      // Closing makes a checkpoint only if no reader is left, and people copy app.sqlite without its
      // write-ahead log.
      this.connection.driver.exec('PRAGMA wal_checkpoint(TRUNCATE)');
    } catch {
      // On a full disk the log stays, with every write in it.
    }
    this.connection.driver.close();
  }

  private async runAll(): Promise<void> {
    while (this.waiting.length > 0) {
      // Requests that have already arrived get the time to join.
      await nextTurn();
      const group: QueuedWrite[] = [];
      try {
        await this.begin(this.waiting[0]!.alone);
        for (const answer of await this.runGroup(group)) answer();
      } catch (error) {
        if (this.connection.driver.inTransaction) this.run('ROLLBACK');
        const failure = explainDiskFault(error);
        for (const write of group.length > 0 ? group : this.waiting.splice(0)) write.reject(failure);
      }
    }
    this.running = null;
  }

  private async begin(alone: boolean): Promise<void> {
    const { connection } = this;
    if (connection.patient !== alone) connection.setPatience(alone);
    const deadline = performance.now() + WAIT_FOR_LOCK_MS;
    for (;;) {
      try {
        return this.run('BEGIN IMMEDIATE');
      } catch (error) {
        if (!hasCode(error, /^SQLITE_BUSY/)) throw error;
        if (performance.now() > deadline) throw busy();
        await sleep(RETRY_MS);
      }
    }
  }

  /**
   * Runs queued writes as one group, commits, and returns the functions that settle them. If it throws, the
   * whole group fails.
   */
  private async runGroup(group: QueuedWrite[]): Promise<(() => void)[]> {
    const answers: (() => void)[] = [];
    const until = performance.now() + GROUP_MS;
    const isShared = !this.waiting[0]!.alone && this.waiting[1]?.alone === false;
    do {
      const write = this.waiting.shift()!;
      group.push(write);
      if (isShared) answers.push(await this.runInSavepoint(write));
      else answers.push(write.resolve.bind(write, await write.work(this.connection)));
    } while (isShared && this.waiting[0]?.alone === false && performance.now() < until);
    this.run('COMMIT');
    return answers;
  }

  private async runInSavepoint(write: QueuedWrite): Promise<() => void> {
    this.run('SAVEPOINT one');
    try {
      const result = await write.work(this.connection);
      this.run('RELEASE one');
      return () => write.resolve(result);
    } catch (error) {
      if (explainDiskFault(error) !== error || !this.connection.driver.inTransaction) throw error;
      this.run('ROLLBACK TO one');
      this.run('RELEASE one');
      return () => write.reject(error);
    }
  }

  private run(text: string): void {
    this.connection.prepare(text).run();
  }
}
