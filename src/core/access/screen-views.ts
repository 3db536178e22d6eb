import { defaultPath, isReservedPath } from '../definition/load-screens.ts';
import type { App, Entity, Field, Grant } from '../definition/model.ts';
import { PUBLIC } from '../definition/names.ts';
import {
  summaryOf,
  type DashboardScreen,
  type FigureTile,
  type FormScreen,
  type ListingScreen,
  type PivotScreen,
  type Screen,
  type TableScreen,
} from '../definition/screens.ts';
import type {
  BoardView,
  CalendarView,
  DashboardView,
  FigureView,
  FormView,
  PivotView,
  ScreenView,
  TableScreenView,
} from '../protocol/screens.ts';
import type { Access } from './access.ts';
import { columnViews, defaultColumns } from './columns.ts';
import { colorsView } from './display.ts';
import { addsOwnOnly, resourceSelection, seesEveryEntry } from './resources.ts';
import { filterViews, groupingView, maySummarise, valueSpec } from './summary-views.ts';

export const CARD_FIELDS = 3;

function impliedTable(app: App, entity: Entity): TableScreen {
  const { name, plural: label, help } = entity;
  const path = defaultPath(name);
  const isTaken = isReservedPath(path) || app.screens.some((screen) => screen.path === path);
  return {
    type: 'table',
    name: app.screens.some((screen) => screen.name === name) ? `${name}.table` : name,
    label,
    help,
    path: isTaken ? `/r/${name}` : path,
    entity,
    where: null,
    columns: null,
    sort: [],
    colors: [],
    section: null,
    roles: null,
  };
}

/** The declared screens, then a table for each entity that has none, unless it is a line or `user`. */
export function allScreens(app: App): Screen[] {
  const hasTable = (entity: Entity): boolean =>
    app.screens.some((screen) => screen.type === 'table' && screen.entity === entity);
  const others = [...app.entities.values()].filter(
    (entity) => entity !== app.user && !entity.ownedBy && !hasTable(entity),
  );
  return [...app.screens, ...others.map((entity) => impliedTable(app, entity))];
}

export function listingView(
  screen: ListingScreen,
  access: Access,
): TableScreenView | BoardView | CalendarView | null {
  const { name, label, help, path, section, entity, columns } = screen;
  if (!access.may('read', entity)) return null;
  const sort = screen.sort
    .filter((key) => key.path.every((field) => access.mayRead(field)))
    .map((key) => (key.descending ? '-' : '') + key.path.map((field) => field.name).join('.'));
  const listing = { name, label, help, path, section, entity: entity.name, sort };
  const shown = columns ? columnViews(columns, access) : defaultColumns(entity, access);
  const nameOf = (field: Field | null): string | null => (field && access.mayRead(field) ? field.name : null);
  switch (screen.type) {
    case 'table':
      return { type: 'table', ...listing, columns: shown, colors: colorsView(access, screen) };
    case 'board': {
      const by = nameOf(screen.by);
      const others = shown.filter((column) => column.path !== by && column.path !== entity.title?.name);
      const card = columns ? shown : others.slice(0, CARD_FIELDS);
      return by ? { type: 'board', ...listing, by, card, colors: colorsView(access, screen) } : null;
    }
    case 'calendar':
    case 'timeline': {
      const { type, hours } = screen;
      const [from, by] = [nameOf(screen.from), nameOf(screen.by)];
      if (!from || (type === 'timeline' && !by)) return null;
      return {
        type,
        ...listing,
        from,
        to: nameOf(screen.to),
        by,
        resources: by && screen.by?.where ? resourceSelection(screen) : null,
        complete: seesEveryEntry(screen, access),
        adds_own_only: addsOwnOnly(screen, access),
        hours,
        color: nameOf(screen.color),
        card: columns ? shown : [],
      };
    }
  }
}

function formView(
  { name, label, help, path, section, entity, fields, thanks }: FormScreen,
  access: Access,
): FormView | null {
  if (!access.may('create', entity)) return null;
  const given = fields.filter((member) => {
    const field = entity.fields.get(member);
    return field
      ? access.mayWrite('create', field)
      : access.mayCreateWithParent(entity.lists.get(member)!.via.entity);
  });
  return { type: 'form', name, label, help, path, section, entity: entity.name, fields: given, thanks };
}

export function figureView(tile: FigureTile, access: Access): FigureView | null {
  const { name, label, help, entity, measure, group, chart } = tile;
  const summary = summaryOf(tile);
  if (!maySummarise(summary, access)) return null;
  const { key = null, period = null } = group ? groupingView(group, label) : {};
  return {
    type: 'figure',
    name,
    label,
    help,
    entity: entity.name,
    total: measure?.total ?? 'count',
    value: valueSpec(summary),
    chart,
    key,
    period,
    series: tile.series !== null,
  };
}

function pivotView(screen: PivotScreen, access: Access): PivotView | null {
  const { type, name, label, help, path, section, entity, chart } = screen;
  return maySummarise(screen, access)
    ? { type, name, label, help, path, section, entity: entity.name, chart }
    : null;
}

function tileView(
  tile: DashboardScreen['tiles'][number],
  access: Access,
): DashboardView['tiles'][number] | null {
  switch (tile.type) {
    case 'figure':
      return figureView(tile, access);
    case 'screen': {
      const { screen } = tile;
      if (!isInMenu(screen, access)) return null;
      const shown = screen.type === 'pivot' ? pivotView(screen, access) : listingView(screen, access);
      return shown && { ...tile, screen: shown };
    }
  }
}

function screenView(screen: Screen, access: Access): ScreenView | null {
  switch (screen.type) {
    case 'table':
    case 'board':
    case 'calendar':
    case 'timeline':
      return listingView(screen, access);
    case 'pivot':
      return pivotView(screen, access);
    case 'form':
      return formView(screen, access);
    case 'dashboard': {
      const tiles = screen.tiles.flatMap((tile) => tileView(tile, access) ?? []);
      const { type, name, label, help, path, section } = screen;
      const entities = tiles.map((tile) => (tile.type === 'figure' ? tile : tile.screen).entity);
      const filters = filterViews(screen.filters, entities, access);
      return tiles.length > 0 ? { type, name, label, help, path, section, tiles, filters } : null;
    }
  }
}

/** Whether all that they read of the table is the names that a public form needs for its picker. */
function onlyPicksFrom(entity: Entity, access: Access): boolean {
  const named = (entity.title ?? entity.key).name;
  const showsNames = ({ written, covers }: Grant): boolean =>
    written?.role === PUBLIC && covers !== null && [...covers].every((name) => name === named);
  return (
    access.grants(entity, 'read').every(showsNames) &&
    entity.referrers.some((ref) => access.mayWrite('create', ref))
  );
}

function tablesListedBy(screen: Screen): Entity[] {
  if (screen.type !== 'dashboard') return screen.type === 'form' ? [] : [screen.entity];
  return screen.tiles.map((tile) => (tile.type === 'figure' ? tile.entity : tile.screen.entity));
}

export function isInMenu(screen: Screen, access: Access): boolean {
  if (access.isAdmin) return true;
  if (screen.roles) return screen.roles.some((role) => access.roles.has(role));
  const readable = tablesListedBy(screen).filter((entity) => access.may('read', entity));
  return readable.length === 0 || !readable.every((entity) => onlyPicksFrom(entity, access));
}

/** The screens that these roles see, without what they may not read or write. */
export function menuOf(app: App, access: Access): ScreenView[] {
  return allScreens(app).flatMap((screen) => (isInMenu(screen, access) && screenView(screen, access)) || []);
}
