import type { MouseEvent } from 'react';
import { activate } from './keys.ts';
import { ADD_LINE, Heading } from './layout.ts';
import { GUTTER, isSingle, only } from './range.ts';
import { ROW_HEIGHT } from './sizes.ts';
import type { Sheet } from './sheet.ts';
import { spotKey, spotOf } from './surface.ts';

const SCROLL_EVERY = 50;
/** Keeps the pointer's stand-in clear of the scroll bars. */
const EDGE = 20;

/** Stretches the selection until the button is let go, scrolling while the pointer is beyond an edge. */
function drag(sheet: Sheet): void {
  const { surface } = sheet;
  const { viewport } = surface;
  let pointer: { x: number; y: number } | null = null;
  function reach(scrolls: boolean): void {
    if (!viewport || !pointer) return;
    const box = viewport.getBoundingClientRect();
    // Columns that have passed beneath the pinned ones come first.
    const hidden = surface.left > 0 && !surface.tracks[sheet.cursor.column - GUTTER]?.sticks;
    const x = Math.max(box.left + (hidden ? surface.covered : 0) + 1, Math.min(pointer.x, box.right - EDGE));
    const y = Math.max(box.top + ROW_HEIGHT, Math.min(pointer.y, box.bottom - EDGE));
    if (scrolls) viewport.scrollBy(pointer.x - x, pointer.y - y);
    const spot = spotOf(document.elementFromPoint(x, y));
    if (!spot || !sheet.range || spotKey(spot) === spotKey(sheet.range.corner)) return;
    sheet.select({ cursor: sheet.cursor, corner: { ...spot, column: Math.max(0, spot.column) } }, null);
  }
  const ended = new AbortController();
  const { signal } = ended;
  const scrolling = setInterval(() => reach(true), SCROLL_EVERY);
  signal.addEventListener('abort', () => clearInterval(scrolling));
  addEventListener(
    'mouseup',
    () => {
      ended.abort();
      if (sheet.range && isSingle(sheet.range)) surface.reveal(sheet.cursor);
    },
    { signal },
  );
  addEventListener(
    'mousemove',
    ({ clientX, clientY, buttons }) => {
      pointer = { x: clientX, y: clientY };
      if (buttons === 0) ended.abort();
      else reach(false);
    },
    { signal },
  );
}

export function onGridMouseDown(sheet: Sheet, event: MouseEvent): void {
  const spot = spotOf(event.target);
  if (!spot || event.button !== 0) return;
  event.preventDefault();
  if (event.shiftKey && sheet.range && spot.column !== GUTTER) return sheet.extendTo(spot);
  sheet.select(only(spot), null);
  if (spot.column !== GUTTER) drag(sheet);
}

export function onGridClick(sheet: Sheet, event: MouseEvent): void {
  const spot = spotOf(event.target);
  if (!spot) return;
  const line = sheet.rows.layout.at(spot.row);
  const onLink = event.target instanceof Element && event.target.closest('a') !== null;
  if (onLink && event.shiftKey) event.preventDefault();
  if (onLink || event.detail > 1) return;
  if (line instanceof Heading || (line === ADD_LINE && spot.column === GUTTER)) {
    sheet.select(only(spot), null);
    activate(sheet, false);
  } else if (spot.column === GUTTER) sheet.ticks.toggle(spot.row, event.shiftKey);
}

export function onGridDoubleClick(sheet: Sheet, event: MouseEvent): void {
  const spot = spotOf(event.target);
  if (spot && spot.column !== GUTTER && !(sheet.rows.layout.at(spot.row) instanceof Heading))
    activate(sheet, true);
}
