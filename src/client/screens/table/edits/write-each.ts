import type { RecordJson } from '../../../../core/protocol/records.ts';
import type { CellValue } from '../../../model/values.ts';
import type { Edits } from './edits.ts';
import {
  withOneConfirmation,
  savedEarlier,
  sendWrites,
  type WriteOutcome,
  type RowWrite,
} from './send-writes.ts';

/** After this long, the same command on the same record counts as a new one and not as a retry. */
const REPEAT_WITHIN_MS = 10 * 60_000;

export interface RecordWrite extends RowWrite {
  /** The value that the write overwrites, which cannot be read from the record afterwards. */
  was?: CellValue;
}

export interface WriteResult {
  /** After a lost reply, this is the earlier write that was applied. */
  write: RecordWrite;
  outcome: WriteOutcome;
}

interface Noted {
  id: string;
  write: RecordWrite;
  at: number;
}

interface WriteEachOptions {
  fields?: string;
  singly?: boolean;
  onProgress?: (done: number) => void;
}

/** The version is left out, since a write that was applied has changed it. */
const identityOf = ({ method, path, body }: RowWrite): string => JSON.stringify([method, path, body]);

/**
 * Makes one write for each record, and returns the results. A write that is retried after a lost reply is
 * applied only once.
 */
export async function writeEach(
  edits: Pick<Edits, 'storageKey'>,
  records: RecordJson[],
  writeOf: (record: RecordJson) => RecordWrite,
  { fields = 'version', singly, onProgress }: WriteEachOptions = {},
): Promise<Map<RecordJson, WriteResult>> {
  if (records.length === 0) return new Map();
  const name = `commands:${edits.storageKey}`;
  const items = new Map(
    records.map((record) => [record, { id: record.id, write: writeOf(record), at: Date.now() }]),
  );
  const written = new Map<string, WriteResult>();
  try {
    const earlier = new Map(
      (await savedEarlier<Noted>(name))
        .filter(([{ at }]) => Date.now() - at < REPEAT_WITHIN_MS)
        .map(([{ write }, outcome]) => [identityOf(write), { write, outcome }]),
    );
    for (const { id, write } of items.values()) {
      const done = earlier.get(identityOf(write));
      if (done) written.set(id, done);
    }
  } catch (error) {
    for (const { id, write } of items.values()) written.set(id, { write, outcome: error as Error });
  }

  const left = [...items.values()].filter(({ id }) => !written.has(id));
  await withOneConfirmation(left, async (some, confirm) => {
    const outcomes = new Map<Noted, WriteOutcome>();
    await sendWrites(some, {
      name,
      fields,
      singly,
      confirm,
      writeOf: ({ write: { method, path, body, version } }) => ({ method, path, body, version }),
      onOutcomes(batch) {
        for (const [item, outcome] of batch) {
          outcomes.set(item, outcome);
          written.set(item.id, { write: item.write, outcome });
        }
        onProgress?.(written.size);
      },
    });
    return outcomes;
  });
  return new Map(
    [...items].map(([record, { id, write }]) => [record, written.get(id) ?? { write, outcome: null }]),
  );
}
