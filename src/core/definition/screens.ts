import type { Expression } from '../expression/expression.ts';
import { groupBy } from '../group-by.ts';
import type { FigureView, WorkingHours } from '../protocol/screens.ts';
import type { Total } from '../protocol/constants.ts';
import type { App, Entity, Field, SortKey } from './model.ts';

export interface ScreenBase {
  name: string;
  label: string;
  help: string | null;
  path: string;
  /** Its heading in the menu. */
  section: string | null;
  /** Who sees it in the menu; null for everyone. */
  roles: string[] | null;
}

/** Some of an entity's records. */
export interface ScreenSelection {
  name: string;
  entity: Entity;
  where: Expression | null;
}

export interface Listing extends ScreenBase, ScreenSelection {
  /** What it shows of each record: a table's columns, or a card's. */
  columns: Field[][] | null;
  sort: SortKey[];
}

export interface ColorRule {
  when: Expression;
  color: string;
  label: string;
  /** Null for the whole record. */
  cells: Field[][] | null;
}

export interface TableScreen extends Listing {
  type: 'table';
  colors: ColorRule[];
}

export interface BoardScreen extends Listing {
  type: 'board';
  colors: ColorRule[];
  by: Field;
}

export interface CalendarScreen extends Listing {
  type: 'calendar' | 'timeline';
  from: Field;
  to: Field | null;
  /** Its resources. A timeline always has them. */
  by: Field | null;
  hours: WorkingHours | null;
  color: Field | null;
}

export interface FormScreen extends ScreenBase {
  type: 'form';
  entity: Entity;
  fields: string[];
  thanks: string | null;
}

/** A count or a total of some records. */
interface Totalled extends ScreenSelection {
  /** Null for a count. */
  measure: { total: Total; path: Field[] } | null;
}

/** What a pivot or a tile works out. */
export interface Summary extends Totalled {
  rows: Expression[];
  columns: Expression[];
}

export interface PivotScreen extends ScreenBase, Summary {
  type: 'pivot';
  chart: FigureView['chart'];
}

/** Its name is its dashboard's and its position, such as `overview.2`. */
export interface FigureTile extends Totalled {
  type: 'figure';
  label: string;
  help: string | null;
  group: Expression | null;
  series: Expression | null;
  chart: FigureView['chart'];
}

export interface DashboardFilter {
  label: string;
  /** At most one for each entity, which is that of its first field. */
  paths: Field[][];
}

export interface DashboardScreen extends ScreenBase {
  type: 'dashboard';
  tiles: (FigureTile | { type: 'screen'; label: string; screen: ListingScreen | PivotScreen })[];
  filters: DashboardFilter[];
}

export type ListingScreen = TableScreen | BoardScreen | CalendarScreen;
export type Screen = ListingScreen | PivotScreen | FormScreen | DashboardScreen;

export function isListing(screen: Screen): screen is ListingScreen {
  return 'sort' in screen;
}

export function isCalendar(screen: Screen): screen is CalendarScreen {
  return screen.type === 'calendar' || screen.type === 'timeline';
}

/** Whether a dashboard can show it. */
export function isEmbeddable(screen: Screen): screen is ListingScreen | PivotScreen {
  return isListing(screen) || screen.type === 'pivot';
}

export function colorsOf(screen: Screen): ColorRule[] {
  return 'colors' in screen ? screen.colors : [];
}

/** The screens of each section together, where the first of them stands. */
export function gathered<Item>(screens: Item[], sectionOf: (screen: Item) => string | null): Item[] {
  return [...groupBy(screens, (screen) => sectionOf(screen) ?? [screen]).values()].flat();
}

export function figuresOf(app: App): FigureTile[] {
  return app.screens
    .flatMap((screen) => (screen.type === 'dashboard' ? screen.tiles : []))
    .filter((tile) => tile.type === 'figure');
}

export function summaryOf({ name, entity, where, measure, group, series }: FigureTile): Summary {
  return { name, entity, where, measure, rows: group ? [group] : [], columns: series ? [series] : [] };
}

/** The app's pivots and figures. */
export function summariesOf(app: App): Summary[] {
  return [...app.screens.filter((screen) => screen.type === 'pivot'), ...figuresOf(app).map(summaryOf)];
}
