import type { UseInfiniteQueryResult } from '@tanstack/react-query';
import type { RecordJson } from '../../core/protocol/records.ts';
import type { TrashPage } from '../../core/protocol/together.ts';
import { request } from './http.ts';
import { useLog } from './queries.ts';
import { refreshRecords } from './query-client.ts';
import { recordsApi } from './records.ts';

export function useTrash(entity: string, search: string): UseInfiniteQueryResult<RecordJson[]> {
  return useLog(['records', entity, 'trash', search], (after) =>
    request<TrashPage>('GET', `/trash/${entity}`, { query: { search, after } }),
  );
}

export async function restoreRecord(entity: string, id: string): Promise<void> {
  await recordsApi.restore(entity, id);
  await refreshRecords();
}
