import Big from 'big.js';
import type { FieldValue } from '../../core/protocol/records.ts';
import type { Field } from './app.ts';

/** A table of lines totals every decimal but keys and percentages. */
export function addsUpInLines(field: Field): boolean {
  return field.type === 'decimal' && !field.identifies && field.unit !== '%';
}

/** Other tables total what the definition marks as a quantity, since a bare decimal may be a latitude. */
export function addsUp(field: Field): boolean {
  return addsUpInLines(field) && Boolean(field.currency ?? field.unit ?? field.computed);
}

export function sumOf(values: (FieldValue | undefined)[]): string {
  return values
    .reduce((sum, value) => (typeof value === 'string' ? sum.plus(value) : sum), new Big(0))
    .toFixed();
}
