import { useQuery, type UseInfiniteQueryResult, type UseQueryResult } from '@tanstack/react-query';
import type { Explanation, Handbook, Viewing } from '../../../core/protocol/handbook.ts';
import { request } from '../../api/http.ts';
import { useLog } from '../../api/queries.ts';
import { recordPath } from '../../api/records.ts';

export function useHandbook(revision: number): UseQueryResult<Handbook> {
  return useQuery({ queryKey: ['handbook', revision], queryFn: () => request<Handbook>('GET', '/handbook') });
}

export function useExplanation(user: string, entity: string, id: string): UseQueryResult<Explanation> {
  return useQuery({
    queryKey: ['records', entity, 'why', id, user],
    queryFn: () => request<Explanation>('GET', `${recordPath(entity, id)}/why`, { query: { user } }),
  });
}

export function useViewings(): UseInfiniteQueryResult<Viewing[]> {
  return useLog(['viewings'], (after) => request('GET', '/viewings', { query: { after } }));
}

/** Going in and out loads the page afresh, so that nothing read for the one person shows to the other. */
export async function startViewingAs(user: string): Promise<void> {
  await request('POST', '/viewings', { body: { user } });
  location.assign('/');
}

export async function stopViewing(backTo: string): Promise<void> {
  await request('DELETE', '/viewings/current');
  location.assign(backTo);
}
