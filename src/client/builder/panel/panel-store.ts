/** Which panel is open beside the page. This is part of every admin's first load, so it imports none of the builder. */
import { useSyncExternalStore, type ReactNode } from 'react';

interface PanelState {
  open: { id: number; content: ReactNode; opener: Element | null } | null;
  /** What happens once the person agrees to discard their changes. */
  onDiscard: (() => void) | null;
}

let state: PanelState = { open: null, onDiscard: null };
let hasChanges = false;
let opened = 0;
const listeners = new Set<() => void>();

function update(next: PanelState): void {
  state = next;
  listeners.forEach((listener) => listener());
}

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export const usePanelState = (): PanelState => useSyncExternalStore(subscribe, () => state);

export const markPanelChanged = (): void => void (hasChanges = true);

export const panelHasChanges = (): boolean => hasChanges;

export const keepPanel = (): void => update({ ...state, onDiscard: null });

/** Closes the panel without asking, as after a save. */
export function closePanel(): void {
  const opener = state.open?.opener;
  hasChanges = false;
  update({ open: null, onDiscard: null });
  const giveFocusBack = (): void =>
    (opener?.isConnected ? (opener as HTMLElement) : document.querySelector('main'))?.focus();
  giveFocusBack();
  // A page that the panel covered can take the focus only once it shows again.
  requestAnimationFrame(() => document.activeElement === document.body && giveFocusBack());
}

const unlessChanged = (run: () => void): void => (hasChanges ? update({ ...state, onDiscard: run }) : run());

/** Closes the panel, and asks first if something in it has been changed. */
export const dismissPanel = (): void => unlessChanged(closePanel);

/** Shows an editor in the panel. Pass a `deferred` component, so that its script is fetched only now. */
export function openPanel(content: ReactNode): void {
  const opener = state.open?.opener ?? document.activeElement;
  unlessChanged(() => {
    hasChanges = false;
    update({ open: { id: ++opened, content, opener }, onDiscard: null });
  });
}
