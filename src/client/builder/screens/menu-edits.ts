/** The order of the menu, as edits of the file. The menu lists the declared screens, and then the tables that have none. */
import { allScreens } from '../../../core/access/screen-views.ts';
import { defaultPath, isReservedPath } from '../../../core/definition/load-screens.ts';
import type { App } from '../../../core/definition/model.ts';
import type { Screen, TableScreen } from '../../../core/definition/screens.ts';
import { keysAt } from '../../../core/editing/document.ts';
import type { Edit } from '../../../core/editing/edits.ts';
import { labelToWrite, newName } from '../../../core/editing/new-name.ts';
import type { YamlMap } from '../../../core/editing/write-yaml.ts';

const declaredNames = (app: App): string[] => Object.keys(keysAt(app, ['screens']));

export const impliedTables = (app: App): TableScreen[] =>
  allScreens(app).slice(app.screens.length) as TableScreen[];

/** A table's own name and address stay free for the screen that it has by itself. */
export function newScreenName(app: App, label: string): string {
  const names = [...declaredNames(app), ...app.entities.keys()];
  const paths = allScreens(app).map(({ path }) => path);
  return newName(
    label,
    'screen',
    (name) => names.includes(name) || paths.includes(defaultPath(name)) || isReservedPath(defaultPath(name)),
  );
}

/** Where it can, a table that is written out keeps its name, and so its address and its saved views. */
export function declarationOf(app: App, table: TableScreen): { name: string; keys: YamlMap } {
  const isFree = table.path === defaultPath(table.name) && !declaredNames(app).includes(table.name);
  const name = isFree ? table.name : newScreenName(app, `${table.entity.name} table`);
  return { name, keys: { type: 'table', label: labelToWrite(table.label, name), entity: table.entity.name } };
}

export function declare(app: App, tables: TableScreen[]): Edit[] {
  return tables
    .map((table) => declarationOf(app, table))
    .map(({ name, keys }) => ({ kind: 'set', path: ['screens', name], value: keys }));
}

/** The tables that must be written out for this one to be, and still stand where it does. It is the last of them. */
export function tablesUpTo(app: App, entity: string): TableScreen[] {
  const tables = impliedTables(app);
  return tables.slice(0, tables.findIndex((table) => table.entity.name === entity) + 1);
}

/** Puts a table where another stands. Null if either is gone. */
export function moveTable(app: App, name: string, placeOf: string): Edit[] | null {
  const names = Object.keys(keysAt(app, ['entities']));
  if (!names.includes(name) || !names.includes(placeOf)) return null;
  return [{ kind: 'move', path: ['entities', name], to: names.indexOf(placeOf) }];
}

/** Puts a screen of the menu where another stands. Null if either is gone. */
export function moveScreen(app: App, name: string, placeOf: string): Edit[] | null {
  const implied = impliedTables(app);
  const [moved, other] = [name, placeOf].map((one) =>
    [...app.screens, ...implied].find((screen) => screen.name === one),
  );
  if (!moved || !other) return null;
  const isImplied = (screen: Screen): screen is TableScreen => !app.screens.includes(screen);
  if (isImplied(moved) && isImplied(other)) return moveTable(app, moved.entity.name, other.entity.name);
  const tables = isImplied(other) ? tablesUpTo(app, other.entity.name) : [moved].filter(isImplied);
  const nameOf = (screen: Screen): string =>
    isImplied(screen) ? declarationOf(app, screen).name : screen.name;
  const to = [...declaredNames(app), ...tables.map(nameOf)].indexOf(nameOf(other));
  return [...declare(app, tables), { kind: 'move', path: ['screens', nameOf(moved)], to }];
}
