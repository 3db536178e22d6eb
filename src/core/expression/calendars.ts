import Big from 'big.js';
import { matchesPattern } from '../fields/patterns.ts';
import { FUNCTIONS } from './functions.ts';
import { repeatedDates } from './repeat.ts';
import { dateAt, weekday as weekdayOf } from './time-functions.ts';
import { Overflow, type Value } from './values.ts';

export const MAX_CALENDAR_ITEMS = 10_000;

const MINUTE = 60_000;
const DAY = 24 * 60 * MINUTE;

const plusDays = (date: string, days: number): string =>
  FUNCTIONS.date_plus_days.apply([date, new Big(days)], '') as string;
const daysFrom = (a: string, b: string): number => (Date.parse(b) - Date.parse(a)) / DAY;

function counted<T>(count: number, item: (index: number) => T): T[] {
  if (count > MAX_CALENDAR_ITEMS) throw new Overflow('series', MAX_CALENDAR_ITEMS);
  return Array.from({ length: Math.max(0, count) }, (_, index) => item(index));
}

const datesFrom = (a: string, b: string): string[] =>
  counted(daysFrom(a, b) + 1, (index) => plusDays(a, index));

/** Yields the working periods from a moment on, as times since the epoch, in order and without overlaps. */
function* workPeriodsFrom(
  start: string,
  [weekdays, opens, closes, holidays]: Value[][],
  timezone: string,
): Generator<[number, number]> {
  const shifts = weekdays!
    .map((weekday, index) => ({
      weekday: Number(weekday),
      opens: opens![index] as string | null,
      closes: closes![index] as string | null,
    }))
    .filter((shift) => shift.opens !== null && shift.closes !== null)
    .sort((a, b) => a.opens!.localeCompare(b.opens!));
  const instant = (date: string, time: string): number =>
    Date.parse(FUNCTIONS.datetime_of.apply([date, time], timezone) as string);
  let reached = Date.parse(start);
  // A shift that closes at or before its opening runs into the next day, so yesterday's may still be under way.
  let date = plusDays(dateAt(start, timezone), -1);
  for (
    let days = 0;
    shifts.some(({ weekday }) => weekday >= 1 && weekday <= 7);
    days++, date = plusDays(date, 1)
  ) {
    if (days > MAX_CALENDAR_ITEMS) throw new Overflow('workingTime', MAX_CALENDAR_ITEMS);
    for (const shift of holidays!.includes(date)
      ? []
      : shifts.filter(({ weekday }) => weekday === weekdayOf(date))) {
      const from = Math.max(reached, instant(date, shift.opens!));
      const to = instant(shift.closes! > shift.opens! ? date : plusDays(date, 1), shift.closes!);
      if (to > from) yield [from, (reached = to)];
    }
  }
}

function addWorkMinutes([start, minutes, ...calendar]: Value[], timezone: string): Value {
  if (start === null || minutes === null) return null;
  let left = Math.round((minutes as Big).toNumber() * MINUTE);
  if (left <= 0) return start!;
  for (const [from, to] of workPeriodsFrom(start as string, calendar as Value[][], timezone)) {
    if (left <= to - from) return new Date(from + left).toISOString();
    left -= to - from;
  }
  return null;
}

function workMinutes([start, end, ...calendar]: Value[], timezone: string): Value {
  if (start === null || end === null) return null;
  const until = Date.parse(end as string);
  let total = 0;
  for (const [from, to] of workPeriodsFrom(start as string, calendar as Value[][], timezone)) {
    if (from >= until) break;
    total += Math.min(to, until) - from;
  }
  return new Big(Math.floor(total / MINUTE));
}

/** Functions that only the evaluator has. Working hours come as three lists: weekdays, openings and closings. */
export const CALENDARS = {
  dates: ([a, b]) => (a && b ? datesFrom(a as string, b as string) : []),
  range: ([a, b]) =>
    a && b ? counted((b as Big).minus(a as Big).toNumber() + 1, (index) => (a as Big).plus(index)) : [],
  repeat: ([from, to, rule]) =>
    from ? repeatedDates(from as string, to as string | null, rule as string | null, MAX_CALENDAR_ITEMS) : [],
  add_work_minutes: addWorkMinutes,
  work_minutes: workMinutes,
  matches: ([text, pattern]) =>
    text !== null && pattern !== null && matchesPattern(text as string, pattern as string),
} satisfies Record<string, (values: Value[], timezone: string) => Value | Promise<Value>>;

export type CalendarName = keyof typeof CALENDARS;
