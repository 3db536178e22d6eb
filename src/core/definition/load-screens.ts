import type { Cursor } from './cursor.ts';
import { isWellNamed, labelsOf, type Loader } from './loader.ts';
import type { Entity, Field, SortKey } from './model.ts';
import { RECORD_SCREEN, TABLE_SCREEN } from './shapes.ts';

const NOT_BUILT = ['board', 'calendar', 'form', 'dashboard'];
const PATH = /^(\/[a-z0-9][a-z0-9_-]*)+$/i;

/** Whether the product itself answers at this path. */
export function isReservedPath(path: string): boolean {
  return /^\/(api|r)(\/|$)/i.test(path);
}

export function defaultPath(name: string): string {
  return `/${name.replaceAll('_', '-')}`;
}

function loadFieldPath(
  loader: Loader,
  cursor: Cursor,
  entity: Entity,
  text = cursor.text(),
): Field[] | undefined {
  const path: Field[] = [];
  for (const name of text?.split('.') ?? []) {
    const before = path.at(-1);
    if (before && !before.target)
      return cursor.report('TYPE_MISMATCH', `"${before.name}" is not a ref, so it has no "${name}".`);
    const field = loader.field(cursor, before?.target ?? entity, name);
    if (!field) return undefined;
    path.push(field);
  }
  return path.length > 0 ? path : undefined;
}

function loadSortKey(loader: Loader, cursor: Cursor, entity: Entity): SortKey[] {
  const text = cursor.text();
  const path = text === undefined ? undefined : loadFieldPath(loader, cursor, entity, text.replace(/^-/, ''));
  return path ? [{ path, descending: text?.startsWith('-') === true }] : [];
}

function loadTable(loader: Loader, cursor: Cursor): void {
  const { app } = loader;
  const keys = cursor.keys(TABLE_SCREEN);
  const path = keys.path?.text() ?? defaultPath(cursor.key);
  const blame = keys.path ?? cursor.asKey();
  if (keys.path && path !== '/' && !PATH.test(path))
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
  const entity = loader.entity(keys.entity);
  if (!entity) return;
  app.screens.push({
    type: 'table',
    name: cursor.key,
    ...labelsOf(cursor.key, keys),
    path,
    entity,
    where: loader.condition(keys.where, { entity, place: 'a screen', names: ['me'] }),
    columns: keys.columns?.items().map((item) => loadFieldPath(loader, item, entity) ?? []) ?? null,
    sort: (keys.sort?.items() ?? []).flatMap((item) => loadSortKey(loader, item, entity)),
    roles,
  });
}

function loadRecordPage(loader: Loader, cursor: Cursor): void {
  const keys = cursor.keys(RECORD_SCREEN);
  const entity = loader.entity(keys.entity);
  if (!entity) return;
  if (entity.sections)
    cursor.reportKey('DUPLICATE', `${entity.name} has a record screen already.`, 'Keep one.');
  entity.sections = (keys.sections?.entries() ?? []).map((section) => ({
    label: section.key,
    items: loader.members(section, entity),
  }));
}

export function loadScreens(loader: Loader, section: Cursor | undefined): void {
  for (const cursor of section?.entries() ?? []) {
    isWellNamed(cursor, 'a screen');
    const type = cursor.entries().find((entry) => entry.key === 'type');
    if (!type) {
      if (cursor.isMap || cursor.isEmpty)
        cursor.reportKey('MISSING_KEY', '"type" is missing from a screen.', 'Add "type: table".');
    } else if (NOT_BUILT.includes(String(type.scalar))) {
      type.report(
        'NOT_BUILT',
        `The screen type "${String(type.scalar)}" is part of the format, but is not built yet.`,
        'Use a table for now.',
      );
    } else {
      const known = type.oneOf(['table', 'record'], 'screen type');
      if (known) (known === 'table' ? loadTable : loadRecordPage)(loader, cursor);
    }
  }
}
