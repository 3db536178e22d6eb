import { Button } from '@mantine/core';
import type { ReactNode } from 'react';
import { Temporal } from 'temporal-polyfill';
import type { EntityView } from '../../../core/protocol/app-view.ts';
import type { CalendarView } from '../../../core/protocol/screens.ts';
import { useFirstPage } from '../../api/queries.ts';
import { t } from '../../messages/catalogue.ts';
import { useApp } from '../../model/app.ts';
import type { Period } from './period.ts';
import { calendarFieldsOf, slotOf } from './schedule.ts';

interface NearestEntryProps {
  entity: EntityView;
  screen: CalendarView;
  period: Period;
  search: string | undefined;
  onDate: (date: string) => void;
}

/** For a period without entries: a way to the next one or, if none follows, to the last. */
export function NearestEntry({ entity, screen, period, search, onDate }: NearestEntryProps): ReactNode {
  const app = useApp();
  const { from } = screen;
  const query = { screen: screen.name, search, fields: from, limit: 1 };
  const day = `date("${period.date}")`;
  const next = useFirstPage(entity.name, { ...query, filter: `${from} >= ${day}`, sort: from });
  const isLast = next.data?.items.length === 0;
  const last = useFirstPage(entity.name, { ...query, filter: `${from} < ${day}`, sort: `-${from}` }, isLast);
  const page = isLast ? last : next;
  const record = page.isPlaceholderData ? undefined : page.data?.items[0];
  if (!record) return null;
  const schedule = calendarFieldsOf(entity, screen);
  const { start } = slotOf(schedule, record);
  const date = schedule.allDay
    ? start
    : Temporal.Instant.from(start).toZonedDateTimeISO(app.timezone).toPlainDate().toString();
  return (
    <Button variant="light" onClick={() => onDate(date)}>
      {isLast ? t.calendar.toLast : t.calendar.toNext}
    </Button>
  );
}
