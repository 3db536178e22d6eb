import { setImmediate as breathe } from 'node:timers/promises';
import type { Action } from '../../../core/definition/model.ts';
import type { TimerRun } from '../../../core/protocol/jobs.ts';
import { Refusal } from '../../../core/protocol/problems.ts';
import { log } from '../../log.ts';
import { TIMER } from '../../records/actor.ts';
import { newId } from '../../records/ids.ts';
import { dueRecordsUnrestricted } from '../../records/read/due.ts';
import type { Records, TransactionOptions } from '../../records/records.ts';
import { StorageFault } from '../../storage-fault.ts';
import type { Tick } from '../../ticks.ts';

const RECORDS_PER_PAGE = 500;
const REFUSALS_KEPT = 100;

type RunCounts = Pick<TimerRun, 'done' | 'refused' | 'refusals'> & { interrupted: boolean };

function logRefusal(counts: RunCounts, id: string | null, error: unknown): void {
  if (!(error instanceof Refusal)) log.error({ err: error }, 'A timer failed');
  const message = error instanceof Refusal ? error.message : "Something went wrong. See the server's log.";
  if (counts.refused++ < REFUSALS_KEPT) counts.refusals.push({ id, message });
}

/** One transaction a record. A record that is refused is logged and skipped. */
export async function runTimer(
  records: Records,
  timer: Action,
  { tick, signal, ...options }: TransactionOptions & { tick?: Tick; signal?: AbortSignal },
): Promise<RunCounts> {
  const counts: RunCounts = { done: 0, refused: 0, refusals: [], interrupted: false };

  async function runOn(id: string): Promise<void> {
    let began = false;
    try {
      const ran = await records.write(
        TIMER,
        async (writer) => {
          began = true;
          const work = (): Promise<boolean> => writer.tick(timer, id);
          return tick ? tick.once((await writer.reader()).connection, id, work) : work();
        },
        { ...options, confirm: true },
      );
      if (ran) counts.done++;
    } catch (error) {
      // If the database is busy or unreachable, that is not this record's fault.
      if (began && !(error instanceof StorageFault)) logRefusal(counts, id, error);
      else counts.interrupted = true;
    }
  }

  // Records that the run itself creates are for the next tick.
  const newest = tick?.start.id ?? newId();
  for (let after = tick?.start.after; ;) {
    const ids = await records
      .read(TIMER, (reader) => dueRecordsUnrestricted(reader, timer, after, RECORDS_PER_PAGE), {
        at: options.at,
      })
      .catch((error: unknown) => {
        if (error instanceof StorageFault) counts.interrupted = true;
        else logRefusal(counts, null, error);
        return [];
      });
    for (const id of ids) {
      if (id > newest) return counts;
      if (signal?.aborted) return { ...counts, interrupted: true };
      await runOn(id);
      if (counts.interrupted) return counts;
      await breathe();
    }
    if (ids.length < RECORDS_PER_PAGE) return counts;
    after = ids.at(-1);
  }
}
