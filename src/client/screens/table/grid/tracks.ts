import type { CSSProperties } from 'react';
import type { Region } from '../../../../core/format/region.ts';
import type { RecordJson } from '../../../../core/protocol/records.ts';
import type { ColorsView } from '../../../../core/protocol/screens.ts';
import { FIELD_UIS, textOf } from '../../../fields/registry.tsx';
import type { Column } from '../../../model/app.ts';
import { cellAt, own } from '../../../model/values.ts';
import { indentOf } from '../outline-toggle.tsx';
import { GUTTER } from './range.ts';
import { GUTTER_WIDTH } from './sizes.ts';

/** Where a column stands, in pixels. The first track is the gutter's. */
export interface Track {
  column: number;
  path: string;
  left: number;
  width: number;
  /** Whether it stays in view while the others scroll. */
  sticks: boolean | 'last';
}

export type Widths = Record<string, number>;

const WIDEST = 320;
/** What a group's label needs, and the most that it gets. */
const LABEL = { least: 150, most: 400 };
/** What the shape of a colour takes of a cell. */
const COLOR_MARK = 14;
const HEADER_TRIMMINGS = 84;
const [LEAST, MOST] = [64, 2000];
/** A column that stretches also shrinks, down to this width. */
const SQUEEZED = 240;
/** Pinned columns leave this much of the view to the others. */
const LEAST_UNPINNED = 120;

const ruler = document.createElement('canvas').getContext('2d');
if (ruler) ruler.font = `500 13px ${getComputedStyle(document.body).fontFamily}`;

function measure(text: string): number {
  // Figures are set in digits of equal width.
  return ruler?.measureText(text.slice(0, 80).replace(/\d/g, '0')).width ?? 0;
}

function widthFor({ path, label, field }: Column, sample: RecordJson[], region: Region): number {
  const texts = sample.map((record) => textOf(field, cellAt(record, path), region)).filter(Boolean);
  const trimmings = field.values || field.multiple || field.to === 'user' ? 62 : 42;
  const content =
    texts.length > 0 ? Math.max(...texts.map(measure)) + trimmings : FIELD_UIS[field.type].width;
  return Math.round(Math.min(WIDEST, Math.max(content, measure(label) + HEADER_TRIMMINGS)));
}

export function fittingWidths(
  columns: Column[],
  sample: RecordJson[],
  region: Region,
  colors: ColorsView | null,
): number[] {
  const indent = Math.max(0, ...sample.map(({ _outline }) => indentOf(_outline)));
  const isMarked = ({ path }: Column, index: number): boolean =>
    colors?.rules.some(({ cells }) => cells?.includes(path) ?? index === 0) ?? false;
  return columns.map(
    (column, index) =>
      widthFor(column, sample, region) +
      (index === 0 ? indent : 0) +
      (isMarked(column, index) ? COLOR_MARK : 0),
  );
}

const allowed = (width: number): number => Math.round(Math.max(LEAST, Math.min(width, MOST)));

/** Once one column is resized, all keep the widths that they have. */
export function withWidth(tracks: Track[], { path }: Track, width: number): Widths {
  const columns = tracks.filter(({ column }) => column !== GUTTER);
  return Object.fromEntries(
    columns.map((track) => [track.path, track.path === path ? allowed(width) : track.width]),
  );
}

interface Arrangement {
  columns: Column[];
  pinned: string[];
  fitting: number[];
  chosen: Widths;
  /** Where rows are grouped: the first column with a subtotal, or else the number of columns. */
  firstSummed: number | null;
}

const total = (widths: number[]): number => widths.reduce((sum, width) => sum + width, 0);

/** Until someone chooses a width, the columns of text share what the others leave of the room. */
function widthsOf({ columns, pinned, fitting, chosen, firstSummed }: Arrangement, room: number): number[] {
  const lacking = firstSummed === null ? 0 : Math.max(0, LABEL.least - total(fitting.slice(0, firstSummed)));
  const widths = columns.map(({ path }, index) =>
    allowed(own(chosen, path) ?? fitting[index]! + (index === 0 ? lacking : 0)),
  );
  if (Object.keys(chosen).length > 0) return widths;
  const isText = columns.map(({ field }) => FIELD_UIS[field.type].stretches === true);
  const stretching = [...columns.keys()]
    .filter((index) => !pinned.includes(columns[index]!.path) && (isText[index] || !isText.includes(true)))
    // Narrow columns shrink least, so they are sized first.
    .sort((a, b) => widths[a]! - widths[b]!);
  let weight = total(stretching.map((index) => widths[index]!));
  let spare = room - total(widths) + weight;
  for (const index of stretching) {
    const width = widths[index]!;
    widths[index] = Math.max(Math.min(width, SQUEEZED), Math.floor((spare * width) / weight));
    spare -= widths[index];
    weight -= width;
  }
  return widths;
}

export function tracksOf(arrangement: Arrangement, viewWidth: number): Track[] {
  const { columns, pinned } = arrangement;
  const tracks: Track[] = [{ column: GUTTER, path: '#', left: 0, width: GUTTER_WIDTH, sticks: true }];
  for (const [column, width] of widthsOf(arrangement, viewWidth - GUTTER_WIDTH).entries()) {
    const left = tracks.at(-1)!.left + tracks.at(-1)!.width;
    const sticks = column < pinned.length && left + width + LEAST_UNPINNED <= viewWidth;
    tracks.push({ column, path: columns[column]!.path, left, width, sticks });
  }
  tracks.findLast(({ sticks }) => sticks)!.sticks = 'last';
  return tracks;
}

/** A group's label reaches from the first column up to the first subtotal. */
export function labelRoom(tracks: Track[], firstSummed: number): number {
  return Math.min(LABEL.most, total(tracks.slice(1, 1 + firstSummed).map(({ width }) => width)));
}

/** The first column is always among them, since it holds the labels of groups. */
export function tracksWithin(tracks: Track[], from: number, to: number): Track[] {
  return tracks.filter(
    ({ column, sticks, left, width }) => sticks || column === 0 || (left + width > from && left < to),
  );
}

interface Placement {
  style: CSSProperties;
  'aria-colindex': number;
  'data-column': string;
  'data-sticks'?: true | 'last';
}

/** The attributes that put a cell or a header in its track. */
export function placement({ column, path, left, sticks }: Track): Placement {
  const position = column - GUTTER + 1;
  return {
    style: { gridColumn: position, left: sticks ? left : undefined },
    'aria-colindex': position,
    'data-column': path,
    'data-sticks': sticks || undefined,
  };
}
