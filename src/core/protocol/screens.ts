import type { FieldSpec } from '../fields/field-spec.ts';
import type { FieldValue } from './records.ts';

export interface ColumnView {
  /** A field, or a path through refs such as `owner.iban`. */
  path: string;
  label: string;
}

interface Placed {
  name: string;
  label: string;
  help: string | null;
  path: string;
}

/** A screen of records. `screen={name}` on the list, aggregate and export routes applies its `where`. */
interface Listing extends Placed {
  entity: string;
  /** As in the list's `sort`: paths, with `-` before those that descend. */
  sort: string[];
}

export interface TableScreenView extends Listing {
  type: 'table';
  columns: ColumnView[];
}

export interface BoardView extends Listing {
  type: 'board';
  /** The state, choice or ref whose values are the columns. */
  by: string;
  /** What a card shows below the record's title. */
  card: ColumnView[];
}

export interface CalendarView extends Listing {
  type: 'calendar';
  /** Both are dates, which include `to`, or both datetimes, which do not. */
  from: string;
  to: string | null;
  /** The state, choice or ref that colours an entry. */
  color: string | null;
  /** What an entry says, in place of the record's title. */
  card: ColumnView[];
}

export interface FormView extends Placed {
  type: 'form';
  entity: string;
  /** The fields and owned lists that the caller may give, in order. */
  fields: string[];
  /** What is said once the form is sent. */
  thanks: string | null;
}

export interface DashboardView extends Placed {
  type: 'dashboard';
  tiles: (
    FigureView | { type: 'screen'; label: string; screen: TableScreenView | BoardView | CalendarView }
  )[];
}

export type ScreenView = TableScreenView | BoardView | CalendarView | FormView | DashboardView;

export const CHARTS = ['bar', 'line', 'pie'] as const;
export const TOTALS = ['sum', 'avg', 'min', 'max'] as const;

export type Total = (typeof TOTALS)[number];

export interface FigureView {
  type: 'figure';
  /** For `GET /api/tiles/{name}`. As `screen={name}`, it selects the records behind the whole figure. */
  name: string;
  label: string;
  help: string | null;
  entity: string;
  total: Total | 'count';
  /** How to show a value. */
  value: FieldSpec;
  /** Set together where the figure is split into groups. `key` is how to show a group's key. */
  chart: (typeof CHARTS)[number] | null;
  key: FieldSpec | null;
  /** Where a key is the first day of a period. */
  period: 'day' | 'week' | 'month' | 'quarter' | 'year' | null;
}

export interface Figure {
  value: FieldValue;
  count: number;
  /** As `screen=…` on the list, aggregate and export routes, it selects the records behind this figure. */
  screen: string;
}

/** `GET /api/tiles/{name}`, with the caller's read access. Groups with no records are absent. */
export interface TileReply extends Figure {
  /** In the order of their keys, or of a choice's values. Refs and texts come largest first. */
  groups: (Figure & { key: FieldValue; title?: string | null })[];
  /** How many groups were left out, as too many to draw. */
  left_out: number;
}
