import { Temporal } from 'temporal-polyfill';
import type { Period } from '../../../core/protocol/selection.ts';

/** Each is a kind of period, and how many of those back from today's it lies. */
export const NAMED_PERIODS = {
  today: ['day', 0],
  this_week: ['week', 0],
  last_week: ['week', 1],
  this_month: ['month', 0],
  last_month: ['month', 1],
  this_quarter: ['quarter', 0],
  last_quarter: ['quarter', 1],
  this_year: ['year', 0],
  last_year: ['year', 1],
} satisfies Record<string, [Period, number]>;

export type NamedPeriod = keyof typeof NAMED_PERIODS;

export const isNamedPeriod = (text: string): text is NamedPeriod => Object.hasOwn(NAMED_PERIODS, text);

const BETWEEN = /^(\d{4}-\d\d-\d\d)?\.\.(\d{4}-\d\d-\d\d)?$/;

/** Weeks start on Monday, as those of a chart do. */
function startOf(day: Temporal.PlainDate, period: Period, later: number): Temporal.PlainDate {
  if (period === 'day') return day.add({ days: later });
  if (period === 'week') return day.add({ days: 1 - day.dayOfWeek + 7 * later });
  const months = { month: 1, quarter: 3, year: 12 }[period];
  return day.with({ day: 1 }).add({ months: months * later - ((day.month - 1) % months) });
}

/**
 * The first and the last day of `last_month` or of `2026-01-01..2026-03-31`, where either may be left open. Null for
 * any other text.
 */
export function daysOf(text: string, today: string): [first: string, last: string] | null {
  if (!isNamedPeriod(text)) {
    const [matched, first = '', last = ''] = BETWEEN.exec(text) ?? [];
    return matched ? [first, last] : null;
  }
  const [[period, back], day] = [NAMED_PERIODS[text], Temporal.PlainDate.from(today)];
  return [
    startOf(day, period, -back).toString(),
    startOf(day, period, 1 - back)
      .subtract({ days: 1 })
      .toString(),
  ];
}
