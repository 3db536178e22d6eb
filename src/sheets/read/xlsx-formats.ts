import Big from 'big.js';
import { format, getFormatDateInfo, getFormatFromId, getFormatInfo, isValidFormat } from 'numfmt';
import type { DateOrder } from '../../core/protocol/import-export.ts';
import type { DurationUnit } from '../../core/values/duration-text.ts';
import { isKnownSymbol } from '../../core/values/number-text.ts';
import type { SheetCell } from './source.ts';
import type { XlsxArchive } from './xlsx-archive.ts';

/** Turns a stored number into the cell that its format makes of it. */
export type NumberReader = (value: number) => SheetCell;

export interface CellStyle {
  readNumber: NumberReader;
  /** True for a cell typed with an apostrophe in front. */
  literal: boolean;
  /** Set for a date format that the workbook spells out itself. */
  dateOrder?: DateOrder;
  /** A value of the kind that the format is for. Left out where it is for any. */
  sample?: SheetCell;
}

const DAY_MS = 86_400_000;
const EPOCH_1900 = Date.UTC(1899, 11, 30);
const EPOCH_1904 = Date.UTC(1904, 0, 1);
const LAST_SERIAL = 2_957_003;
/** Excel wrongly counts 29 February 1900, which puts the days before it off by one. */
const PHANTOM_LEAP_DAY = 60;
/** A value that is shown as a time and has fewer days than this is a length of time, and no moment in 1900. */
const LONGEST_DURATION = 3650;
/** A word after a number, such as "days". A single letter is as often a multiplier or a mark. */
const UNIT_WORD = /^(?:\p{L}{2,12}|\p{L}{0,6}\/\p{L}{1,6})\.?$/u;
/** Postcodes, part numbers and phone numbers: `00000`, `000\-0000`, `"INV-"0000`. */
const CODE_FORMAT = /^(?:"[^"]*"|\\.|[ (-])*0(?:"[^"]*"|\\.|[ )-])*0(?:0|"[^"]*"|\\.|[ -])*$/;

function plainNumber(value: number, symbol: string, places?: number): SheetCell {
  // A spreadsheet keeps 15 digits; the rest is the noise of binary fractions.
  const text = Number.isSafeInteger(value) ? String(value) : new Big(value.toPrecision(15)).toFixed();
  return { kind: 'number', text, symbol, places };
}

/** The currency or unit that a format shows: `[$€-407]`, `£`, or one in quotes, as in `0.00 "CHF"`. */
function symbolIn(pattern: string): string {
  const currency =
    /\[\$([^\]-]+)/.exec(pattern)?.[1] ??
    /(?<=")[A-Z]{1,2}\$|\p{Sc}/u.exec(pattern.replace(/\[.*?\]|_./g, ''))?.[0];
  if (currency) return currency.trim();
  const text = /"([^"]*)"/.exec(pattern)?.[1]?.trim() ?? '';
  if (text === '' || !isKnownSymbol(text)) {
    // A format such as `0.0,, "Mio"` shows another number than the cell holds.
    const after = /^\s*0*7(?:\.0*)?(\D+)$/.exec(format(pattern, 7))?.[1]?.trim() ?? '';
    if (after !== '%' && (isKnownSymbol(after) || UNIT_WORD.test(after))) return after;
  }
  // A percent sign in quotes does not make the number a fraction.
  return text !== '%' && isKnownSymbol(text) ? text : '';
}

/** The unit of a format for lengths of time, such as `[h]:mm` or `mm:ss`. */
function durationUnitOf(pattern: string): DurationUnit | null {
  const { type, hours, seconds } = getFormatDateInfo(pattern);
  if (type !== 'time' && getFormatInfo(pattern).type !== 'time') return null;
  if (/\[h+\]/i.test(pattern)) return 'h';
  if (/\[[ms]+\]/i.test(pattern)) return /\[s|\]\W*s/i.test(pattern) ? 's' : 'min';
  return seconds && !hours ? 's' : null;
}

function durationText(milliseconds: number): string {
  const length = Math.abs(milliseconds);
  const hours = String(Math.floor(length / 3_600_000)).padStart(2, '0');
  const rest = new Date(length % DAY_MS).toISOString().slice(13, 23).replace('.000', '');
  return (milliseconds < 0 ? '-' : '') + hours + rest;
}

function dateReader(pattern: string, date1904: boolean): NumberReader {
  const timeOnly = getFormatDateInfo(pattern).type === 'time';
  const unit = durationUnitOf(pattern);
  const step = /s\.0/i.test(pattern) ? 1 : 1000;
  return (serial) => {
    const elapsed = Math.round((serial * DAY_MS) / step) * step;
    if (unit && Math.abs(serial) < (pattern.includes('[') ? LAST_SERIAL : LONGEST_DURATION))
      return { kind: 'duration', text: durationText(elapsed), unit };
    if (timeOnly && elapsed >= DAY_MS && serial < LONGEST_DURATION) return durationText(elapsed);
    if (serial < 0 || serial > LAST_SERIAL) return plainNumber(serial, '');
    const leap = !date1904 && serial < PHANTOM_LEAP_DAY ? DAY_MS : 0;
    const iso = new Date((date1904 ? EPOCH_1904 : EPOCH_1900) + leap + elapsed).toISOString();
    const clock = iso.slice(11, 23).replace('.000', '');
    if (elapsed < DAY_MS && (timeOnly || !date1904)) return clock;
    return clock === '00:00:00' ? iso.slice(0, 10) : `${iso.slice(0, 10)} ${clock}`;
  };
}

function numberReader(pattern: string, date1904: boolean): NumberReader {
  if (!isValidFormat(pattern)) return (value) => plainNumber(value, '');
  const { isDate, isPercent, type, scale, maxDecimals } = getFormatInfo(pattern);
  if (isDate) return dateReader(pattern, date1904);
  if (CODE_FORMAT.test(pattern)) {
    return (value) =>
      Number.isSafeInteger(value) && value >= 0 ? format(pattern, value) : plainNumber(value, '');
  }
  const symbol = isPercent ? '%' : symbolIn(pattern);
  const showsPlaces = ['number', 'grouped', 'currency', 'percent'].includes(type) && scale >= 1;
  return (value) => plainNumber(value, symbol, showsPlaces ? maxDecimals : undefined);
}

function sampleOf(pattern: string, read: NumberReader): SheetCell | undefined {
  const type = isValidFormat(pattern) ? getFormatInfo(pattern).type : 'general';
  if (type === 'general' || type === 'text' || type === 'error') return undefined;
  return read({ date: 45_000, datetime: 45_000.5, time: 0.5 }[type as string] ?? 2);
}

/** The order of a date format's day and month, unless its year comes first or it follows the reader's own settings. */
function dateOrderOf(pattern: string): DateOrder | undefined {
  if (!isValidFormat(pattern) || !getFormatInfo(pattern).isDate || /\[\$-(F800|x-sysdate)/i.test(pattern))
    return undefined;
  // Three or four d's are the day of the week.
  const parts = pattern.replace(/\[.*?\]|"[^"]*"|\\.|d{3,}/gi, '').toLowerCase();
  if (/^[^dmyh]*d+[^dmyh]*m/.test(parts)) return 'dmy';
  return /^[^dmyh]*m+[^dmyh]*d/.test(parts) ? 'mdy' : undefined;
}

export const GENERAL_STYLE: CellStyle = { readNumber: (value) => plainNumber(value, ''), literal: false };

export function styleOf(pattern: string, date1904: boolean): CellStyle {
  const readNumber = numberReader(pattern, date1904);
  return { readNumber, sample: sampleOf(pattern, readNumber), literal: false };
}

/** The workbook's cell styles, in the order by which cells refer to them. */
export async function readStyles(
  archive: XlsxArchive,
  part: string,
  date1904: boolean,
): Promise<CellStyle[]> {
  const patterns = new Map<number, string>();
  const styles: CellStyle[] = [];
  let section = '';
  await archive.parse(part, {
    open(tag, { numFmtId, formatCode, quotePrefix }) {
      const id = Number(numFmtId ?? 0);
      if (tag === 'numFmts' || tag === 'cellXfs') section = tag;
      if (tag === 'numFmt' && section === 'numFmts') patterns.set(id, formatCode ?? 'General');
      if (tag !== 'xf' || section !== 'cellXfs') return;
      // The built-in currency formats show the reader's own currency, whatever it is.
      const pattern = patterns.get(id) ?? getFormatFromId(id).replaceAll('$', '');
      styles.push({
        ...styleOf(pattern, date1904),
        literal: quotePrefix === '1' || quotePrefix === 'true',
        dateOrder: patterns.has(id) ? dateOrderOf(pattern) : undefined,
      });
    },
    close(tag) {
      if (tag === section) section = '';
    },
  });
  return styles;
}
