import type { BatchReply, RecordJson } from '../../../../core/protocol/records.ts';
import { ApiError, confirmWarnings, hasCode, responseTo, violationsOf } from '../../../api/http.ts';
import type { RecordBody } from '../../../api/records.ts';
import { t } from '../../../messages/catalogue.ts';
import { inChunks } from '../limits.ts';

const BATCH_SIZE = 200;
const MOST_WARNINGS = 8;
/** After these, no other row would fare better, and the server may even have carried the writes out. */
const NOT_ABOUT_A_ROW = ['OFFLINE', 'UNAUTHENTICATED', 'INTERNAL', 'RATE_LIMITED'] as const;

export interface RowWrite {
  method: 'POST' | 'PATCH' | 'DELETE';
  path: string;
  body?: RecordBody;
  version?: number;
}

/** The record as it was saved, null for one that was deleted, or why it was refused. */
export type Outcome = RecordJson | null | Error;

export interface Sending {
  confirm: boolean;
  /** The fields wanted in each reply. */
  fields?: string;
  /** Gives each write a transaction of its own. */
  singly?: boolean;
  onProgress?: (done: number) => void;
}

export function recordPath(entity: string, id: string): string {
  return `/records/${entity}/${encodeURIComponent(id)}`;
}

async function sendBatch(writes: RowWrite[], { confirm, fields }: Sending): Promise<Outcome[] | Error> {
  const requests = writes.map(({ version, ...write }) => ({
    ...write,
    if_match: version === undefined ? undefined : `"${version}"`,
  }));
  try {
    const query = { titles: true, fields, confirm };
    const response = await responseTo('POST', '/batch', { query, body: { requests } });
    return ((await response.json()) as BatchReply).responses.map(({ body }) => body);
  } catch (error) {
    return error instanceof ApiError ? error : new ApiError('INTERNAL', t.failure.unexpected);
  }
}

/** Many writes go together while they pass. Those of a refused batch go again singly, so that each has its own outcome. */
export async function sendWrites(writes: RowWrite[], sending: Sending): Promise<Outcome[]> {
  const outcomes: Outcome[] = [];
  const waiting = inChunks(writes, sending.singly ? 1 : BATCH_SIZE);
  for (let batch = waiting.shift(); batch; batch = waiting.shift()) {
    const reply = await sendBatch(batch, sending);
    if (Array.isArray(reply)) outcomes.push(...reply);
    else if (NOT_ABOUT_A_ROW.some((code) => hasCode(reply, code)))
      return [...outcomes, ...writes.slice(outcomes.length).map(() => reply)];
    else if (batch.length === 1) outcomes.push(reply);
    else waiting.unshift(...inChunks(batch, Math.ceil(batch.length / 8)));
    sending.onProgress?.(outcomes.length);
  }
  return outcomes;
}

/** Tries every item, puts all their warnings to the person at once, and tries the warned ones again if they go ahead. */
export async function askingOnce<Item>(
  items: Item[],
  attempt: (items: Item[], confirm: boolean) => Promise<Map<Item, Outcome>>,
): Promise<Map<Item, Outcome>> {
  const outcomes = await attempt(items, false);
  const warned = [...outcomes].filter(([, outcome]) => hasCode(outcome, 'NEEDS_CONFIRMATION'));
  if (warned.length === 0) return outcomes;
  const counts = new Map<string, number>();
  for (const { message } of warned.flatMap(([, outcome]) => violationsOf(outcome as Error)))
    counts.set(message, (counts.get(message) ?? 0) + 1);
  const warnings = [...counts].map(([message, count]) =>
    count > 1 ? t.edits.forRows(message, count) : message,
  );
  const more = warnings.splice(MOST_WARNINGS).length;
  if (!(await confirmWarnings(more > 0 ? [...warnings, t.edits.andMore(more)] : warnings))) return outcomes;
  return new Map([
    ...outcomes,
    ...(await attempt(
      warned.map(([item]) => item),
      true,
    )),
  ]);
}

/** One write for each record, and what became of it. */
export function writeEach(
  records: RecordJson[],
  writeOf: (record: RecordJson) => RowWrite,
  sending: Omit<Sending, 'confirm'> = {},
): Promise<Map<RecordJson, Outcome>> {
  return askingOnce(records, async (some, confirm) => {
    const outcomes = await sendWrites(some.map(writeOf), { fields: 'version', ...sending, confirm });
    return new Map(some.map((record, index) => [record, outcomes[index] ?? null]));
  });
}
