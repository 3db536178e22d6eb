/** Where everything stands in a grid of resources, in pixels. "Along" follows time, and "across" goes from resource to resource. */
import type { WorkingHours } from '../../../../core/protocol/screens.ts';
import { DAY, HOUR, hoursToShow, isWithinADay, startOfDay, type Interval } from '../wall-time.ts';

/** What each resource gets. */
export type Orientation = 'columns' | 'rows';

export interface Extent {
  offset: number;
  size: number;
}

/** An hour or a day of the time axis. */
export type Tick = Interval & Extent;

export interface Bar<Entry> {
  entry: Entry;
  along: Extent;
  /** Within its lane. */
  across: Extent;
  /** How much of its track is empty after it. */
  clearance: number;
}

export interface Lane<Entry> extends Extent {
  bars: Bar<Entry>[];
}

export interface Axis {
  /** The minutes of a tick: `HOUR` or `DAY`. */
  unit: number;
  ticks: Tick[];
  length: number;
}

export interface Layout<Entry> extends Axis {
  lanes: Lane<Entry>[];
}

export interface Frame {
  orientation: Orientation;
  allDay: boolean;
  period: Interval;
  hours: WorkingHours | null;
  /** The room that there is without scrolling. */
  along: number;
  across: number;
}

/** The least that shows a time and a few words. */
const READABLE_WIDTH = 116;
const SIDE_BY_SIDE_WIDTH = 88;
const LINE = 28;
const TWO_LINES = 42;
const LEAST_BAR = 26;
const LEAST_ROW = 44;
const PADDING = 2;
const LEAST_HOUR = { columns: 56, rows: 84 };
/** Up to a month, a day is wide enough to hit. More days than that are for an overview. */
const LEAST_DAY = { month: 28, longer: 9 };

const clamp = (value: number, least: number, most: number): number => Math.min(Math.max(value, least), most);

function inSequence<Item extends { size: number }>(items: Item[], room: number): (Item & Extent)[] {
  const spare = Math.max(0, room - items.reduce((sum, { size }) => sum + size, 0)) / items.length;
  let offset = 0;
  return items.map((item) => {
    const size = item.size + spare;
    offset += size;
    return { ...item, size, offset: offset - size };
  });
}

const indexAt = (extents: Extent[], pixel: number): number =>
  Math.max(
    0,
    extents.findLastIndex(({ offset }) => offset <= pixel),
  );

export const laneAt = ({ lanes }: { lanes: Extent[] }, pixel: number): number => indexAt(lanes, pixel);

export function minuteAt({ ticks, unit }: Axis, pixel: number): number {
  const { start, offset, size } = ticks[indexAt(ticks, pixel)]!;
  return start + clamp(Math.floor(((pixel - offset) / size) * unit), 0, unit - 1);
}

export function pixelAt({ ticks, unit }: Axis, minute: number): number {
  const tick = ticks[clamp(Math.floor((minute - ticks[0]!.start) / unit), 0, ticks.length - 1)]!;
  return tick.offset + clamp((minute - tick.start) / unit, 0, 1) * tick.size;
}

/** On an axis of days, an entry takes each day that it touches. */
export function extentOf(axis: Axis, { start, end }: Interval): Extent {
  const [first, last] = axis.unit === DAY ? [startOfDay(start), startOfDay(end - 1) + DAY] : [start, end];
  const offset = pixelAt(axis, first);
  const size = Math.max(pixelAt(axis, last) - offset, axis.unit === DAY ? 0 : LEAST_BAR);
  return { offset: Math.min(offset, axis.length - size), size };
}

/** For each entry that lies within one day, its place among its lane's on that day. */
function linesOf<Entry extends Interval>(entries: Entry[]): Map<Entry, number> {
  const counts = new Map<number, number>();
  return new Map(
    entries.filter(isWithinADay).map((entry) => {
      const line = counts.get(startOfDay(entry.start)) ?? 0;
      counts.set(startOfDay(entry.start), line + 1);
      return [entry, line];
    }),
  );
}

function axisOf({ orientation, allDay, period, hours, along }: Frame, lanes: Interval[][]): Axis {
  const entries = lanes.flat();
  const days = (period.end - period.start) / DAY;
  const axis = (unit: Axis['unit'], first: number, sizes: number[]): Axis => {
    const cells = sizes.map((size, index) => ({
      start: first + index * unit,
      end: first + (index + 1) * unit,
      size,
    }));
    const ticks = inSequence(cells, along);
    return { unit, ticks, length: ticks.at(-1)!.offset + ticks.at(-1)!.size };
  };
  if (days === 1 && !allDay) {
    const { start, end } = hoursToShow(hours, entries, period);
    return axis(
      HOUR,
      period.start + start,
      Array<number>((end - start) / HOUR).fill(LEAST_HOUR[orientation]),
    );
  }
  if (orientation === 'rows') {
    const areBrief = !allDay && entries.filter(isWithinADay).length * 2 > entries.length;
    const least = areBrief ? READABLE_WIDTH : LEAST_DAY[days > 31 ? 'longer' : 'month'];
    return axis(DAY, period.start, Array<number>(days).fill(least));
  }
  // A day is as tall as its fullest column needs, so that entries stand under each other and keep their width.
  const lines = Array<number>(days).fill(1);
  for (const [{ start }, line] of lanes.flatMap((lane) => [...linesOf(lane)])) {
    const day = (startOfDay(start) - period.start) / DAY;
    lines[day] = Math.max(lines[day]!, line + 1);
  }
  return axis(
    DAY,
    period.start,
    lines.map((count) => count * LINE + 2 * PADDING),
  );
}

interface Packed<Entry> extends Omit<Bar<Entry>, 'across'> {
  track: number;
  /** Shared by the bars that overlap each other, directly or through others. */
  cluster: { tracks: number };
}

/** Puts each bar on the first track that is free. */
function pack<Entry>(bars: Pick<Bar<Entry>, 'entry' | 'along'>[], length: number): Packed<Entry>[] {
  const lastOf: Packed<Entry>[] = [];
  let cluster = { tracks: 0 };
  return bars
    .toSorted((a, z) => a.along.offset - z.along.offset)
    .map((bar) => {
      const gapAfter = ({ along }: Packed<Entry>): number => bar.along.offset - along.offset - along.size;
      // Sums of fractions of pixels are not exact.
      const isOver = (other: Packed<Entry>): boolean => gapAfter(other) > -0.5;
      if (lastOf.every(isOver)) cluster = { tracks: 0 };
      const before = lastOf.find(isOver);
      if (before) before.clearance = gapAfter(before);
      const track = before?.track ?? lastOf.length;
      cluster.tracks = Math.max(cluster.tracks, track + 1);
      return (lastOf[track] = {
        ...bar,
        track,
        cluster,
        clearance: length - bar.along.offset - bar.along.size,
      });
    });
}

/** `entries` has a list for each resource. */
export function layOut<Entry extends Interval>(frame: Frame, entries: Entry[][]): Layout<Entry> {
  const { orientation, period } = frame;
  const inPeriod = entries.map((lane) =>
    lane.filter(({ start, end }) => start < period.end && end > period.start),
  );
  const axis = axisOf(frame, inPeriod);
  const isRows = orientation === 'rows';
  const thickness = axis.unit === HOUR ? TWO_LINES : LINE;
  const packed = inPeriod.map((lane) => {
    const lines = !isRows && axis.unit === DAY ? linesOf(lane) : null;
    const bars = lane.map((entry) => {
      const [along, line] = [extentOf(axis, entry), lines?.get(entry)];
      return {
        entry,
        along: line === undefined ? along : { offset: along.offset + PADDING + line * LINE, size: LINE },
      };
    });
    const placed = pack(bars, axis.length);
    const tracks = Math.max(1, ...placed.map(({ track }) => track + 1));
    const size = isRows
      ? Math.max(LEAST_ROW, tracks * thickness + 4 * PADDING)
      : Math.max(READABLE_WIDTH, tracks * SIDE_BY_SIDE_WIDTH);
    return { placed, tracks, size };
  });
  const lanes = inSequence(packed, isRows ? 0 : frame.across).map(({ placed, tracks, offset, size }) => ({
    offset,
    size,
    bars: placed.map(({ track, cluster, ...bar }) => {
      const share = isRows ? thickness : (size - 2 * PADDING) / cluster.tracks;
      const margin = isRows ? (size - tracks * thickness) / 2 : PADDING;
      return { ...bar, across: { offset: margin + track * share, size: share } };
    }),
  }));
  return { ...axis, lanes };
}
