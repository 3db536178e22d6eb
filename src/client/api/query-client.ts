import { QueryClient, type Query, type QueryFilters } from '@tanstack/react-query';
import { useEffect, useEffectEvent } from 'react';
import { hasCode } from './http.ts';

export const queryClient = new QueryClient({
  defaultOptions: {
    // The server is often on this very machine, where the browser's idea of "offline" means nothing.
    queries: {
      networkMode: 'always',
      retry: (failures, error) => failures < 1 && (hasCode(error, 'OFFLINE') || hasCode(error, 'BUSY')),
    },
    mutations: { networkMode: 'always' },
  },
});

/**
 * Refetches the matching queries. A first load that is still running is not restarted and may predate the
 * change, so it is fetched again afterwards.
 */
export async function refresh(filters: QueryFilters): Promise<void> {
  const loading = queryClient
    .getQueryCache()
    .findAll({ ...filters, fetchStatus: 'fetching' })
    .filter((query) => query.state.data === undefined);
  await queryClient.invalidateQueries(filters);
  if (loading.length > 0)
    await queryClient.invalidateQueries({ predicate: (query) => loading.includes(query) });
}

export function refreshNotices(): Promise<void> {
  return refresh({ queryKey: ['notices'] });
}

const rereaders = new Set<() => unknown>();

/** Marks a query that counts or adds up records, which may take far longer than a page of them. */
export const AGGREGATE_META = { aggregate: true };

const isAggregate = ({ meta }: Query): boolean => meta?.aggregate === true;
export const AGGREGATE_QUERIES: QueryFilters = { queryKey: ['records'], predicate: isAggregate };
export const ROWS: QueryFilters = { queryKey: ['records'], predicate: (query) => !isAggregate(query) };

export async function refreshRows(): Promise<void> {
  await Promise.allSettled([...[...rereaders].map((reread) => reread()), refresh(ROWS)]);
}

/** Formulas, grants and steps reach across entities, so any write may change anything that was read. */
export async function refreshRecords(): Promise<void> {
  await Promise.allSettled([refreshRows(), refresh(AGGREGATE_QUERIES)]);
}

/** For records that are held outside the query cache. The next live refresh waits for the promise of `reread`. */
export function useRecordsRefresh(reread: () => unknown): void {
  const onRefresh = useEffectEvent(reread);
  useEffect(() => {
    const listener = (): unknown => onRefresh();
    rereaders.add(listener);
    return () => void rereaders.delete(listener);
  }, []);
}
