import { z } from 'zod';
import { boolean, maybeString, string, strings } from './common.ts';
import { CHARTS, TOTALS } from './constants.ts';
import { FieldSpec } from './fields.ts';
import { PERIODS } from './selection.ts';

export const ColumnView = z.object({
  /** A field, or a path through refs such as `owner.iban`. */
  path: string,
  label: string,
});
export type ColumnView = z.infer<typeof ColumnView>;

const Screen = z.object({
  name: string,
  label: string,
  help: maybeString,
  path: string,
  section: maybeString,
});

const ColorRuleView = z.object({
  label: string,
  /** One of `CHOICE_COLORS`, or `#rrggbb`. */
  color: string,
  /** The fields or paths that get the colour; null for the whole record. */
  cells: strings.nullable(),
});
export type ColorRuleView = z.infer<typeof ColorRuleView>;

/** With `colors={name}` on the list route, each record's `_colors` has the positions of the rules that hold. */
const ColorsView = z.object({ name: string, rules: z.array(ColorRuleView) });
export type ColorsView = z.infer<typeof ColorsView>;

/** A screen of records. `screen={name}` on the list, aggregate and export routes applies its `where`. */
const Listing = Screen.extend({
  entity: string,
  /** As in the list's `sort`: paths, with `-` before those that descend. */
  sort: strings,
});

const TableScreenView = Listing.extend({
  type: z.literal('table'),
  columns: z.array(ColumnView),
  colors: ColorsView.nullable(),
});
export type TableScreenView = z.infer<typeof TableScreenView>;

const BoardView = Listing.extend({
  type: z.literal('board'),
  /** The state, choice or ref whose values are the columns. */
  by: string,
  /** What a card shows below the record's title. */
  card: z.array(ColumnView),
  colors: ColorsView.nullable(),
});
export type BoardView = z.infer<typeof BoardView>;

/** Times of day such as 08:00. The last is 24:00. */
const WorkingHours = z.object({ from: string, to: string });
export type WorkingHours = z.infer<typeof WorkingHours>;

const CalendarView = Listing.extend({
  type: z.enum(['calendar', 'timeline']),
  /** Both are dates, which include `to`, or both datetimes, which do not. */
  from: string,
  to: maybeString,
  /** The ref, choice or state whose values are a calendar's columns, or a timeline's rows. */
  by: maybeString,
  /** As `screen=` on the list of that ref's targets, it leaves out those that can no longer be chosen. */
  resources: maybeString,
  /** Whether the caller sees every entry of a resource, so that one without an entry is free. */
  complete: boolean,
  /** Whether the resources are people, and the caller may add entries only for themselves. */
  adds_own_only: boolean,
  hours: WorkingHours.nullable(),
  /** The state, choice or ref that colours an entry. */
  color: maybeString,
  /** What an entry says, in place of the record's title. */
  card: z.array(ColumnView),
});
export type CalendarView = z.infer<typeof CalendarView>;

const ListingView = z.union([TableScreenView, BoardView, CalendarView]).meta({ id: 'Listing' });

/** `GET /api/pivot/{entity}?screen={name}` gives its figures. */
const PivotView = Screen.extend({
  type: z.literal('pivot'),
  entity: string,
  chart: z.enum(CHARTS).nullable(),
});
export type PivotView = z.infer<typeof PivotView>;

const FormView = Screen.extend({
  type: z.literal('form'),
  entity: string,
  /** The fields and owned lists that the caller may give, in order. */
  fields: strings,
  /** What is said once the form is sent. */
  thanks: maybeString,
});
export type FormView = z.infer<typeof FormView>;

const FigureView = z.object({
  type: z.literal('figure'),
  /** For `GET /api/tiles/{name}`. As `screen={name}`, it selects the records behind the whole figure. */
  name: string,
  label: string,
  help: maybeString,
  entity: string,
  total: z.enum([...TOTALS, 'count']),
  /** How to show a value. */
  value: FieldSpec,
  /** Set together where the figure is split into groups. `key` is how to show a group's key. */
  chart: z.enum(CHARTS).nullable(),
  key: FieldSpec.nullable(),
  /** Where a key is the first day of a period. */
  period: z.enum(PERIODS).nullable(),
  /** Whether each group is split again. `GET /api/pivot/{entity}?screen={name}` gives those figures. */
  series: boolean,
});
export type FigureView = z.infer<typeof FigureView>;

const FilterView = z.object({
  label: string,
  /** What it tests in each entity that it applies to. */
  fields: z.array(z.object({ entity: string, path: string })),
});
export type FilterView = z.infer<typeof FilterView>;

const DashboardView = Screen.extend({
  type: z.literal('dashboard'),
  tiles: z.array(
    z.union([
      FigureView,
      z.object({ type: z.literal('screen'), label: string, screen: z.union([ListingView, PivotView]) }),
    ]),
  ),
  filters: z.array(FilterView),
});
export type DashboardView = z.infer<typeof DashboardView>;

export const ScreenView = z.union([ListingView, PivotView, FormView, DashboardView]);
export type ScreenView = z.infer<typeof ScreenView>;
