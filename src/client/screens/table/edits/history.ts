import { Store } from '../store.ts';

const DEPTH = 100;

export type UndoDirection = 'undo' | 'redo';

/** The result of an undo or a redo. After `unanswered` the step keeps its place, so that it can be tried again. */
export type UndoResult = 'done' | 'incomplete' | 'unanswered' | 'irreversible';

export type UndoStep = Record<UndoDirection, () => Promise<UndoResult>>;

/** A placeholder for a change that cannot be undone, so that Undo does not silently undo the one before it. */
export const IRREVERSIBLE: UndoStep = {
  undo: () => Promise.resolve('irreversible'),
  redo: () => Promise.resolve('irreversible'),
};

/** Null for a gesture that turned out to change nothing. */
type PendingUndoStep = Promise<UndoStep | null>;

export class UndoHistory extends Store {
  /** The undo and redo stacks. */
  private readonly steps: Record<UndoDirection, PendingUndoStep[]> = { undo: [], redo: [] };
  private ready: PendingUndoStep = Promise.resolve(null);

  can(direction: UndoDirection): boolean {
    return this.steps[direction].length > 0;
  }

  /** A step is added when the person acts, though its content may be known only when the server has answered. */
  add(step: UndoStep | PendingUndoStep): void {
    const coming = Promise.resolve(step).catch(() => null);
    this.steps.undo = [...this.steps.undo, coming].slice(-DEPTH);
    this.steps.redo = [];
    this.changed();
    void coming.then((known) => known ?? this.place(coming, null));
  }

  async undoOrRedo(direction: UndoDirection): Promise<UndoResult | null> {
    const coming = this.steps[direction].at(-1);
    if (!coming) return null;
    this.place(coming, direction === 'undo' ? 'redo' : 'undo');
    this.ready = this.ready.then(() => coming);
    const result = (await (await this.ready)?.[direction]()) ?? null;
    if (result === 'unanswered') this.place(coming, direction);
    return result;
  }

  private place(step: PendingUndoStep, next: UndoDirection | null): void {
    for (const direction of ['undo', 'redo'] as const)
      this.steps[direction] = this.steps[direction].filter((other) => other !== step);
    if (next) this.steps[next].push(step);
    this.changed();
  }
}
