import { useSyncExternalStore } from 'react';

export interface Store<Value> {
  get: () => Value;
  set: (value: Value) => void;
  /** Gives the value, and renders again when it changes. */
  use: () => Value;
}

/** A value that lives outside React, for code that is no component to change. */
export function createStore<Value>(value: Value): Store<Value> {
  const listeners = new Set<() => void>();
  const get = (): Value => value;
  function subscribe(listener: () => void): () => void {
    listeners.add(listener);
    return () => listeners.delete(listener);
  }
  return {
    get,
    set(next) {
      value = next;
      listeners.forEach((listener) => listener());
    },
    use: function useStore() {
      return useSyncExternalStore(subscribe, get);
    },
  };
}
