import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { isDecimal, traitsOf, valueKindOf } from '../../../core/fields/field-types.ts';
import type { AggregateGroup, FieldValue } from '../../../core/protocol/records.ts';
import { compareText } from '../../../core/text/sort-key.ts';
import { AGGREGATE_META } from '../../api/query-client.ts';
import { recordsApi } from '../../api/records.ts';
import type { Column, Field } from '../../model/app.ts';
import type { CellValue } from '../../model/values.ts';
import { totalsQuery } from './totals.ts';
import type { TableState } from './use-table.ts';

export interface RowGroup {
  /** Selects its records, and tells it from the other groups. */
  filter: string;
  /** What its records have in common, as a value of `field`. */
  cell: CellValue;
  field: Field;
  count: number;
  figures: AggregateGroup;
}

/** Moments are grouped by their day. */
function keyOf({ path, field }: Column): { key: string; field: Field } {
  return valueKindOf(field) === 'datetime'
    ? { key: `date(${path})`, field: { ...field, type: 'date' } }
    : { key: path, field };
}

function literalOf(field: Field, value: FieldValue): string {
  const written = JSON.stringify(value);
  if (value === null) return written;
  const kind = valueKindOf(field);
  if (kind === 'date' || kind === 'time') return `${kind}(${written})`;
  return isDecimal(field) ? (value as string) : written;
}

/** In the order in which the table would sort them, with the empty one last. */
export function groupsOf(
  column: Column,
  found: AggregateGroup[],
  descending: boolean,
  locale: string,
): RowGroup[] {
  const { key, field } = keyOf(column);
  const groups = found.map((figures): RowGroup => ({
    filter: `${key} == ${literalOf(field, figures.key as FieldValue)}`,
    cell: { value: figures.key as FieldValue, title: figures.title },
    field,
    count: figures.count,
    figures,
  }));
  const compare = (a: string, b: string): number =>
    (traitsOf(field).sortsByLength?.(field) && a.length - b.length) || compareText(a, b, locale);
  const rank = ({ value, title }: CellValue): string | number => {
    if (field.values) return field.values.findIndex((choice) => choice.value === value);
    return typeof value === 'string' && !isDecimal(field) ? (title ?? value) : Number(value);
  };
  const filled = groups
    .filter(({ cell }) => cell.value !== null)
    .sort((a, b) => {
      const [first, second] = [rank(a.cell), rank(b.cell)];
      return typeof first === 'number' ? first - Number(second) : compare(first, String(second));
    });
  return [...(descending ? filled.reverse() : filled), ...groups.filter(({ cell }) => cell.value === null)];
}

export function withinGroup(filter: string | undefined, group: RowGroup | null): string | undefined {
  return group && filter ? `(${filter}) && ${group.filter}` : (group?.filter ?? filter);
}

/** Has no data while the table is not grouped. */
export function useGroups(table: TableState, locale: string): UseQueryResult<RowGroup[]> {
  const { entity, group } = table;
  const descending = table.sort.includes(`-${group?.path}`);
  const query = {
    ...table.selection,
    group: group ? keyOf(group).key : undefined,
    ...totalsQuery(table),
  };
  return useQuery({
    queryKey: ['records', entity.name, 'groups', query, descending],
    meta: AGGREGATE_META,
    queryFn: async ({ signal }) =>
      group
        ? groupsOf(group, (await recordsApi.aggregate(entity.name, query, signal)).groups, descending, locale)
        : [],
    enabled: group !== null,
  });
}
