import type { MouseEvent } from 'react';
import { activate } from './keys.ts';
import { ADD_LINE, GroupHeading } from './layout.ts';
import { GUTTER, isSingle, only } from './range.ts';
import { ROW_HEIGHT } from './sizes.ts';
import type { GridState } from './grid-state.ts';
import { positionKey, positionOf } from './surface.ts';

const SCROLL_EVERY = 50;
/** Keeps the point that is hit-tested clear of the scroll bars. */
const EDGE = 20;

/** Stretches the selection until the button is let go, scrolling while the pointer is beyond an edge. */
function drag(gridState: GridState): void {
  const { surface } = gridState;
  const { viewport } = surface;
  let pointer: { x: number; y: number } | null = null;
  function reach(scrolls: boolean): void {
    if (!viewport || !pointer) return;
    const box = viewport.getBoundingClientRect();
    // Columns that have passed beneath the pinned ones come first.
    const hidden = surface.left > 0 && !surface.tracks[gridState.cursor.column - GUTTER]?.sticks;
    const x = Math.max(box.left + (hidden ? surface.covered : 0) + 1, Math.min(pointer.x, box.right - EDGE));
    const y = Math.max(box.top + ROW_HEIGHT, Math.min(pointer.y, box.bottom - EDGE));
    if (scrolls) viewport.scrollBy(pointer.x - x, pointer.y - y);
    const cellPosition = positionOf(document.elementFromPoint(x, y));
    if (
      !cellPosition ||
      !gridState.range ||
      positionKey(cellPosition) === positionKey(gridState.range.corner)
    )
      return;
    gridState.select(
      { cursor: gridState.cursor, corner: { ...cellPosition, column: Math.max(0, cellPosition.column) } },
      null,
    );
  }
  const ended = new AbortController();
  const { signal } = ended;
  const scrolling = setInterval(() => reach(true), SCROLL_EVERY);
  signal.addEventListener('abort', () => clearInterval(scrolling));
  addEventListener(
    'mouseup',
    () => {
      ended.abort();
      if (gridState.range && isSingle(gridState.range)) surface.reveal(gridState.cursor);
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

export function onGridMouseDown(gridState: GridState, event: MouseEvent): void {
  const cellPosition = positionOf(event.target);
  if (!cellPosition || event.button !== 0) return;
  event.preventDefault();
  if (event.shiftKey && gridState.range && cellPosition.column !== GUTTER)
    return gridState.extendTo(cellPosition);
  gridState.select(only(cellPosition), null);
  if (cellPosition.column !== GUTTER) drag(gridState);
}

export function onGridClick(gridState: GridState, event: MouseEvent): void {
  const cellPosition = positionOf(event.target);
  if (!cellPosition) return;
  const line = gridState.rows.layout.at(cellPosition.row);
  const onLink = event.target instanceof Element && event.target.closest('a') !== null;
  if (onLink && event.shiftKey) event.preventDefault();
  if (onLink || event.detail > 1) return;
  if (line instanceof GroupHeading || (line === ADD_LINE && cellPosition.column === GUTTER)) {
    gridState.select(only(cellPosition), null);
    activate(gridState, false);
  } else if (cellPosition.column === GUTTER) gridState.rowSelection.toggle(cellPosition.row, event.shiftKey);
}

export function onGridDoubleClick(gridState: GridState, event: MouseEvent): void {
  const cellPosition = positionOf(event.target);
  if (
    cellPosition &&
    cellPosition.column !== GUTTER &&
    !(gridState.rows.layout.at(cellPosition.row) instanceof GroupHeading)
  )
    activate(gridState, true);
}
