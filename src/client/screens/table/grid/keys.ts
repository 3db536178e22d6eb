import type { KeyboardEvent } from 'react';
import { navigate } from 'wouter/use-browser-location';
import { isBoolean } from '../../../../core/fields/field-types.ts';
import { paths } from '../../../model/paths.ts';
import { ADD_LINE, Heading } from './layout.ts';
import { clearCells, fillDown } from './range-commands.ts';
import { boundsOf, GUTTER, isSingle, only, type Spot } from './range.ts';
import type { Sheet } from './sheet.ts';

const MODIFIERS = ['Shift', 'Control', 'Alt', 'Meta'];

/** After Escape, Tab leaves the grid in place of moving in it. */
let escaped = false;

function destination(sheet: Sheet, { row, column }: Spot, key: string, far: boolean): Spot | undefined {
  const lastRow = Math.max(sheet.rows.layout.lastRow, far && key === 'ArrowDown' ? row : 0);
  const lastColumn = sheet.table.columns.length - 1;
  const page = sheet.surface.rowsInView;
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

function openRecord({ record, table }: Sheet): boolean {
  if (record) navigate(paths.record(table.entity.name, record.id));
  return record !== undefined;
}

/** What Enter or a double click does. */
export function activate(sheet: Sheet, opensIfFixed: boolean): void {
  const { row, column } = sheet.cursor;
  const line = sheet.rows.layout.at(row);
  if (line instanceof Heading) return sheet.rows.toggle(line.group);
  if (line === ADD_LINE) toCreatable(sheet);
  const obstacle = sheet.edit(false);
  if (obstacle === null) return;
  const neverEdited =
    column === GUTTER ||
    !sheet.table.entity.fields.some(
      ({ name, can }) => can.update && name === sheet.table.columns[column]?.path,
    );
  if (!(opensIfFixed && neverEdited && openRecord(sheet))) sheet.say(obstacle);
}

/** In the row for adding, moves on to a column that a new record takes. With none on show, the form serves. */
function toCreatable(sheet: Sheet): void {
  const { entity, columns } = sheet.table;
  const creatable = columns.map(({ path }) =>
    entity.fields.some(({ name, can }) => can.create && name === path),
  );
  const column = creatable[sheet.cursor.column] ? sheet.cursor.column : creatable.indexOf(true);
  if (column < 0) navigate(paths.create(entity.name));
  else sheet.moveTo({ row: sheet.cursor.row, column });
}

function shortcut(sheet: Sheet, { key, code, shiftKey }: KeyboardEvent): boolean {
  // On a keyboard without Latin letters, shortcuts go by the key's place.
  const letter = /^[a-z]$/i.test(key) ? key.toLowerCase() : code.replace('Key', '').toLowerCase();
  if (letter === 'z' && !shiftKey) sheet.retrace('undo');
  else if (letter === 'z' || letter === 'y') sheet.retrace('redo');
  else if (letter === 'd' && sheet.range) fillDown(sheet);
  else if (letter === 'a') {
    const corner = { row: sheet.rows.layout.lastRow, column: sheet.table.columns.length - 1 };
    sheet.select({ cursor: { row: 0, column: 0 }, corner }, null);
  } else return false;
  return true;
}

function isOnCheckbox({ table, cursor }: Sheet): boolean {
  const column = table.columns[cursor.column];
  return column !== undefined && isBoolean(column.field);
}

function space(sheet: Sheet, shiftKey: boolean): void {
  const { cursor, range, table, rows } = sheet;
  const { top, bottom } = boundsOf(range ?? only(cursor));
  const toggles = rows.layout.at(cursor.row) instanceof Heading || isOnCheckbox(sheet);
  if (toggles && !shiftKey) activate(sheet, true);
  else if (shiftKey || cursor.column === GUTTER) sheet.ticks.toggleRows(top, bottom, cursor.row);
  else openRecord(sheet);
}

/** Whether the key has been dealt with. One that opens an editor has not: it goes on to be typed there. */
function handle(sheet: Sheet, event: KeyboardEvent, leaves: boolean): boolean {
  const { key, shiftKey, altKey } = event;
  // AltGr arrives as Ctrl and Alt.
  const command = (event.ctrlKey && !altKey) || event.metaKey;
  // The grid can have the focus before any cell does, as after a drag of its scroll bar.
  if (!sheet.range && destination(sheet, sheet.cursor, key, command)) sheet.enter();
  else if (!sheet.range && !command && key !== 'Tab') return false;
  const { cursor, range, table } = sheet;
  const to = altKey
    ? undefined
    : destination(sheet, shiftKey ? (range?.corner ?? cursor) : cursor, key, command);
  // A key that is held down would switch a yes/no cell back and forth, and save each time.
  if (event.repeat && isOnCheckbox(sheet) && [' ', 'Enter', 'F2'].includes(key)) return true;
  if (to && shiftKey) sheet.extendTo(to);
  else if (to && key === 'ArrowUp' && to.row < 0) sheet.surface.focusHeader(cursor.column);
  else if (to) sheet.moveTo(to);
  else if (command) return shortcut(sheet, event);
  else if (key === 'Tab') {
    if (range && !leaves && sheet.step(shiftKey ? -1 : 1)) return true;
    sheet.surface.leave(shiftKey);
    return false;
  } else if (key === 'Escape') {
    if (range && isSingle(range)) sheet.rows.letGo();
    sheet.moveTo(cursor);
  } else if (key === 'Enter' || key === 'F2') activate(sheet, key === 'Enter');
  else if (key === 'Delete' || key === 'Backspace') clearCells(sheet);
  else if (key === ' ') space(sheet, shiftKey);
  else if ([...key].length === 1 || key === 'Dead' || key === 'Process') {
    if (isOnCheckbox(sheet)) return true;
    const obstacle = sheet.edit(true);
    if (obstacle) sheet.say(obstacle);
    return sheet.editing === null;
  } else return false;
  return true;
}

export function onGridKey(sheet: Sheet, event: KeyboardEvent): void {
  const { key } = event;
  if (MODIFIERS.includes(key)) return;
  const leaves = escaped;
  escaped = key === 'Escape' && sheet.surface.hasFocus;
  if (!sheet.surface.hasFocus || !handle(sheet, event, leaves)) return;
  event.preventDefault();
  event.stopPropagation();
}
