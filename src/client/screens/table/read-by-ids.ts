import type { RecordJson } from '../../../core/protocol/records.ts';
import { recordsApi, type ListQuery } from '../../api/records.ts';
import { inChunks } from './limits.ts';

const IDS_IN_A_FILTER = 50;

/** Reads those of these records that the query selects, keyed by id. */
export async function readByIds(
  entity: string,
  ids: string[],
  query: ListQuery,
  signal?: AbortSignal,
): Promise<Map<string, RecordJson>> {
  const found = new Map<string, RecordJson>();
  for (const some of inChunks(ids, IDS_IN_A_FILTER)) {
    const filter = `id in ${JSON.stringify(some)}${query.filter ? ` && (${query.filter})` : ''}`;
    let after: string | null = null;
    do {
      const page = await recordsApi.list(entity, { ...query, filter, limit: some.length, after }, signal);
      for (const record of page.items) found.set(record.id, record);
      after = page.next;
    } while (after);
  }
  return found;
}
