import { keepPreviousData, useQuery, type UseQueryResult } from '@tanstack/react-query';
import type { SearchReply } from '../../core/protocol/search.ts';
import { call } from './call.ts';

/** A reply with its query, since the previous reply stays visible while the next loads. */
export interface Found extends SearchReply {
  search: string;
}

export function useSearchEverywhere(search: string): UseQueryResult<Found> {
  return useQuery({
    queryKey: ['search', search],
    queryFn: async ({ signal }) => ({
      ...(await call('GET /search', { query: { search, details: true }, signal })),
      search,
    }),
    placeholderData: keepPreviousData,
    enabled: search !== '',
    gcTime: 0,
  });
}
