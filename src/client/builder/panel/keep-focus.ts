/** Where the focus goes as the controls of a panel come and go. */
import { flushSync } from 'react-dom';

function focusPart(part: HTMLElement, options?: FocusOptions): void {
  if (!part.hasAttribute('tabindex')) part.tabIndex = -1;
  part.focus(options);
}

/**
 * When the focused control leaves the panel, gives the focus to what is left around it, so that Tab goes on from there
 * and Escape still closes. Returns a function that ends this.
 */
export function keepFocusIn(element: HTMLElement | null): () => void {
  // React calls a ref that cleans up after itself only with an element.
  const panel = element!;
  let trail: HTMLElement[] = [];
  function remember(event: FocusEvent): void {
    const path = event.composedPath() as HTMLElement[];
    trail = path.slice(0, path.indexOf(panel) + 1);
  }
  const observer = new MutationObserver(() => {
    if (document.activeElement !== document.body || trail[0]?.isConnected !== false) return;
    const around = trail.find((part) => part.isConnected && part.getClientRects().length > 0);
    if (around) focusPart(around, { preventScroll: true });
  });
  panel.addEventListener('focusin', remember);
  observer.observe(panel, { childList: true, subtree: true });
  return () => {
    panel.removeEventListener('focusin', remember);
    observer.disconnect();
  };
}

/** Runs `add`, and goes to the group of controls that it adds, since that stands before the button that was pressed. */
export function addAndFocus(add: () => void): void {
  const groups = (): HTMLElement[] => [
    ...document.querySelectorAll<HTMLElement>('[aria-labelledby=panel-title] [role=group]'),
  ];
  const [before, pressed] = [groups(), document.activeElement];
  flushSync(add);
  const added = groups().find((group) => !before.includes(group));
  // The new controls may have taken the focus themselves.
  if (added && [pressed, document.body].includes(document.activeElement)) focusPart(added);
}
