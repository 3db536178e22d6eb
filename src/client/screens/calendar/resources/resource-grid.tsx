import { useElementSize, useInterval, useMergedRef } from '@mantine/hooks';
import {
  useEffectEvent,
  useLayoutEffect,
  useMemo,
  useRef,
  useState,
  type CSSProperties,
  type ReactNode,
} from 'react';
import { useLocation } from 'wouter';
import type { EntityView } from '../../../../core/protocol/app-view.ts';
import type { RecordJson } from '../../../../core/protocol/records.ts';
import type { CalendarView } from '../../../../core/protocol/screens.ts';
import { useApp } from '../../../model/app.ts';
import { hue } from '../../../ui/tag.tsx';
import { usePhone } from '../../../ui/use-phone.ts';
import { daysOf, type Period } from '../period.ts';
import { calendarFieldsOf } from '../schedule.ts';
import type { CalendarEntry } from '../use-entries.ts';
import {
  DAY,
  formatClock,
  formatInterval,
  HOUR,
  minuteOfDate,
  minuteOfInstant,
  type Interval,
} from '../wall-time.ts';
import { drawn } from './gestures.ts';
import { Lane, placed } from './lane.tsx';
import { extentOf, layOut, pixelAt, type Orientation } from './layout.ts';
import classes from './resources.module.css';
import { TimeLabels, TimeLines } from './time-axis.tsx';
import { useDrags } from './use-drags.ts';
import { useMoves, type Placement } from './use-moves.ts';
import { useNewEntries } from './use-new-entries.ts';
import type { Resource } from './use-resources.ts';

const MORNING = 7.5 * HOUR;

interface ResourceGridProps {
  entity: EntityView;
  screen: CalendarView;
  period: Period;
  resources: Resource[];
  entries: CalendarEntry[];
  /** Set once it is known to be every entry of these resources, also those that the legend hides. */
  allEntries: CalendarEntry[] | null;
  isLoaded: boolean;
  onOpen: (record: RecordJson) => void;
  onDay: (date: string) => void;
}

function byResource(entries: CalendarEntry[], resources: Resource[]): CalendarEntry[][] {
  const lanes = new Map(resources.map(({ value }) => [value, [] as CalendarEntry[]]));
  for (const entry of entries) lanes.get(entry.resource)?.push(entry);
  return [...lanes.values()];
}

function useNow(): number {
  const app = useApp();
  const read = (): number => minuteOfInstant(app, new Date().toISOString());
  const [now, setNow] = useState(read);
  useInterval(() => setNow(read), 20_000, { autoInvoke: true });
  return now;
}

/** Entries by time and resource: in columns for a calendar, and in rows for a timeline. */
export function ResourceGrid(props: ResourceGridProps): ReactNode {
  const { entity, screen, period, resources, allEntries, isLoaded, onOpen } = props;
  const app = useApp();
  const [, navigate] = useLocation();
  const now = useNow();
  const schedule = useMemo(() => calendarFieldsOf(entity, screen), [entity, screen]);
  const { allDay } = schedule;
  const by = schedule.by!;
  const { hours } = screen;
  const orientation: Orientation = screen.type === 'timeline' ? 'rows' : 'columns';
  const isRows = orientation === 'rows';
  const [dragging, setDragging] = useState<Placement | null>(null);
  const moves = useMoves(entity, schedule, props.entries, dragging);

  const { ref: measure, width, height } = useElementSize<HTMLDivElement>();
  const scroller = useRef<HTMLDivElement>(null);
  const corner = useRef<HTMLDivElement>(null);
  const area = useRef<HTMLDivElement>(null);
  const measuredScroller = useMergedRef(scroller, measure);
  const rowName = usePhone() ? 116 : 168;
  const [nameSize, labelSize] = isRows ? [rowName, 40] : [48, 64];
  const [along, across] = isRows
    ? [width - nameSize, height - labelSize]
    : [height - nameSize, width - labelSize];
  const days = daysOf(period, app, false);
  const [first, after] = [minuteOfDate(days.start), minuteOfDate(days.end)];
  const layout = useMemo(
    () =>
      layOut(
        {
          orientation,
          allDay,
          hours,
          period: { start: first, end: after },
          along: along - 1,
          across: across - 1,
        },
        byResource(moves.entries, resources),
      ),
    [orientation, allDay, hours, first, after, along, across, moves.entries, resources],
  );
  const { unit, ticks } = layout;
  const settings = useMemo(
    () => ({
      entity,
      schedule,
      orientation,
      unit,
      shown: { start: ticks[0]!.start, end: ticks.at(-1)!.end },
      onOpen,
    }),
    [entity, schedule, orientation, unit, ticks, onOpen],
  );
  const isNow = first <= now && now < after;
  const taken = useMemo(
    () => (allEntries && isNow && !allDay ? byResource(allEntries, resources) : []),
    [allEntries, isNow, allDay, resources],
  );

  const { takesNew, formFor } = useNewEntries(entity, screen);
  const drawing = { unit, allDay, hours };
  const chosenDay = minuteOfDate(period.date);
  const suggested: Interval =
    unit === HOUR && isNow ? drawn(drawing, now) : drawn({ ...drawing, unit: DAY }, chosenDay);

  const clickedAt = useDrags({
    ...{ scroller, corner, area, isRows, layout, resources, schedule, hours, takesNew },
    isSaving: moves.isSaving,
    onDrag: setDragging,
    onDrop: (placement) => (placement.held ? moves.save(placement) : navigate(formFor(placement))),
  });

  const scrollToStart = useEffectEvent(() => {
    const morning = hours ? first : first + MORNING;
    const start = unit === DAY ? 0 : pixelAt(layout, morning);
    const wanted = unit === DAY ? pixelAt(layout, chosenDay) : isNow ? pixelAt(layout, now) : start;
    const isInView = wanted >= start && wanted < start + along * 0.75;
    scroller.current!.scrollTo({
      [isRows ? 'left' : 'top']: isInView ? start : wanted - (unit === DAY ? 0 : along / 3),
    });
  });
  const isReady = isLoaded && width > 0;
  const scrolledFor = useRef('');
  useLayoutEffect(() => {
    if (!isReady || scrolledFor.current === period.span + period.date) return;
    scrolledFor.current = period.span + period.date;
    scrollToStart();
  }, [isReady, period.span, period.date]);

  const draggedLane = layout.lanes[resources.findIndex(({ value }) => value === dragging?.resource.value)];
  const sizes = { '--name': `${nameSize}px`, '--labels': `${labelSize}px`, '--axis': `${layout.length}px` };
  return (
    <div
      ref={measuredScroller}
      role="region"
      aria-label={screen.label}
      tabIndex={0}
      className={classes.scroller}
      style={sizes as CSSProperties}
      data-orientation={orientation}
      data-dragging={dragging ? (moves.refusal ? 'refused' : 'true') : undefined}
      onClick={({ target, clientX: x, clientY: y }) => {
        if ((target as Element).matches('[data-track][data-open]')) navigate(formFor(clickedAt({ x, y })));
      }}
    >
      <div className={classes.sheet}>
        <div className={classes.labels}>
          <div ref={corner} className={classes.corner}>
            {isRows && by.label}
          </div>
          <div className={classes.track}>
            <TimeLabels
              axis={layout}
              orientation={orientation}
              now={now}
              onDay={allDay ? undefined : props.onDay}
            />
          </div>
        </div>
        <div ref={area} className={classes.lines} aria-hidden>
          <TimeLines axis={layout} hours={hours} now={now} />
        </div>
        {resources.map((resource, index) => (
          <Lane
            key={resource.value}
            label={resource.label}
            lane={layout.lanes[index]!}
            settings={settings}
            taken={resource.value === null ? undefined : taken[index]}
            now={now}
            createHref={takesNew(resource) ? formFor({ ...suggested, resource }) : undefined}
          />
        ))}
        {dragging && draggedLane && (
          <div className={classes.lines} data-above aria-hidden>
            <div
              className={classes.ghost}
              style={{
                ...placed(extentOf(layout, dragging), draggedLane),
                ...hue(dragging.held?.entry.color ?? 'indigo'),
              }}
              data-refused={moves.refusal !== null || undefined}
            >
              <span>
                {moves.refusal ??
                  (unit === HOUR
                    ? `${formatClock(app, dragging.start)}–${formatClock(app, dragging.end)}`
                    : formatInterval(app, dragging, allDay))}
              </span>
            </div>
          </div>
        )}
      </div>
    </div>
  );
}
