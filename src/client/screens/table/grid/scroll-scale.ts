/*
 * Browsers cap an element's height below that of a million rows, and draw thin lines badly long before. So a long list
 * scrolls in a shorter element: the scroll bar covers it to scale, while wheel, keys and fingers move it pixel for pixel.
 */

export const MAX_ELEMENT_HEIGHT = 4_000_000;
/** Within this many pixels of either end, the element and the list agree. */
const MARGIN = 40_000;
const MOST_DRIFT = 20_000;

/** In pixels from the top: of the whole list, and of the element that scrolls. */
export interface Offsets {
  list: number;
  element: number;
}

function scaled(offset: number, from: number, to: number): number {
  if (from === to || offset <= MARGIN) return offset;
  if (offset >= from - MARGIN) return to - (from - offset);
  return Math.round(MARGIN + ((offset - MARGIN) * (to - 2 * MARGIN)) / (from - 2 * MARGIN));
}

/** Where the element belongs for a place in the list. `most` is how far each can scroll. */
export function offsetsAt(list: number, most: Offsets): Offsets {
  const within = Math.max(0, Math.min(list, most.list));
  return { list: within, element: scaled(within, most.list, most.element) };
}

/**
 * Computes the offsets after the element has scrolled. If the result's `element` differs, the element must be
 * scrolled there.
 */
export function followScroll(last: Offsets, element: number, most: Offsets, longestStep: number): Offsets {
  const step = element - last.element;
  if (most.list === most.element || Math.abs(step) > longestStep)
    return { list: scaled(element, most.element, most.list), element };
  const inLine = offsetsAt(last.list + step, most);
  // The element must not reach an end before the list does.
  const isNearEnd = Math.min(inLine.list, most.list - inLine.list) < MARGIN;
  return isNearEnd || Math.abs(element - inLine.element) > MOST_DRIFT
    ? inLine
    : { list: inLine.list, element };
}
