import { useLayoutEffect, useRef } from 'react';

/** Turns what is typed in a control into its value, and resolves once that has been rendered. */
type Finish = () => Promise<void>;

const unfinished = new Set<Finish>();

/**
 * Registers a control whose typed text must be looked up before it is a value. Returns a function that
 * unregisters it.
 */
export function markUnfinished(finish: Finish): () => void {
  unfinished.add(finish);
  return () => void unfinished.delete(finish);
}

/** Resolves once every control has its value. Null if all have it already. */
export function finishInput(): Promise<unknown> | null {
  return unfinished.size > 0 ? Promise.allSettled([...unfinished].map((finish) => finish())) : null;
}

/**
 * Makes a save wait for unfinished controls, so that a name typed just before it is saved too. With none,
 * `action` runs at once. Otherwise its latest version runs once afterwards, unless its form has unmounted.
 */
export function useAfterInput<Result>(action: () => Result): () => Promise<Awaited<Result> | undefined> {
  const latest = useRef<typeof action | null>(action);
  const waiting = useRef<Promise<Awaited<Result> | undefined>>(null);
  useLayoutEffect(() => {
    latest.current = action;
    return () => void (latest.current = null);
  });

  async function finishThenRun(): Promise<Awaited<Result> | undefined> {
    await finishInput();
    waiting.current = null;
    return Promise.resolve(latest.current?.());
  }

  return () => {
    if (unfinished.size > 0) waiting.current ??= finishThenRun();
    return waiting.current ?? Promise.resolve(action());
  };
}
