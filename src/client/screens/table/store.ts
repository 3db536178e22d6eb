import { useSyncExternalStore } from 'react';

/** State that lives outside React, so that each cell of a grid can subscribe to only its own part of it. */
export class Store {
  private readonly listeners = new Set<() => void>();

  readonly subscribe = (listener: () => void): (() => void) => {
    this.listeners.add(listener);
    return () => void this.listeners.delete(listener);
  };

  protected changed(): void {
    for (const listener of [...this.listeners]) listener();
  }
}

/** `read` must give the very same value until that part of the store changes. */
export function useStore<Value>(store: Store, read: () => Value): Value {
  return useSyncExternalStore(store.subscribe, read);
}
