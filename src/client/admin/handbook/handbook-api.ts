import { useQuery, type UseInfiniteQueryResult, type UseQueryResult } from '@tanstack/react-query';
import type { Handbook } from '../../../core/protocol/handbook.ts';
import type { Viewing } from '../../../core/protocol/viewings.ts';
import type { Explanation } from '../../../core/protocol/explain.ts';
import { useLog } from '../../api/queries.ts';
import { call } from '../../api/call.ts';

export function useHandbook(revision: number): UseQueryResult<Handbook> {
  return useQuery({ queryKey: ['handbook', revision], queryFn: () => call('GET /handbook') });
}

export function useExplanation(user: string, entity: string, id: string): UseQueryResult<Explanation> {
  return useQuery({
    queryKey: ['records', entity, 'why', id, user],
    queryFn: () => call('GET /records/:entity/:id/why', { params: { entity, id }, query: { user } }),
  });
}

export function useViewings(): UseInfiniteQueryResult<Viewing[]> {
  return useLog(['viewings'], (after) => call('GET /viewings', { query: { after } }));
}

/** Starting and stopping both reload the page, so that nothing read for one person is shown to the other. */
export async function startViewingAs(user: string): Promise<void> {
  await call('POST /viewings', { body: { user } });
  location.assign('/');
}

export async function stopViewing(backTo: string): Promise<void> {
  await call('DELETE /viewings/current');
  location.assign(backTo);
}
