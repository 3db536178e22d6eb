import type { RecordSource } from './environment.ts';
import type { ExpressionOf } from './expression.ts';
import { compareValues, type RecordValue } from './values.ts';

/** Nearest first, and oldest first among equals. Each record is listed once, so a cycle ends the walk. */
export async function walkTree(
  { direction, ref }: ExpressionOf<'tree'>,
  start: RecordValue | null,
  source: RecordSource,
): Promise<RecordValue[]> {
  const next = async (record: RecordValue): Promise<(RecordValue | null)[]> =>
    direction === 'ancestors'
      ? [(await source.field(record, ref)) as RecordValue | null]
      : source.list(ref.entity, { ref, id: record.id });
  const found = new Map<string, RecordValue>();
  let level = start && direction === 'descendants' ? await next(start) : [start];
  while (level.length > 0) {
    const fresh = level.filter((record): record is RecordValue => record !== null && !found.has(record.id));
    level = [];
    for (const record of fresh.sort(compareValues)) {
      found.set(record.id, record);
      level.push(...(await next(record)));
    }
  }
  return [...found.values()];
}
