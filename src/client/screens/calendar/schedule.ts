import { valueKindOf } from '../../../core/fields/field-types.ts';
import { instantAt } from '../../../core/format/dates.ts';
import type { Region } from '../../../core/format/region.ts';
import type { EntityView, FieldView } from '../../../core/protocol/app-view.ts';
import type { RecordJson } from '../../../core/protocol/records.ts';
import type { CalendarView } from '../../../core/protocol/screens.ts';
import { named } from '../../model/app.ts';
import { cellAt } from '../../model/values.ts';
import { addDays, daysOf, type Period } from './period.ts';

/** The fields that put a record on a calendar. */
export interface CalendarFields {
  from: FieldView;
  to: FieldView | undefined;
  by: FieldView | undefined;
  /** True for dates, which include their last day. */
  allDay: boolean;
}

/** Dates or instants as a calendar has them: the end is never included. */
export interface TimeSlot {
  start: string;
  end: string | null;
}

export function calendarFieldsOf(entity: EntityView, screen: CalendarView): CalendarFields {
  const from = named(entity.fields, screen.from)!;
  const [to, by] = [named(entity.fields, screen.to), named(entity.fields, screen.by)];
  return { from, to, by, allDay: valueKindOf(from) === 'date' };
}

/** The filter for the records that touch a period. */
export function within({ from, to, by, allDay }: CalendarFields, period: Period, region: Region): string {
  const days = daysOf(period, region, !by);
  const edge = (day: string): string => (allDay ? `date("${day}")` : `datetime("${instantAt(region, day)}")`);
  const reachesIn = to ? ` || ${to.name} ${allDay ? '>=' : '>'} ${edge(days.start)}` : '';
  return `${from.name} < ${edge(days.end)} && (${from.name} >= ${edge(days.start)}${reachesIn})`;
}

export function slotOf({ from, to, allDay }: Omit<CalendarFields, 'by'>, record: RecordJson): TimeSlot {
  const end = ((to && cellAt(record, to.name)?.value) ?? null) as string | null;
  // "Until further notice" is often written as the last day of the year 9999, which has no day after it.
  const isInclusive = allDay && end !== null && end < '9999-12-31';
  return { start: cellAt(record, from.name)?.value as string, end: isInclusive ? addDays(end, 1) : end };
}

/** A slot as the values of those of its fields that the person may give. */
export function valuesFor(
  schedule: CalendarFields,
  { start, end }: TimeSlot,
  write: 'create' | 'update',
): Record<string, string> {
  const { from, to, allDay } = schedule;
  return {
    ...(from.can[write] && { [from.name]: start }),
    ...(to?.can[write] && end && { [to.name]: allDay ? addDays(end, -1) : end }),
  };
}

/** Where a new entry goes when only its day is known. */
export function slotOn({ allDay }: CalendarFields, day: string, region: Region): TimeSlot {
  if (allDay) return { start: day, end: addDays(day, 1) };
  return { start: instantAt(region, day, '09:00'), end: instantAt(region, day, '10:00') };
}

/** The end that keeps an entry's length when its start moves. */
export function endAfterMove(
  { allDay }: CalendarFields,
  start: string,
  end: string,
  newStart: string,
): string {
  const moved = new Date(Date.parse(end) + Date.parse(newStart) - Date.parse(start)).toISOString();
  return allDay ? moved.slice(0, 10) : moved;
}
