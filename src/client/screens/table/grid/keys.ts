import type { KeyboardEvent } from 'react';
import { navigate } from 'wouter/use-browser-location';
import { isBoolean } from '../../../../core/fields/field-types.ts';
import { paths } from '../../../model/paths.ts';
import { ADD_LINE, GroupHeading } from './layout.ts';
import { clearCells, fillDown } from './range-commands.ts';
import { boundsOf, GUTTER, isSingle, only, type CellPosition } from './range.ts';
import type { GridState } from './grid-state.ts';

const MODIFIERS = ['Shift', 'Control', 'Alt', 'Meta'];

/** After Escape, Tab leaves the grid in place of moving in it. */
let escaped = false;

function destination(
  gridState: GridState,
  { row, column }: CellPosition,
  key: string,
  far: boolean,
): CellPosition | undefined {
  const lastRow = Math.max(gridState.rows.layout.lastRow, far && key === 'ArrowDown' ? row : 0);
  const lastColumn = gridState.table.columns.length - 1;
  const page = gridState.surface.rowsInView;
  return new Map([
    ['ArrowUp', { row: far ? 0 : row - 1, column }],
    ['ArrowDown', { row: far ? lastRow : row + 1, column }],
    ['ArrowLeft', { row, column: far ? 0 : column - 1 }],
    ['ArrowRight', { row, column: far ? lastColumn : column + 1 }],
    ['PageUp', { row: row - page, column }],
    ['PageDown', { row: row + page, column }],
    ['Home', { row: far ? 0 : row, column: 0 }],
    ['End', { row: far ? lastRow : row, column: lastColumn }],
  ]).get(key);
}

function openRecord({ record, table }: GridState): boolean {
  if (record) navigate(paths.record(table.entity.name, record.id));
  return record !== undefined;
}

/** What Enter or a double click does. */
export function activate(gridState: GridState, opensIfFixed: boolean): void {
  const { row, column } = gridState.cursor;
  const line = gridState.rows.layout.at(row);
  if (line instanceof GroupHeading) return gridState.rows.toggle(line.group);
  if (line === ADD_LINE) toCreatable(gridState);
  const obstacle = gridState.edit(false);
  if (obstacle === null) return;
  const neverEdited =
    column === GUTTER ||
    !gridState.table.entity.fields.some(
      ({ name, can }) => can.update && name === gridState.table.columns[column]?.path,
    );
  if (!(opensIfFixed && neverEdited && openRecord(gridState))) gridState.say(obstacle);
}

/** In the row for adding, moves to a column that a new record accepts. If none is displayed, it opens the form. */
function toCreatable(gridState: GridState): void {
  const { entity, columns } = gridState.table;
  const creatable = columns.map(({ path }) =>
    entity.fields.some(({ name, can }) => can.create && name === path),
  );
  const column = creatable[gridState.cursor.column] ? gridState.cursor.column : creatable.indexOf(true);
  if (column < 0) navigate(paths.create(entity.name));
  else gridState.moveTo({ row: gridState.cursor.row, column });
}

function shortcut(gridState: GridState, { key, code, shiftKey }: KeyboardEvent): boolean {
  // On a keyboard without Latin letters, shortcuts go by the key's place.
  const letter = /^[a-z]$/i.test(key) ? key.toLowerCase() : code.replace('Key', '').toLowerCase();
  if (letter === 'z' && !shiftKey) gridState.undoOrRedo('undo');
  else if (letter === 'z' || letter === 'y') gridState.undoOrRedo('redo');
  else if (letter === 'd' && gridState.range) fillDown(gridState);
  else if (letter === 'a') {
    const corner = { row: gridState.rows.layout.lastRow, column: gridState.table.columns.length - 1 };
    gridState.select({ cursor: { row: 0, column: 0 }, corner }, null);
  } else return false;
  return true;
}

function isOnCheckbox({ table, cursor }: GridState): boolean {
  const column = table.columns[cursor.column];
  return column !== undefined && isBoolean(column.field);
}

function space(gridState: GridState, shiftKey: boolean): void {
  const { cursor, range, rows } = gridState;
  const { top, bottom } = boundsOf(range ?? only(cursor));
  const toggles = rows.layout.at(cursor.row) instanceof GroupHeading || isOnCheckbox(gridState);
  if (toggles && !shiftKey) activate(gridState, true);
  else if (shiftKey || cursor.column === GUTTER) gridState.rowSelection.toggleRows(top, bottom, cursor.row);
  else openRecord(gridState);
}

function fold({ table: { outline }, record }: GridState, isFolded: boolean): boolean {
  if (record) outline?.fold(record.id, isFolded);
  return outline !== null;
}

/** Whether the key has been dealt with. One that opens an editor has not: it goes on to be typed there. */
function handle(gridState: GridState, event: KeyboardEvent, leaves: boolean): boolean {
  const { key, shiftKey, altKey } = event;
  // AltGr arrives as Ctrl and Alt.
  const command = (event.ctrlKey && !altKey) || event.metaKey;
  // The grid can have the focus before any cell does, as after a drag of its scroll bar.
  if (!gridState.range && destination(gridState, gridState.cursor, key, command)) gridState.enter();
  else if (!gridState.range && !command && key !== 'Tab') return false;
  const { cursor, range } = gridState;
  const to = altKey
    ? undefined
    : destination(gridState, shiftKey ? (range?.corner ?? cursor) : cursor, key, command);
  // A key that is held down would switch a yes/no cell back and forth, and save each time.
  if (event.repeat && isOnCheckbox(gridState) && [' ', 'Enter', 'F2'].includes(key)) return true;
  if (to && shiftKey) gridState.extendTo(to);
  else if (to && key === 'ArrowUp' && to.row < 0) gridState.surface.focusHeader(cursor.column);
  else if (to) gridState.moveTo(to);
  else if (command) return shortcut(gridState, event);
  else if (altKey && (key === 'ArrowLeft' || key === 'ArrowRight'))
    return fold(gridState, key === 'ArrowLeft');
  else if (key === 'Tab') {
    if (range && !leaves && gridState.step(shiftKey ? -1 : 1)) return true;
    gridState.surface.leave(shiftKey);
    return false;
  } else if (key === 'Escape') {
    if (range && isSingle(range)) gridState.rows.releaseHeld();
    gridState.moveTo(cursor);
  } else if (key === 'Enter' || key === 'F2') activate(gridState, key === 'Enter');
  else if (key === 'Delete' || key === 'Backspace') clearCells(gridState);
  else if (key === ' ') space(gridState, shiftKey);
  else if ([...key].length === 1 || key === 'Dead' || key === 'Process') {
    if (isOnCheckbox(gridState)) return true;
    const obstacle = gridState.edit(true);
    if (obstacle) gridState.say(obstacle);
    return gridState.editing === null;
  } else return false;
  return true;
}

export function onGridKey(gridState: GridState, event: KeyboardEvent): void {
  const { key } = event;
  if (MODIFIERS.includes(key)) return;
  const leaves = escaped;
  escaped = key === 'Escape' && gridState.surface.hasFocus;
  if (!gridState.surface.hasFocus || !handle(gridState, event, leaves)) return;
  event.preventDefault();
  event.stopPropagation();
}
