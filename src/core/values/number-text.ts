import Big from 'big.js';
import type { DecimalMark } from '../protocol/import-export.ts';

/** A number as people write it. The same digits can mean two things: `1.250` is 1.25 or 1250. */
export interface NumberText extends Record<DecimalMark, string | null> {
  /** The plain number if the decimal mark is a point, or null if it cannot be; `comma` likewise. */
  point: string | null;
  comma: string | null;
  /** A currency sign or code, `%` or a unit; empty when there is none. */
  symbol: string;
}

/** A number that its file marks as one, so that its point is never a thousands separator. */
export interface StoredNumber {
  kind: 'number';
  /** Plain digits with an optional sign and point. A percentage is as stored: 0.75 for 75%. */
  text: string;
  /** The `%`, currency or unit that its format shows. */
  symbol: string;
  /** How many decimal places its format shows; left out where the format does not say. */
  places?: number;
}

/** What a value is read from: text, or a file's cell that holds text or a number. */
export type RawValue = string | StoredNumber | { text: string };

export function isStoredNumber(written: RawValue): written is StoredNumber {
  return typeof written !== 'string' && 'symbol' in written;
}

const CURRENCY_BY_SIGN: Record<string, string | undefined> = {
  $: 'USD',
  US$: 'USD',
  '€': 'EUR',
  '£': 'GBP',
  '₹': 'INR',
  '₩': 'KRW',
  '₽': 'RUB',
  '₺': 'TRY',
  '₪': 'ILS',
  R$: 'BRL',
  A$: 'AUD',
  C$: 'CAD',
  zł: 'PLN',
  Kč: 'CZK',
  'руб.': 'RUB',
  円: 'JPY',
  원: 'KRW',
};
const CURRENCY_CODES = new Set(Intl.supportedValuesOf('currency'));
const UNITS = new Set(
  'kr kr. Fr. 元 kg g mg t lb lbs oz km m cm mm mi ft m² m³ km² l ml h min °C °F kWh'.split(' '),
);

const SIMPLE = /^-?(?:0|[1-9]\d*)(\.\d+)?$/;
const SYMBOL = String.raw`[A-Z]{0,2}\p{Sc}|[\p{L}°][\p{L}²³]{0,2}\.?`;
const WRITTEN = new RegExp(
  String.raw`^([+-]?)(?:([A-Z]{0,2}\p{Sc}|\p{L}{2,3}\.?(?= )) ?)?([+-]?)([.,]?\d(?:[\d.,' ]*\d)?)` +
    String.raw`(?:[eE]([+-]\d{1,2}))?(?: ?([%円元원]|\p{Sc})| (${SYMBOL}))?(-?)$`,
  'u',
);
const digitsWith = (mark: string, groups: string): RegExp =>
  // Groups are of three digits or, as in India, of two before the last three.
  new RegExp(
    String.raw`^(0|[1-9]\d*|[1-9]\d{0,2}([${groups}])(?:\d{3}\2)*\d{3}|[1-9]\d?(?:,\d\d)+,\d{3})?(?:[${mark}](\d+))?$`,
  );
const DIGITS = { point: digitsWith('.', ",' "), comma: digitsWith(',', ".' ") };
const LONGEST = 60;

export function currencyOf(symbol: string): string | undefined {
  return CURRENCY_CODES.has(symbol) ? symbol : CURRENCY_BY_SIGN[symbol];
}

/** One name for the symbols that mean the same: `€` and `EUR`. */
export function unitOf(symbol: string): string {
  return currencyOf(symbol) ?? symbol;
}

export function isKnownSymbol(symbol: string): boolean {
  return /^%?$|\p{Sc}/u.test(symbol) || UNITS.has(symbol) || currencyOf(symbol) !== undefined;
}

/**
 * Replaces full-width and Arabic digits, and typographic minus signs and spaces, with plain ones, and removes
 * direction marks.
 */
export function plainDigits(text: string): string {
  if (/^[ -~]*$/.test(text)) return text;
  return text
    .replace(/[\u200e\u200f\u061c]/g, '')
    .replace(/[！-～]/g, (wide) => wide.normalize('NFKC'))
    .replace(/[٠-٩۰-۹]/g, (digit) => String(digit.charCodeAt(0) % 16))
    .replaceAll('٫', '.')
    .replaceAll('٬', "'")
    .replace(/[−–]/g, '-')
    .replace(/\s/g, ' ')
    .replaceAll('’', "'");
}

function plainNumber(digits: string, mark: DecimalMark, negative: boolean, exponent?: string): string | null {
  const match = DIGITS[mark].exec(digits);
  if (!match || (mark === 'comma' && match[1]?.includes(','))) return null;
  const plain = `${negative ? '-' : ''}${match[1]?.replace(/\D/g, '') ?? '0'}${match[3] ? `.${match[3]}` : ''}`;
  return exponent === undefined ? plain : new Big(`${plain}e${exponent}`).toFixed();
}

/** Null for what is no number. That includes digits with a zero in front, which are a code. */
export function readNumber(written: RawValue): NumberText | null {
  if (isStoredNumber(written)) return { point: written.text, comma: written.text, symbol: written.symbol };
  const trimmed = (typeof written === 'string' ? written : written.text).trim();
  if (trimmed.length > LONGEST) return null;
  const simple = SIMPLE.exec(trimmed);
  if (simple && simple[1]?.length !== 4)
    return { point: trimmed, comma: simple[1] ? null : trimmed, symbol: '' };

  // The accounting format writes zero as a dash, and price lists write no cents as one.
  const text = plainDigits(trimmed)
    .trim()
    .replace(/ {2,}/g, ' ')
    .replace(/(?<=\d[.,])--?(?= |$)/, '00')
    .replace(
      /^(\p{Sc}) ?-$|^- (\p{Sc})$/u,
      (_, before: string | undefined, after: string | undefined) => `${before ?? ''}0${after ?? ''}`,
    );
  const unbracketed = text.replace(/^([^\d(]*)\( ?(.*?) ?\)$/, '$1$2');
  const match = WRITTEN.exec(unbracketed);
  if (!match) return null;
  const [, outer = '', before, inner = '', digits = '', exponent, close, apart, trailing = ''] = match;
  const signs = outer + inner + trailing + (unbracketed === text ? '' : '-');
  const after = close ?? apart;
  const symbol = before ?? after ?? '';
  if (signs.length > 1 || (before && after) || !isKnownSymbol(symbol)) return null;
  const point = plainNumber(digits, 'point', signs === '-', exponent);
  const comma = plainNumber(digits, 'comma', signs === '-', exponent);
  return point === null && comma === null ? null : { point, comma, symbol };
}

/** A number without the noise that binary fractions leave in exports: 0.30000000000000004 is 0.3. */
export function withoutFloatNoise(plain: string): string {
  return plain.length > 16 && /\.\d*(0{6}|9{6})\d{1,3}$/.test(plain)
    ? new Big(plain).prec(15).toFixed()
    : plain;
}

export function asPercentage(fraction: string): string {
  return new Big(fraction).times(100).toFixed();
}

export function placesIn(plain: string): number {
  const point = plain.indexOf('.');
  return point < 0 ? 0 : plain.length - point - 1;
}

/** The places without the zeros at their end. */
export function neededPlaces(plain: string): number {
  return plain.includes('.') ? placesIn(plain.replace(/0+$/, '')) : 0;
}

/** Whether a number's places go on until a spreadsheet's precision runs out, as those of 10/3 do. */
export function isComputed(plain: string): boolean {
  if (plain.length < 14 || neededPlaces(plain) <= 5) return false;
  const digits = plain.replace(/\D/g, '').replace(/^0+|0+$/g, '').length;
  return digits >= 13 && digits <= 17;
}
