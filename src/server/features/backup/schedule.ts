import { Cron } from 'croner';
import { recordMessages, refusalMessages } from '../../../core/messages/topics.ts';
import type { Connection, Database } from '../../db/database.ts';
import { readMark, removeMark, writeMark } from '../../db/stores/marks.ts';
import { log } from '../../log.ts';
import { OPERATOR } from '../../records/actor.ts';
import { listRecords } from '../../records/read/list.ts';
import type { Records } from '../../records/records.ts';
import { sendNotice } from '../../records/write/notices.ts';
import { ACTIVE_ADMINS } from '../../records/write/users.ts';
import { ABANDONED_MS, claimTick, Pause, type Tick } from '../../ticks.ts';
import type { Definitions } from '../../records/definitions.ts';
import type { StorageSettings } from '../../storage-settings.ts';
import { SCHEDULE_NAME } from './backup-folder.ts';
import type { Backups } from './service.ts';
import { chosenLanguage } from '../preferences/service.ts';

const FAILURE = 'failure of backups';
const LOST_FILES = 'lost files';

/** Removes the temporary file's name from a system error, so that the same failure always has the same text. */
const causeOf = (error: unknown): string => (error as Error).message.replace(/^(E[A-Z]+: [^,]*),.*/s, '$1.');

type Message = (language: string) => string;

async function tellAdmins(connection: Connection, records: Records, message: Message): Promise<void> {
  const caller = records.caller(OPERATOR);
  const request = { filter: ACTIVE_ADMINS, fields: ['email'] };
  const { items: admins } = await listRecords({ caller, connection }, records.app.user, request);
  for (const { id, email } of admins) {
    const language = (await chosenLanguage(connection, id)) ?? caller.language;
    const notice = { message: message(language), at: caller.evalContext.now, record: null };
    await sendNotice(connection, { id, email: email as string }, notice);
  }
}

/** Backups by the clock. Each is claimed as a timer's tick is, so one of many servers makes it. */
export class BackupSchedule {
  private underWay: Promise<unknown> | null = null;
  private readonly pause = new Pause();
  /** The last result, kept here until it is stored, since the database may be on the same full disk. */
  private outcome: { tick: Tick; failure: string | null; lostFiles: number } | null = null;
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
    if (this.pause.holds(now)) return;
    const cron = new Cron(this.schedule.every, { timezone: app.timezone });
    const tick = await this.database.write((connection) =>
      claimTick(connection, SCHEDULE_NAME, now, (last) => cron.nextRun(last)),
    );
    this.pause.begin(now, cron.nextRun(now));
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
      const { path, lostFiles } = await this.backups.onSchedule(kept, signal);
      log.info({ file: path }, 'A backup was made');
      if (lostFiles.length > 0) log.error({ files: lostFiles.slice(0, 100) }, 'Uploaded files are lost');
      this.outcome = { tick, failure: null, lostFiles: lostFiles.length };
    } catch (error) {
      if (signal.aborted) return await this.database.write((connection) => tick.release(connection, true));
      log.error({ err: error }, 'A scheduled backup failed');
      this.outcome = { tick, failure: causeOf(error), lostFiles: 0 };
    } finally {
      clearInterval(renewing);
    }
    await this.storeOutcome();
  }

  private async storeOutcome(): Promise<void> {
    if (!this.outcome) return;
    const { tick, failure, lostFiles } = this.outcome;
    await this.database.write(async (connection) => {
      await tick.release(connection, false);
      const records = await this.definitions.current(connection);
      const { locale } = records.app;
      const report = async (mark: string, message: Message | null): Promise<void> => {
        if (message === null) return removeMark(connection, mark);
        // Admins are told of the same failure only once.
        if ((await readMark(connection, mark)) === message(locale)) return;
        await writeMark(connection, mark, message(locale));
        await tellAdmins(connection, records, message);
      };
      await report(
        FAILURE,
        failure ? (language) => recordMessages(language).backupFailed({ cause: failure }) : null,
      );
      if (!failure)
        await report(
          LOST_FILES,
          lostFiles > 0 ? (language) => refusalMessages(language).lostFiles({ count: lostFiles }) : null,
        );
    });
    this.outcome = null;
  }
}
