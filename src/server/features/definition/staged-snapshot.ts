import type { Connection, Database, Work } from '../../db/database.ts';

/** How long a snapshot waits for another read. A page asks its second round of questions within this. */
const IDLE_MS = 1000;
/** After this long, reads get a new snapshot, and so see what has been written since. */
const LONGEST_MS = 10_000;

interface WaitingRead {
  work: Work<unknown>;
  resolve(result: unknown): void;
  reject(error: unknown): void;
}

/** Runs reads one after another on a snapshot that is slow to prepare, so that those of one page share it. */
export class StagedSnapshot {
  private readonly waiting: WaitingRead[] = [];
  private isRunning = false;
  private wake = (): void => {};

  constructor(
    private readonly database: Database,
    private readonly prepare: Work<unknown>,
  ) {}

  read<T>(work: Work<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      this.waiting.push({ work, resolve, reject });
      if (this.isRunning) this.wake();
      else void this.runAll();
    });
  }

  private async runAll(): Promise<void> {
    this.isRunning = true;
    while (this.waiting.length > 0) {
      try {
        await this.database.withRollback((connection) => this.runOn(connection));
      } catch (error) {
        for (const read of this.waiting.splice(0)) read.reject(error);
      }
    }
    this.isRunning = false;
  }

  private async runOn(connection: Connection): Promise<void> {
    await this.prepare(connection);
    const until = performance.now() + LONGEST_MS;
    for (let read; performance.now() < until && (read = await this.next());) {
      try {
        read.resolve(await read.work(connection));
      } catch (error) {
        // A statement that failed may have ended the transaction.
        return read.reject(error);
      }
    }
  }

  private async next(): Promise<WaitingRead | undefined> {
    if (this.waiting.length === 0)
      await new Promise<void>((resolve) => setTimeout((this.wake = resolve), IDLE_MS));
    return this.waiting.shift();
  }
}
