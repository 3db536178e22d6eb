import Big from 'big.js';
import { DECIMAL_DIGITS } from '../../../core/fields/numbers.ts';

/*
 * SQLite has no exact decimals. A stored number is an integer with implied places, which is fast and indexable.
 * A calculated one can outgrow 64 bits, so it is "wide": text that sorts as the number does, made by adding 10^18
 * and padding. SQLite can then compare, group and order both kinds by itself.
 */

const OFFSET = new Big(10).pow(DECIMAL_DIGITS);
const MARK = 'w';

export function toWide(value: Big): string {
  const [whole = '', fraction] = value.plus(OFFSET).toFixed().split('.');
  return MARK + whole.padStart(DECIMAL_DIGITS + 1, '0') + (fraction ? `.${fraction}` : '');
}

/** Reads a wide number, or a scaled one that was handed over as text such as `1250e-2`. */
export function fromText(text: string): Big {
  return text.startsWith(MARK) ? new Big(text.slice(1)).minus(OFFSET) : new Big(text);
}

/** From a decimal's canonical text, which has exactly its scale's places. */
export function scaledFromCanonical(text: string): bigint {
  return BigInt(text.replace('.', ''));
}

export function toScaled(value: Big, scale: number): bigint {
  return scaledFromCanonical(value.toFixed(scale));
}

export function scaledToText(value: bigint, scale: number): string {
  if (scale === 0) return value.toString();
  const text = (value < 0n ? -value : value).toString().padStart(scale + 1, '0');
  return `${value < 0n ? '-' : ''}${text.slice(0, -scale)}.${text.slice(-scale)}`;
}
