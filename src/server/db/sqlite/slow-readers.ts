import type { Limits } from '../../../core/limits.ts';
import { localized } from '../../../core/messages/topics.ts';
import type { Work } from '../database.ts';
import { sql } from '../sql.ts';
import { KeyedSemaphore } from '../keyed-semaphore.ts';
import { ChildConnection } from './child-connection.ts';

const PROCESSES = 8;
const PROCESSES_PER_CALLER = 3;
/** Starting a process takes a tenth of a second, and keeping it 70 MB. This is long enough for the reads of one screen. */
const IDLE_MS = 1500;

/** The child processes that run slow reads. They start when they are needed, and end when they are not. */
export class SlowReaders {
  private readonly idle: { connection: ChildConnection; timer: NodeJS.Timeout }[] = [];
  private readonly busy = new Set<ChildConnection>();
  private readonly inAll: KeyedSemaphore;
  private readonly byCaller: KeyedSemaphore;

  constructor(
    private readonly file: string,
    private readonly limits: Limits,
  ) {
    const patience = limits.readSeconds * 1000;
    this.inAll = new KeyedSemaphore(
      PROCESSES,
      patience,
      localized((messages) => messages.manySlowReads),
    );
    this.byCaller = new KeyedSemaphore(
      PROCESSES_PER_CALLER,
      patience,
      localized((messages) => messages.earlierReads),
    );
  }

  read<T>(work: (connection: ChildConnection) => Promise<T>, caller: string): Promise<T> {
    return this.byCaller.take(caller, () =>
      this.inAll.take('', async () => {
        const connection = this.takeIdle() ?? (await ChildConnection.open(this.file, this.limits, false));
        this.busy.add(connection);
        try {
          connection.spentMs = 0;
          await connection.run(sql`BEGIN`);
          return await work(connection);
        } finally {
          await connection.run(sql`ROLLBACK`).catch(() => connection.end());
          this.busy.delete(connection);
          if (!connection.ended) this.keep(connection);
        }
      }),
    );
  }

  /** In a process for this work alone, with no time limit. */
  async withRollback<T>(work: Work<T>): Promise<T> {
    const connection = await ChildConnection.open(this.file, this.limits, true);
    this.busy.add(connection);
    try {
      return await work(connection);
    } finally {
      this.busy.delete(connection);
      connection.end();
    }
  }

  endIdle(): void {
    for (let connection; (connection = this.takeIdle());) connection.end();
  }

  close(): void {
    this.endIdle();
    for (const connection of this.busy) connection.end();
  }

  private takeIdle(): ChildConnection | undefined {
    const waiting = this.idle.pop();
    clearTimeout(waiting?.timer);
    return waiting?.connection.ended ? this.takeIdle() : waiting?.connection;
  }

  private keep(connection: ChildConnection): void {
    const end = (): void => {
      this.idle.splice(this.idle.indexOf(waiting), 1);
      connection.end();
    };
    const waiting = {
      connection,
      timer: setTimeout(end, IDLE_MS),
    };
    this.idle.push(waiting);
  }
}
