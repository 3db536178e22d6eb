/** Which panel is open beside the page. This is part of every admin's first load, so it imports none of the builder. */
import type { ReactNode } from 'react';
import { createStore } from '../../ui/store.ts';

interface PanelState {
  open: { id: number; content: ReactNode; opener: Element | null } | null;
  /** What happens once the person agrees to discard their changes. */
  onDiscard: (() => void) | null;
}

const store = createStore<PanelState>({ open: null, onDiscard: null });
let hasChanges = false;
let opened = 0;

export const usePanelState = store.use;

export const markPanelChanged = (): void => void (hasChanges = true);

export const panelHasChanges = (): boolean => hasChanges;

export const keepPanel = (): void => store.set({ ...store.get(), onDiscard: null });

/** Closes the panel without asking, as after a save. */
export function closePanel(): void {
  const opener = store.get().open?.opener;
  hasChanges = false;
  store.set({ open: null, onDiscard: null });
  const giveFocusBack = (): void =>
    (opener?.isConnected ? (opener as HTMLElement) : document.querySelector('main'))?.focus();
  giveFocusBack();
  // A page that the panel covered can take the focus only once it shows again.
  requestAnimationFrame(() => document.activeElement === document.body && giveFocusBack());
}

const unlessChanged = (run: () => void): void =>
  hasChanges ? store.set({ ...store.get(), onDiscard: run }) : run();

/** Closes the panel, and asks first if something in it has been changed. */
export const dismissPanel = (): void => unlessChanged(closePanel);

/** Shows an editor in the panel. Pass a `deferred` component, so that its script is fetched only now. */
export function openPanel(content: ReactNode): void {
  const opener = store.get().open?.opener ?? document.activeElement;
  unlessChanged(() => {
    hasChanges = false;
    store.set({ open: { id: ++opened, content, opener }, onDiscard: null });
  });
}
