import { useSyncExternalStore } from 'react';

export interface PendingQuestion<About, Answer> {
  key: number;
  about: About;
  answer: (answer: Answer) => void;
}

interface Question<About, Answer> {
  ask: (about: About) => Promise<Answer>;
  /** For the one dialog that puts the question: the first that waits. */
  usePending: () => PendingQuestion<About, Answer> | undefined;
}

/** Something that a write asks the person half-way. Back leaves the page in question, and answers `declined`. */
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
