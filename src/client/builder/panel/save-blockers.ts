import { useEffect, useSyncExternalStore } from 'react';

const blockers = new Set<{ message: string }>();
/** Every message that has blocked a save, so that it is known which refusals end with their cause. */
const known = new Set<string>();
const listeners = new Set<() => void>();

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** While it is given a message, the panel is not saved and shows that message instead. */
export function useSaveBlocker(message: string | null): void {
  useEffect(() => {
    if (message === null) return;
    const blocker = { message };
    blockers.add(blocker);
    known.add(message);
    return () => {
      blockers.delete(blocker);
      listeners.forEach((listener) => listener());
    };
  }, [message]);
}

export const saveBlockers = (): string[] => [...new Set([...blockers].map(({ message }) => message))];

/** The refusals of the last save, without those whose cause has been mended since. */
export function useStandingRefusals(refusals: string[]): string[] {
  const stands = (message: string): boolean => !known.has(message) || saveBlockers().includes(message);
  useSyncExternalStore(subscribe, () => refusals.filter(stands).length);
  return refusals.filter(stands);
}
