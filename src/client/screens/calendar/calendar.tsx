import { useRef, useState, type ReactNode } from 'react';
import { useLocation } from 'wouter';
import type { RecordJson } from '../../../core/protocol/records.ts';
import { t } from '../../messages/catalogue.ts';
import { useApp } from '../../model/app.ts';
import { paths } from '../../model/paths.ts';
import { CalendarBody, type ViewProps } from './calendar-body.tsx';
import { CalendarGrid } from './calendar-grid.tsx';
import { EntryDialog } from './entry-dialog.tsx';
import { moveEntry } from './move-entry.ts';
import { ResourceView } from './resources/resource-view.tsx';
import { calendarFieldsOf, valuesFor, within } from './schedule.ts';
import { useEntries } from './use-entries.ts';
import { paramsOf, readSettings } from './view.ts';

function PlainView(props: ViewProps): ReactNode {
  const { entity, screen, search, settings } = props;
  const app = useApp();
  const [, navigate] = useLocation();
  const schedule = calendarFieldsOf(entity, screen);
  const filter = within(schedule, settings.period, app);
  const { page, entries } = useEntries(entity, screen, { screen: screen.name, search, filter });
  return (
    <CalendarBody {...props} page={page} entries={entries}>
      {(shown) => (
        <CalendarGrid
          schedule={schedule}
          period={settings.period}
          hours={screen.hours}
          entries={shown}
          emptyText={page.isPending ? t.common.loading : t.calendar.none({ plural: entity.plural })}
          onOpen={props.onOpen}
          onDay={props.onDay}
          onMove={(record, slot) =>
            moveEntry(app, entity, schedule, record, valuesFor(schedule, slot, 'update'))
          }
          onCreate={
            entity.can.create && schedule.from.can.create
              ? (slot) => navigate(paths.create(entity.name, valuesFor(schedule, slot, 'create')))
              : undefined
          }
        />
      )}
    </CalendarBody>
  );
}

type CalendarProps = Omit<ViewProps, 'onOpen' | 'onDay' | 'title'>;

/** A calendar or a timeline. */
export function Calendar(props: CalendarProps): ReactNode {
  const { entity, screen, onChange } = props;
  const [opened, open] = useState<RecordJson | null>(null);
  const title = useRef<HTMLHeadingElement>(null);
  const View = screen.by ? ResourceView : PlainView;
  return (
    <>
      <View
        {...props}
        key={[screen.from, screen.by].join()}
        title={title}
        onOpen={open}
        onDay={(date) => {
          onChange({ period: { span: 'day', date } });
          title.current?.focus();
        }}
      />
      {opened && <EntryDialog entity={entity} screen={screen} record={opened} onClose={() => open(null)} />}
    </>
  );
}

/** A calendar inside another screen, which keeps its settings to itself. */
export function EmbeddedCalendar({ entity, screen }: Pick<CalendarProps, 'entity' | 'screen'>): ReactNode {
  const [params, setParams] = useState({});
  const settings = readSettings(
    new URLSearchParams(params),
    useApp(),
    screen,
    calendarFieldsOf(entity, screen),
  );
  return (
    <Calendar
      entity={entity}
      screen={screen}
      settings={settings}
      onChange={(changed) => setParams({ ...params, ...paramsOf(changed) })}
    />
  );
}
