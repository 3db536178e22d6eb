import type { FieldSpec } from './field-spec.ts';
import { DEFAULT_SCALE } from './numbers.ts';

/** A product has the places of all its factors, which soon are more than anyone wants to read. */
const MOST_PLACES = 6;

export type ResultType = Pick<FieldSpec, 'type' | 'to' | 'values' | 'currency' | 'unit' | 'scale'>;

/** The field for a number that is worked out with these places, in the currency or unit of `like`. A quotient has no `scale`. */
export function numberResult(scale: number | undefined, like?: ResultType): ResultType {
  const { currency, unit, scale: own = 0 } = like ?? {};
  if (scale === 0 && !currency && !unit) return { type: 'integer' };
  const needed = Math.min(scale ?? Math.max(own, DEFAULT_SCALE), Math.max(own, MOST_PLACES));
  return { type: 'decimal', currency, unit, scale: currency ? own : needed };
}
