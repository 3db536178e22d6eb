import type { Expression } from '../expression/expression.ts';
import type { FigureView, WorkingHours } from '../protocol/screens.ts';
import type { Total } from '../protocol/constants.ts';
import type { App, Entity, Field, SortKey } from './model.ts';

export interface ScreenBase {
  name: string;
  label: string;
  help: string | null;
  path: string;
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

export interface TableScreen extends Listing {
  type: 'table';
}

export interface BoardScreen extends Listing {
  type: 'board';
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

/** Its name is its dashboard's and its position, such as `overview.2`. */
export interface FigureTile extends ScreenSelection {
  type: 'figure';
  label: string;
  help: string | null;
  /** Null for a count. */
  measure: { total: Total; path: Field[] } | null;
  group: Expression | null;
  chart: FigureView['chart'];
}

export interface DashboardScreen extends ScreenBase {
  type: 'dashboard';
  tiles: (FigureTile | { type: 'screen'; label: string; screen: ListingScreen })[];
}

export type ListingScreen = TableScreen | BoardScreen | CalendarScreen;
export type Screen = ListingScreen | FormScreen | DashboardScreen;

export function isListing(screen: Screen): screen is ListingScreen {
  return 'sort' in screen;
}

export function isCalendar(screen: Screen): screen is CalendarScreen {
  return screen.type === 'calendar' || screen.type === 'timeline';
}

export function figuresOf(app: App): FigureTile[] {
  return app.screens
    .flatMap((screen) => (screen.type === 'dashboard' ? screen.tiles : []))
    .filter((tile) => tile.type === 'figure');
}
