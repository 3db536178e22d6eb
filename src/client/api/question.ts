import { useSyncExternalStore } from 'react';

export interface PendingQuestion<About, Answer> {
  key: number;
  about: About;
  answer: (answer: Answer) => void;
}

interface Question<About, Answer> {
  ask: (about: About) => Promise<Answer>;
  /** For the dialog that shows the questions: the first one that is waiting. */
  usePending: () => PendingQuestion<About, Answer> | undefined;
}

/** A question that a write asks the person before it can finish. Navigating back answers it with `declined`. */
export function question<About, Answer>(declined: Answer): Question<About, Answer> {
  let waiting: PendingQuestion<About, Answer>[] = [];
  let asked = 0;
  const listeners = new Set<() => void>();

  function hold(next: typeof waiting): void {
    waiting = next;
    listeners.forEach((listener) => listener());
  }

  function subscribe(listener: () => void): () => void {
    const decline = (): void => waiting.forEach(({ answer }) => answer(declined));
    listeners.add(listener);
    addEventListener('popstate', decline);
    return () => {
      listeners.delete(listener);
      removeEventListener('popstate', decline);
    };
  }

  return {
    ask: (about) =>
      new Promise((resolve) => {
        const key = asked++;
        function answer(given: Answer): void {
          hold(waiting.filter((other) => other.key !== key));
          resolve(given);
        }
        hold([...waiting, { key, about, answer }]);
      }),
    usePending: () => useSyncExternalStore(subscribe, () => waiting[0]),
  };
}
