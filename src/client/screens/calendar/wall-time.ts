/** Time as the app's clocks show it, in minutes since 1970. On this scale every day has 24 hours, as it has on a calendar. */
import { instantAt, wallClock } from '../../../core/format/dates.ts';
import { dateFormat, type Region } from '../../../core/format/region.ts';
import type { WorkingHours } from '../../../core/protocol/screens.ts';
import type { TimeSlot } from './schedule.ts';

export const HOUR = 60;
export const DAY = 24 * HOUR;
const MINUTE_MS = 60_000;

/** The end is not included. */
export interface Interval {
  start: number;
  end: number;
}

const asDate = (minute: number): Date => new Date(minute * MINUTE_MS);

export const minuteOfDate = (date: string): number => Date.parse(date) / MINUTE_MS;
export const dateOfMinute = (minute: number): string => asDate(minute).toISOString().slice(0, 10);
export const startOfDay = (minute: number): number => Math.floor(minute / DAY) * DAY;
export const minuteOfClock = (time: string): number =>
  Number(time.slice(0, 2)) * HOUR + Number(time.slice(3, 5));

export function minuteOfInstant(region: Region, instant: string): number {
  const { date, time } = wallClock(region, instant);
  return minuteOfDate(date) + minuteOfClock(time);
}

/** The date or the instant that a field holds for this minute. */
export function valueAt(region: Region, minute: number, allDay: boolean): string {
  const date = dateOfMinute(minute);
  return allDay ? date : instantAt(region, date, asDate(minute).toISOString().slice(11, 16));
}

/** An entry with no end, or with one before its start, is drawn a day or an hour long. */
export function intervalOf(region: Region, slot: TimeSlot, allDay: boolean): Interval {
  const minuteOf = (value: string): number => (allDay ? minuteOfDate(value) : minuteOfInstant(region, value));
  const start = minuteOf(slot.start);
  const end = slot.end === null ? start : minuteOf(slot.end);
  return { start, end: end > start ? end : start + (allDay ? DAY : HOUR) };
}

export const formatMinute = ({ locale }: Region, minute: number, style: Intl.DateTimeFormatOptions): string =>
  dateFormat(locale, style).format(asDate(minute));

export const formatClock = (region: Region, minute: number): string =>
  formatMinute(region, minute, { timeStyle: 'short' });

export const isWithinADay = ({ start, end }: Interval): boolean => end <= startOfDay(start) + DAY;

export function formatInterval(region: Region, { start, end }: Interval, allDay: boolean): string {
  const style = { dateStyle: 'medium', timeStyle: allDay ? undefined : 'short' } as const;
  return dateFormat(region.locale, style).formatRange(asDate(start), asDate(allDay ? end - 1 : end));
}

/** How many of them overlap at the busiest moment. */
export function mostAtOnce(entries: Interval[]): number {
  const runningAt = ({ start: minute }: Interval): number =>
    entries.filter(({ start, end }) => start <= minute && minute < end).length;
  return Math.max(0, ...entries.map(runningAt));
}

export function workingInterval(hours: WorkingHours | null): Interval {
  return hours ? { start: minuteOfClock(hours.from), end: minuteOfClock(hours.to) } : { start: 0, end: DAY };
}

/** The whole hours of a day to show: the working hours, widened to every start and end of an entry in the period. */
export function hoursToShow(hours: WorkingHours | null, entries: Interval[], period: Interval): Interval {
  let { start, end } = workingInterval(hours);
  // Each is the first or the last minute that an entry takes.
  for (const minute of entries.flatMap((entry) => [entry.start, entry.end - 1])) {
    if (minute < period.start || minute >= period.end) continue;
    start = Math.min(start, minute - startOfDay(minute));
    end = Math.max(end, minute - startOfDay(minute) + 1);
  }
  return { start: Math.floor(start / HOUR) * HOUR, end: Math.ceil(end / HOUR) * HOUR };
}
