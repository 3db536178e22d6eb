/** The ways in which offices and banks count days. Holidays come as one text of dates with commas between. */
import Big from 'big.js';
import { fallible, nullAware, strict, type PlainFunction } from './function-type.ts';
import { quotient } from './number-functions.ts';
import { addDays, DAY, weekday } from './time-functions.ts';

/** A Monday, and the first day that there is. */
export const FIRST_DAY = '0001-01-01';

const daysFrom = (a: string, b: string): number => (Date.parse(b) - Date.parse(a)) / DAY;
const partsOf = (date: string): [year: number, month: number, day: number] =>
  date.split('-').map(Number) as [number, number, number];
const isLeap = (year: number): boolean => year % 4 === 0 && (year % 100 !== 0 || year % 400 === 0);

/** A weekend has a digit for each day from Monday, which is 1 where nobody works. */
export const USUAL_WEEKEND = '0000011';
export const isWeekend = (text: string): boolean => /^[01]{7}$/.test(text) && text.includes('0');

/** The working days of a week, with 0 for Monday. */
const workingWeek = (weekend: string): number[] =>
  [0, 1, 2, 3, 4, 5, 6].filter((day) => weekend[day] === '0');

/** How many days of the working week lie before the date, or with `including` 1, up to it. */
function weekdaysBefore(date: string, including: 0 | 1, week: number[]): number {
  const days = daysFrom(FIRST_DAY, date) + including;
  return Math.floor(days / 7) * week.length + week.filter((day) => day < days % 7).length;
}

const onWeekdays = (holidays: string | null, week: number[]): string[] =>
  [...new Set(holidays?.split(','))].filter((date) => week.includes(weekday(date) - 1)).sort();

function workdays(a: string, b: string, holidays: string | null, week: number[]): number {
  const off = onWeekdays(holidays, week).filter((date) => date >= a && date <= b);
  return a > b ? 0 : weekdaysBefore(b, 1, week) - weekdaysBefore(a, 0, week) - off.length;
}

function addWorkdays(start: string, count: number, holidays: string | null, week: number[]): string {
  if (count === 0) return start;
  const step = Math.sign(count);
  // Weekdays are numbered from 0, and each holiday on the way moves the goal by one.
  const from = step > 0 ? weekdaysBefore(start, 1, week) - 1 : weekdaysBefore(start, 0, week);
  const off = onWeekdays(holidays, week).map((date) => weekdaysBefore(date, 0, week));
  let goal = from + count;
  for (const day of step > 0 ? off : off.reverse())
    if ((day - from) * step > 0 && (goal - day) * step >= 0) goal += step;
  const weeks = Math.floor(goal / week.length);
  return addDays(FIRST_DAY, weeks * 7 + week.at(goal % week.length)!);
}

function monthsFrom(a: string, b: string): number {
  if (a > b) return -monthsFrom(b, a);
  const [[fromYear, fromMonth, fromDay], [year, month, day]] = [partsOf(a), partsOf(b)];
  return (year - fromYear) * 12 + month - fromMonth - Number(day < fromDay);
}

/** With months of 30 days. The American method also takes the end of February for the 30th. */
function days360(a: string, b: string, isAmerican: boolean): number {
  const [[fromYear, fromMonth, fromDay], [year, month, day]] = [partsOf(a), partsOf(b)];
  const endsFebruary = (date: string): boolean =>
    isAmerican && date.slice(5) === (isLeap(partsOf(date)[0]) ? '02-29' : '02-28');
  const first = endsFebruary(a) ? 30 : Math.min(fromDay, 30);
  const last = endsFebruary(a) && endsFebruary(b) ? 30 : isAmerican && fromDay < 30 ? day : Math.min(day, 30);
  return (year - fromYear) * 360 + (month - fromMonth) * 30 + last - first;
}

/** The days of some years and how many years those are, whose average is the length of a year from `a` to `b`. */
function actualYears(a: string, b: string): [days: number, years: number] {
  const [[fromYear], [year]] = [partsOf(a), partsOf(b)];
  if (year === fromYear + 1 && b.slice(5) <= a.slice(5)) {
    const hasLeapDay = (isLeap(fromYear) && a.slice(5) <= '02-29') || (isLeap(year) && b.slice(5) >= '02-29');
    return [hasLeapDay ? 366 : 365, 1];
  }
  return [daysFrom(`${a.slice(0, 4)}-01-01`, `${b.slice(0, 4)}-12-31`) + 1, year - fromYear + 1];
}

function yearFraction(a: string, b: string, basis: number): Big | null {
  if (a > b) return yearFraction(b, a, basis);
  if (basis < 0 || basis > 4) return null;
  const [days, years] = basis === 1 ? actualYears(a, b) : [basis === 3 ? 365 : 360, 1];
  const counted = basis % 4 === 0 ? days360(a, b, basis === 0) : daysFrom(a, b);
  return quotient(new Big(counted * years), new Big(days));
}

const counting = (count: typeof workdays): PlainFunction =>
  nullAware(['date', 'date', 'text', 'text'], 'number', ([a, b, holidays, weekend]) =>
    a && b ? new Big(count(a, b, holidays, workingWeek(weekend!))) : null,
  );

export const DAY_COUNTS = {
  workdays: counting(workdays),
  net_workdays: counting((a, b, ...off) => (a > b ? -workdays(b, a, ...off) : workdays(a, b, ...off))),
  add_workdays: fallible(
    nullAware(['date', 'number', 'text', 'text'], 'date', ([start, count, holidays, weekend]) =>
      start && count ? addWorkdays(start, count.toNumber(), holidays, workingWeek(weekend!)) : null,
    ),
  ),
  months_between: strict(['date', 'date'], 'number', ([a, b]) => new Big(monthsFrom(a, b))),
  year_fraction: strict(['date', 'date', 'number'], 'number', ([a, b, basis]) =>
    yearFraction(a, b, basis.toNumber()),
  ),
  /** By ISO 8601, a week belongs to the year of its Thursday. */
  week: strict(['date'], 'number', ([date]) => {
    const thursday = addDays(date, 4 - weekday(date));
    return new Big(Math.floor(daysFrom(`${thursday.slice(0, 4)}-01-01`, thursday) / 7) + 1);
  }),
};
