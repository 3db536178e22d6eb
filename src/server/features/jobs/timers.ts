import { Cron } from 'croner';
import type { Action, App } from '../../../core/definition/model.ts';
import { perObject } from '../../../core/per-object.ts';
import type { TimerRun, TimerView } from '../../../core/protocol/jobs.ts';
import { Refusal } from '../../../core/protocol/problems.ts';
import { localized } from '../../../core/messages/topics.ts';
import type { Connection, Database } from '../../db/database.ts';
import type { PageRequest } from '../../db/stores/paging.ts';
import { findTimerRun, listTimerRuns, storeTimerRun } from './store.ts';
import { log } from '../../log.ts';
import { newId } from '../../records/ids.ts';
import type { Records } from '../../records/records.ts';
import { withIdempotencyKey, type IdempotencyKey } from '../../records/write/idempotency.ts';
import { runTimer } from './run-timer.ts';
import { claimTick, Pause, type Tick } from '../../ticks.ts';

export const timerName = (timer: Action): string => `${timer.entity.name}.${timer.name}`;

export function timersOf(app: App): Action[] {
  return [...app.entities.values()]
    .flatMap((entity) => [...entity.actions.values()])
    .filter((action) => action.every !== null);
}

export function nextTick(app: App, timer: Action, after: Date): Date | null {
  return new Cron(timer.every!, { timezone: app.timezone }).nextRun(after);
}

/** Runs timers by the real clock, and keeps a log of their runs. */
export class Timers {
  private readonly underWay = new Map<string, Promise<unknown>>();
  private readonly stopping = new AbortController();
  private readonly pauseOf = perObject<Action, Pause>(() => new Pause());

  constructor(private readonly database: Database) {}

  describe(app: App): TimerView[] {
    return timersOf(app).map((timer) => ({
      name: timerName(timer),
      label: timer.label,
      entity: timer.entity.name,
      every: timer.every!,
      next_at: nextTick(app, timer, new Date())?.toISOString() ?? null,
    }));
  }

  runs(timer: string | undefined, page: PageRequest): Promise<TimerRun[]> {
    return this.database.lookUp((connection) => listTimerRuns(connection, timer, page));
  }

  async runDue(records: Records, now = new Date()): Promise<void> {
    for (const timer of timersOf(records.app)) {
      const name = timerName(timer);
      if (this.underWay.has(name) || this.pauseOf(timer).holds(now)) continue;
      const claimed = await this.database.write(async (connection) => {
        const tick = await claimTick(connection, name, now, (last) => nextTick(records.app, timer, last));
        return tick && { tick, run: await this.begin(connection, name) };
      });
      // A tick may have come while an older one was left unfinished.
      if (!claimed?.tick.resumed) this.pauseOf(timer).begin(now, nextTick(records.app, timer, now));
      if (claimed)
        this.track(name, this.finish(records, timer, claimed.run, claimed.tick)).catch((error: unknown) =>
          log.error({ err: error, timer: name }, 'A timer was interrupted'),
        );
    }
  }

  async runNow(records: Records, name: string, key?: IdempotencyKey): Promise<TimerRun> {
    const timer = timersOf(records.app).find((candidate) => timerName(candidate) === name);
    if (!timer)
      throw new Refusal(
        'NOT_FOUND',
        localized((messages) => messages.noTimer),
      );
    if (this.underWay.has(name))
      throw new Refusal(
        'WRONG_STATE',
        localized((messages) => messages.timerRunning),
      );
    const begun = this.database.write((connection) =>
      withIdempotencyKey(
        connection,
        key,
        async () => ({ run: await this.begin(connection, name), isRepeat: false }),
        {
          keep: ({ run }) => run,
          answer: async (run) => ({ run: (await findTimerRun(connection, run.id)) ?? run, isRepeat: true }),
        },
      ),
    );
    return this.track(
      name,
      begun.then(({ run, isRepeat }) => (isRepeat ? run : this.finish(records, timer, run))),
    );
  }

  /** Resolves when no run is under way. */
  async idle(): Promise<void> {
    await Promise.allSettled(this.underWay.values());
  }

  stop(): Promise<void> {
    this.stopping.abort();
    return this.idle();
  }

  private async begin(connection: Connection, timer: string): Promise<TimerRun> {
    const started_at = new Date().toISOString();
    const run = { id: newId(), timer, started_at, finished_at: null, done: 0, refused: 0, refusals: [] };
    await storeTimerRun(connection, run);
    return run;
  }

  private track(name: string, run: Promise<TimerRun>): Promise<TimerRun> {
    this.underWay.set(name, run);
    return run.finally(() => this.underWay.delete(name));
  }

  private async finish(records: Records, timer: Action, begun: TimerRun, tick?: Tick): Promise<TimerRun> {
    const { interrupted, ...counts } = await runTimer(records, timer, { tick, signal: this.stopping.signal });
    const run = { ...begun, ...counts, finished_at: interrupted ? null : new Date().toISOString() };
    await this.database.write(async (connection) => {
      await storeTimerRun(connection, run);
      await tick?.release(connection, interrupted);
    });
    return run;
  }
}
