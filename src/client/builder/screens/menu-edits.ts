/** The order of the menu, as edits of the file. The menu lists the declared screens, and then the tables that have none. */
import { allScreens } from '../../../core/access/screen-views.ts';
import { defaultPath, isReservedPath } from '../../../core/definition/load-screens.ts';
import type { App } from '../../../core/definition/model.ts';
import { gathered, type Screen, type TableScreen } from '../../../core/definition/screens.ts';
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

/** The moves after which the file lists its screens as the menu does, and their names in that order. */
function gathering(app: App): { edits: Edit[]; names: string[] } {
  let written = declaredNames(app);
  const names = gathered(written, (name) => app.screens.find((one) => one.name === name)?.section ?? null);
  const edits = names.flatMap((name, to): Edit[] => {
    if (written[to] === name) return [];
    written = written.filter((other) => other !== name).toSpliced(to, 0, name);
    return [{ kind: 'move', path: ['screens', name], to }];
  });
  return { edits, names };
}

/**
 * Puts a screen of the menu where another stands, and into that one's section. A single step across the edge of a
 * section passes no screen. Null if either is gone.
 */
export function moveScreen(app: App, name: string, placeOf: string): Edit[] | null {
  const implied = impliedTables(app);
  const menu = [...app.screens, ...implied];
  const [moved, other] = [name, placeOf].map((one) => menu.find((screen) => screen.name === one));
  if (!moved || !other) return null;
  const isImplied = (screen: Screen): screen is TableScreen => !app.screens.includes(screen);
  if (isImplied(moved) && isImplied(other)) return moveTable(app, moved.entity.name, other.entity.name);
  const crosses = moved.section !== other.section;
  const stays = crosses && Math.abs(menu.indexOf(moved) - menu.indexOf(other)) === 1;
  const tables = isImplied(other) && !stays ? tablesUpTo(app, other.entity.name) : [moved].filter(isImplied);
  const nameOf = (screen: Screen): string =>
    isImplied(screen) ? declarationOf(app, screen).name : screen.name;
  const { edits, names } = gathering(app);
  const path = ['screens', nameOf(moved)];
  const to = [...names, ...tables.map(nameOf)].indexOf(nameOf(other));
  edits.push(...declare(app, tables));
  if (crosses) edits.push({ kind: 'set', path: [...path, 'section'], value: other.section ?? undefined });
  return stays ? edits : [...edits, { kind: 'move', path, to }];
}
