import { Store } from '../store.ts';

const DEPTH = 100;

export type UndoDirection = 'undo' | 'redo';

/** What came of an undo or a redo. After `unanswered` the step keeps its place, so that it can be tried again. */
export type UndoResult = 'done' | 'incomplete' | 'unanswered' | 'irreversible';

export type UndoStep = Record<UndoDirection, () => Promise<UndoResult>>;

/** Holds the place of what cannot be taken back, so that Undo does not silently take back the change before it. */
export const IRREVERSIBLE: UndoStep = {
  undo: () => Promise.resolve('irreversible'),
  redo: () => Promise.resolve('irreversible'),
};

/** Null for a gesture that turned out to change nothing. */
type PendingUndoStep = Promise<UndoStep | null>;

export class UndoHistory extends Store {
  /** The steps that can go each way, the next one last. */
  private readonly steps: Record<UndoDirection, PendingUndoStep[]> = { undo: [], redo: [] };
  private ready: PendingUndoStep = Promise.resolve(null);

  can(way: UndoDirection): boolean {
    return this.steps[way].length > 0;
  }

  /** A step takes its place at the gesture, though it may be known only when the server has answered. */
  add(step: UndoStep | PendingUndoStep): void {
    const coming = Promise.resolve(step).catch(() => null);
    if (this.steps.undo.push(coming) > DEPTH) this.steps.undo.shift();
    this.steps.redo = [];
    this.changed();
    void coming.then((known) => known ?? this.place(coming, null));
  }

  async retrace(way: UndoDirection): Promise<UndoResult | null> {
    const coming = this.steps[way].at(-1);
    if (!coming) return null;
    this.place(coming, way === 'undo' ? 'redo' : 'undo');
    this.ready = this.ready.then(() => coming);
    const result = (await (await this.ready)?.[way]()) ?? null;
    if (result === 'unanswered') this.place(coming, way);
    return result;
  }

  private place(step: PendingUndoStep, next: UndoDirection | null): void {
    for (const way of ['undo', 'redo'] as const)
      this.steps[way] = this.steps[way].filter((other) => other !== step);
    if (next) this.steps[next].push(step);
    this.changed();
  }
}
