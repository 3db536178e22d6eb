import { Refusal } from '../../../core/protocol/problems.ts';
import { ClockWatch } from '../../clock.ts';
import type { Database } from '../../db/database.ts';
import { log } from '../../log.ts';
import type { Definitions } from '../../records/definitions.ts';
import type { Settings } from '../../settings.ts';
import { Outbox } from './outbox.ts';
import { Timers } from './timers.ts';
import { Webhooks } from './webhooks.ts';
import type { Records } from '../../records/records.ts';

export { runTimer } from './run-timer.ts';
export { removeTimerRunsBefore } from './store.ts';
export { nextTick, timerName, timersOf } from './timers.ts';

const POLL_MS = 500;

/** Another feature's work by the clock, such as backups. */
interface ScheduledJob {
  runDue(records: Records): Promise<void>;
  stop(): Promise<void>;
}

/** A server's background jobs. It polls the database, so it also picks up work from commands and other servers. */
export class Jobs {
  readonly webhooks: Webhooks;
  readonly outbox: Outbox;
  readonly timers: Timers;
  private readonly clock = new ClockWatch();
  private loop: Promise<void> | null = null;
  private stopped = false;
  private wake = (): void => undefined;

  constructor(
    database: Database,
    private readonly definitions: Definitions,
    private readonly schedule: ScheduledJob,
    private readonly onRefusal: (refusal: Refusal) => void,
    settings: Settings,
  ) {
    this.webhooks = new Webhooks(database, settings);
    this.outbox = new Outbox(database, settings, this.webhooks);
    this.timers = new Timers(database);
  }

  start(): void {
    this.loop ??= this.keepGoing();
  }

  async stop(): Promise<void> {
    this.stopped = true;
    this.wake();
    await this.loop;
    await Promise.all([this.outbox.stop(), this.timers.stop(), this.schedule.stop()]);
  }

  private async keepGoing(): Promise<void> {
    while (!this.stopped) {
      const pause = new Promise<void>((resolve) => {
        const timeout = setTimeout(resolve, POLL_MS).unref();
        this.wake = (): void => (clearTimeout(timeout), resolve());
      });
      // If the database is busy or unreachable, the next round tries again.
      await this.round().catch((error: unknown) =>
        error instanceof Refusal
          ? this.onRefusal(error)
          : log.error({ err: error }, 'Background work failed'),
      );
      await pause;
    }
  }

  private async round(): Promise<void> {
    const records = await this.definitions.current();
    await this.outbox.sendDue(records, () => this.wake());
    if (!this.clock.isSteady()) return;
    await this.timers.runDue(records);
    await this.schedule.runDue(records);
  }
}
