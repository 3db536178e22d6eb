import type { Connection } from '../../db/database.ts';
import { readMark, removeMark, writeMark } from '../../db/stores/marks.ts';
import { newId } from '../../records/ids.ts';

/** A tick whose server has been silent for this long is taken over. */
export const ABANDONED_MS = 60_000;

interface Progress {
  id: string;
  /** The last record that the timer has run on. */
  after?: string;
  /** When its server was last heard from; 0 once that has let it go. */
  heardAt: number;
}

const markOf = (timer: string): string => `progress of ${timer}`;

async function readProgress(connection: Connection, timer: string): Promise<Progress | null> {
  return JSON.parse((await readMark(connection, markOf(timer))) ?? 'null') as Progress | null;
}

function writeProgress(connection: Connection, timer: string, progress: Progress): Promise<void> {
  return writeMark(connection, markOf(timer), JSON.stringify(progress));
}

/** A claimed tick. Its progress commits with each record, so it reaches each once, whichever servers stop and start. */
export class Tick {
  constructor(
    private readonly timer: string,
    /** `id` is as old as the tick. */
    readonly start: Pick<Progress, 'id' | 'after'>,
    readonly resumed: boolean,
  ) {}

  /** Does the work on a record, in that record's transaction, unless the tick has passed it. */
  async once(connection: Connection, record: string, work: () => Promise<boolean>): Promise<boolean> {
    const progress = await readProgress(connection, this.timer);
    if (progress?.id !== this.start.id || record <= (progress.after ?? '') || !(await work())) return false;
    await writeProgress(connection, this.timer, { id: progress.id, after: record, heardAt: Date.now() });
    return true;
  }

  /** Shows that its server is alive, during work that has no records. */
  async renew(connection: Connection): Promise<void> {
    const progress = await readProgress(connection, this.timer);
    if (progress?.id === this.start.id)
      await writeProgress(connection, this.timer, { ...progress, heardAt: Date.now() });
  }

  async release(connection: Connection, unfinished: boolean): Promise<void> {
    const progress = await readProgress(connection, this.timer);
    if (progress?.id !== this.start.id) return;
    if (unfinished) await writeProgress(connection, this.timer, { ...progress, heardAt: 0 });
    else await removeMark(connection, markOf(this.timer));
  }
}

/** Of many servers, one gets a tick. An unfinished tick comes before a new one, and missed ticks count as one. */
export async function claimTick(
  connection: Connection,
  timer: string,
  now: Date,
  tickAfter: (moment: Date) => Date | null,
): Promise<Tick | null> {
  const claim = async (start: Tick['start'], resumed: boolean): Promise<Tick> => {
    await writeProgress(connection, timer, { ...start, heardAt: now.getTime() });
    return new Tick(timer, start, resumed);
  };
  const unfinished = await readProgress(connection, timer);
  if (unfinished) return now.getTime() - unfinished.heardAt < ABANDONED_MS ? null : claim(unfinished, true);

  const mark = `tick of ${timer}`;
  const last = await readMark(connection, mark);
  const tick = last === null ? null : tickAfter(new Date(last));
  const isDue = tick !== null && tick <= now;
  if (isDue || last === null) await writeMark(connection, mark, now.toISOString());
  return isDue ? claim({ id: newId() }, false) : null;
}
