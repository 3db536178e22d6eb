import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import type { Field } from '../../../core/definition/model.ts';
import { call } from '../../api/call.ts';
import type { Counts } from './workflow-draft.ts';

async function fetchCounts({ entity, name, multiple }: Field, signal: AbortSignal): Promise<Counts> {
  const params = { entity: entity.name };
  // Records cannot be grouped by a multiple choice.
  const query = multiple ? { filter: `${name}.size() == 0` } : { group: [name] };
  const { groups } = await call('GET /aggregate/:entity', { params, query, signal });
  const counts: Counts = new Map();
  for (const { key, count } of groups) {
    const value = typeof key === 'string' && key.trim() !== '' ? key : null;
    counts.set(value, (counts.get(value) ?? 0) + count);
  }
  return counts;
}

/** How many records hold each value of a field of the running app. Without one, none do. */
export function useCounts(field: Field | undefined): UseQueryResult<Counts> {
  return useQuery({
    queryKey: ['stage-counts', field?.entity.name, field?.name],
    queryFn: ({ signal }) => (field ? fetchCounts(field, signal) : new Map()),
    staleTime: Infinity,
    gcTime: 0,
  });
}
