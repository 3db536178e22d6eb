import type { TableView } from '../../../core/protocol/table-view.ts';

/** The displayed columns, in order. The pinned ones come first. */
export interface ColumnOrder {
  columns: string[];
  pinned: string[];
}

export function pinnedFirst(columns: string[], pinned: string[]): ColumnOrder {
  const held = columns.filter((path) => pinned.includes(path));
  return { columns: [...held, ...columns.filter((path) => !held.includes(path))], pinned: held };
}

/** Null where the column is at the edge of the table, or of the pinned columns. */
export function moved(
  { columns, pinned }: ColumnOrder,
  path: string,
  step: 1 | -1,
): Partial<TableView> | null {
  const from = columns.indexOf(path);
  const other = columns[from + step];
  if (from < 0 || other === undefined || pinned.includes(other) !== pinned.includes(path)) return null;
  return { columns: columns.with(from, other).with(from + step, path) };
}

/** The column takes the place of another, and is pinned if that is. */
export function movedOnto({ columns, pinned }: ColumnOrder, path: string, other: string): ColumnOrder {
  const others = (paths: string[]): string[] => paths.filter((one) => one !== path);
  return pinnedFirst(
    others(columns).toSpliced(columns.indexOf(other), 0, path),
    pinned.includes(other) ? [...pinned, path] : others(pinned),
  );
}

export function toggled(paths: string[], path: string): string[] {
  return paths.includes(path) ? paths.filter((other) => other !== path) : [...paths, path];
}
