import { useDebouncedValue } from '@mantine/hooks';
import { keepPreviousData, useQuery, type UseQueryResult } from '@tanstack/react-query';
import { useMemo } from 'react';
import { USER } from '../../../../core/definition/names.ts';
import { isState } from '../../../../core/fields/field-types.ts';
import type { EntityView, FieldView } from '../../../../core/protocol/app-view.ts';
import type { CalendarView } from '../../../../core/protocol/screens.ts';
import { useFirstPage } from '../../../api/queries.ts';
import { AGGREGATE_META } from '../../../api/query-client.ts';
import { recordsApi, type SelectionParams } from '../../../api/records.ts';
import { t } from '../../../messages/catalogue.ts';
import { named, useApp } from '../../../model/app.ts';
import { cellAt, titleOf } from '../../../model/values.ts';
import type { CalendarEntry } from '../use-entries.ts';
import type { ViewSettings } from '../view.ts';

export const RESOURCES_PER_PAGE = 50;
const MOST_LISTED = 1000;
const TYPING_PAUSE = 200;

/** A room, a person or a choice. Null is for the entries that have none. */
export interface Resource {
  value: string | null;
  label: string;
}

export interface Resources {
  /** Those of this page. */
  shown: Resource[];
  page: number;
  total: number;
  /** Whether some resources are on other pages or not found, so that their entries must not be read. */
  isPartial: boolean;
  /** Whether there are more than can be listed. */
  isCut: boolean;
  isPending: boolean;
  queries: UseQueryResult[];
}

const blankOf = ({ label }: FieldView): Resource => ({ value: null, label: t.listing.without({ label }) });

/** Adds the resources that have entries but are not offered, such as a room that has been closed. */
function withOthers(listed: Resource[], used: Resource[]): Resource[] {
  const known = new Set(listed.map(({ value }) => value));
  const others = new Map(used.filter(({ value }) => !known.has(value)).map((one) => [one.value, one]));
  return [...listed, ...others.values()].toSorted(
    (a, z) => Number(a.value === null) - Number(z.value === null),
  );
}

export function withResourcesOf(entries: CalendarEntry[], by: FieldView, shown: Resource[]): Resource[] {
  const used = entries.map(({ resource: value, record }) =>
    value === null ? blankOf(by) : { value, label: cellAt(record, by.name)?.title ?? t.listing.hidden },
  );
  return withOthers(shown, used);
}

/** The filter for the entries of these resources. */
export function among({ name }: FieldView, resources: Resource[]): string {
  const values = resources.flatMap(({ value }) => value ?? []);
  const tests = [
    values.length > 0 && `${name} in ${JSON.stringify(values)}`,
    values.length < resources.length && `${name} == null`,
  ];
  return `(${tests.filter(Boolean).join(' || ') || 'false'})`;
}

/** `selection` is of the period's entries. */
export function useResources(
  entity: EntityView,
  screen: CalendarView,
  selection: SelectionParams,
  { find: typed, page: wanted }: ViewSettings,
): Resources {
  const app = useApp();
  const by = named(entity.fields, screen.by)!;
  const [find] = useDebouncedValue(typed.trim(), TYPING_PAUSE);
  const target = named(app.entities, by.to);
  const isListed = target?.can.read === true;
  const targets = useFirstPage(
    by.to ?? '',
    {
      screen: screen.resources ?? undefined,
      filter: target?.name === USER && named(target.fields, 'active') ? 'active != false' : undefined,
      search: find,
      fields: 'id',
      limit: MOST_LISTED,
    },
    isListed,
  );
  const records = isListed ? targets.data?.items : undefined;
  const isPartial = find !== '' || (records ?? by.values ?? []).length >= RESOURCES_PER_PAGE;
  const grouping = { ...selection, group: by.name };
  const used = useQuery({
    queryKey: ['records', entity.name, 'resources', grouping],
    meta: AGGREGATE_META,
    queryFn: ({ signal }) => recordsApi.aggregate(entity.name, grouping, signal),
    placeholderData: keepPreviousData,
    enabled: isPartial,
  });
  const groups = isPartial ? used.data?.groups : undefined;

  const all = useMemo(() => {
    const { compare } = new Intl.Collator(app.locale, { numeric: true });
    const matches = ({ label }: Resource): boolean => label.toLowerCase().includes(find.toLowerCase());
    const listed: Resource[] =
      records
        ?.map((record) => ({ value: record.id, label: titleOf(target!, record) }))
        .sort((a, z) => compare(a.label, z.label)) ?? (by.values ?? []).filter(matches);
    const others = (groups ?? []).map(({ key, title }) =>
      key === null
        ? blankOf(by)
        : {
            value: String(key),
            label: title ?? by.values?.find(({ value }) => value === key)?.label ?? t.listing.hidden,
          },
    );
    const mayBeBlank = !by.required && !isState(by) && by.can.update;
    return withOthers(listed, [...others, ...(mayBeBlank ? [blankOf(by)] : [])].filter(matches));
  }, [app.locale, by, target, records, groups, find]);

  const page = Math.min(wanted, Math.max(1, Math.ceil(all.length / RESOURCES_PER_PAGE)));
  const shown = useMemo(
    () => all.slice((page - 1) * RESOURCES_PER_PAGE, page * RESOURCES_PER_PAGE),
    [all, page],
  );
  return {
    shown,
    page,
    total: all.length,
    isPartial,
    isCut: isListed && Boolean(targets.data?.next),
    isPending: isListed && targets.isPending,
    queries: [targets, used],
  };
}
