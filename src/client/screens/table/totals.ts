import type { UseQueryResult } from '@tanstack/react-query';
import { isNumeric } from '../../../core/fields/field-types.ts';
import type { Region } from '../../../core/format/region.ts';
import { shownAs } from '../../../core/format/totals.ts';
import { TOTALS, type Total } from '../../../core/protocol/constants.ts';
import type { AggregateGroup } from '../../../core/protocol/records.ts';
import { useTotals } from '../../api/queries.ts';
import { textOf } from '../../fields/registry.tsx';
import { reportWords } from '../../messages/catalogue.ts';
import type { Column } from '../../model/app.ts';
import { addsUp } from '../../model/sums.ts';
import { own } from '../../model/values.ts';
import type { TableState } from './use-table.ts';

export const mayTotal = ({ field }: Column): boolean => isNumeric(field) && !field.multiple;

/** The sum of a path would count a linked record once for each row, so nobody gets it unasked. */
export const usualTotal = ({ path, field }: Column): Total | 'none' =>
  !path.includes('.') && addsUp(field) ? 'sum' : 'none';

export const chosenTotal = ({ view }: TableState, column: Column): Total | 'none' =>
  mayTotal(column) ? (own(view.totals, column.path) ?? usualTotal(column)) : 'none';

export const totalledColumns = (table: TableState): Column[] =>
  table.columns.filter((column) => chosenTotal(table, column) !== 'none');

/** The parameters that ask for the table's totals. */
export function totalsQuery(table: TableState): Partial<Record<Total, string>> {
  const pathsFor = (total: Total): string[] =>
    table.columns.filter((column) => chosenTotal(table, column) === total).map(({ path }) => path);
  return Object.fromEntries(TOTALS.map((total) => [total, pathsFor(total).sort().join(',')]));
}

export function useTableTotals(table: TableState): UseQueryResult<AggregateGroup> {
  return useTotals(table.entity.name, { ...table.selection, ...totalsQuery(table) });
}

/** Which total of the column these figures hold, if any. */
export const totalIn = (figures: AggregateGroup, path: string): Total | undefined =>
  TOTALS.find((total) => own(figures[total], path) !== undefined);

export function totalText(figures: AggregateGroup, { path, field }: Column, region: Region): string {
  const [total, unit] = [totalIn(figures, path), own(figures.units, path)];
  if (!total) return '';
  if (unit === null) return reportWords.mixed({ as: field.measured_by!.as });
  return textOf(shownAs(total, field), { value: own(figures[total], path) ?? null, title: unit }, region);
}
