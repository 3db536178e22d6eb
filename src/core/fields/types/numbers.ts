import Big from 'big.js';
import { formatDecimal, formatInteger, numberForTyping } from '../../format/numbers.ts';
import { numberReader } from '../../values/read-number.ts';
import { faultsOf } from '../../messages/topics.ts';
import { accept, reject, type FieldSpec, type Parsed } from '../field-spec.ts';
import type { FieldType } from '../field-type.ts';
import { DECIMAL_DIGITS, DEFAULT_SCALE, fixed, placesOf } from '../numbers.ts';
import { withDecimalMark } from '../../values/locale-spelling.ts';

// A double keeps 15 decimal digits; more may have been changed on the way here.
const FLOAT_DIGITS = 15;
const PLAIN_NUMBER = /^-?(\d{1,60}(\.\d{0,60})?|\.\d{1,60})$/;

function toBig(input: unknown): Big | null {
  if (typeof input === 'number') return Number.isFinite(input) ? new Big(input) : null;
  if (typeof input !== 'string') return null;
  const text = input.trim().replace(/^\+(?=[\d.])/, '');
  return PLAIN_NUMBER.test(text) ? new Big(text) : null;
}

function outOfRange(value: Big, field: FieldSpec): Parsed | null {
  if (field.min !== undefined && value.lt(field.min))
    return reject(faultsOf(field).tooSmall({ least: withDecimalMark(field.min, field.locale) }));
  if (field.max !== undefined && value.gt(field.max))
    return reject(faultsOf(field).tooLarge({ most: withDecimalMark(field.max, field.locale) }));
  return null;
}

/** A quick check that avoids the exact comparison, except for a value at a limit. */
const isWellWithin = (value: number, { min, max }: FieldSpec): boolean =>
  (min === undefined || value > Number(min)) && (max === undefined || value < Number(max));

const NUMBER = {
  valueKind: 'number',
  takesAnyValue: true,
  formatForTyping: (value, region) => numberForTyping(region, value),
  ambiguity: 'DECIMAL_MARK',
  neighbours: (present, { min }) =>
    [1, -1].map((step) => new Big((present as string | null) ?? min ?? 0).plus(step).toFixed()),
} satisfies Partial<FieldType>;

export const integer: FieldType = {
  ...NUMBER,
  options: ['min', 'max'],
  otherNames: ['int'],
  parse(input, field) {
    // Adding 0 turns -0 into 0.
    if (Number.isSafeInteger(input) && isWellWithin(input as number, field))
      return accept((input as number) + 0);
    const value = toBig(input);
    if (value === null || placesOf(value) > 0) return reject(faultsOf(field).whole);
    const number = Number(fixed(value));
    if (!Number.isSafeInteger(number))
      return reject(faultsOf(field).within({ most: Number.MAX_SAFE_INTEGER }));
    return outOfRange(value, field) ?? accept(number);
  },
  jsonSchema: (field) => ({
    type: 'integer',
    ...(field.min !== undefined && { minimum: Number(field.min) }),
    ...(field.max !== undefined && { maximum: Number(field.max) }),
  }),
  format: (value, field, region) => (field.identifies ? value : formatInteger(region, value)),
  reader: (field, spelling, context) => numberReader(field, spelling, context, true),
  search: 'equals',
};

export const decimal: FieldType = {
  ...NUMBER,
  fixedPoint: true,
  options: ['scale', 'shown_places', 'min', 'max', 'currency', 'unit'],
  otherNames: ['number', 'float', 'money'],
  parse(input, field) {
    const scale = field.scale ?? DEFAULT_SCALE;
    const value = toBig(input);
    if (value === null) return reject(faultsOf(field).number);
    if (placesOf(value) > scale) {
      return reject(scale === 0 ? faultsOf(field).whole : faultsOf(field).places({ most: scale }));
    }
    if (!value.eq(0) && value.e >= DECIMAL_DIGITS - scale) {
      return reject(faultsOf(field).digits({ most: DECIMAL_DIGITS - scale }));
    }
    if (typeof input === 'number' && value.c.length > FLOAT_DIGITS) {
      return reject('has too many digits for a JSON number: send it as a string');
    }
    return outOfRange(value, field) ?? accept(fixed(value, scale));
  },
  jsonSchema: () => ({ type: 'string', format: 'decimal', pattern: '^-?\\d+(\\.\\d+)?$' }),
  alsoAccepts: [{ type: 'number' }],
  format: (value, field, region) => formatDecimal(region, value, field),
  reader: (field, spelling, context) => numberReader(field, spelling, context, false),
};
