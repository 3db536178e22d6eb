import { Button } from '@mantine/core';
import { useRef, useState, type ReactNode } from 'react';
import { useLocation } from 'wouter';
import type { EntityView } from '../../../core/protocol/app-view.ts';
import type { FieldValue, RecordJson } from '../../../core/protocol/records.ts';
import type { CalendarView } from '../../../core/protocol/screens.ts';
import { textOf } from '../../fields/registry.tsx';
import { t } from '../../messages/catalogue.ts';
import { useApp } from '../../model/app.ts';
import { paths } from '../../model/paths.ts';
import { today } from '../../model/today.ts';
import { cellAt } from '../../model/values.ts';
import { Notice } from '../../ui/notice.tsx';
import { Tag } from '../../ui/tag.tsx';
import { moveRecord } from '../listing/move-record.ts';
import { CalendarBar } from './calendar-bar.tsx';
import { CalendarGrid } from './calendar-grid.tsx';
import classes from './calendar.module.css';
import { EntryDialog } from './entry-dialog.tsx';
import { NearestEntry } from './nearest-entry.tsx';
import type { Period } from './period.ts';
import { calendarFieldsOf, usualSpan, valuesFor } from './schedule.ts';
import { useEntries, type CalendarEntry } from './use-entries.ts';

const MOST_IN_LEGEND = 12;

interface CalendarProps {
  entity: EntityView;
  screen: CalendarView;
  period: Period;
  onPeriod: (period: Period) => void;
  search?: string;
  searchBox?: ReactNode;
}

export function Calendar({ entity, screen, period, onPeriod, search, searchBox }: CalendarProps): ReactNode {
  const app = useApp();
  const [, navigate] = useLocation();
  const schedule = calendarFieldsOf(entity, screen);
  const { page, entries } = useEntries(entity, screen, period, search);
  const [opened, open] = useState<RecordJson | null>(null);
  const title = useRef<HTMLHeadingElement>(null);

  async function move(record: RecordJson, values: Record<string, FieldValue>): Promise<void> {
    const changed = Object.entries(values).filter(([name, value]) => value !== cellAt(record, name)?.value);
    if (changed.length === 0) return;
    const when = Object.values(values).map((value) => textOf(schedule.from, { value }, app));
    await moveRecord(
      app,
      entity,
      record,
      Object.fromEntries(changed),
      [...new Set(when)].filter(Boolean).join(' – '),
    );
  }

  const retry = (
    <Button variant="default" onClick={() => void page.refetch()}>
      {t.common.retry}
    </Button>
  );
  return (
    <>
      <CalendarBar period={period} onPeriod={onPeriod} title={title}>
        {page.data?.items.length === 0 && !page.isPlaceholderData && (
          <NearestEntry
            {...{ entity, screen, period, search }}
            onDate={(date) => {
              onPeriod({ ...period, date });
              title.current?.focus();
            }}
          />
        )}
        {searchBox}
      </CalendarBar>
      <div className={classes.notices}>
        {page.error && (
          <Notice tone="danger" title={t.failure.title} action={retry}>
            {page.error.message}
          </Notice>
        )}
        {page.data?.next && <Notice tone="warning">{t.calendar.tooMany({ shown: entries.length })}</Notice>}
      </div>
      <div className={classes.grid} aria-busy={page.isPending || page.isPlaceholderData}>
        <CalendarGrid
          schedule={schedule}
          period={period}
          entries={entries}
          emptyText={page.isPending ? t.common.loading : t.calendar.none({ plural: entity.plural })}
          onOpen={open}
          onDay={(date) => {
            onPeriod({ span: 'day', date });
            title.current?.focus();
          }}
          onMove={(record, slot) => move(record, valuesFor(schedule, slot, 'update'))}
          onCreate={
            entity.can.create && schedule.from.can.create
              ? (slot) => navigate(paths.create(entity.name, valuesFor(schedule, slot, 'create')))
              : undefined
          }
        />
      </div>
      {screen.color && <Legend entries={entries} />}
      {opened && (
        <EntryDialog
          entity={entity}
          screen={screen}
          record={opened}
          onMove={(values) => move(opened, values)}
          onClose={() => open(null)}
        />
      )}
    </>
  );
}

/** A calendar inside another screen, which keeps its period to itself. */
export function EmbeddedCalendar({ entity, screen }: Pick<CalendarProps, 'entity' | 'screen'>): ReactNode {
  const app = useApp();
  const [period, setPeriod] = useState({
    span: usualSpan(calendarFieldsOf(entity, screen)),
    date: today(app),
  });
  return <Calendar entity={entity} screen={screen} period={period} onPeriod={setPeriod} />;
}

function Legend({ entries }: { entries: CalendarEntry[] }): ReactNode {
  const colors = new Map(entries.map(({ meaning, color }) => [meaning ?? '', color]));
  // With more than these, colours tell nothing apart.
  const meanings = colors.size > MOST_IN_LEGEND ? [] : [...colors.keys()].sort();
  return (
    <div className={classes.legend} aria-hidden>
      {meanings.map((meaning) => (
        <Tag key={meaning} color={colors.get(meaning)} dot>
          {meaning}
        </Tag>
      ))}
    </div>
  );
}
