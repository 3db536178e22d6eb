import Big from 'big.js';
import { faultsOf } from '../words/words.ts';
import { accept, reject, type FieldSpec, type FieldType, type Parsed } from './field-spec.ts';

export const DECIMAL_DIGITS = 18;
export const DEFAULT_SCALE = 2;

// A double keeps 15 decimal digits; more may have been changed on the way here.
const FLOAT_DIGITS = 15;
const PLAIN_NUMBER = /^-?(\d{1,60}(\.\d{0,60})?|\.\d{1,60})$/;

/** `toFixed` without the sign that a negative number keeps when it rounds to zero. */
export function fixed(value: Big, scale?: number): string {
  const rounded = scale === undefined ? value : value.round(scale, Big.roundHalfUp);
  return (rounded.eq(0) ? rounded.abs() : rounded).toFixed(scale);
}

export function placesOf(value: Big): number {
  return Math.max(0, value.c.length - value.e - 1);
}

function toBig(input: unknown): Big | null {
  if (typeof input === 'number') return Number.isFinite(input) ? new Big(input) : null;
  if (typeof input !== 'string') return null;
  const text = input.trim().replace(/^\+(?=[\d.])/, '');
  return PLAIN_NUMBER.test(text) ? new Big(text) : null;
}

function outOfRange(value: Big, field: FieldSpec): Parsed | null {
  if (field.min !== undefined && value.lt(field.min)) return reject(faultsOf(field).tooSmall(field.min));
  if (field.max !== undefined && value.gt(field.max)) return reject(faultsOf(field).tooLarge(field.max));
  return null;
}

/** Spares the exact comparison, which a value at a limit still gets. */
const isWellWithin = (value: number, { min, max }: FieldSpec): boolean =>
  (min === undefined || value > Number(min)) && (max === undefined || value < Number(max));

export const integer: FieldType = {
  options: ['min', 'max'],
  parse(input, field) {
    // Adding 0 turns -0 into 0.
    if (Number.isSafeInteger(input) && isWellWithin(input as number, field))
      return accept((input as number) + 0);
    const value = toBig(input);
    if (value === null || placesOf(value) > 0) return reject(faultsOf(field).whole);
    const number = Number(fixed(value));
    if (!Number.isSafeInteger(number)) return reject(faultsOf(field).within(Number.MAX_SAFE_INTEGER));
    return outOfRange(value, field) ?? accept(number);
  },
  jsonSchema: (field) => ({
    type: 'integer',
    ...(field.min !== undefined && { minimum: Number(field.min) }),
    ...(field.max !== undefined && { maximum: Number(field.max) }),
  }),
};

export const decimal: FieldType = {
  options: ['scale', 'min', 'max', 'currency', 'unit'],
  parse(input, field) {
    const scale = field.scale ?? DEFAULT_SCALE;
    const value = toBig(input);
    if (value === null) return reject(faultsOf(field).number);
    if (placesOf(value) > scale) {
      return reject(scale === 0 ? faultsOf(field).whole : faultsOf(field).places(scale));
    }
    if (!value.eq(0) && value.e >= DECIMAL_DIGITS - scale) {
      return reject(faultsOf(field).digits(DECIMAL_DIGITS - scale));
    }
    if (typeof input === 'number' && value.c.length > FLOAT_DIGITS) {
      return reject('has too many digits for a JSON number: send it as a string');
    }
    return outOfRange(value, field) ?? accept(fixed(value, scale));
  },
  jsonSchema: () => ({ type: 'string', format: 'decimal', pattern: '^-?\\d+(\\.\\d+)?$' }),
};
