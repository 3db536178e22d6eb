import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import type { CalendarFeed, NewCalendarFeed } from '../../core/protocol/calendar-feeds.ts';
import { refreshAccounts } from './accounts.ts';
import { call } from './call.ts';

export const feedsApi = {
  create: (screen: string): Promise<NewCalendarFeed> =>
    call('POST /feeds', { body: { screen } }).finally(refreshAccounts),
  revoke: (id: string): Promise<void> =>
    call('DELETE /feeds/:id', { params: { id } }).finally(refreshAccounts),
};

export function useFeeds(): UseQueryResult<CalendarFeed[]> {
  return useQuery({
    queryKey: ['accounts', 'feeds'],
    queryFn: () => call('GET /feeds'),
    select: ({ items }) => items,
  });
}
