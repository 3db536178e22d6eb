import { canonicalDate } from '../fields/times.ts';
import type { DateOrder } from '../protocol/transfer.ts';
import { plainDigits } from './number-text.ts';

/** A date as people write it. The same digits can mean two days: `03/04/2024` is in March or in April. */
export interface DateText extends Record<DateOrder, string | null> {
  /** The ISO date if the day comes first, or null if it cannot; `mdy` likewise. */
  dmy: string | null;
  mdy: string | null;
  /** `HH:MM:SS`, with a fraction where one is written. */
  clock: string | null;
  /** `Z` or `±HH:MM`. */
  offset: string | null;
  shortYear: boolean;
}

const LANGUAGES = ['en-US', 'en-GB', 'de', 'fr', 'es', 'it', 'pt', 'nl', 'sv', 'da', 'pl', 'ru', 'tr'];
const LONGEST = 64;
/** A two-digit year means the latest such year that is at most this far ahead. */
const YEARS_AHEAD = 15;
export const LATEST_SHORT_YEAR = new Date().getFullYear() + YEARS_AHEAD;

const ISO =
  /^([12]\d{3}-(?:0[1-9]|1[0-2])-(?:0[1-9]|1\d|2[0-8]))(?:[T ]((?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d)(?:\.0+)?(Z)?)?$/;
const CLOCK = /^(\d{1,2})(?::([0-5]\d)(?::([0-5]\d)(?:[.,](\d{1,9}))?)?)? ?(?:([ap])\.?m\.?)?$/i;
const WITH_CLOCK =
  /^(.*?\S)(?:T|,? (?:at |um |à )?)(\d{1,2}:\d\d[\d:.,]*(?: ?[ap]\.?m\.?)?|\d{1,2} ?[ap]m) ?(Z|UTC|GMT|(?:UTC|GMT)[+-]\d(?::[0-5]\d)?|(?:UTC|GMT)?[+-]\d\d(?::?[0-5]\d)?)?$/i;
const YEAR_FIRST = /^(\d{4})(?:([-/.])(\d\d?)\2(\d\d?)|[年년] ?(\d\d?)[月월] ?(\d\d?)[日일])$/;
// With dots or hyphens, a short year needs a full day and month: 1.2.10 is more likely a version.
const YEAR_LAST =
  /^(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4})$|^(\d\d?)\/(\d\d?)\/(\d\d)$|^(\d\d)([-.])(\d\d)\9(\d\d)$/;
const FILLER = /^(st|nd|rd|th|er|of|de|г)$/;

let names: { months: Map<string, number>; weekdays: Set<string> } | undefined;

function calendarNames(): NonNullable<typeof names> {
  if (names) return names;
  names = { months: new Map([['mrz', 3]]), weekdays: new Set() };
  for (const language of LANGUAGES) {
    for (const width of ['long', 'short'] as const) {
      const format = new Intl.DateTimeFormat(language, {
        day: 'numeric',
        month: width,
        weekday: width,
        timeZone: 'UTC',
      });
      for (let month = 0; month < 12; month++) {
        // The first days of a year's months fall on every day of the week.
        for (const { type, value } of format.formatToParts(Date.UTC(2001, month, 1))) {
          const word = value.toLowerCase().replace('.', '');
          if (type === 'weekday') names.weekdays.add(word);
          if (type === 'month' && !names.months.has(word)) names.months.set(word, month + 1);
        }
      }
    }
  }
  return names;
}

function isoDate(year: string, month: string | number, day: string): string | null {
  const latest = LATEST_SHORT_YEAR;
  const fullYear = year.length === 2 ? latest - ((latest - Number(year)) % 100) : year;
  const iso = `${fullYear}-${String(month).padStart(2, '0')}-${day.padStart(2, '0')}`;
  return Number(day) >= 1 && Number(day) <= 28 && Number(month) >= 1 && Number(month) <= 12 && year !== '0000'
    ? iso
    : canonicalDate(iso);
}

type Day = Pick<DateText, 'dmy' | 'mdy' | 'shortYear'>;

function spelledDay(text: string): Day | null {
  const numbers = text.match(/\d+/g);
  if (numbers?.length !== 2 || /[^\p{L}\d ,./-]/u.test(text)) return null;
  const [day = '', year = ''] = numbers[0].length === 4 ? numbers.reverse() : numbers;
  if (day.length > 2 || (year.length !== 2 && year.length !== 4)) return null;
  const { months, weekdays } = calendarNames();
  const words = (text.toLowerCase().match(/\p{L}+/gu) ?? []).filter((word) => !FILLER.test(word));
  const month = months.get(words.pop() ?? '');
  if (month === undefined || words.length > 1 || !words.every((word) => weekdays.has(word))) return null;
  const iso = isoDate(year, month, day);
  return { dmy: iso, mdy: iso, shortYear: year.length === 2 };
}

function readDay(text: string): Day | null {
  const first = YEAR_FIRST.exec(text);
  if (first) {
    const iso = isoDate(first[1] ?? '', first[3] ?? first[5] ?? '', first[4] ?? first[6] ?? '');
    return { dmy: iso, mdy: iso, shortYear: false };
  }
  if (!YEAR_LAST.test(text)) return spelledDay(text);
  const [a = '', b = '', year = ''] = text.split(/\D+/);
  return { dmy: isoDate(year, b, a), mdy: isoDate(year, a, b), shortYear: year.length === 2 };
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

function readOffset(written: string): string {
  const [, sign, hours, minutes = '00'] = /([+-])(\d\d?):?(\d\d)?/.exec(written) ?? [];
  return hours === undefined ? 'Z' : `${sign}${hours.padStart(2, '0')}:${minutes}`;
}

/** A date, with or without a time; null for what is neither. */
export function readDate(written: string): DateText | null {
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
  const text = plainDigits(written.trim());
  const timed = text.length > 10 ? WITH_CLOCK.exec(text.replace(/ +/g, ' ')) : null;
  const day = readDay(timed?.[1] ?? text);
  if (day === null || (day.dmy === null && day.mdy === null)) return null;
  const clock = timed ? readClock(timed[2] ?? '') : null;
  const offset = timed?.[3] ? readOffset(timed[3]) : null;
  if ((timed && clock === null) || Math.abs(parseInt(offset ?? '')) > 18) return null;
  return { dmy: day.dmy, mdy: day.mdy, shortYear: day.shortYear, clock, offset };
}

/** `20240301`, which only a column known to hold dates can tell from a number. */
export function readCompactDate(written: string): string | null {
  const [, year, month = '', day = ''] = /^((?:19|20)\d\d)(\d\d)(\d\d)$/.exec(written.trim()) ?? [];
  return year === undefined ? null : isoDate(year, month, day);
}

export function hasTimeOfDay({ clock, offset }: DateText): boolean {
  return offset !== null || (clock !== null && clock !== '00:00:00');
}
