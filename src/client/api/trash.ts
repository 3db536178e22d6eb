import type { UseInfiniteQueryResult } from '@tanstack/react-query';
import type { RecordJson } from '../../core/protocol/records.ts';
import { useLog } from './queries.ts';
import { refreshRecords } from './query-client.ts';
import { recordsApi } from './records.ts';
import { call } from './call.ts';

export function useTrash(entity: string, search: string): UseInfiniteQueryResult<RecordJson[]> {
  return useLog(['records', entity, 'trash', search], (after) =>
    call('GET /trash/:entity', { params: { entity }, query: { search, after } }),
  );
}

export async function restoreRecord(entity: string, id: string): Promise<void> {
  await recordsApi.restore(entity, id);
  await refreshRecords();
}
