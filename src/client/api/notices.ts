import { useQuery, type UseInfiniteQueryResult } from '@tanstack/react-query';
import type { Notice, NoticePage } from '../../core/protocol/jobs.ts';
import { request } from './http.ts';
import { useLog } from './queries.ts';
import { refresh, refreshNotices } from './query-client.ts';

export function useUnreadCount(enabled: boolean): number {
  const { data } = useQuery({
    queryKey: ['notices', 'unread'],
    queryFn: () => request<NoticePage>('GET', '/notices', { query: { limit: 1 } }),
    enabled,
  });
  return data?.unread ?? 0;
}

export function useNotices(): UseInfiniteQueryResult<Notice[]> {
  return useLog(['notices', 'list'], (after) => request<NoticePage>('GET', '/notices', { query: { after } }));
}

/** A change to a record can take its notices away. Where none is counted or on show, there is nothing to ask. */
export function recheckNotices(): Promise<void> {
  return refresh({
    queryKey: ['notices'],
    predicate: ({ state }) => (state.data as Partial<NoticePage> | undefined)?.unread !== 0,
  });
}

export async function markRead(ids: string[]): Promise<void> {
  await request('POST', '/notices/read', { body: { ids } });
  await refreshNotices();
}

export async function markAllRead(): Promise<void> {
  await request('POST', '/notices/read', { body: {} });
  await refreshNotices();
}
