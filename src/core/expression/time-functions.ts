import Big from 'big.js';
import { Temporal } from 'temporal-polyfill';
import { WallClock } from '../values/wall-clock.ts';
import { fallible, strict, type PlainFunction } from './function-type.ts';
import { Overflow } from './values.ts';

const SECOND = 1000;
const MINUTE = 60 * SECOND;
export const DAY = 24 * 60 * MINUTE;

export const PERIODS = ['day', 'week', 'month', 'quarter', 'year'];

/** Runs a calculation whose result must be a date or datetime of the years 1 to 9999. */
function withinYears(calculate: () => string): string {
  try {
    const result = calculate();
    if (/^(?!0000)\d{4}-/.test(result)) return result;
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
  }
  throw new Overflow();
}

function wallClock(datetime: string, timezone: string): Temporal.PlainDateTime {
  return Temporal.Instant.from(datetime).toZonedDateTimeISO(timezone).toPlainDateTime();
}

/** A clock time that a change of daylight saving skips or repeats takes the later instant, as in PostgreSQL. */
function instantAt(shown: Temporal.PlainDateTime, timezone: string): string {
  return new Date(
    shown.toZonedDateTime(timezone, { disambiguation: 'later' }).epochMilliseconds,
  ).toISOString();
}

/** A grouping by day asks for the date of every record, and a clock remembers its zone's offsets. */
let clock: WallClock | undefined;

export function dateAt(datetime: string, timezone: string): string {
  if (clock?.timezone !== timezone) clock = new WallClock(timezone);
  const [instant, local] = [Date.parse(datetime), clock];
  return withinYears(() => new Date(instant + local.offsetAt(instant)).toISOString().slice(0, 10));
}

const onEpochDay = (time: string): number => Date.parse(`1970-01-01T${time}Z`);
export const weekday = (date: string): number => new Date(date).getUTCDay() || 7;

export function addDays(date: string, days: number): string {
  return withinYears(() => new Date(Date.parse(date) + days * DAY).toISOString().slice(0, 10));
}

function startOf(date: string, period: string): string {
  if (period === 'day') return date;
  if (period === 'week') return addDays(date, 1 - weekday(date));
  const month = Number(date.slice(5, 7));
  const first = period === 'year' ? 1 : period === 'quarter' ? month - ((month - 1) % 3) : month;
  return `${date.slice(0, 4)}-${String(first).padStart(2, '0')}-01`;
}

function shiftWallClock(unit: 'days' | 'months'): PlainFunction {
  return fallible(
    strict(['datetime', 'number'], 'datetime', ([datetime, count], timezone) =>
      withinYears(() => instantAt(wallClock(datetime, timezone).add({ [unit]: count.toNumber() }), timezone)),
    ),
  );
}

function partOf(kind: 'date' | 'time', start: number, end: number): PlainFunction {
  return strict([kind], 'number', ([text]) => new Big(Number(text.slice(start, end))));
}

export const TIME_FUNCTIONS = {
  date_of: fallible(strict(['datetime'], 'date', ([datetime], timezone) => dateAt(datetime, timezone))),
  time_of: strict(['datetime'], 'time', ([datetime], timezone) =>
    wallClock(datetime, timezone).toPlainTime().toString({ smallestUnit: 'second' }),
  ),
  datetime_of: fallible(
    strict(['date', 'time'], 'datetime', ([date, time], timezone) =>
      withinYears(() => instantAt(Temporal.PlainDateTime.from(`${date}T${time}`), timezone)),
    ),
  ),
  date_plus_days: fallible(
    strict(['date', 'number'], 'date', ([date, days]) => addDays(date, days.toNumber())),
  ),
  date_plus_months: fallible(
    strict(['date', 'number'], 'date', ([date, months]) =>
      withinYears(() => Temporal.PlainDate.from(date).add({ months: months.toNumber() }).toString()),
    ),
  ),
  datetime_plus_days: shiftWallClock('days'),
  datetime_plus_months: shiftWallClock('months'),
  datetime_plus_seconds: fallible(
    strict(['datetime', 'number'], 'datetime', ([datetime, seconds]) =>
      withinYears(() => new Date(Date.parse(datetime) + seconds.toNumber() * SECOND).toISOString()),
    ),
  ),
  time_plus_seconds: strict(['time', 'number'], 'time', ([time, seconds]) =>
    new Date(onEpochDay(time) + seconds.mod(DAY / SECOND).toNumber() * SECOND).toISOString().slice(11, 19),
  ),
  days_between: strict(
    ['date', 'date'],
    'number',
    ([a, b]) => new Big((Date.parse(b) - Date.parse(a)) / DAY),
  ),
  minutes_between: strict(
    ['datetime', 'datetime'],
    'number',
    ([a, b]) => new Big(Math.trunc((Date.parse(b) - Date.parse(a)) / MINUTE)),
  ),
  minutes_between_times: strict(
    ['time', 'time'],
    'number',
    ([a, b]) => new Big(Math.trunc((onEpochDay(b) - onEpochDay(a)) / MINUTE)),
  ),
  seconds_between: strict(
    ['datetime', 'datetime'],
    'number',
    ([a, b]) => new Big(Math.trunc((Date.parse(b) - Date.parse(a)) / SECOND)),
  ),
  seconds_between_times: strict(
    ['time', 'time'],
    'number',
    ([a, b]) => new Big((onEpochDay(b) - onEpochDay(a)) / SECOND),
  ),
  year: partOf('date', 0, 4),
  month: partOf('date', 5, 7),
  day: partOf('date', 8, 10),
  hour: partOf('time', 0, 2),
  minute: partOf('time', 3, 5),
  second: partOf('time', 6, 8),
  weekday: strict(['date'], 'number', ([date]) => new Big(weekday(date))),
  start_of: strict(['date', 'text'], 'date', ([date, period]) => startOf(date, period)),
  date_text: strict(['date'], 'text', ([date]) => date),
  time_text: strict(['time'], 'text', ([time]) => time),
  datetime_text: strict(['datetime'], 'text', ([datetime]) => datetime),
};
