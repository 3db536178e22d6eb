import { useQuery } from '@tanstack/react-query';
import type { Field } from '../../../core/definition/model.ts';
import type { AggregateGroup } from '../../../core/protocol/records.ts';
import { call } from '../../api/call.ts';

/** The different texts, the commonest first. Those that differ only in case or spaces are one, as they are to a conversion. */
export function distinctTexts(groups: AggregateGroup[], splits: boolean): string[] {
  const found = new Map<string, { text: string; count: number }>();
  for (const { key, title, count } of groups.toSorted((a, b) => b.count - a.count)) {
    const whole = String(title ?? key ?? '');
    for (const part of splits ? whole.split(/[,;|\n]/) : [whole]) {
      const text = part.replace(/\s+/g, ' ').trim();
      const spelling = text.normalize('NFKC').toLowerCase();
      const known = found.get(spelling) ?? { text, count: 0 };
      if (text) found.set(spelling, { ...known, count: known.count + count });
    }
  }
  return [...found.values()].sort((a, b) => b.count - a.count).map(({ text }) => text);
}

/** What the records hold in a field, each value with its count. Undefined without a field, and until they have come. */
export function useHeldValues(field: Field | undefined): AggregateGroup[] | undefined {
  return useQuery({
    queryKey: ['held-values', field?.entity.name, field?.name],
    queryFn: ({ signal }) =>
      call('GET /aggregate/:entity', {
        params: { entity: field!.entity.name },
        query: { group: [field!.name] },
        signal,
      }),
    enabled: field !== undefined,
    refetchOnWindowFocus: false,
    gcTime: 0,
  }).data?.groups;
}
