import type { KeyboardEvent } from 'react';
import { sortPath } from '../../../../core/protocol/table-view.ts';
import type { Column } from '../../../model/app.ts';
import { moved } from '../column-order.ts';
import type { TableState } from '../use-table.ts';
import { GUTTER } from './range.ts';
import type { GridState } from './grid-state.ts';
import { withWidth, type Track, type Widths } from './tracks.ts';

const WIDTH_STEP = 16;

/** Ascending, then descending, then not at all. With `adds`, the other keys stay. */
export function cycleSort({ sort, view, change }: TableState, { path, field }: Column, adds: boolean): void {
  if (field.multiple) return;
  const held = sort.find((key) => sortPath(key) === path);
  const next = held === undefined ? [path] : held === path ? [`-${path}`] : [];
  const others = adds ? sort : [];
  const keys = others.includes(held!)
    ? others.flatMap((key) => (key === held ? next : key))
    : [...others, ...next];
  change({ sort: keys.length === 0 && view.sort ? null : keys });
}

export function keepWidths({ view, change }: TableState, widths: Widths): void {
  change({ widths: { ...view.widths, ...widths } });
}

/** Unless the person has clicked elsewhere, the focus goes to the column's header, or to the one that took its place. */
export function returnFromMenu({ table, surface }: GridState, { path, column }: Track): void {
  const focused = document.activeElement;
  if (
    focused !== document.body &&
    !focused?.matches('[role=menu], [role=menu] *, [role=columnheader] > button[aria-expanded=false]')
  )
    return;
  const { columns } = table.order;
  surface.focusHeader(columns.includes(path) ? columns.indexOf(path) : Math.min(column, columns.length - 1));
}

function sideways(
  gridState: GridState,
  track: Track,
  step: 1 | -1,
  { altKey, shiftKey }: KeyboardEvent,
): void {
  const { table, surface } = gridState;
  if (!altKey && !shiftKey) return surface.focusHeader(track.column + step);
  if (track.column === GUTTER) return;
  if (altKey) return keepWidths(table, withWidth(surface.tracks, track, track.width + step * WIDTH_STEP));
  const change = moved(table.order, track.path, step);
  if (!change) return;
  table.change(change);
  requestAnimationFrame(() => surface.revealColumn(track.column + step));
}

export function onHeaderKey(
  gridState: GridState,
  track: Track,
  event: KeyboardEvent,
  openMenu: () => void,
): void {
  const { key, shiftKey, altKey } = event;
  const { table, surface } = gridState;
  const column = table.columns[track.column];
  // Key events from the column's menu bubble up to here too.
  if (event.target !== event.currentTarget) return;
  if (key === 'Tab') return surface.leave(shiftKey);
  if (key === 'ArrowLeft' || key === 'ArrowRight')
    sideways(gridState, track, key === 'ArrowLeft' ? -1 : 1, event);
  else if (key === 'Home' || key === 'End')
    surface.focusHeader(key === 'Home' ? 0 : table.columns.length - 1);
  else if (key === 'ArrowDown' && altKey) openMenu();
  else if (key === 'ArrowDown') gridState.moveTo({ row: surface.topRow, column: track.column });
  else if (key !== 'Enter' && key !== ' ') return;
  else if (column) cycleSort(table, column, shiftKey);
  else gridState.rowSelection.toggleAll();
  event.preventDefault();
}
