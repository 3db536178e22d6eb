import { Inbox } from 'lucide-react';
import { useMemo, type ReactNode } from 'react';
import { t } from '../../../messages/catalogue.ts';
import { useApp } from '../../../model/app.ts';
import { EmptyState, SkeletonRows } from '../../../ui/states.tsx';
import { CalendarBody, type ViewProps } from '../calendar-body.tsx';
import { calendarFieldsOf, within } from '../schedule.ts';
import { useEntries } from '../use-entries.ts';
import { ResourceGrid } from './resource-grid.tsx';
import { ResourcePager } from './resource-pager.tsx';
import { among, useResources, withResourcesOf } from './use-resources.ts';

/** A timeline, or a calendar with `by`. */
export function ResourceView(props: ViewProps): ReactNode {
  const { entity, screen, settings, search } = props;
  const schedule = calendarFieldsOf(entity, screen);
  const by = schedule.by!;
  const inPeriod = { screen: screen.name, filter: within(schedule, settings.period, useApp()) };
  const resources = useResources(entity, screen, inPeriod, settings);
  const { shown, isPartial, isPending } = resources;
  const filter = isPartial ? `${inPeriod.filter} && ${among(by, shown)}` : inPeriod.filter;
  const { page, entries } = useEntries(entity, screen, isPending ? null : { ...inPeriod, filter, search });
  const lanes = useMemo(
    () => (isPartial ? shown : withResourcesOf(entries, by, shown)),
    [entries, by, shown, isPartial],
  );
  const isLoaded = page.isSuccess && !page.isPlaceholderData;
  const isWhole = screen.complete && isLoaded && !page.data.next && !search;
  const { label } = by;
  return (
    <CalendarBody
      {...props}
      page={page}
      entries={entries}
      isPartial={isPartial}
      pager={
        <ResourcePager label={label} find={settings.find} resources={resources} onChange={props.onChange} />
      }
      queries={resources.queries}
      warning={resources.isCut && t.calendar.tooManyResources}
    >
      {(visible) => {
        if (isPending || (lanes.length === 0 && page.isPending)) return <SkeletonRows rows={6} />;
        if (lanes.length === 0)
          return settings.find ? (
            <EmptyState icon={Inbox} title={t.field.noMatch} hint={t.board.noMatchHint} />
          ) : (
            <EmptyState
              icon={Inbox}
              title={t.calendar.none({ plural: entity.plural })}
              hint={t.calendar.noResources({ label, type: screen.type })}
            />
          );
        return (
          <ResourceGrid
            {...props}
            period={settings.period}
            resources={lanes}
            entries={visible}
            allEntries={isWhole ? entries : null}
            isLoaded={isLoaded}
          />
        );
      }}
    </CalendarBody>
  );
}
