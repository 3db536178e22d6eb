import { useQuery, type UseInfiniteQueryResult } from '@tanstack/react-query';
import type { Notice, NoticePage } from '../../core/protocol/notices.ts';
import { useLog } from './queries.ts';
import { refresh, refreshNotices } from './query-client.ts';
import { call } from './call.ts';

export function useUnreadCount(enabled: boolean): number {
  const { data } = useQuery({
    queryKey: ['notices', 'unread'],
    queryFn: () => call('GET /notices', { query: { limit: 1 } }),
    enabled,
  });
  return data?.unread ?? 0;
}

export function useNotices(): UseInfiniteQueryResult<Notice[]> {
  return useLog(['notices', 'list'], (after) => call('GET /notices', { query: { after } }));
}

/** A change to a record can hide its notices. If none is counted or displayed, there is nothing to check. */
export function recheckNotices(): Promise<void> {
  return refresh({
    queryKey: ['notices'],
    predicate: ({ state }) => (state.data as Partial<NoticePage> | undefined)?.unread !== 0,
  });
}

export async function markRead(ids: string[]): Promise<void> {
  await call('POST /notices/read', { body: { ids } });
  await refreshNotices();
}

export async function markAllRead(): Promise<void> {
  await call('POST /notices/read', { body: {} });
  await refreshNotices();
}
