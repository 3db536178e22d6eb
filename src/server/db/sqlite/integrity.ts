import { statSync } from 'node:fs';
import type { Limits } from '../../../core/limits.ts';
import { refusalMessages } from '../../../core/messages/topics.ts';
import { DatabaseDamaged, StorageFault } from '../../storage-fault.ts';
import { sql } from '../sql.ts';
import { ChildConnection } from './child-connection.ts';
import { SqliteConnection } from './connection.ts';
import { explainDiskFault } from './faults.ts';

const MEGABYTE = 1024 * 1024;
/** A larger file is checked in a child process, so that callers do not wait. */
const CHECKED_HERE = 4 * MEGABYTE;
/** The first check of a file up to this size is over in a moment, and so is waited for. */
const WAITED_FOR = 64 * MEGABYTE;
/** The pause after a check, as a multiple of the time that it took. */
const PAUSE_FACTOR = 200;
const SHORTEST_PAUSE_MS = 1000;

const CHECK = sql`PRAGMA quick_check(1)`;

/** Looks for damage in every page of the file, which ordinary reads would meet only by chance. */
export class IntegrityCheck {
  private readonly inode: bigint;
  private damage: DatabaseDamaged | null = null;
  private dueAt = 0;
  private readonly children = new Set<ChildConnection>();
  private isClosed = false;

  constructor(
    private readonly file: string,
    private readonly limits: Limits,
  ) {
    this.inode = statSync(file, { bigint: true }).ino;
  }

  /** Writes to a file that was deleted or replaced would seem to work, and be lost. Gives the file's size. */
  requireSameFile(): number {
    const found = statSync(this.file, { bigint: true, throwIfNoEntry: false });
    if (found?.ino !== this.inode)
      throw new StorageFault('database', (locale) => refusalMessages(locale).replaced);
    if (found.size === 0n) throw new DatabaseDamaged(new Error(`${this.file} has no bytes`));
    return Number(found.size);
  }

  async run(): Promise<void> {
    const started = performance.now();
    this.dueAt = Infinity;
    try {
      const [[verdict]] = (await (this.requireSameFile() > CHECKED_HERE ? this.inChild() : this.here())) as [
        [string],
      ];
      if (verdict !== 'ok')
        throw new DatabaseDamaged(new Error(verdict.replace(/^\*.*\n/, '').split('\n')[0]));
    } catch (error) {
      const fault = explainDiskFault(error);
      if (fault instanceof DatabaseDamaged) this.damage = fault;
      throw fault;
    } finally {
      const now = performance.now();
      this.dueAt = now + Math.max(SHORTEST_PAUSE_MS, PAUSE_FACTOR * (now - started));
    }
  }

  /** Throws if damage has been found, and starts another check when one is due. */
  async report(): Promise<void> {
    const size = this.requireSameFile();
    if (!this.damage && performance.now() >= this.dueAt) {
      const isQuick = size <= (this.dueAt === 0 ? WAITED_FOR : CHECKED_HERE);
      // A check that could not be made says nothing about the file.
      const checked = this.run().catch(() => undefined);
      if (isQuick) await checked;
    }
    if (this.damage) throw this.damage;
  }

  close(): void {
    this.isClosed = true;
    for (const child of this.children) child.end();
  }

  private async here(): Promise<unknown[][]> {
    // A new connection has no pages from before the damage in its cache.
    const connection = new SqliteConnection(this.file, this.limits);
    return connection.all(CHECK).finally(() => connection.driver.close());
  }

  private async inChild(): Promise<unknown[][]> {
    const child = await ChildConnection.open(this.file, this.limits, true);
    this.children.add(child);
    try {
      if (this.isClosed) child.end();
      return await child.all(CHECK);
    } finally {
      this.children.delete(child);
      child.end();
    }
  }
}
