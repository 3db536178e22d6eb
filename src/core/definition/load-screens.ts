import {
  FIELD_TYPE_NAMES,
  isDated,
  isPicked,
  isSequence,
  valueKindOf,
  type Typed,
} from '../fields/field-types.ts';
import { CHARTS } from '../protocol/constants.ts';
import type { Cursor } from './cursor.ts';
import { loadColors } from './load-colors.ts';
import { loadFilters } from './load-filters.ts';
import { loadHours } from './load-hours.ts';
import { loadSection } from './load-sections.ts';
import { loadPivot } from './load-summaries.ts';
import { loadTiles } from './load-tiles.ts';
import { isWellNamed, labelsOf, type Loader } from './loader.ts';
import { declaredFields, isWritable, ownedLists, type Entity, type Field, type SortKey } from './model.ts';
import { SCREENS, type LISTING, type SCREEN_BASE } from './screen-shapes.ts';
import { gathered, type CalendarScreen, type Listing, type ScreenBase, type Screen } from './screens.ts';

const PATH = /^(\/[a-z0-9][a-z0-9_-]*)+$/i;

type KeysOf<T> = Partial<Record<keyof T, Cursor>>;

export const isPath = (text: string): boolean => text === '/' || PATH.test(text);

/** Whether the product itself answers at this path. */
export function isReservedPath(path: string): boolean {
  return /^\/(api|r)(\/|$)/i.test(path);
}

export function defaultPath(name: string): string {
  return `/${name.replaceAll('_', '-')}`;
}

function loadSortKey(loader: Loader, cursor: Cursor, entity: Entity): SortKey[] {
  const text = cursor.text();
  const path = text === undefined ? undefined : loader.fieldPath(cursor, entity, text.replace(/^-/, ''));
  return path ? [{ path, descending: text?.startsWith('-') === true }] : [];
}

function loadPlace({ app }: Loader, cursor: Cursor, keys: KeysOf<typeof SCREEN_BASE>): ScreenBase {
  const path = keys.path?.text() ?? defaultPath(cursor.key);
  const blame = keys.path ?? cursor.asKey();
  if (keys.path && !isPath(path))
    blame.report('BAD_VALUE', `"${path}" is not a path.`, 'Write it like /my-claims.');
  if (isReservedPath(path))
    blame.report('RESERVED_NAME', `Ninefold itself answers at ${path}.`, 'Give the screen another "path".');
  const rival = app.screens.find((screen) => screen.path === path);
  if (rival)
    blame.report(
      'DUPLICATE',
      `The screen "${rival.name}" is at ${path} already.`,
      'Give this one another "path".',
    );
  const roles = keys.roles?.items().flatMap((item) => item.oneOf(app.roles.keys(), 'role') ?? []) ?? null;
  const section = keys.section?.text()?.trim() || null;
  return { name: cursor.key, ...labelsOf(cursor.key, keys), path, section, roles };
}

function loadListing(
  loader: Loader,
  cursor: Cursor,
  keys: KeysOf<typeof LISTING>,
  columns?: Cursor,
): Listing | undefined {
  const place = loadPlace(loader, cursor, keys);
  const entity = loader.entity(keys.entity);
  if (!entity) return undefined;
  return {
    ...place,
    entity,
    where: loader.condition(keys.where, { entity, place: 'a screen', names: ['me'] }),
    columns: columns?.items().map((item) => loader.fieldPath(item, entity) ?? []) ?? null,
    sort: (keys.sort?.items() ?? []).flatMap((item) => loadSortKey(loader, item, entity)),
  };
}

function fieldOfType(
  loader: Loader,
  cursor: Cursor | undefined,
  entity: Entity,
  fits: (field: Typed) => boolean,
): Field | undefined {
  const field = loader.field(cursor, entity);
  if (!field || (fits(field) && !field.multiple)) return field;
  const types = FIELD_TYPE_NAMES.filter((type) => fits({ type }));
  const wanted = new Intl.ListFormat('en', { type: 'disjunction' }).format(types);
  const found = field.multiple ? 'holds several values' : `is of the type ${field.type}`;
  return cursor?.report('TYPE_MISMATCH', `"${cursor.key}" takes a ${wanted}, but "${field.name}" ${found}.`);
}

export function mustBeGiven(field: Field): boolean {
  const isFilled = field.default !== undefined || field.initial !== undefined || isSequence(field);
  return field.required && isWritable(field) && !isFilled;
}

/** The fields and lines that a form can ask for. */
export const askableMembers = (entity: Entity): string[] =>
  [...declaredFields(entity).filter(isWritable), ...ownedLists(entity)].map(({ name }) => name);

function loadFormFields(loader: Loader, cursor: Cursor | undefined, entity: Entity): string[] {
  const askable = askableMembers(entity);
  if (!cursor) return askable;
  const asked = cursor.items().map((item) => item.scalar);
  const forgotten = declaredFields(entity).find((field) => mustBeGiven(field) && !asked.includes(field.name));
  const fields = cursor.items().flatMap((item) => {
    const name = loader.member(item, entity);
    if (name === undefined || askable.includes(name)) return name ?? [];
    return item.report('NOT_ALLOWED', `People do not fill in "${name}", so a form cannot ask for it.`) ?? [];
  });
  // The missing field is probably one whose name was just reported as unknown.
  if (forgotten && fields.length === asked.length)
    cursor.reportKey(
      'MISSING_KEY',
      `This form could never be sent: "${forgotten.name}" is required.`,
      'Ask for it, or give it a "default" or an "initial".',
    );
  return [...new Set(fields)];
}

function loadCalendar(
  loader: Loader,
  cursor: Cursor,
  type: CalendarScreen['type'],
): CalendarScreen | undefined {
  const keys = cursor.keys(SCREENS[type]);
  const listing = loadListing(loader, cursor, keys, keys.card);
  if (!listing) return undefined;
  const { entity } = listing;
  const color = fieldOfType(loader, keys.color, entity, isPicked) ?? null;
  const by = fieldOfType(loader, keys.by, entity, isPicked) ?? null;
  const from = fieldOfType(loader, keys.from, entity, isDated);
  const likeFrom = (field: Typed): boolean => valueKindOf(field) === valueKindOf(from!);
  const to = fieldOfType(loader, keys.to, entity, from ? likeFrom : isDated) ?? null;
  const hours = loadHours(keys.hours) ?? null;
  if (hours && from && valueKindOf(from) === 'date')
    keys.hours?.report('TYPE_MISMATCH', `"hours" needs times, but "${from.name}" is a date.`, 'Remove it.');
  return from && (by || type === 'calendar') ? { type, ...listing, from, to, by, hours, color } : undefined;
}

const LOADERS: Record<
  Screen['type'] | keyof typeof SCREENS,
  (loader: Loader, cursor: Cursor) => Screen | undefined
> = {
  table(loader, cursor) {
    const keys = cursor.keys(SCREENS.table);
    const listing = loadListing(loader, cursor, keys, keys.columns);
    return listing && { type: 'table', ...listing, colors: loadColors(loader, keys.colors, listing.entity) };
  },

  board(loader, cursor) {
    const keys = cursor.keys(SCREENS.board);
    const listing = loadListing(loader, cursor, keys, keys.card);
    const by = listing && fieldOfType(loader, keys.by, listing.entity, isPicked);
    return by && { type: 'board', ...listing, by, colors: loadColors(loader, keys.colors, listing.entity) };
  },

  calendar: (loader, cursor) => loadCalendar(loader, cursor, 'calendar'),

  timeline: (loader, cursor) => loadCalendar(loader, cursor, 'timeline'),

  pivot(loader, cursor) {
    const keys = cursor.keys(SCREENS.pivot);
    const place = loadPlace(loader, cursor, keys);
    const summary = loadPivot(loader, cursor.key, cursor, keys);
    const chosen = keys.chart?.oneOf(CHARTS, 'chart');
    return (
      summary && { type: 'pivot', ...place, ...summary, chart: CHARTS.find((one) => one === chosen) ?? null }
    );
  },

  form(loader, cursor) {
    const keys = cursor.keys(SCREENS.form);
    const place = loadPlace(loader, cursor, keys);
    const entity = loader.entity(keys.entity);
    const thanks = keys.thanks?.text()?.trim() ?? null;
    return (
      entity && {
        type: 'form',
        ...place,
        entity,
        fields: loadFormFields(loader, keys.fields, entity),
        thanks,
      }
    );
  },

  record(loader, cursor) {
    const keys = cursor.keys(SCREENS.record);
    const entity = loader.entity(keys.entity);
    if (!entity) return undefined;
    if (entity.sections)
      cursor.reportKey('DUPLICATE', `${entity.name} has a record screen already.`, 'Keep one.');
    entity.sections = (keys.sections?.entries() ?? []).map((section) => loadSection(loader, section, entity));
    return undefined;
  },

  dashboard: (loader, cursor) => ({
    type: 'dashboard',
    ...loadPlace(loader, cursor, cursor.keys(SCREENS.dashboard)),
    tiles: [],
    filters: loadFilters(loader, cursor.at('filters')),
  }),
};

export function loadScreens(loader: Loader, section: Cursor | undefined): void {
  const cursors = section?.entries() ?? [];
  const loaded = cursors.map((cursor) => {
    isWellNamed(cursor, 'a screen');
    const type = cursor.at('type');
    if (!type && (cursor.isMap || cursor.isEmpty))
      cursor.reportKey('MISSING_KEY', '"type" is missing from a screen.', 'Add "type: table".');
    const known = type?.oneOf(Object.keys(SCREENS), 'screen type') as keyof typeof SCREENS | undefined;
    const screen = known && LOADERS[known](loader, cursor);
    if (screen) loader.app.screens.push(screen);
    else if (known !== 'record') loader.faulty.add(`screens.${cursor.key}`);
    return screen;
  });
  loader.app.screens = gathered(loader.app.screens, (screen) => screen.section);
  // A tile may show a screen that stands further down.
  for (const [index, screen] of loaded.entries())
    if (screen?.type === 'dashboard')
      screen.tiles = loadTiles(loader, screen.name, cursors[index]!.at('tiles'));
}
