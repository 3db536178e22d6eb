const REST_MS = 400;
/** A mouse that moves further than this is dragging. A finger that does so before it has rested is scrolling. */
const SLACK = { mouse: 4, touch: 10 };
const EDGE = 28;
const SCROLL_STEP = 8;

export interface Point {
  x: number;
  y: number;
}

export interface Drag {
  move: (point: Point) => void;
  drop: (point: Point) => void;
  cancel: () => void;
}

/** Which way to scroll while the pointer is at an edge. */
const nudge = (at: number, least: number, most: number): number =>
  SCROLL_STEP * (Number(at > most - EDGE) - Number(at < least + EDGE));

/**
 * Follows drags with a mouse, a pen or a resting finger inside a scrolling element, and scrolls it at its edges, which
 * begin at `corner`. `press` says what a drag from there would do. Returns a function that stops listening.
 */
export function followDrags(
  scroller: HTMLElement,
  corner: HTMLElement,
  press: (event: PointerEvent) => Drag | null,
): () => void {
  const listening = new AbortController();
  let end: (() => void) | null = null;
  let isLifted = false;
  let endedInDrag = false;

  function begin(down: PointerEvent): void {
    end?.();
    endedInDrag = false;
    const drag = down.isPrimary && down.button === 0 ? press(down) : null;
    if (!drag) return;
    const isTouch = down.pointerType === 'touch';
    const first = { x: down.clientX, y: down.clientY };
    const held = new AbortController();
    let [point, frame] = [first, 0];
    const strayed = (): number => Math.hypot(point.x - first.x, point.y - first.y);

    function scroll(): void {
      const [outer, inner] = [scroller.getBoundingClientRect(), corner.getBoundingClientRect()];
      const before = scroller.scrollLeft + scroller.scrollTop;
      // An entry that is picked up at an edge must not run off at once.
      if (strayed() > EDGE)
        scroller.scrollBy(
          nudge(point.x, inner.right, outer.right),
          nudge(point.y, inner.bottom, outer.bottom),
        );
      if (scroller.scrollLeft + scroller.scrollTop !== before) drag!.move(point);
      frame = requestAnimationFrame(scroll);
    }
    function lift(): void {
      isLifted = endedInDrag = true;
      drag!.move(point);
      scroll();
    }
    const rest = isTouch ? setTimeout(lift, REST_MS) : undefined;
    function finish(isDrop = false): void {
      held.abort();
      clearTimeout(rest);
      cancelAnimationFrame(frame);
      if (isLifted && isDrop) drag!.drop(point);
      else if (isLifted) drag!.cancel();
      [isLifted, end] = [false, null];
    }
    end = finish;

    function move({ clientX: x, clientY: y }: PointerEvent): void {
      point = { x, y };
      if (isLifted) drag!.move(point);
      else if (strayed() > SLACK[isTouch ? 'touch' : 'mouse']) (isTouch ? finish : lift)();
    }
    const { signal } = held;
    addEventListener('pointermove', move, { signal });
    addEventListener('pointerup', () => finish(true), { signal });
    addEventListener('pointercancel', () => finish(), { signal });
    addEventListener('keydown', ({ key }) => key === 'Escape' && finish(), { signal });
    addEventListener('contextmenu', (event) => isTouch && event.preventDefault(), { signal });
  }

  const { signal } = listening;
  scroller.addEventListener('pointerdown', begin, { signal });
  // A browser that is kept from scrolling goes on reporting the finger.
  scroller.addEventListener('touchmove', (event) => isLifted && event.preventDefault(), {
    signal,
    passive: false,
  });
  // The click that ends a drag is none. One from the keyboard has no `detail`.
  scroller.addEventListener('click', (event) => endedInDrag && event.detail > 0 && event.stopPropagation(), {
    signal,
    capture: true,
  });
  return () => {
    end?.();
    listening.abort();
  };
}
