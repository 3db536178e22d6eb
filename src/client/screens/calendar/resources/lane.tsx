import { ActionIcon, VisuallyHidden } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { Plus } from 'lucide-react';
import { memo, useState, type CSSProperties, type ReactNode } from 'react';
import { Link } from 'wouter';
import type { EntityView } from '../../../../core/protocol/app-view.ts';
import type { RecordJson } from '../../../../core/protocol/records.ts';
import { t } from '../../../messages/catalogue.ts';
import { useApp } from '../../../model/app.ts';
import { hue } from '../../../ui/tag.tsx';
import { rightsQuery } from '../rights.ts';
import type { CalendarFields } from '../schedule.ts';
import type { CalendarEntry } from '../use-entries.ts';
import { formatClock, formatInterval, HOUR, isWithinADay, type Interval } from '../wall-time.ts';
import { occupancy } from './gestures.ts';
import type { Axis, Bar, Extent, Lane as LaneLayout, Orientation } from './layout.ts';
import classes from './resources.module.css';

/** A narrower bar has its words after it, where there is room. */
const LEAST_FOR_WORDS = 60;
const LEAST_FOR_LETTERS = 36;
const LEAST_FOR_TWO_CLOCKS = 96;
const LEAST_FOR_TWO_LINES = 40;

/** What all lanes have in common. */
export interface LaneSettings {
  entity: EntityView;
  schedule: CalendarFields;
  orientation: Orientation;
  unit: Axis['unit'];
  /** The time that the axis covers. */
  shown: Interval;
  onOpen: (record: RecordJson) => void;
}

export const placed = (along: Extent, across?: Extent): CSSProperties =>
  ({
    '--at': `${along.offset}px`,
    '--length': `${along.size}px`,
    ...(across && { '--side': `${across.offset}px`, '--thickness': `${across.size}px` }),
  }) as CSSProperties;

/** Shows what can be dragged, once it is known what the person may change of this record. */
function Grips({ entity, schedule: { from, to, by }, id }: LaneSettings & { id: string }): ReactNode {
  const { data } = useQuery(rightsQuery(entity, id));
  const may = (field: typeof to): boolean =>
    field !== undefined && data?.update.includes(field.name) === true;
  return (
    <>
      {(may(from) || may(by)) && <span data-grip="whole" />}
      {may(from) && to && <span data-grip="start" />}
      {may(to) && <span data-grip="end" />}
    </>
  );
}

function EntryBar({ bar, settings }: { bar: Bar<CalendarEntry>; settings: LaneSettings }): ReactNode {
  const app = useApp();
  const [isReached, setReached] = useState(false);
  const { entry, along, across, clearance } = bar;
  const { entity, schedule, orientation, unit, shown } = settings;
  const when = formatInterval(app, entry, schedule.allDay);
  // On an axis of hours, its place tells the time, so the words come first.
  const hasClock =
    !schedule.allDay && isWithinADay(entry) && (unit !== HOUR || along.size >= LEAST_FOR_TWO_LINES);
  const isTall = unit === HOUR && (orientation === 'rows' || along.size >= LEAST_FOR_TWO_LINES);
  const showsEnd = isTall && schedule.to && (orientation === 'columns' || along.size >= LEAST_FOR_TWO_CLOCKS);
  const clocks = showsEnd ? [entry.start, entry.end] : [entry.start];
  const isNarrow = orientation === 'rows' && along.size < LEAST_FOR_WORDS;
  const words =
    isNarrow && clearance >= LEAST_FOR_WORDS
      ? 'after'
      : isNarrow && along.size < LEAST_FOR_LETTERS
        ? 'none'
        : 'inside';
  return (
    <button
      type="button"
      className={classes.bar}
      style={
        { ...placed(along, across), ...hue(entry.color), '--clearance': `${clearance}px` } as CSSProperties
      }
      data-entry={entry.record.id}
      data-words={words}
      data-tall={isTall || undefined}
      data-cut-start={entry.start < shown.start || undefined}
      data-cut-end={entry.end > shown.end || undefined}
      title={[entry.text, when, entry.meaning].filter(Boolean).join('\n')}
      onPointerEnter={() => setReached(true)}
      onPointerLeave={() => setReached(false)}
      onClick={() => settings.onOpen(entry.record)}
    >
      <span className={classes.words}>
        {hasClock && (
          <span className={classes.clock} aria-hidden>
            {clocks.map((minute) => formatClock(app, minute)).join('–')}{' '}
          </span>
        )}
        <span className={classes.text}>{entry.text}</span>
      </span>
      <VisuallyHidden> {[when, entry.meaning].filter(Boolean).join(', ')}</VisuallyHidden>
      {isReached && entity.can.update && <Grips {...settings} id={entry.record.id} />}
    </button>
  );
}

function Occupancy({ entries, now }: { entries: Interval[]; now: number }): ReactNode {
  const app = useApp();
  const { isBusy, until } = occupancy(entries, now);
  const words = t.calendar[isBusy ? 'busy' : 'free'];
  return (
    <p className={classes.occupancy} data-busy={isBusy || undefined}>
      {until === null ? words.now : words.until({ time: formatClock(app, until) })}
    </p>
  );
}

interface LaneProps {
  label: string;
  lane: LaneLayout<CalendarEntry>;
  settings: LaneSettings;
  /** All that takes the resource up, where it can be said whether it is free now. */
  taken: Interval[] | undefined;
  now: number;
  /** The form for a new entry, where the person may add one here. */
  createHref: string | undefined;
}

/** One resource: a column of a calendar, or a row of a timeline. */
export const Lane = memo(function Lane({
  label,
  lane,
  settings,
  taken,
  now,
  createHref,
}: LaneProps): ReactNode {
  return (
    <div
      role="group"
      aria-label={label}
      className={classes.lane}
      style={{ '--size': `${lane.size}px` } as CSSProperties}
    >
      <div className={classes.name}>
        <h3 title={label}>{label}</h3>
        {taken && <Occupancy entries={taken} now={now} />}
        {createHref && (
          <ActionIcon
            component={Link}
            href={createHref}
            size={24}
            data-screen-only
            aria-label={t.calendar.addFor({ label: settings.entity.label, resource: label })}
          >
            <Plus size={14} />
          </ActionIcon>
        )}
      </div>
      <div className={classes.track} data-track data-open={createHref !== undefined || undefined}>
        {lane.bars.map((bar) => (
          <EntryBar key={bar.entry.record.id} bar={bar} settings={settings} />
        ))}
      </div>
    </div>
  );
});
