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

const PROBE = 'health';
/** The probe is large, since a few bytes may fit on a disk where real writes do not. */
const PROBE_BYTES = 512 * 1024;
/** Anyone may request the health, so probes are rate-limited to spare the disk. */
const PROBE_PAUSE_MS = 1000;
const PROBE_WAIT_MS = 300;

const probeBytes = (): Readable => Readable.from([randomBytes(PROBE_BYTES)]);

/** Tracks which storage is failing. It writes probes only after a failure, to learn when the storage works again. */
export class Health {
  private readonly faults = new Map<Storage, StorageFault>();
  private damage: DatabaseDamaged | null = null;
  private readonly probes = new Map<Storage, { ended: Promise<void>; nextAt: number }>();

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

  /** Throws while the database fails. Other storage is only reported, since most of the app works without it. */
  async report(): Promise<HealthReport> {
    if (this.damage) throw this.damage;
    await this.database.checkIntegrity?.('none');
    const backupHasFailed = await this.database.lookUp((connection) => this.schedule.hasFailed(connection));
    for (const storage of this.faults.keys()) this.tryAgain(storage);
    // A file store that hangs must not make the answer hang, or a load balancer would drop every server.
    if (this.faults.size > 0) await Promise.race([this.idle(), sleep(PROBE_WAIT_MS)]);
    await this.probes.get('database')?.ended;
    const fault = this.faults.get('database');
    if (fault) throw fault;
    const failing = [...this.faults.keys(), ...(backupHasFailed ? (['backups'] as const) : [])].sort();
    return failing.length > 0 ? { status: 'degraded', failing } : { status: 'ok' };
  }

  /** Resolves when no probe is running. */
  async idle(): Promise<void> {
    for (const { ended } of this.probes.values()) await ended;
  }

  private tryAgain(storage: Storage): void {
    if (performance.now() < (this.probes.get(storage)?.nextAt ?? 0)) return;
    const ended: Promise<void> = this.write(storage)
      .then(
        () => void this.faults.delete(storage),
        (error: unknown) => this.notice(error),
      )
      .finally(() => this.probes.set(storage, { ended, nextAt: performance.now() + PROBE_PAUSE_MS }));
    this.probes.set(storage, { ended, nextAt: Infinity });
  }

  private async write(storage: Storage): Promise<void> {
    if (storage === 'database') {
      const text = randomBytes(PROBE_BYTES / 2).toString('hex');
      await this.database.write((connection) => writeMark(connection, PROBE, text));
      await this.database.write((connection) => removeMark(connection, PROBE));
    } else if (storage === 'files') {
      await this.store.put(PROBE, probeBytes());
      await this.store.remove(PROBE);
    } else {
      await this.staging.hold({ id: PROBE, name: PROBE, owner: PROBE }, probeBytes());
      this.staging.forget(PROBE);
    }
  }
}
