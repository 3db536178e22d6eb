import { whenWriting } from '../api/http.ts';

/**
 * One gesture does one thing. The second half of a double click, or of a double press of Enter or Space, runs no
 * command: neither the same one again, nor one that has taken its place. Text, cells and fields get every click, and
 * so does a control with `data-repeatable`, such as the calendar's Next.
 */

const COMMANDS = 'button, a[href], [role=button], [role=menuitem], [role=option]';
/** The usual interval of a double click. */
const DOUBLE_PRESS_MS = 500;
/** After a write has moved something on the page, people need this long to notice. */
const AFTER_WRITE_MS = 300;
/** How far a mouse and a finger stray between two clicks, in pixels. */
const STRAY = { mouse: 8, touch: 20 };

/** A click or a key press, for as long as another like it counts as the same gesture. */
class Gesture {
  /** The command that it has run, if any. */
  command: Element | null = null;
  wrote = false;
  isOver = false;
  private writes = 0;
  private endsAt = 0;
  private timer?: ReturnType<typeof setTimeout>;
  private shield?: HTMLElement;

  constructor(readonly start: MouseEvent | KeyboardEvent) {
    this.prolong(DOUBLE_PRESS_MS);
  }

  prolong(ms: number): void {
    this.endsAt = Math.max(this.endsAt, performance.now() + ms);
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.writes === 0 && this.end(), this.endsAt - performance.now());
  }

  /** People click again when a reply is slow, so the gesture lasts until its writes are answered. */
  await(reply: Promise<unknown>): void {
    this.wrote = true;
    this.writes++;
    void Promise.allSettled([reply]).then(() => {
      this.writes--;
      this.prolong(AFTER_WRITE_MS);
    });
  }

  /** Covers the clicked point, so that whatever appears there gets no click, focus or drag from the second click. */
  cover(click: MouseEvent, cursor: string): void {
    const stray = strayOf(click);
    const shield = (this.shield = document.body.appendChild(document.createElement('div')));
    Object.assign(shield.style, {
      position: 'fixed',
      zIndex: 'var(--mantine-z-index-max)',
      left: `${click.clientX - stray}px`,
      top: `${click.clientY - stray}px`,
      width: `${2 * stray}px`,
      height: `${2 * stray}px`,
      touchAction: 'manipulation',
      cursor,
    });
    for (const name of ['pointerdown', 'mousedown', 'click'])
      shield.addEventListener(name, (event) => {
        swallow(event);
        this.prolong(DOUBLE_PRESS_MS);
      });
  }

  isCovering(target: EventTarget | null): boolean {
    return target === this.shield;
  }

  isNear(event: MouseEvent): boolean {
    const { start } = this;
    if (!(start instanceof MouseEvent)) return false;
    const distance = Math.max(
      Math.abs(event.clientX - start.clientX),
      Math.abs(event.clientY - start.clientY),
    );
    return distance <= strayOf(start);
  }

  end(): void {
    this.isOver = true;
    this.shield?.remove();
  }
}

function strayOf(click: MouseEvent): number {
  return (click as PointerEvent).pointerType === 'touch' ? STRAY.touch : STRAY.mouse;
}

function swallow(event: Event): void {
  event.preventDefault();
  event.stopImmediatePropagation();
}

function commandAt(target: EventTarget | null): Element | null {
  const command = target instanceof Element ? target.closest(COMMANDS) : null;
  return command?.closest('[data-repeatable]') ? null : command;
}

let latest: Gesture | null = null;
/** Whether the key that is down, or was last let go, repeats the one that began the gesture. */
let isSecondPress = false;

const current = (): Gesture | null => (latest?.isOver ? null : latest);

function begin(start: MouseEvent | KeyboardEvent): Gesture {
  end();
  return (latest = new Gesture(start));
}

function end(): void {
  latest?.end();
  isSecondPress = false;
}

function onPointerClick(click: MouseEvent): void {
  const [gesture, command] = [current(), commandAt(click.target)];
  if (gesture?.isCovering(click.target)) return;
  // The first click was on a row or a cell, or the system counts slower clicks than ours as double.
  if (command && (gesture?.isNear(click) || (click.detail > 1 && latest?.isNear(click))))
    return swallow(click);
  const next = begin(click);
  next.command = command;
  if (command) next.cover(click, getComputedStyle(command).cursor);
}

/** A click that a key or assistive technology has made. */
function onOtherClick(click: MouseEvent): void {
  const command = commandAt(click.target);
  // A list chooses its option by clicking on it, and Enter may well go on to send the form.
  if (!command || command.matches('[role=option]')) return;
  const gesture = current() ?? begin(click);
  if (command === gesture.command || (isSecondPress && gesture.command && gesture.wrote))
    return swallow(click);
  if (isSecondPress && isSubmitButton(command) && hasActed(gesture)) return swallow(click);
  gesture.command = command;
}

function isSubmitButton(command: Element): boolean {
  return command instanceof HTMLButtonElement && command.type === 'submit' && command.form !== null;
}

/** Whether the first press has run a command, or has otherwise led away from where it was made. */
function hasActed({ command, start }: Gesture): boolean {
  return command !== null || !(start.target as Node).isConnected;
}

function onKeyDown(event: KeyboardEvent): void {
  if (event.key !== 'Enter' && event.key !== ' ') return end();
  const gesture = current();
  const repeats = gesture?.start instanceof KeyboardEvent && gesture.start.key === event.key;
  if (!repeats) return void begin(event);
  // A key that is held down lasts as one gesture.
  if (event.repeat) gesture.prolong(DOUBLE_PRESS_MS);
  if (hasActed(gesture)) isSecondPress = true;
  else begin(event);
}

export function ignoreDoublePresses(): void {
  const early = { capture: true };
  addEventListener(
    'click',
    (click) => (click.detail > 0 ? onPointerClick(click) : onOtherClick(click)),
    early,
  );
  addEventListener('keydown', onKeyDown, early);
  // Typing, scrolling or moving the mouse away shows that the next click is meant.
  addEventListener('input', end, early);
  addEventListener('wheel', end, { ...early, passive: true });
  addEventListener('pointermove', (move) => {
    const gesture = current();
    if (gesture?.start instanceof MouseEvent && move.pointerType === 'mouse' && !gesture.isNear(move)) end();
  });
  whenWriting((reply) => current()?.command && current()?.await(reply));
}
