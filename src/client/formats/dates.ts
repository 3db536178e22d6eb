import { Temporal } from 'temporal-polyfill';
import { canonicalDate, canonicalDatetime, canonicalTime } from '../../core/fields/times.ts';
import { dateFormat, withoutDirectionMarks, type Region } from './region.ts';

type DatePart = 'day' | 'month' | 'year';

const NUMERIC = { day: '2-digit', month: '2-digit', year: 'numeric' } as const;
const YEARS_AHEAD = 20;

const two = (value: number | string): string => String(value).padStart(2, '0');
const atMidnight = (date: string): Date => new Date(`${date}T00:00:00Z`);
const isDatePart = (type: string): type is DatePart => Object.hasOwn(NUMERIC, type);

/** A plain date is formatted in UTC, so that it is the same day everywhere. */
export function formatDate(region: Region, date: string): string {
  return dateFormat(region.locale, { dateStyle: 'medium' }).format(atMidnight(date));
}

export function formatTime(region: Region, time: string): string {
  const timeStyle = time.endsWith(':00') ? 'short' : 'medium';
  return dateFormat(region.locale, { timeStyle }).format(new Date(`2000-01-01T${time}Z`));
}

export function formatDatetime(region: Region, instant: string): string {
  const style = { dateStyle: 'medium', timeStyle: 'short', timeZone: region.timezone } as const;
  return dateFormat(region.locale, style).format(new Date(instant));
}

/** "5 minutes ago" within a week, then the date. Null within the first minute. */
export function formatAge(region: Region, instant: string, now: number, language: string): string | null {
  const minutes = Math.floor((now - Date.parse(instant)) / 60_000);
  const relative = new Intl.RelativeTimeFormat(language);
  if (minutes < 1) return null;
  if (minutes < 60) return relative.format(-minutes, 'minute');
  if (minutes < 24 * 60) return relative.format(-Math.floor(minutes / 60), 'hour');
  if (minutes < 7 * 24 * 60) return relative.format(-Math.floor(minutes / (24 * 60)), 'day');
  return formatDate(region, wallClock(region, instant).date);
}

export function today(region: Region): string {
  return Temporal.Now.plainDateISO(region.timezone).toString();
}

export function wallClock(region: Region, instant: string): { date: string; time: string } {
  const local = Temporal.Instant.from(instant).toZonedDateTimeISO(region.timezone);
  return { date: local.toPlainDate().toString(), time: local.toPlainTime().toString().slice(0, 8) };
}

export function instantAt(region: Region, date: string, time = '00:00:00', daysLater = 0): string {
  const local = Temporal.PlainDateTime.from(`${date}T${time}`).add({ days: daysLater });
  return new Date(local.toZonedDateTime(region.timezone).epochMilliseconds).toISOString();
}

/** The locale's numeric date with its parts spelled as given, such as dd/mm/yyyy. */
export function datePattern(region: Region, parts: Record<DatePart, string>): string {
  const pieces = dateFormat(region.locale, NUMERIC).formatToParts(0);
  return pieces.map(({ type, value }) => (isDatePart(type) ? parts[type] : value)).join('');
}

export function dateForTyping(region: Region, date: string): string {
  const [year = '', month = '', day = ''] = date.split('-');
  return datePattern(region, { year, month, day });
}

export function timeForTyping(time: string): string {
  return time.replace(/(?<=^\d\d:\d\d):00$/, '');
}

function monthNamed(region: Region, word: string): number | null {
  const matching = Array.from({ length: 12 }, (_, index) => index + 1).filter((month) =>
    (['long', 'short'] as const).some((width) =>
      dateFormat(region.locale, { day: 'numeric', month: width })
        .formatToParts(Date.UTC(2000, month - 1))
        .some(({ type, value }) => type === 'month' && value.toLowerCase().startsWith(word.toLowerCase())),
    ),
  );
  return matching.length === 1 ? (matching[0] ?? null) : null;
}

function fullYear(typed: string | undefined, thisYear: number): string {
  if (typed?.length !== 2) return typed ?? String(thisYear);
  const latest = thisYear + YEARS_AHEAD;
  return String(latest - ((latest - Number(typed)) % 100));
}

/** Reads a date in the locale's order, or year first. The month may be a name, and the year short or left out. */
export function parseDate(region: Region, typed: string): string | null {
  const numbers = typed.match(/\d+/g) ?? [];
  const [word, ...moreWords] = typed.match(/\p{L}{3,}/gu) ?? [];
  const namedMonth = word === undefined ? undefined : monthNamed(region, word);
  if (namedMonth === null || moreWords.length > 0) return null;

  const localOrder = dateFormat(region.locale, NUMERIC)
    .formatToParts(0)
    .map((part) => part.type)
    .filter(isDatePart);
  let order: DatePart[] = numbers[0]?.length === 4 ? ['year', 'month', 'day'] : localOrder;
  if (namedMonth) order = order.filter((part) => part !== 'month');
  if (numbers.length < order.length) order = order.filter((part) => part !== 'year');
  if (numbers.length !== order.length) return null;

  const part = (name: DatePart): string | undefined => numbers[order.indexOf(name)];
  const year = fullYear(part('year'), Number(today(region).slice(0, 4)));
  return canonicalDate(`${year}-${two(namedMonth ?? part('month') ?? '')}-${two(part('day') ?? '')}`);
}

/** Reads 9, 930, 9:30, 9.30, 21:30:15 and 9:30 pm. */
export function parseTime(typed: string): string | null {
  const clock = /^(\d{1,2})(?:[:.h]?(\d\d))?(?:[:.](\d\d))?\s*(?:([ap])\.?\s?m?\.?)?$/i;
  const [, hour, minute = '00', second = '00', half] = clock.exec(withoutDirectionMarks(typed).trim()) ?? [];
  if (hour === undefined || (half && Number(hour) > 12)) return null;
  const hours = half ? (Number(hour) % 12) + (half.toLowerCase() === 'p' ? 12 : 0) : Number(hour);
  return canonicalTime(`${two(hours)}:${minute}:${second}`);
}

/** Reads a date and a time on the app's clock. Without a time it is midnight. */
export function parseDatetime(region: Region, typed: string): string | null {
  const exact = canonicalDatetime(typed.trim());
  if (exact) return exact;
  const [, day = typed, clock = '0'] = /^(.+?)[\sT,]+(\d{1,2}:\d\d.*)$/.exec(typed.trim()) ?? [];
  const date = parseDate(region, day);
  const time = parseTime(clock);
  return date && time ? instantAt(region, date, time) : null;
}
