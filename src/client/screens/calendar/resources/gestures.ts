/** What a drag over a grid of resources means. */
import type { WorkingHours } from '../../../../core/protocol/screens.ts';
import { DAY, HOUR, minuteOfClock, startOfDay, type Interval } from '../wall-time.ts';
import type { Axis } from './layout.ts';

const QUARTER_HOUR = 15;

/** What part of an entry is held. */
export type Grip = 'whole' | 'start' | 'end';

const floorTo = (step: number, minute: number): number => Math.floor(minute / step) * step;

/** Where an entry lands that was taken hold of at one minute and is now held at another. */
export function dragged(
  { start, end }: Interval,
  grip: Grip,
  unit: Axis['unit'],
  held: number,
  now: number,
): Interval {
  const step = unit === DAY ? DAY : QUARTER_HOUR;
  const shift = unit === DAY ? startOfDay(now) - startOfDay(held) : Math.round((now - held) / step) * step;
  // It can shrink by as many steps as leave some of it.
  const slack = floorTo(step, end - start - 1);
  if (grip === 'start') return { start: start + Math.min(shift, slack), end };
  if (grip === 'end') return { start, end: end + Math.max(shift, -slack) };
  return { start: start + shift, end: end + shift };
}

/** The new entry that is drawn from one minute to another. With no second minute, as for a click, it takes an hour. */
export function drawn(
  { unit, allDay, hours }: { unit: Axis['unit']; allDay: boolean; hours: WorkingHours | null },
  held: number,
  now?: number,
): Interval {
  const [first, last] = [Math.min(held, now ?? held), Math.max(held, now ?? held)];
  if (unit === HOUR) {
    const start = floorTo(now === undefined ? HOUR / 2 : QUARTER_HOUR, first);
    return { start, end: now === undefined ? start + HOUR : floorTo(QUARTER_HOUR, last) + QUARTER_HOUR };
  }
  if (allDay) return { start: startOfDay(first), end: startOfDay(last) + DAY };
  const opening = minuteOfClock(hours?.from ?? '09:00');
  return { start: startOfDay(first) + opening, end: startOfDay(last) + opening + HOUR };
}

/** Whether a resource is taken at this minute, and when that changes, if it does on the same day. */
export function occupancy(entries: Interval[], now: number): { isBusy: boolean; until: number | null } {
  const ahead = entries.filter(({ end }) => end > now).sort((a, z) => a.start - z.start);
  const freeFrom = ahead.reduce((free, { start, end }) => (start <= free ? Math.max(free, end) : free), now);
  const isBusy = freeFrom > now;
  const change = isBusy ? freeFrom : (ahead[0]?.start ?? Infinity);
  return { isBusy, until: change < startOfDay(now) + DAY ? change : null };
}
