import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import type { NewView, SavedView } from '../../core/protocol/together.ts';
import { request } from './http.ts';
import { queryClient } from './query-client.ts';

const at = (id: string): string => `/views/${encodeURIComponent(id)}`;

async function thenReload<Reply>(write: Promise<Reply>): Promise<Reply> {
  const reply = await write;
  await queryClient.invalidateQueries({ queryKey: ['views'] });
  return reply;
}

export const viewsApi = {
  save: ({ entity, screen, name, shared, query }: NewView, id?: string): Promise<SavedView> =>
    thenReload(
      request(id ? 'PUT' : 'POST', id ? at(id) : '/views', { body: { entity, screen, name, shared, query } }),
    ),
  remove: (id: string): Promise<void> => thenReload(request('DELETE', at(id))),
};

export function useViews(entity: string, screen: string | null, enabled = true): UseQueryResult<SavedView[]> {
  return useQuery({
    queryKey: ['views', entity],
    queryFn: () => request<{ items: SavedView[] }>('GET', '/views', { query: { entity } }),
    select: ({ items }) => items.filter((view) => view.screen === screen),
    enabled,
  });
}
