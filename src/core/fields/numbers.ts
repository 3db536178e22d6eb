import Big from 'big.js';

export const DECIMAL_DIGITS = 18;
export const DEFAULT_SCALE = 2;

/** `toFixed` without the sign that a negative number keeps when it rounds to zero. */
export function fixed(value: Big, scale?: number): string {
  const rounded = scale === undefined ? value : value.round(scale, Big.roundHalfUp);
  return (rounded.eq(0) ? rounded.abs() : rounded).toFixed(scale);
}

export function placesOf(value: Big): number {
  return Math.max(0, value.c.length - value.e - 1);
}
