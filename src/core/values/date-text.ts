import { canonicalDate } from '../fields/times.ts';
import type { DateOrder } from '../protocol/import-export.ts';
import { monthNamed, isWeekday } from './month-names.ts';
import { plainDigits } from './number-text.ts';

/** A date as people write it. The same digits can mean two days: `03/04/2024` is in March or in April. */
export interface DateText extends Record<DateOrder, string | null> {
  /** The ISO date if the day comes first, or null if it cannot; `mdy` likewise. */
  dmy: string | null;
  mdy: string | null;
  /** The ISO date if a year of two digits comes first, where it could. */
  ymd?: string | null;
  /** `HH:MM:SS`, with a fraction where one is written. */
  clock: string | null;
  /** `Z` or `±HH:MM`. */
  offset: string | null;
  shortYear: boolean;
}

const LONGEST = 64;
/** A two-digit year means the latest such year that is at most this far ahead. */
const YEARS_AHEAD = 15;
export const latestShortYear = (thisYear: number): number => thisYear + YEARS_AHEAD;

const ISO =
  /^([12]\d{3}-(?:0[1-9]|1[0-2])-(?:0[1-9]|1\d|2[0-8]))(?:[T ]((?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d)(?:\.0+)?(Z)?)?$/;
const CLOCK = /^(\d{1,2})(?::([0-5]\d)(?::([0-5]\d)(?:[.,](\d{1,9}))?)?)? ?(?:([ap])\.?m\.?)?$/i;
const WITH_CLOCK =
  /^(.*?\S)(?:T|,? (?:at |um |à )?)(\d{1,2}:\d\d[\d:.,]*(?: ?[ap]\.?m\.?)?|\d{1,2} ?[ap]m) ?(Z|UTC|GMT|(?:UTC|GMT)[+-]\d(?::[0-5]\d)?|(?:UTC|GMT)?[+-]\d\d(?::?[0-5]\d)?)?$/i;
const YEAR_FIRST = /^(\d{4})(?:([-/.]) ?(\d\d?)\2 ?(\d\d?)|[年년] ?(\d\d?)[月월] ?(\d\d?)[日일])$/;
// With dots or hyphens, a short year needs a full day and month: 1.2.10 is more likely a version.
const YEAR_LAST =
  /^(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4})$|^(\d\d?)\/(\d\d?)\/(\d\d)$|^(\d\d)([-.])(\d\d)\9(\d\d)$/;
const ANY_THREE_NUMBERS = /^\d\d?([-/. ]) ?\d\d?\1 ?(?:\d\d){1,2}$/;
const FILLER = /^(st|nd|rd|th|er|of|de|г|р|r)$/;

function fullYear(year: string, thisYear: number): string {
  const latest = latestShortYear(thisYear);
  return year.length === 2 ? String(latest - ((latest - Number(year)) % 100)) : year;
}

function isoDate(year: string, month: string | number, day: string): string | null {
  const iso = `${year}-${String(month).padStart(2, '0')}-${day.padStart(2, '0')}`;
  return Number(day) >= 1 && Number(day) <= 28 && Number(month) >= 1 && Number(month) <= 12 && year !== '0000'
    ? iso
    : canonicalDate(iso);
}

type Day = Pick<DateText, 'dmy' | 'mdy' | 'ymd' | 'shortYear'>;

function spelledDay(text: string, thisYear: number, locale?: string): Day | null {
  if (text.match(/\d+/g)?.length !== 2 || /[^\p{L}\p{M}\d ,./-]/u.test(text)) return null;
  const parts = (text.toLowerCase().match(/\d+|[\p{L}\p{M}]+/gu) ?? []).filter((part) => !FILLER.test(part));
  const [first = '', second = ''] = parts.filter((part) => /\d/.test(part));
  const [day, year] = first.length === 4 ? [second, first] : [first, second];
  // In "5 10 Jan", neither number stands where a year does.
  if (day.length > 2 || (year.length !== 4 && (year.length !== 2 || parts.at(-1) !== year))) return null;
  const words = parts.filter((part) => !/\d/.test(part));
  const month = monthNamed(words.pop() ?? '', locale);
  if (month === undefined || words.length > 1 || !words.every((word) => isWeekday(word, locale))) return null;
  const iso = isoDate(fullYear(year, thisYear), month, day);
  const mayStartWithYear = first.length === 2 && second.length === 2 && parts[0] === first;
  const ymd = mayStartWithYear ? isoDate(fullYear(first, thisYear), month, second) : null;
  return { dmy: iso, mdy: iso, ymd, shortYear: year.length === 2 };
}

function readDay(written: string, thisYear: number, locale?: string): Day | null {
  // Several languages end a date with a dot, or with a letter for "year".
  const text = locale ? written.replace(/(?<=\d)(?: ?[грr])?\.$/, '') : written;
  const first = YEAR_FIRST.exec(text);
  if (first) {
    const iso = isoDate(first[1] ?? '', first[3] ?? first[5] ?? '', first[4] ?? first[6] ?? '');
    return { dmy: iso, mdy: iso, shortYear: false };
  }
  if (locale && /^\d\d([-/.]) ?\d\d?\1 ?\d$/.test(text)) {
    const [year = '', month = '', day = ''] = text.split(/\D+/);
    return { dmy: null, mdy: null, ymd: isoDate(fullYear(year, thisYear), month, day), shortYear: true };
  }
  if (!(locale ? ANY_THREE_NUMBERS : YEAR_LAST).test(text)) return spelledDay(text, thisYear, locale);
  const [a = '', b = '', c = ''] = text.split(/\D+/);
  const shortYear = c.length === 2;
  const ymd = shortYear && a.length === 2 ? isoDate(fullYear(a, thisYear), b, c) : null;
  const year = fullYear(c, thisYear);
  return { dmy: isoDate(year, b, a), mdy: isoDate(year, a, b), ymd, shortYear };
}

/** A time of day as `HH:MM:SS`, with its fraction of a second if that is not zero. */
export function readClock(written: string): string | null {
  const [, hours, minutes, seconds = '00', fraction = '', half] =
    CLOCK.exec(plainDigits(written.trim())) ?? [];
  if (hours === undefined || (minutes === undefined && half === undefined)) return null;
  if (Number(hours) > (half ? 12 : 23)) return null;
  const hour = half ? (Number(hours) % 12) + (half.toLowerCase() === 'p' ? 12 : 0) : Number(hours);
  const rest = fraction.replace(/0+$/, '');
  return `${String(hour).padStart(2, '0')}:${minutes ?? '00'}:${seconds}${rest ? `.${rest}` : ''}`;
}

/** Notion writes a time's zone in brackets, and by these names in North America. */
const ZONE_HOURS: Record<string, number> = { EDT: 4, EST: 5, CDT: 5, CST: 6, MDT: 6, MST: 7, PDT: 7, PST: 8 };

function withPlainZone(text: string): string {
  if (!text.endsWith(')')) return text;
  return text.replace(/\(((?:UTC|GMT)[-+\d:]*|[ECMP][DS]T)\)$/, (_, zone: string) =>
    zone in ZONE_HOURS ? `GMT-${ZONE_HOURS[zone]}` : zone,
  );
}

function readOffset(written: string): string {
  const [, sign, hours, minutes = '00'] = /([+-])(\d\d?):?(\d\d)?/.exec(written) ?? [];
  return hours === undefined ? 'Z' : `${sign}${hours.padStart(2, '0')}:${minutes}`;
}

/**
 * A date, with or without a time; null for what is neither. Give the app's `locale` where the text is known to be meant
 * as a date: it may then have that language's months, and forms such as `1.2.10`, which could otherwise be anything.
 */
export function readDate(written: string, thisYear: number, locale?: string): DateText | null {
  if (written.length > LONGEST) return null;
  // Most large files have this spelling, which takes a fraction of the time.
  const iso = ISO.exec(written);
  if (iso)
    return {
      dmy: iso[1] ?? null,
      mdy: iso[1] ?? null,
      shortYear: false,
      clock: iso[2] ?? null,
      offset: iso[3] ?? null,
    };
  const text = plainDigits(written).trim();
  const timed = text.length > 9 ? WITH_CLOCK.exec(withPlainZone(text.replace(/ +/g, ' '))) : null;
  const day = readDay(timed?.[1] ?? text, thisYear, locale);
  if (day === null || (day.dmy === null && day.mdy === null && !(locale && day.ymd))) return null;
  const clock = timed ? readClock(timed[2] ?? '') : null;
  const offset = timed?.[3] ? readOffset(timed[3]) : null;
  if ((timed && clock === null) || Math.abs(parseInt(offset ?? '')) > 18) return null;
  return { dmy: day.dmy, mdy: day.mdy, ymd: day.ymd, shortYear: day.shortYear, clock, offset };
}

/** `20240301`, which only a column known to hold dates can tell from a number. */
export function readCompactDate(written: string): string | null {
  const [, year, month = '', day = ''] = /^((?:19|20)\d\d)(\d\d)(\d\d)$/.exec(written.trim()) ?? [];
  return year === undefined ? null : isoDate(year, month, day);
}

export function hasTimeOfDay({ clock, offset }: DateText): boolean {
  return offset !== null || (clock !== null && clock !== '00:00:00');
}

/** The date if it is the calendar's first or last day, which databases write for "always" and "never". */
export function outermostDay({ dmy, mdy }: DateText): string | null {
  const day = dmy ?? mdy;
  return day === '0001-01-01' || day === '9999-12-31' ? day : null;
}

/** The number that ends a date without a time, if it could as well be that time: the 10 of `Jan 5 10`. */
export function yearOrHour(text: string, { clock }: DateText): string | null {
  if (clock !== null || /^\d{4}/.test(text)) return null;
  return /\s([01]\d|2[0-3]|(?:0\d|1[0-8])[0-5]\d)$/.exec(text)?.[1] ?? null;
}

/** Nobody writes the month first with dots, as in `03.04.2024`. */
export function hasDots(text: string): boolean {
  return /^\d+\./.test(text);
}
