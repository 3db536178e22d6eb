import FullCalendar, {
  type CalendarOptions,
  type EventApi,
  type EventDisplayInfo,
} from '@fullcalendar/react';
import dayGrid from '@fullcalendar/react/daygrid';
import interaction from '@fullcalendar/react/interaction';
import list from '@fullcalendar/react/list';
import '@fullcalendar/react/skeleton.css';
import classic from '@fullcalendar/react/themes/classic';
import '@fullcalendar/react/themes/classic/theme.css';
import timeGrid from '@fullcalendar/react/timegrid';
import { VisuallyHidden } from '@mantine/core';
import { useMemo, useState, type ReactNode } from 'react';
import { wallClock } from '../../../core/format/dates.ts';
import type { RecordJson } from '../../../core/protocol/records.ts';
import type { WorkingHours } from '../../../core/protocol/screens.ts';
import { t } from '../../messages/catalogue.ts';
import { useApp } from '../../model/app.ts';
import { hexOf } from '../../ui/tag.tsx';
import { toastFailure } from '../../ui/toasts.tsx';
import { usePhone } from '../../ui/use-phone.ts';
import classes from './calendar.module.css';
import { addDays, daysOf, firstWeekday, type Period } from './period.ts';
import { slotOf, slotOn, type CalendarFields, type TimeSlot } from './schedule.ts';
import type { CalendarEntry } from './use-entries.ts';
import { HOUR, hoursToShow, minuteOfDate, mostAtOnce } from './wall-time.ts';

const CLOCK = { hour: 'numeric', minute: '2-digit' } as const;

/** More entries beside each other in a day of a week would be slivers. */
const MOST_SIDE_BY_SIDE = 3;
const EVERY_DAY = [0, 1, 2, 3, 4, 5, 6];

// As links, a week's headings would be read out under other names than they show.
const WEEK = { dayHeaderFormat: { weekday: 'short', day: 'numeric' }, navLinks: false } as const;

const entryOf = (event: EventApi): CalendarEntry | undefined =>
  event.extendedProps.entry as CalendarEntry | undefined;

function EntryContent({ event, timeText }: EventDisplayInfo): ReactNode {
  return (
    <>
      {timeText && <span className={classes.time}>{timeText} </span>}
      <span className={classes.text}>{event.title}</span>
      <VisuallyHidden> {entryOf(event)?.meaning}</VisuallyHidden>
    </>
  );
}

const LOOK: CalendarOptions = {
  plugins: [classic, dayGrid, timeGrid, list, interaction],
  height: '100%',
  headerToolbar: false,
  borderless: true,
  fixedWeekCount: false,
  allDaySlot: false,
  nowIndicator: true,
  navLinks: true,
  slotEventOverlap: false,
  snapDuration: '00:15',
  longPressDelay: 400,
  eventDisplay: 'block',
  eventInteractive: true,
  eventMinHeight: 24,
  eventContent: EntryContent,
  eventTimeFormat: CLOCK,
  slotHeaderFormat: CLOCK,
  eventClass: classes.entry,
  eventInnerClass: classes.inner,
  columnEventClass: classes.upright,
  dayHeaderInnerClass: classes.weekday,
  slotHeaderInnerClass: classes.hour,
  dayCellTopInnerClass: ({ isToday }) => `${classes.day} ${isToday ? classes.today : ''}`,
  listDayHeaderInnerClass: classes.listDay,
  rowMoreLinkClass: classes.more,
  views: {
    dayGridMonth: { dayMaxEvents: true },
    timeGridWeek: WEEK,
    dayGridWeek: WEEK,
    list: {
      eventClass: classes.listed,
      listDayFormat: { weekday: 'long', day: 'numeric', month: 'long' },
      listDayAltFormat: false,
    },
  },
  allDayText: t.calendar.allDay,
  eventsHint: t.calendar.entries,
  moreLinkText: (count: number) => t.calendar.more({ count }),
  moreLinkHint: (count: number) => t.calendar.more({ count }),
  navLinkHint: (day: string) => t.calendar.showDay({ day }),
};

/** Seven columns do not fit a phone, so there a month and a week are lists. A crowded week lists each day's entries. */
function viewName(
  { span }: Period,
  { allDay }: CalendarFields,
  phone: boolean,
  entries: CalendarEntry[],
): string {
  const hasHours =
    !allDay && (span === 'day' || (span === 'week' && mostAtOnce(entries) <= MOST_SIDE_BY_SIDE));
  const kind = phone && span !== 'day' ? 'list' : hasHours ? 'timeGrid' : 'dayGrid';
  return kind + (span === 'day' ? 'Day' : span === 'week' ? 'Week' : 'Month');
}

interface CalendarGridProps {
  schedule: CalendarFields;
  period: Period;
  hours: WorkingHours | null;
  entries: CalendarEntry[];
  emptyText: string;
  onOpen: (record: RecordJson) => void;
  onDay: (date: string) => void;
  onMove: (record: RecordJson, slot: TimeSlot) => Promise<void>;
  onCreate: ((slot: TimeSlot) => void) | undefined;
}

export function CalendarGrid(props: CalendarGridProps): ReactNode {
  const { schedule, period, hours, entries, onCreate } = props;
  const { from, to, allDay } = schedule;
  const app = useApp();
  // New entries would end a drag, and put a dropped entry back before the server has answered.
  const [frozen, freeze] = useState<CalendarEntry[] | null>(null);
  const [saving, setSaving] = useState<CalendarEntry[] | null>(null);
  const shown = saving ?? frozen ?? entries;
  const view = viewName(period, schedule, usePhone(), shown);
  const events = useMemo(
    () =>
      shown.map((entry) => {
        const { start, end } = slotOf({ from, to, allDay }, entry.record);
        const { record, text: title, color } = entry;
        return { id: record.id, title, start, end: end ?? undefined, allDay, color: hexOf(color), entry };
      }),
    [shown, from, to, allDay],
  );

  const days = daysOf(period, app);
  const clock = hoursToShow(hours, shown, { start: minuteOfDate(days.start), end: minuteOfDate(days.end) });

  const slotFrom = ({
    start,
    end,
    startStr,
    endStr,
  }: Pick<EventApi, 'start' | 'end' | 'startStr' | 'endStr'>): TimeSlot =>
    allDay
      ? { start: startStr, end: endStr || null }
      : { start: start!.toISOString(), end: end?.toISOString() ?? null };

  /** Returning a view's name keeps the library from opening a full day in a popover, which could not scroll. */
  function showDay(date: Date): string {
    props.onDay(wallClock(app, date.toISOString()).date);
    return 'day';
  }

  function daysAsHours(first: string, after: string): TimeSlot {
    return { start: slotOn(schedule, first, app).start, end: slotOn(schedule, addDays(after, -1), app).end };
  }

  function changed({ event, revert }: { event: EventApi; revert: () => void }): void {
    setSaving(shown);
    props
      .onMove(entryOf(event)!.record, slotFrom(event))
      .catch(toastFailure)
      // Whether or not the move succeeded, the entry is then shown where the server has it.
      .finally(() => {
        revert();
        setSaving(null);
      });
  }

  return (
    <FullCalendar
      {...LOOK}
      key={view + period.date}
      initialView={view}
      initialDate={period.date}
      locale={app.locale}
      timeZone={app.timezone}
      firstDay={firstWeekday(app) % 7}
      slotMinTime={`${clock.start / HOUR}:00`}
      slotMaxTime={`${clock.end / HOUR}:00`}
      expandRows={hours !== null && view.startsWith('timeGrid')}
      scrollTime={hours ? '00:00' : '07:30'}
      businessHours={hours !== null && { daysOfWeek: EVERY_DAY, startTime: hours.from, endTime: hours.to }}
      noEventsText={props.emptyText}
      events={events}
      eventStartEditable={from.can.update && !saving}
      eventDurationEditable={to?.can.update === true && !saving}
      eventResizableFromStart={from.can.update}
      eventDragStart={() => freeze(shown)}
      eventResizeStart={() => freeze(shown)}
      eventDragStop={() => freeze(null)}
      eventResizeStop={() => freeze(null)}
      eventDrop={changed}
      eventResize={changed}
      eventClick={({ event }) => props.onOpen(entryOf(event)!.record)}
      navLinkDayClick={showDay}
      moreLinkClick={({ date }) => showDay(date)}
      selectable={onCreate !== undefined}
      select={(span) =>
        onCreate?.(span.allDay && !allDay ? daysAsHours(span.startStr, span.endStr) : slotFrom(span))
      }
    />
  );
}
