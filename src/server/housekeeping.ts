import { Refusal } from '../core/protocol/problems.ts';
import { ClockWatch } from './clock.ts';
import type { Database } from './db/database.ts';
import { removeLoggedSignInsBefore } from './db/stores/access-log.ts';
import { removeFeedBefore } from './db/stores/feed.ts';
import { removeDeliveredBefore } from './db/stores/outbox.ts';
import { removeRepliesBefore } from './db/stores/replies.ts';
import { removeTimerRunsBefore } from './features/jobs/service.ts';
import { log } from './log.ts';
import type { Files } from './features/files/service.ts';
import type { SharedUploads } from './features/uploads/service.ts';

const MINUTE_MS = 60 * 1000;
const EVERY_MINUTES = 10;
const DAY = 24 * 60;
const MINUTES_KEPT = { feed: 10, replies: DAY, unusedFiles: 7 * DAY, logs: 30 * DAY, signIns: 365 * DAY };

const minutesAgo = (minutes: number): string => new Date(Date.now() - minutes * MINUTE_MS).toISOString();

/** Removes data that has expired. */
export class Housekeeping {
  private readonly clock = new ClockWatch();
  private timer: NodeJS.Timeout | undefined;
  private round: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly database: Database,
    private readonly files: Files,
    private readonly uploads: SharedUploads,
  ) {}

  start(): void {
    const report = (error: unknown): unknown =>
      error instanceof Refusal || log.error({ err: error }, 'Tidying up failed');
    this.timer ??= setInterval(
      () => void (this.round = this.tidy().catch(report)),
      EVERY_MINUTES * MINUTE_MS,
    ).unref();
  }

  async stop(): Promise<void> {
    clearInterval(this.timer);
    await this.round;
  }

  private async tidy(): Promise<void> {
    if (!this.clock.isSteady()) return;
    await this.database.write(async (connection) => {
      await removeFeedBefore(connection, minutesAgo(MINUTES_KEPT.feed));
      await removeRepliesBefore(connection, minutesAgo(MINUTES_KEPT.replies));
      await removeDeliveredBefore(connection, minutesAgo(MINUTES_KEPT.logs));
      await removeLoggedSignInsBefore(connection, minutesAgo(MINUTES_KEPT.signIns));
      await removeTimerRunsBefore(connection, minutesAgo(MINUTES_KEPT.logs));
    });
    await this.files.removeUnusedBefore(minutesAgo(MINUTES_KEPT.unusedFiles));
    await this.uploads.removeExpired();
  }
}
