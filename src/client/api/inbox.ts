import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import type { Inbox } from '../../core/protocol/inbox.ts';
import type { ChangeProposal } from '../../core/protocol/proposals.ts';
import { isAdmin, useApp } from '../model/app.ts';
import { useUnreadCount } from './notices.ts';
import { paced } from './paced.ts';
import { refresh, useRecordsRefresh } from './query-client.ts';
import { call } from './call.ts';

/** Counting the inbox queries every entity, so the count is refreshed less often than other data. */
const COUNT_REST_MS = 3000;

const inboxQuery = {
  queryKey: ['inbox'],
  queryFn: (): Promise<Inbox> => call('GET /inbox'),
};

const refreshInbox = (): Promise<void> => refresh({ queryKey: inboxQuery.queryKey });
const followCount = paced(refreshInbox, COUNT_REST_MS);

export function useInbox(): UseQueryResult<Inbox> {
  useRecordsRefresh(refreshInbox);
  return useQuery(inboxQuery);
}

export const refreshProposals = (): Promise<void> => refresh({ queryKey: ['proposals'] });

/** The changes to the app that wait for an admin. Anyone else has none. */
export function useProposals(signedIn: boolean): ChangeProposal[] {
  const enabled = isAdmin(useApp()) && signedIn;
  const { data } = useQuery({
    queryKey: ['proposals'],
    queryFn: () => call('GET /definition/proposals'),
    enabled,
  });
  return (enabled && data?.items) || [];
}

export interface InboxCounts {
  waiting: number;
  unread: number;
}

export function useInboxCounts(signedIn: boolean): InboxCounts {
  useRecordsRefresh(followCount);
  const groups = useQuery({ ...inboxQuery, enabled: signedIn }).data?.groups ?? [];
  return {
    waiting: groups.reduce((sum, { items }) => sum + items.length, useProposals(signedIn).length),
    unread: useUnreadCount(signedIn),
  };
}
