import { useSyncExternalStore } from 'react';

/** What has been read or kept since the page was loaded. It holds even what the tab's storage has no room for. */
const held = new Map<string, object | null>();
const listeners = new Set<() => void>();

/** Reads a stored value. Values survive Back and a reload, and are cleared with the tab or on signing out. */
export function recall<Kept extends object>(key: string): Kept | null {
  if (!held.has(key)) held.set(key, JSON.parse(sessionStorage.getItem(key) ?? 'null') as object | null);
  return held.get(key) as Kept | null;
}

/** Null removes the value. */
export function keep(key: string, value: object | null): void {
  held.set(key, value);
  sessionStorage.removeItem(key);
  try {
    if (value) sessionStorage.setItem(key, JSON.stringify(value));
  } catch {
    // The tab's storage is full. The page works on without it.
  }
  listeners.forEach((listener) => listener());
}

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** Follows what is kept under a key, whichever part of the page changes it. */
export function useKept<Kept extends object>(key: string): Kept | null {
  return useSyncExternalStore(subscribe, () => recall<Kept>(key));
}
