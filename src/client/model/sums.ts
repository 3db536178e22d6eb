import Big from 'big.js';
import type { FieldValue } from '../../core/protocol/records.ts';
import type { Field } from './app.ts';

const NOT_AN_AMOUNT =
  /(^|_)(price|rate|ratio|percent|percentage|discount|limit|average|latitude|longitude)(_|$)/;

/** Amounts add up; keys, rates and prices per item do not. */
export function addsUp(field: Field): boolean {
  return (
    field.type === 'decimal' && !field.identifies && field.unit !== '%' && !NOT_AN_AMOUNT.test(field.name)
  );
}

export function sumOf(values: (FieldValue | undefined)[]): string {
  return values
    .reduce((sum, value) => (typeof value === 'string' ? sum.plus(value) : sum), new Big(0))
    .toFixed();
}
