/** Keeps what is typed while a panel is still loading, so that "click, type, Enter" works at any speed. */

let typed = { text: '', isEntered: false };
let listening = new AbortController();

function stopCollecting(): void {
  listening.abort();
  typed = { text: '', isEntered: false };
}

function collect(event: KeyboardEvent): void {
  const { key, ctrlKey, altKey, metaKey } = event;
  // AltGr arrives as Ctrl and Alt.
  if (key === 'Escape' || key === 'Tab' || metaKey || (ctrlKey && !altKey && key.length === 1))
    return listening.abort();
  if (key === 'Enter') typed.isEntered = typed.text.trim() !== '';
  else if (key === 'Backspace') typed.text = [...typed.text].slice(0, -1).join('');
  else if ([...key].length === 1 && !typed.isEntered) typed.text += key;
  else return;
  event.preventDefault();
  event.stopPropagation();
}

/** Gives the function that ends it. */
export function startCollecting(): () => void {
  listening = new AbortController();
  const options = { capture: true, signal: listening.signal };
  addEventListener('keydown', collect, options);
  addEventListener('pointerdown', () => listening.abort(), options);
  return stopCollecting;
}

/** Gives the keys to the control that now has the focus, if that is an empty text box. */
export function handOver(control: Element | null): void {
  const { text, isEntered } = typed;
  stopCollecting();
  if (!text.trim() || !(control instanceof HTMLInputElement) || control.type !== 'text' || control.value)
    return;
  control.setRangeText(text.trimStart(), 0, 0, 'end');
  control.dispatchEvent(new Event('input', { bubbles: true }));
  // The form has to render the text first.
  if (isEntered) setTimeout(() => control.form?.requestSubmit());
}
