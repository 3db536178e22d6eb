import type { BatchReply, RecordJson } from '../../../../core/protocol/records.ts';
import { confirmWarnings, hasCode, isUnanswered, SavedEarlier, violationsOf } from '../../../api/http.ts';
import { unansweredOf } from '../../../api/idempotency.ts';
import type { RecordBody } from '../../../api/records.ts';
import { t } from '../../../messages/catalogue.ts';
import { inChunks } from '../limits.ts';
import { callWithoutAsking } from '../../../api/call.ts';

const BATCH_SIZE = 200;
const MOST_WARNINGS = 8;
/** These errors would hit every other row too, and the server may even have applied the writes. */
const NOT_ABOUT_A_ROW = ['OFFLINE', 'UNAUTHENTICATED', 'INTERNAL', 'RATE_LIMITED'] as const;

export interface RowWrite {
  method: 'POST' | 'PATCH' | 'DELETE';
  path: string;
  body?: RecordBody;
  version?: number;
}

/** The record as it was saved, null for one that was deleted, or why it was refused. */
export type WriteOutcome = RecordJson | null | Error;

export interface Sending<Item> {
  /** The name under which a batch's items are kept in the tab until its reply comes. They are plain data. */
  name: string;
  writeOf: (item: Item) => RowWrite;
  confirm: boolean;
  /** The fields wanted in each reply. */
  fields: string;
  /** Gives each write a transaction of its own. */
  singly?: boolean;
  /** Is told of each batch as soon as its outcome is known. */
  onOutcomes: (outcomes: [Item, WriteOutcome][]) => void;
}

function paired<Item>(items: Item[], { responses }: BatchReply): [Item, RecordJson | null][] {
  return items.map((item, index) => [item, responses[index]?.body ?? null]);
}

/**
 * Finds out whether a batch whose reply was lost was applied, and if so returns its items. It sends an empty
 * batch with the same key: either the server has used that key, or it uses it up now, and the lost batch can
 * never be applied.
 */
export async function savedEarlier<Item>(name: string): Promise<[Item, RecordJson | null][]> {
  if (!unansweredOf(name)) return [];
  try {
    await callWithoutAsking('POST /batch', { body: { requests: [] }, draft: { name, note: [] } });
    return [];
  } catch (error) {
    if (!(error instanceof SavedEarlier)) throw error;
    return paired(error.note as Item[], error.reply as BatchReply);
  }
}

function sendBatch<Item>(
  items: Item[],
  { name, writeOf, confirm, fields }: Sending<Item>,
): Promise<BatchReply | Error> {
  const requests = items.map(writeOf).map(({ version, ...write }) => ({
    ...write,
    if_match: version === undefined ? undefined : `"${version}"`,
  }));
  return callWithoutAsking('POST /batch', {
    query: { titles: true, fields, confirm },
    body: { requests },
    draft: { name, note: items },
  }).catch((error: Error) => error);
}

/**
 * Sends writes in batches. Those of a refused batch are sent again one by one, so that each has its own
 * outcome. Call `savedEarlier` first.
 */
export async function sendWrites<Item>(items: Item[], sending: Sending<Item>): Promise<void> {
  const waiting = inChunks(items, sending.singly ? 1 : BATCH_SIZE);
  for (let batch = waiting.shift(); batch; batch = waiting.shift()) {
    const reply = await sendBatch(batch, sending);
    if (!(reply instanceof Error)) sending.onOutcomes(paired(batch, reply));
    else if (NOT_ABOUT_A_ROW.some((code) => hasCode(reply, code)))
      return sending.onOutcomes([...batch, ...waiting.flat()].map((item) => [item, reply]));
    else if (batch.length === 1) sending.onOutcomes(batch.map((item) => [item, reply]));
    else waiting.unshift(...inChunks(batch, Math.ceil(batch.length / 8)));
  }
}

/** Tries every item, shows all warnings in one question, and tries the warned items again if the person confirms. */
export async function withOneConfirmation<Item>(
  items: Item[],
  attempt: (items: Item[], confirm: boolean) => Promise<Map<Item, WriteOutcome>>,
): Promise<Map<Item, WriteOutcome>> {
  const outcomes = await attempt(items, false);
  const warned = [...outcomes].filter(([, outcome]) => hasCode(outcome, 'NEEDS_CONFIRMATION'));
  // After a lost reply nothing more is sent, and the warned items wait for the next try too.
  if (warned.length === 0 || [...outcomes.values()].some(isUnanswered)) return outcomes;
  const counts = new Map<string, number>();
  for (const { message } of warned.flatMap(([, outcome]) => violationsOf(outcome as Error)))
    counts.set(message, (counts.get(message) ?? 0) + 1);
  const warnings = [...counts].map(([message, count]) =>
    count > 1 ? t.edits.forRows({ message, count }) : message,
  );
  const more = warnings.splice(MOST_WARNINGS).length;
  if (!(await confirmWarnings(more > 0 ? [...warnings, t.edits.andMore({ count: more })] : warnings)))
    return outcomes;
  return new Map([
    ...outcomes,
    ...(await attempt(
      warned.map(([item]) => item),
      true,
    )),
  ]);
}
