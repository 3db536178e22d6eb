import type { ReactNode } from 'react';
import type { WorkingHours } from '../../../../core/protocol/screens.ts';
import { t } from '../../../messages/catalogue.ts';
import { useApp } from '../../../model/app.ts';
import { firstWeekday, weekendDays } from '../period.ts';
import {
  dateOfMinute,
  DAY,
  formatClock,
  formatMinute,
  HOUR,
  startOfDay,
  workingInterval,
} from '../wall-time.ts';
import { placed } from './lane.tsx';
import { pixelAt, type Axis, type Orientation, type Tick } from './layout.ts';
import classes from './resources.module.css';

/** Narrower days are named once a week. */
const LEAST_NAMED_DAY = 24;
const LEAST_FOR_WEEKDAY = 56;

/** Monday is 1. The first day of 1970 was a Thursday. */
const weekdayOf = ({ start }: Tick): number => ((((start / DAY + 3) % 7) + 7) % 7) + 1;

function useMarkedTicks({ unit, ticks }: Axis): Tick[] {
  const first = firstWeekday(useApp());
  const isDense = unit === DAY && ticks[0]!.size < LEAST_NAMED_DAY;
  if (!isDense) return ticks;
  const weekFrom = (tick: Tick): Tick => {
    const days = Math.min(7, (ticks.at(-1)!.end - tick.start) / DAY);
    return { ...tick, end: tick.start + days * DAY, size: days * tick.size };
  };
  return ticks.filter((tick) => weekdayOf(tick) === first).map(weekFrom);
}

interface TimeLabelsProps {
  axis: Axis;
  orientation: Orientation;
  now: number;
  /** Set where a day has more to show than its line here does. */
  onDay: ((date: string) => void) | undefined;
}

export function TimeLabels({ axis, orientation, now, onDay }: TimeLabelsProps): ReactNode {
  const app = useApp();
  return useMarkedTicks(axis).map((tick) => {
    const { start, end, size } = tick;
    const say = (style: Intl.DateTimeFormatOptions): string => formatMinute(app, start, style);
    const props = { className: classes.tick, style: placed(tick) };
    if (axis.unit === HOUR || axis.ticks[0]!.size < LEAST_NAMED_DAY)
      return (
        <span key={start} {...props} data-from>
          {axis.unit === HOUR
            ? formatClock(app, start)
            : size > 40 && say({ day: 'numeric', month: 'short' })}
        </span>
      );
    const isNarrow = orientation === 'rows' && size < LEAST_FOR_WEEKDAY;
    const Element = onDay ? 'button' : 'span';
    return (
      <Element
        key={start}
        {...props}
        data-narrow={isNarrow || undefined}
        aria-current={start <= now && now < end ? 'date' : undefined}
        title={onDay && t.calendar.showDay({ day: say({ dateStyle: 'long' }) })}
        onClick={onDay && (() => onDay(dateOfMinute(start)))}
      >
        {say({ weekday: isNarrow ? 'narrow' : 'short' })} <b>{new Date(dateOfMinute(start)).getUTCDate()}</b>
        {axis.ticks.length > 31 && !isNarrow && ` ${say({ month: 'short' })}`}
      </Element>
    );
  });
}

/** The lines behind the entries, with weekends and the time outside working hours shaded. */
export function TimeLines({
  axis,
  hours,
  now,
}: {
  axis: Axis;
  hours: WorkingHours | null;
  now: number;
}): ReactNode {
  const { unit, ticks } = axis;
  const weekend = weekendDays(useApp());
  const [first, last] = [ticks[0]!.start, ticks.at(-1)!.end];
  const [day, working] = [startOfDay(first), workingInterval(hours)];
  const closed =
    unit === DAY
      ? ticks.filter((tick) => weekend.includes(weekdayOf(tick)))
      : [
          { start: day - 1, end: day + working.start },
          { start: day + working.end, end: day + DAY },
        ];
  const between = (start: number, end: number): ReturnType<typeof placed> =>
    placed({ offset: pixelAt(axis, start), size: pixelAt(axis, end) - pixelAt(axis, start) });
  return (
    <>
      {closed.map(({ start, end }) => (
        <span key={start} data-line="closed" style={between(start, end)} />
      ))}
      {useMarkedTicks(axis).map((tick) => (
        <span key={tick.start} data-line="tick" data-minute={tick.start} style={placed(tick)} />
      ))}
      {first <= now && now < last && (
        <span
          data-line={unit === HOUR ? 'now' : 'today'}
          style={unit === HOUR ? between(now, now) : between(startOfDay(now), startOfDay(now) + DAY)}
        />
      )}
    </>
  );
}
