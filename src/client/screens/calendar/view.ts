import type { Region } from '../../../core/format/region.ts';
import type { CalendarView } from '../../../core/protocol/screens.ts';
import { readPeriod, SPANS, type Period } from './period.ts';
import type { CalendarFields } from './schedule.ts';

/** How a person has set a calendar or a timeline up. */
export interface ViewSettings {
  period: Period;
  /** The keys of the colours that are switched off in the legend. */
  hidden: string[];
  /** Part of a resource's name. */
  find: string;
  /** Of the resources, from 1. */
  page: number;
}

export const spansOf = ({ type }: CalendarView): Period['span'][] =>
  SPANS.filter((span) => span !== 'quarter' || type === 'timeline');

function usualSpan({ type, by }: CalendarView, { allDay, to }: CalendarFields): Period['span'] {
  if (allDay) return 'month';
  if (by) return type === 'calendar' ? 'day' : 'week';
  return to ? 'week' : 'month';
}

export function readSettings(
  params: URLSearchParams,
  region: Region,
  screen: CalendarView,
  schedule: CalendarFields,
): ViewSettings {
  const usual = usualSpan(screen, schedule);
  const { span, date } = readPeriod(params, region, usual);
  return {
    period: { span: spansOf(screen).includes(span) ? span : usual, date },
    hidden: params.get('hide')?.split(',').filter(Boolean) ?? [],
    find: params.get('find') ?? '',
    page: Math.max(1, parseInt(params.get('page') ?? '') || 1),
  };
}

/** The parameters of the address that hold these settings. */
export function paramsOf({ period, hidden, find, page }: Partial<ViewSettings>): Record<string, string> {
  return {
    ...(period && { view: period.span, date: period.date }),
    ...(hidden && { hide: hidden.join(',') }),
    ...(find !== undefined && { find, page: '' }),
    ...(page && { page: page > 1 ? String(page) : '' }),
  };
}
