import { useEffect } from 'react';

const blockers = new Set<{ message: string }>();

/** While it is given a message, the panel is not saved and shows that message instead. */
export function useSaveBlocker(message: string | null): void {
  useEffect(() => {
    if (message === null) return;
    const blocker = { message };
    blockers.add(blocker);
    return () => void blockers.delete(blocker);
  }, [message]);
}

export const saveBlockers = (): string[] => [...new Set([...blockers].map(({ message }) => message))];
