import { keepPreviousData, useQuery, type UseQueryResult } from '@tanstack/react-query';
import { isState } from '../../../core/fields/field-types.ts';
import type { AggregateGroup } from '../../../core/protocol/records.ts';
import { compareText } from '../../../core/text/sort-key.ts';
import { AGGREGATE_META } from '../../api/query-client.ts';
import { recordsApi, type SelectionParams } from '../../api/records.ts';
import { t } from '../../messages/catalogue.ts';
import { named, useApp, type Field } from '../../model/app.ts';
import { sumCell } from '../../model/sums.ts';
import type { CellValue } from '../../model/values.ts';

const MOST_LANES = 30;

/** One column of a board. */
export interface Lane {
  value: string | null;
  label: string;
  count: number;
  sum?: CellValue;
}

export interface Lanes {
  lanes: Lane[];
  /** How many columns with cards did not fit. */
  leftOut: number;
}

/**
 * A column for every option, then for the values in use that are not options. If there are too many, the
 * fullest are kept.
 */
export function lanesOf(
  by: Field,
  options: { value: string; label: string }[],
  groups: AggregateGroup[],
  locale: string,
  summed = '',
): Lanes {
  const others = groups
    .filter(({ key }) => key !== null && !options.some(({ value }) => value === key))
    .map(({ key, title }) => ({ value: String(key), label: title ?? t.listing.hidden }))
    .sort((a, b) => compareText(a.label, b.label, locale));
  const mayBeBlank = (!isState(by) && !by.required) || groups.some(({ key }) => key === null);
  const blank = mayBeBlank ? [{ value: null, label: t.listing.without({ label: by.label }) }] : [];
  const byKey = new Map(groups.map((group) => [group.key, group]));
  const all = [...blank, ...options, ...others].map((option): Lane => {
    const group = byKey.get(option.value);
    return { ...option, count: group?.count ?? 0, sum: group && sumCell(group, summed) };
  });
  const dropped = new Set(all.toSorted((a, b) => b.count - a.count).slice(MOST_LANES));
  return {
    lanes: all.filter((lane) => !dropped.has(lane)),
    leftOut: [...dropped].filter(({ count }) => count > 0).length,
  };
}

export function useLanes(
  entity: string,
  by: Field,
  selection: SelectionParams,
  summed?: string,
): UseQueryResult<Lanes> {
  const app = useApp();
  const target = named(app.entities, by.to);
  const query = { ...selection, group: by.name, sum: summed };

  /** The first few of a long list would be an arbitrary choice, so it gives only the columns that have cards. */
  async function options(signal: AbortSignal): Promise<{ value: string; label: string }[]> {
    if (!target?.can.read) return by.values ?? [];
    const { items, next } = await recordsApi.list(
      target.name,
      { fields: 'id', limit: MOST_LANES - 1 },
      signal,
    );
    return next ? [] : items.map(({ id, _title }) => ({ value: id, label: _title ?? target.label }));
  }

  return useQuery({
    queryKey: ['records', entity, 'lanes', query],
    meta: AGGREGATE_META,
    async queryFn({ signal }) {
      const [known, { groups }] = await Promise.all([
        options(signal),
        recordsApi.aggregate(entity, query, signal),
      ]);
      return lanesOf(by, known, groups, app.locale, summed);
    },
    placeholderData: keepPreviousData,
  });
}
