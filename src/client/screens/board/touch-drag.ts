import classes from './board.module.css';

const REST_MS = 400;
/** A finger that moves further than this before it has rested is scrolling. */
const SLACK = 10;
const EDGE = 44;
const SCROLL_STEP = 8;

export interface TouchDrag {
  onLift: () => void;
  /** These get the position of the column under the finger. */
  onOver: (lane: number | null) => void;
  onDrop: (lane: number | null) => void;
}

function laneAt({ clientX, clientY }: Touch): number | null {
  const lane = document.elementFromPoint(clientX, clientY)?.closest<HTMLElement>('[data-lane]');
  return lane ? Number(lane.dataset.lane) : null;
}

/**
 * Moves a copy of the card with the finger, and scrolls the board at its edges. Returns a function that ends
 * the drag.
 */
function dragCopy(
  card: HTMLElement,
  start: Touch,
  finger: () => Touch,
  onOver: TouchDrag['onOver'],
): () => void {
  const board = card.closest(`.${classes.board}`)!;
  const { left, top, width } = card.getBoundingClientRect();
  const copy = document.body.appendChild(card.cloneNode(true) as HTMLElement);
  copy.classList.add(classes.carried!);
  copy.inert = true;
  Object.assign(copy.style, { left: `${left}px`, top: `${top}px`, width: `${width}px` });
  let frame = requestAnimationFrame(function follow() {
    const { clientX, clientY } = finger();
    const edges = board.getBoundingClientRect();
    copy.style.translate = `${clientX - start.clientX}px ${clientY - start.clientY}px`;
    board.scrollLeft +=
      SCROLL_STEP * (Number(clientX > edges.right - EDGE) - Number(clientX < edges.left + EDGE));
    onOver(laneAt(finger()));
    frame = requestAnimationFrame(follow);
  });
  return () => {
    cancelAnimationFrame(frame);
    copy.remove();
  };
}

/** Starts a drag after a long press. Not every phone's browser starts a drag by itself, or scrolls during one. */
export function startTouchDrag(card: HTMLElement, { onLift, onOver, onDrop }: TouchDrag): () => void {
  let touch: {
    start: Touch;
    latest: Touch;
    rest: ReturnType<typeof setTimeout>;
    putDown?: () => void;
  } | null = null;

  function end(lane: number | null = null): void {
    if (!touch) return;
    const { rest, putDown } = touch;
    touch = null;
    clearTimeout(rest);
    card.draggable = true;
    putDown?.();
    if (putDown) onDrop(lane);
  }

  function begin({ touches: [start, second] }: TouchEvent): void {
    end();
    if (!start || second) return;
    card.draggable = false;
    const rest = setTimeout(() => {
      begun.putDown = dragCopy(card, start, () => begun.latest, onOver);
      onLift();
    }, REST_MS);
    const begun: NonNullable<typeof touch> = (touch = { start, latest: start, rest });
  }

  function move(event: TouchEvent): void {
    if (!touch) return;
    const { clientX, clientY } = (touch.latest = event.touches[0] ?? touch.latest);
    if (touch.putDown) event.preventDefault();
    else if (Math.hypot(clientX - touch.start.clientX, clientY - touch.start.clientY) > SLACK) end();
  }

  function release(event: TouchEvent): void {
    // Otherwise the browser would treat it as a tap.
    if (touch?.putDown) event.preventDefault();
    end(touch && laneAt(touch.latest));
  }

  const gone = new AbortController();
  const options = { signal: gone.signal, passive: false };
  card.addEventListener('touchstart', begin, { ...options, passive: true });
  card.addEventListener('touchmove', move, options);
  card.addEventListener('touchend', release, options);
  card.addEventListener('touchcancel', () => end(), options);
  card.addEventListener('contextmenu', (event) => touch && event.preventDefault(), options);
  return () => {
    end();
    gone.abort();
  };
}
