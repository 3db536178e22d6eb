import { setImmediate as breathe } from 'node:timers/promises';
import { Cron } from 'croner';
import type { Action, App } from '../../../core/definition/model.ts';
import type { TimerRun, TimerView } from '../../../core/protocol/jobs.ts';
import { Refusal } from '../../../core/protocol/problems.ts';
import type { Connection, Database } from '../../db/database.ts';
import { readMark, writeMark } from '../../db/stores/marks.ts';
import type { PageRequest } from '../../db/stores/paging.ts';
import { listTimerRuns, storeTimerRun } from '../../db/stores/timer-runs.ts';
import { TIMER } from '../../records/actor.ts';
import { newId } from '../../records/ids.ts';
import { dueRecords } from '../../records/read/due.ts';
import type { Records, TransactionOptions } from '../../records/records.ts';

const RECORDS_PER_PAGE = 500;
const REFUSALS_KEPT = 100;

export const timerName = (timer: Action): string => `${timer.entity.name}.${timer.name}`;

export function timersOf(app: App): Action[] {
  return [...app.entities.values()]
    .flatMap((entity) => [...entity.actions.values()])
    .filter((action) => action.every !== null);
}

export function nextTick(app: App, timer: Action, after: Date): Date | null {
  return new Cron(timer.every!, { timezone: app.timezone }).nextRun(after);
}

/** One transaction a record. A record that is refused is logged and skipped. */
export async function runTimer(
  records: Records,
  timer: Action,
  options: TransactionOptions = {},
  signal?: AbortSignal,
): Promise<Pick<TimerRun, 'done' | 'refused' | 'refusals'>> {
  const tally: Pick<TimerRun, 'done' | 'refused' | 'refusals'> = { done: 0, refused: 0, refusals: [] };
  const attempt = async <T>(id: string | null, work: Promise<T>): Promise<T | null> => {
    try {
      return await work;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (tally.refused++ < REFUSALS_KEPT) tally.refusals.push({ id, message: error.message });
      return null;
    }
  };
  // Records that the run itself creates are for the next tick.
  const newest = newId();
  for (let ids: string[] = []; ;) {
    ids =
      (await attempt(
        null,
        records.read(TIMER, (reader) => dueRecords(reader, timer, ids.at(-1), RECORDS_PER_PAGE), options.at),
      )) ?? [];
    for (const id of ids) {
      if (signal?.aborted || id > newest) return tally;
      if (
        await attempt(
          id,
          records.write(TIMER, (writer) => writer.tick(timer, id), { ...options, confirm: true }),
        )
      )
        tally.done++;
      await breathe();
    }
    if (ids.length < RECORDS_PER_PAGE) return tally;
  }
}

/** Runs timers by the real clock. A tick is claimed in the database, so of many servers one runs it; missed ticks run once. */
export class Timers {
  private readonly underWay = new Map<string, Promise<unknown>>();
  private readonly stopping = new AbortController();
  /** Saves asking the database about a timer whose tick cannot have come. */
  private readonly notBefore = new WeakMap<Action, number>();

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
      if (this.underWay.has(timerName(timer)) || now.getTime() < (this.notBefore.get(timer) ?? 0)) continue;
      const run = await this.database.write((connection) => this.claim(connection, records.app, timer, now));
      this.notBefore.set(timer, nextTick(records.app, timer, now)?.getTime() ?? Infinity);
      if (run)
        this.complete(records, timer, run).catch((error: unknown) =>
          console.error(`The timer ${run.timer} failed:`, error),
        );
    }
  }

  async runNow(records: Records, name: string): Promise<TimerRun> {
    const timer = timersOf(records.app).find((candidate) => timerName(candidate) === name);
    if (!timer) throw new Refusal('NOT_FOUND', 'There is no such timer.');
    if (this.underWay.has(name)) throw new Refusal('WRONG_STATE', 'This timer is running now.');
    return this.complete(
      records,
      timer,
      await this.database.write((connection) => this.begin(connection, timer)),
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

  private async claim(connection: Connection, app: App, timer: Action, now: Date): Promise<TimerRun | null> {
    const mark = `tick of ${timerName(timer)}`;
    const last = await readMark(connection, mark);
    const tick = last === null ? null : nextTick(app, timer, new Date(last));
    const isDue = tick !== null && tick <= now;
    if (isDue || last === null) await writeMark(connection, mark, now.toISOString());
    return isDue ? this.begin(connection, timer) : null;
  }

  private async begin(connection: Connection, timer: Action): Promise<TimerRun> {
    const run = {
      id: newId(),
      timer: timerName(timer),
      started_at: new Date().toISOString(),
      finished_at: null,
      done: 0,
      refused: 0,
      refusals: [],
    };
    await storeTimerRun(connection, run);
    return run;
  }

  private complete(records: Records, timer: Action, begun: TimerRun): Promise<TimerRun> {
    const { signal } = this.stopping;
    const completed = runTimer(records, timer, {}, signal).then(async (tally) => {
      const run = { ...begun, ...tally, finished_at: signal.aborted ? null : new Date().toISOString() };
      await this.database.write((connection) => storeTimerRun(connection, run));
      return run;
    });
    this.underWay.set(begun.timer, completed);
    return completed.finally(() => this.underWay.delete(begun.timer));
  }
}
