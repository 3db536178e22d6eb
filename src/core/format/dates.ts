import { Temporal } from 'temporal-polyfill';
import { dateFormat, type Region } from './region.ts';

type DatePart = 'day' | 'month' | 'year';

const NUMERIC = { day: '2-digit', month: '2-digit', year: 'numeric' } as const;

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

export function datetimeForTyping(region: Region, instant: string): string {
  const { date, time } = wallClock(region, instant);
  return `${dateForTyping(region, date)} ${timeForTyping(time)}`;
}
