import { Cron } from 'croner';
import type { Connection, Database } from '../../db/database.ts';
import { readMark, removeMark, writeMark } from '../../db/stores/marks.ts';
import { log } from '../../log.ts';
import { OPERATOR } from '../../records/actor.ts';
import { listRecords } from '../../records/read/list.ts';
import type { Records } from '../../records/records.ts';
import { sendNotice } from '../../records/write/notices.ts';
import { ACTIVE_ADMINS } from '../../records/write/users.ts';
import { ABANDONED_MS, claimTick, type Tick } from '../jobs/ticks.ts';
import type { Definitions } from '../migrate/definitions.ts';
import type { StorageSettings } from '../storage-settings.ts';
import type { Backups } from './backups.ts';

/** A timer's name has a dot, so this is none. */
const NAME = 'backups';
const FAILURE = 'failure of backups';

/** The system's own messages name the draft, which differs each time. */
const causeOf = (error: unknown): string => (error as Error).message.replace(/^(E[A-Z]+: [^,]*),.*/s, '$1.');

async function tellAdmins(connection: Connection, records: Records, cause: string): Promise<void> {
  const caller = records.caller(OPERATOR);
  const request = { filter: ACTIVE_ADMINS, fields: ['email'] };
  const notice = { message: caller.words.backupFailed(cause), at: caller.circumstances.now, record: null };
  for (const { id, email } of (await listRecords({ caller, connection }, records.app.user, request)).items)
    await sendNotice(connection, { id, email: email as string }, notice);
}

/** Backups by the clock. Each is claimed as a timer's tick is, so one of many servers makes it. */
export class BackupSchedule {
  private underWay: Promise<unknown> | null = null;
  private notBefore = 0;
  /** Kept until the database has it, which may share the full disk. */
  private outcome: { tick: Tick; failure: string | null } | null = null;
  private readonly stopping = new AbortController();

  constructor(
    private readonly database: Database,
    private readonly definitions: Definitions,
    private readonly backups: Backups,
    private readonly schedule: StorageSettings['backupSchedule'],
  ) {}

  /** Whether the last one failed, on whichever server. */
  async hasFailed(connection: Connection): Promise<boolean> {
    const stored = await readMark(connection, FAILURE);
    return this.schedule !== null && (this.outcome ? this.outcome.failure : stored) !== null;
  }

  async runDue({ app }: Records, now = new Date()): Promise<void> {
    if (!this.schedule || this.underWay) return;
    await this.storeOutcome();
    if (now.getTime() < this.notBefore) return;
    const cron = new Cron(this.schedule.every, { timezone: app.timezone });
    const tick = await this.database.write((connection) =>
      claimTick(connection, NAME, now, (last) => cron.nextRun(last)),
    );
    this.notBefore = Math.min(cron.nextRun(now)?.getTime() ?? Infinity, now.getTime() + ABANDONED_MS);
    if (!tick) return;
    this.underWay = this.run(tick, this.schedule.kept)
      .catch((error: unknown) => log.error({ err: error }, 'The outcome of a backup could not be stored'))
      .finally(() => (this.underWay = null));
  }

  /** Resolves when no backup is under way. */
  async idle(): Promise<void> {
    await this.underWay;
  }

  stop(): Promise<void> {
    this.stopping.abort();
    return this.idle();
  }

  private async run(tick: Tick, kept: number): Promise<void> {
    const { signal } = this.stopping;
    const renew = (): Promise<unknown> =>
      this.database.write((connection) => tick.renew(connection)).catch(() => undefined);
    const renewing = setInterval(() => void renew(), ABANDONED_MS / 4);
    try {
      log.info({ file: (await this.backups.onSchedule(kept, signal)).path }, 'A backup was made');
      this.outcome = { tick, failure: null };
    } catch (error) {
      if (signal.aborted) return await this.database.write((connection) => tick.release(connection, true));
      log.error({ err: error }, 'A scheduled backup failed');
      this.outcome = { tick, failure: causeOf(error) };
    } finally {
      clearInterval(renewing);
    }
    await this.storeOutcome();
  }

  private async storeOutcome(): Promise<void> {
    if (!this.outcome) return;
    const { tick, failure } = this.outcome;
    await this.database.write(async (connection) => {
      await tick.release(connection, false);
      if (failure === null) return removeMark(connection, FAILURE);
      // The same cause again is no news.
      if ((await readMark(connection, FAILURE)) === failure) return;
      await writeMark(connection, FAILURE, failure);
      await tellAdmins(connection, await this.definitions.current(connection), failure);
    });
    this.outcome = null;
  }
}
