import { Temporal } from 'temporal-polyfill';
import { canonicalDate } from '../../../core/fields/times.ts';
import { dateFormat, type Region } from '../../../core/format/region.ts';
import { today } from '../../model/today.ts';

export const SPANS = ['quarter', 'month', 'week', 'day'] as const;

/** The quarter, month, week or day around a date. */
export interface Period {
  span: (typeof SPANS)[number];
  date: string;
}

interface WeekInfo {
  firstDay: number;
  weekend: number[];
}

/** Monday is 1. Browsers tell it in one of two ways, or not at all. */
function weekOf({ locale }: Region): WeekInfo {
  const known = new Intl.Locale(locale) as { getWeekInfo?: () => WeekInfo; weekInfo?: WeekInfo };
  return known.getWeekInfo?.() ?? known.weekInfo ?? { firstDay: 1, weekend: [6, 7] };
}

export const firstWeekday = (region: Region): number => weekOf(region).firstDay;
export const weekendDays = (region: Region): number[] => weekOf(region).weekend;

export function readPeriod(params: URLSearchParams, region: Region, usual: Period['span']): Period {
  const date = canonicalDate(params.get('date') ?? '');
  return {
    span: SPANS.find((span) => span === params.get('view')) ?? usual,
    // The days around it must have years of four digits too.
    date: date && date >= '1000' && date < '9999' ? date : today(region),
  };
}

export function addDays(date: string, days: number): string {
  return Temporal.PlainDate.from(date).add({ days }).toString();
}

export function stepped({ span, date }: Period, steps: number): Period {
  const next = Temporal.PlainDate.from(date).add(
    span === 'quarter' ? { months: 3 * steps } : { [`${span}s`]: steps },
  );
  return { span, date: next.toString() };
}

/** The first displayed day and the day after the last. A `padded` month is filled up to whole weeks. */
export function daysOf(
  { span, date }: Period,
  region: Region,
  padded = true,
): { start: string; end: string } {
  if (span === 'day') return { start: date, end: addDays(date, 1) };
  const day = Temporal.PlainDate.from(date);
  if (span === 'quarter' || (span === 'month' && !padded)) {
    const months = span === 'quarter' ? 3 : 1;
    const start = day.with({ day: 1, month: day.month - ((day.month - 1) % months) });
    return { start: start.toString(), end: start.add({ months }).toString() };
  }
  const startOfWeek = (one: Temporal.PlainDate): string =>
    one.subtract({ days: (one.dayOfWeek - firstWeekday(region) + 7) % 7 }).toString();
  const [first, last] =
    span === 'week' ? [day, day] : [day.with({ day: 1 }), day.with({ day: day.daysInMonth })];
  return { start: startOfWeek(first), end: addDays(startOfWeek(last), 7) };
}

export function periodTitle(period: Period, region: Region): string {
  const { locale } = region;
  const day = new Date(period.date);
  if (period.span === 'month') return dateFormat(locale, { month: 'long', year: 'numeric' }).format(day);
  const style = { day: 'numeric', month: 'short', year: 'numeric' } as const;
  if (period.span === 'day') return dateFormat(locale, { ...style, weekday: 'short' }).format(day);
  const { start, end } = daysOf(period, region);
  const range = period.span === 'quarter' ? ({ month: 'short', year: 'numeric' } as const) : style;
  return dateFormat(locale, range).formatRange(new Date(start), new Date(addDays(end, -1)));
}
