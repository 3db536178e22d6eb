import { isFromWrongClock } from './clock.ts';
import type { Connection } from './db/database.ts';
import { readMark, removeMark, writeMark } from './db/stores/marks.ts';
import { log } from './log.ts';
import { newId } from './records/ids.ts';

/** A tick whose server has been silent for this long is taken over. */
export const ABANDONED_MS = 60_000;

interface TickProgress {
  id: string;
  /** The last record that the timer has run on. */
  after?: string;
  /** The time of its server's last heartbeat, or 0 once that server has released it. */
  heardAt: number;
}

const markOf = (timer: string): string => `progress of ${timer}`;
const lastTickOf = (timer: string): string => `tick of ${timer}`;
const standInOf = (timer: string): string => `clock put back for ${timer}`;

/** The names of the marks that together say where a schedule stands. */
export const marksOfSchedule = (timer: string): string[] => [
  markOf(timer),
  lastTickOf(timer),
  standInOf(timer),
];

async function readProgress(connection: Connection, timer: string): Promise<TickProgress | null> {
  return JSON.parse((await readMark(connection, markOf(timer))) ?? 'null') as TickProgress | null;
}

function writeProgress(connection: Connection, timer: string, progress: TickProgress): Promise<void> {
  return writeMark(connection, markOf(timer), JSON.stringify(progress));
}

/**
 * One scheduled run of a timer, claimed by this server. Its progress commits with each record, so each record
 * is handled once even if servers restart.
 */
export class Tick {
  constructor(
    private readonly timer: string,
    /** `id` was made when the tick began, so records with a later id are newer than the tick. */
    readonly start: Pick<TickProgress, 'id' | 'after'>,
    readonly resumed: boolean,
    /** Heartbeats keep to the clock by which the tick was claimed, which is this far ahead of the system's. */
    private readonly aheadMs: number,
  ) {}

  /** Does the work on a record, in that record's transaction, unless the tick has passed it. */
  async once(connection: Connection, record: string, work: () => Promise<boolean>): Promise<boolean> {
    const progress = await readProgress(connection, this.timer);
    if (progress?.id !== this.start.id || record <= (progress.after ?? '') || !(await work())) return false;
    await writeProgress(connection, this.timer, {
      id: progress.id,
      after: record,
      heardAt: Date.now() + this.aheadMs,
    });
    return true;
  }

  /** Sends a heartbeat, during work that has no records to commit progress with. */
  async renew(connection: Connection): Promise<void> {
    const progress = await readProgress(connection, this.timer);
    if (progress?.id === this.start.id)
      await writeProgress(connection, this.timer, { ...progress, heardAt: Date.now() + this.aheadMs });
  }

  async release(connection: Connection, unfinished: boolean): Promise<void> {
    const progress = await readProgress(connection, this.timer);
    if (progress?.id !== this.start.id) return;
    if (unfinished) await writeProgress(connection, this.timer, { ...progress, heardAt: 0 });
    else await removeMark(connection, markOf(this.timer));
  }
}

/** Skips asking the database while the next tick cannot be due. If the clock is set back, the pause ends. */
export class Pause {
  private span = { from: 0, until: 0 };

  holds(now: Date): boolean {
    return now.getTime() >= this.span.from && now.getTime() < this.span.until;
  }

  begin(now: Date, nextTick: Date | null): void {
    const from = now.getTime();
    this.span = { from, until: Math.min(nextTick?.getTime() ?? Infinity, from + ABANDONED_MS) };
  }
}

/**
 * The moment from which the next tick is counted. A last tick in the future is set aside and not overwritten, because
 * the wrong clock may be the present one.
 */
async function countedFrom(connection: Connection, timer: string, now: Date): Promise<Date> {
  const isPast = (stored: string | null): stored is string =>
    stored !== null && !isFromWrongClock(Date.parse(stored), now.getTime());
  const last = await readMark(connection, lastTickOf(timer));
  if (isPast(last)) return new Date(last);
  if (last !== null) {
    const standIn = await readMark(connection, standInOf(timer));
    if (isPast(standIn)) return new Date(standIn);
    log.warn({ timer, last }, 'The last tick lies in the future, so the next is counted from now');
  }
  await writeMark(connection, last === null ? lastTickOf(timer) : standInOf(timer), now.toISOString());
  return now;
}

/**
 * Claims a due tick, so that only one of many servers runs it. An unfinished tick comes before a new one, and
 * missed ticks count as one.
 */
export async function claimTick(
  connection: Connection,
  timer: string,
  now: Date,
  tickAfter: (moment: Date) => Date | null,
): Promise<Tick | null> {
  const aheadMs = now.getTime() - Date.now();
  const claim = async (start: Tick['start'], resumed: boolean): Promise<Tick> => {
    await writeProgress(connection, timer, { ...start, heardAt: now.getTime() });
    return new Tick(timer, start, resumed, aheadMs);
  };
  const unfinished = await readProgress(connection, timer);
  if (unfinished) {
    const { heardAt } = unfinished;
    const isAlive = now.getTime() - heardAt < ABANDONED_MS && !isFromWrongClock(heardAt, now.getTime());
    return isAlive ? null : claim(unfinished, true);
  }

  const tick = tickAfter(await countedFrom(connection, timer, now));
  if (tick === null || tick > now) return null;
  await writeMark(connection, lastTickOf(timer), now.toISOString());
  await removeMark(connection, standInOf(timer));
  return claim({ id: newId() }, false);
}
