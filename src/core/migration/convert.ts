import Big from 'big.js';
import { FUNCTIONS } from '../expression/functions.ts';
import { dateAt } from '../expression/time-functions.ts';
import type { FieldSpec } from '../fields/field-spec.ts';
import { FIELD_TYPES } from '../fields/field-types.ts';
import { fixed } from '../fields/numbers.ts';
import { canonicalDate, canonicalDatetime, canonicalTime } from '../fields/times.ts';
import type { FieldValue } from '../protocol/records.ts';

type Single = Exclude<FieldValue, string[] | null>;

/** `exact` is false where something of the value is gone: places, a time of day, leading zeros. */
export interface Converted<T = FieldValue> {
  value: T;
  exact: boolean;
}

export interface Conversion {
  to: FieldSpec;
  timezone: string;
  /** For a ref, the id of the one record that a text names. */
  find?: (text: string) => string | undefined;
}

const NUMBER = /^[+-]?(\d{1,40}\.?\d{0,40}|\.\d{1,40})$/;
const SHORT_NUMBER = /^(-?)(0|[1-9]\d{0,8})(?:\.(\d{1,40}))?$/;
const FLAGS = new Map(
  Object.entries({ true: true, yes: true, y: true, 1: true, false: false, no: false, n: false, 0: false }),
);
const TEXTS = ['text', 'longtext', 'email', 'url', 'phone', 'sequence'];

const exactly = (value: Single | null | undefined): Converted<Single> | null =>
  value === null || value === undefined ? null : { value, exact: true };

/** A number of at most 15 digits is exact in a double, which is much faster than arbitrary precision on a large table. */
function toShortNumber(text: string, { type, scale = 0 }: FieldSpec): Converted<Single> | null {
  const [, sign, whole, places = ''] = SHORT_NUMBER.exec(text) ?? [];
  if (whole === undefined || scale > 6) return null;
  const units =
    Number(whole + places.padEnd(scale, '0').slice(0, scale)) + Number(places.charAt(scale) >= '5');
  const digits = String(units).padStart(scale + 1, '0');
  const spelt =
    (units > 0 ? sign : '') + (scale > 0 ? `${digits.slice(0, -scale)}.${digits.slice(-scale)}` : digits);
  return { value: type === 'integer' ? Number(spelt) : spelt, exact: !/[1-9]/.test(places.slice(scale)) };
}

function toNumber(text: string, to: FieldSpec): Converted<Single> | null {
  const short = toShortNumber(text, to);
  if (short) return short;
  if (!NUMBER.test(text)) return null;
  const number = new Big(text.replace('+', ''));
  const rounded = fixed(number, to.scale ?? 0);
  const parsed = FIELD_TYPES[to.type].parse(rounded, { ...to, min: undefined, max: undefined });
  return parsed.ok
    ? { value: parsed.value as Single, exact: number.eq(rounded) && !/^[+-]?0\d/.test(text) }
    : null;
}

/** A moment with its offset, or else a date or a date and time in the app's zone. */
function toInstant(text: string, timezone: string): string | null {
  const [day, clock] = [
    canonicalDate(text.slice(0, 10)),
    /^[T ]?$/.test(text.charAt(10)) && canonicalTime(text.slice(11) || '00:00'),
  ];
  return (
    canonicalDatetime(text) ??
    (day && clock ? (FUNCTIONS.datetime_of.apply([day, clock], timezone) as string) : null)
  );
}

function convertOne(value: Single, { to, timezone, find }: Conversion): Converted<Single> | null {
  const text = String(value).trim();
  switch (to.type) {
    case 'integer':
    case 'decimal':
      return toNumber(typeof value === 'boolean' ? String(Number(value)) : text, to);
    case 'boolean':
      return exactly(FLAGS.get(text.toLowerCase().replace(/\.0+$/, '')));
    case 'time':
      return exactly(canonicalTime(text));
    case 'datetime':
      return exactly(toInstant(text, timezone));
    case 'date': {
      const instant = canonicalDate(text) ? null : toInstant(text, timezone);
      if (!instant) return exactly(canonicalDate(text));
      const day = dateAt(instant, timezone);
      return { value: day, exact: toInstant(day, timezone) === instant };
    }
    case 'choice':
    case 'state': {
      const isMeant = (name: string): boolean => name.toLowerCase() === text.toLowerCase();
      const choice =
        to.values!.find((one) => one.value === value) ??
        to.values!.find((one) => isMeant(one.value) || isMeant(one.label));
      // One that matches nothing is kept, and so shows as stranded rather than lost.
      return exactly(choice?.value ?? text);
    }
    case 'ref':
    case 'file':
      return exactly(find?.(text));
    default:
      return exactly(String(value));
  }
}

/** Values of any type as one value of the field, or null where they cannot be. The field's own limits are not tested. */
export function convertValues(items: Single[], conversion: Conversion): Converted | null {
  const { to } = conversion;
  if (items.length === 0) return { value: to.multiple ? [] : null, exact: true };
  if (!to.multiple && items.length > 1)
    return TEXTS.includes(to.type) ? { value: items.join(', '), exact: true } : null;
  const converted = items.map((item) => convertOne(item, conversion));
  if (!to.multiple || converted.includes(null)) return to.multiple ? null : converted[0]!;
  return { value: [...new Set(converted.map((one) => one!.value as string))], exact: true };
}
