import { useWindowEvent } from '@mantine/hooks';
import { useRef, useState, useSyncExternalStore, type ReactNode } from 'react';
import { flushSync } from 'react-dom';
import { FormDialog, QUESTION_LAYER, type FormDialogProps } from '../ui/form-dialog.tsx';
import { isTextControl } from '../ui/text-control.ts';

/** After this long without a key, the person has stopped typing. */
const PAUSE_MS = 1500;

let pause: ReturnType<typeof setTimeout> | undefined;
let isTyping = false;
const listeners = new Set<() => void>();

function setTyping(typing: boolean): void {
  clearTimeout(pause);
  if (typing) pause = setTimeout(() => setTyping(false), PAUSE_MS);
  isTyping = typing;
  listeners.forEach((listener) => listener());
}

/** The key or the click takes effect first, and only then does the question appear. */
function finishTyping(): void {
  clearTimeout(pause);
  pause = setTimeout(() => setTyping(false));
}

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

addEventListener('input', ({ target }) => isTextControl(target) && setTyping(true), true);
// These finish what was typed. A new line in a long text is an input too, and starts the wait again.
addEventListener('keydown', ({ key }) => (key === 'Enter' || key === 'Tab') && finishTyping(), true);
addEventListener('click', finishTyping, true);

function typesText({ key, ctrlKey, altKey, metaKey }: KeyboardEvent, into: Element | null): boolean {
  // AltGr arrives as Ctrl and Alt.
  if (metaKey || (ctrlKey && !altKey)) return false;
  const isCharacter = [...key].length === 1 || key === 'Dead' || key === 'Process';
  if (isTextControl(into)) return isCharacter || key === 'Backspace';
  return isCharacter && key !== ' ' && Boolean(into?.closest('[role=grid]'));
}

/**
 * A dialog for a question that a write asks when its reply comes. The person may be typing by then, so it
 * waits while they type, and hides again if they go on. That way no key is lost in it or answers it by
 * accident.
 */
export function QuestionDialog(props: FormDialogProps): ReactNode {
  return useSyncExternalStore(subscribe, () => isTyping) ? null : <OpenQuestion {...props} />;
}

function OpenQuestion(props: FormDialogProps): ReactNode {
  const [interrupted] = useState(document.activeElement);
  const isNoticed = useRef(false);
  useWindowEvent('pointerdown', () => (isNoticed.current = true), true);
  useWindowEvent(
    'keydown',
    (event) => {
      if (event.key === 'Tab' || event.key.startsWith('Arrow')) isNoticed.current = true;
      if (isNoticed.current || !event.isTrusted || !typesText(event, interrupted)) return;
      // The dialog goes and gives the focus back at once, so the browser types the key where it was meant.
      flushSync(() => setTyping(true));
      event.stopPropagation();
      if (interrupted?.dispatchEvent(new KeyboardEvent('keydown', event)) === false) event.preventDefault();
    },
    true,
  );
  return <FormDialog {...props} zIndex={QUESTION_LAYER} />;
}
