import {
  keepPreviousData,
  useInfiniteQuery,
  useQueries,
  useQuery,
  type UseInfiniteQueryResult,
  type UseQueryResult,
} from '@tanstack/react-query';
import type { Total } from '../../core/protocol/constants.ts';
import type {
  AggregateGroup,
  HistoryEntry,
  RecordJson,
  RecordPage,
  RecordPermissions,
  Titles,
} from '../../core/protocol/records.ts';
import { queryClient, refreshRecords, AGGREGATE_META } from './query-client.ts';
import { recordsApi, type Defaults, type ListQuery, type SelectionParams } from './records.ts';

export interface OpenRecord {
  record: RecordJson;
  permissions: RecordPermissions;
}

/** A page with its query, since the previous page stays visible while the next loads. */
export interface FirstPage extends RecordPage {
  query: ListQuery;
}

const FROM_THE_START = null as string | null;

function recordQuery(entity: string, id: string) {
  return {
    queryKey: ['records', entity, 'one', id],
    async queryFn(): Promise<OpenRecord> {
      const [record, permissions] = await Promise.all([
        recordsApi.get(entity, id),
        recordsApi.permissions(entity, id),
      ]);
      return { record, permissions };
    },
  };
}

/** Some fields or paths of a record. Nothing is asked while the entity, the id or the fields are empty. */
export function usePaths(entity: string, id: string, fields: string): RecordJson | undefined {
  return useQuery({
    queryKey: ['records', entity, 'paths', id, fields],
    queryFn: () => recordsApi.get(entity, id, fields),
    enabled: entity !== '' && id !== '' && fields !== '',
  }).data;
}

export function useRecord(entity: string, id: string): UseQueryResult<OpenRecord> {
  return useQuery(recordQuery(entity, id));
}

/**
 * Puts a record that was just saved into the cache, so that its old version never flashes, and reloads
 * everything else.
 */
export function noteSaved(entity: string, record: RecordJson): void {
  queryClient.setQueryData<OpenRecord>(
    recordQuery(entity, record.id).queryKey,
    (held) => held && { ...held, record },
  );
  void refreshRecords();
}

export function useFirstPage(entity: string, query: ListQuery, enabled = true): UseQueryResult<FirstPage> {
  return useQuery({
    queryKey: ['records', entity, 'page', query],
    queryFn: async ({ signal }) => ({ ...(await recordsApi.list(entity, query, signal)), query }),
    placeholderData: keepPreviousData,
    enabled,
  });
}

export function useRecordPages(entity: string, query: ListQuery): UseInfiniteQueryResult<RecordPage> {
  return useInfiniteQuery({
    queryKey: ['records', entity, 'pages', query],
    queryFn: ({ pageParam: after, signal }) =>
      recordsApi.list(entity, { ...query, after, count: after ? undefined : query.count }, signal),
    initialPageParam: FROM_THE_START,
    getNextPageParam: (page) => page.next,
    select: ({ pages }) => ({
      items: pages.flatMap((page) => page.items),
      next: pages.at(-1)?.next ?? null,
      total: pages[0]?.total,
    }),
    placeholderData: keepPreviousData,
  });
}

export function useTotals(
  entity: string,
  query: SelectionParams & Partial<Record<Total, string>>,
): UseQueryResult<AggregateGroup> {
  return useQuery({
    queryKey: ['records', entity, 'totals', query],
    meta: AGGREGATE_META,
    queryFn: async ({ signal }) =>
      (await recordsApi.aggregate(entity, query, signal)).groups[0] ?? { key: null, count: 0 },
    placeholderData: keepPreviousData,
  });
}

/** A list that is read page by page. `refetchInterval` keeps it current while it is displayed. */
export function useLog<Item>(
  queryKey: unknown[],
  read: (after: string | null) => Promise<{ items: Item[]; next: string | null }>,
  refetchInterval?: number,
): UseInfiniteQueryResult<Item[]> {
  return useInfiniteQuery({
    queryKey,
    queryFn: ({ pageParam }) => read(pageParam),
    initialPageParam: FROM_THE_START,
    getNextPageParam: (page) => page.next,
    select: ({ pages }) => pages.flatMap((page) => page.items),
    refetchInterval,
  });
}

export function useHistory(entity: string, id: string): UseInfiniteQueryResult<HistoryEntry[]> {
  return useLog(['records', entity, 'history', id], (after) => recordsApi.history(entity, id, after));
}

/** The title of a record of which only the id is at hand, as in a URL. */
/** The titles of these records by id, as far as they have arrived. */
export function useTitles(entity: string, ids: string[]): Titles {
  const results = useQueries({
    queries: ids.map((id) => ({
      queryKey: ['records', entity, 'title', id],
      queryFn: async () => (await recordsApi.get(entity, id))._title ?? null,
    })),
  });
  return Object.fromEntries(
    results.flatMap(({ data }, index) => (data === undefined ? [] : [[ids[index]!, data]])),
  );
}

export function useTitle(entity: string, id: string | null): string | null | undefined {
  return useTitles(entity, id === null ? [] : [id])[id ?? ''];
}

/** What new records of these entities start with. */
export function useDefaults(entities: string[]): UseQueryResult<Map<string, Defaults>> {
  return useQuery({
    queryKey: ['defaults', entities],
    queryFn: async () =>
      new Map(
        await Promise.all(entities.map(async (name) => [name, await recordsApi.defaults(name)] as const)),
      ),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
}
