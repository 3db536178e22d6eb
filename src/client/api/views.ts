import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import type { NewView, SavedView } from '../../core/protocol/saved-views.ts';
import type { DraftRef } from './http.ts';
import { queryClient } from './query-client.ts';
import { call } from './call.ts';

async function thenReload<Reply>(write: Promise<Reply>): Promise<Reply> {
  const reply = await write;
  await queryClient.invalidateQueries({ queryKey: ['views'] });
  return reply;
}

const bodyOf = ({ entity, screen, name, shared, query }: NewView): NewView => ({
  entity,
  screen,
  name,
  shared,
  query,
});

const list = (entity: string): Promise<{ items: SavedView[] }> => call('GET /views', { query: { entity } });

export const viewsApi = {
  create: (view: NewView, draft?: DraftRef): Promise<SavedView> =>
    thenReload(call('POST /views', { body: bodyOf(view), draft })),
  /** The changes are applied to the view's latest version, so that changes made elsewhere are kept. */
  async change(view: SavedView, changes: Partial<NewView>): Promise<SavedView> {
    const latest = (await list(view.entity)).items.find(({ id }) => id === view.id) ?? view;
    return thenReload(
      call('PUT /views/:id', { params: { id: view.id }, body: bodyOf({ ...latest, ...changes }) }),
    );
  },
  remove: (id: string): Promise<void> => thenReload(call('DELETE /views/:id', { params: { id } })),
};

export function useViews(entity: string, screen: string | null, enabled = true): UseQueryResult<SavedView[]> {
  return useQuery({
    queryKey: ['views', entity],
    queryFn: () => list(entity),
    select: ({ items }) => items.filter((view) => view.screen === screen),
    enabled,
  });
}
