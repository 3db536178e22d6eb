import Big from 'big.js';
import { isDecimal } from '../../core/fields/field-types.ts';
import type { AggregateGroup, FieldValue } from '../../core/protocol/records.ts';
import type { Field } from './app.ts';
import { own, type CellValue } from './values.ts';

const isAmount = (field: Field): boolean =>
  isDecimal(field) && !field.identifies && !field.no_sum && field.unit !== '%';

/** Whether the definition marks a field as a quantity. A bare decimal may be a latitude. */
export function addsUp(field: Field): boolean {
  return isAmount(field) && Boolean(field.currency ?? field.unit ?? field.measured_by ?? field.computed);
}

/**
 * The columns that a table of lines totals. A typed amount beside a formula in the same currency or unit is
 * taken to be an input, such as a unit price, and is not totalled. A plain decimal is totalled only if it is
 * the only one.
 */
export function totalledInLines(fields: Field[]): Field[] {
  const amounts = fields.filter((field) => isAmount(field) && (field.measured_by?.shared ?? true));
  if (amounts.length === 1) return amounts;
  const feeds = (field: Field): boolean =>
    amounts.some(
      ({ computed, currency, unit }) => computed && currency === field.currency && unit === field.unit,
    );
  return amounts.filter((field) => addsUp(field) && (field.computed || !feeds(field)));
}

/** A group's sum of one column, with the currency or unit that its records share. */
export const sumCell = ({ sum, units }: Pick<AggregateGroup, 'sum' | 'units'>, path: string): CellValue => ({
  value: own(sum, path) ?? null,
  title: own(units, path),
});

export function sumOf(values: (FieldValue | undefined)[]): string {
  return values
    .reduce((sum, value) => (typeof value === 'string' ? sum.plus(value) : sum), new Big(0))
    .toFixed();
}
