import { randomBytes } from 'node:crypto';
import { Readable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Connection, Database } from '../../db/database.ts';
import { removeMark, writeMark } from '../../db/stores/marks.ts';
import { log } from '../../log.ts';
import { DatabaseDamaged, StorageFault } from '../../storage-fault.ts';
import type { HealthReport, Storage } from '../../../core/protocol/health.ts';
import type { FileStore } from '../../storage/file-store.ts';
import type { LocalUploads } from '../uploads/service.ts';

const TRIAL = 'health';
/** A few bytes may fit where real work does not. */
const TRIAL_BYTES = 512 * 1024;
/** Anyone may ask for the health, and must not keep the disk busy by it. */
const TRIAL_PAUSE_MS = 1000;
const TRIAL_WAIT_MS = 300;

const trialBytes = (): Readable => Readable.from([randomBytes(TRIAL_BYTES)]);

/** Which storage has failed and still does. Only a failure makes it write, to learn when that is over. */
export class Health {
  private readonly faults = new Map<Storage, StorageFault>();
  private damage: DatabaseDamaged | null = null;
  private readonly trials = new Map<Storage, { ended: Promise<void>; nextAt: number }>();

  constructor(
    private readonly database: Database,
    private readonly store: FileStore,
    private readonly staging: LocalUploads,
    private readonly schedule: { hasFailed(connection: Connection): Promise<boolean> },
  ) {}

  notice(error: unknown): void {
    if (!(error instanceof StorageFault) || error.storage === 'backups') return;
    if (error instanceof DatabaseDamaged) {
      if (!this.damage) log.error({ err: error }, 'The database is damaged');
      this.damage = error;
      return;
    }
    if (!this.faults.has(error.storage))
      log.warn({ err: error, storage: error.storage }, 'Storage is failing');
    this.faults.set(error.storage, error);
  }

  /** Refuses while the database fails. Without the rest, most of the app still works. */
  async report(): Promise<HealthReport> {
    if (this.damage) throw this.damage;
    await this.database.checkIntegrity?.('none');
    const backupHasFailed = await this.database.lookUp((connection) => this.schedule.hasFailed(connection));
    for (const storage of this.faults.keys()) this.tryAgain(storage);
    // A file store that hangs must not make the answer hang, or a load balancer would drop every server.
    if (this.faults.size > 0) await Promise.race([this.idle(), sleep(TRIAL_WAIT_MS)]);
    await this.trials.get('database')?.ended;
    const fault = this.faults.get('database');
    if (fault) throw fault;
    const failing = [...this.faults.keys(), ...(backupHasFailed ? (['backups'] as const) : [])].sort();
    return failing.length > 0 ? { status: 'degraded', failing } : { status: 'ok' };
  }

  /** Resolves when no trial is under way. */
  async idle(): Promise<void> {
    for (const { ended } of this.trials.values()) await ended;
  }

  private tryAgain(storage: Storage): void {
    if (performance.now() < (this.trials.get(storage)?.nextAt ?? 0)) return;
    const ended: Promise<void> = this.write(storage)
      .then(
        () => void this.faults.delete(storage),
        (error: unknown) => this.notice(error),
      )
      .finally(() => this.trials.set(storage, { ended, nextAt: performance.now() + TRIAL_PAUSE_MS }));
    this.trials.set(storage, { ended, nextAt: Infinity });
  }

  private async write(storage: Storage): Promise<void> {
    if (storage === 'database') {
      const text = randomBytes(TRIAL_BYTES / 2).toString('hex');
      await this.database.write((connection) => writeMark(connection, TRIAL, text));
      await this.database.write((connection) => removeMark(connection, TRIAL));
    } else if (storage === 'files') {
      await this.store.put(TRIAL, trialBytes());
      await this.store.remove(TRIAL);
    } else {
      await this.staging.hold({ id: TRIAL, name: TRIAL, owner: TRIAL }, trialBytes());
      this.staging.forget(TRIAL);
    }
  }
}
