import { Store } from '../store.ts';

const DEPTH = 100;

export interface Step {
  undo: () => void;
  redo: () => void;
}

export class History extends Store {
  private readonly done: Step[] = [];
  private undone: Step[] = [];

  get canUndo(): boolean {
    return this.done.length > 0;
  }

  get canRedo(): boolean {
    return this.undone.length > 0;
  }

  add(step: Step): void {
    if (this.done.push(step) > DEPTH) this.done.shift();
    this.undone = [];
    this.changed();
  }

  undo(): void {
    this.shift(this.done, this.undone)?.undo();
  }

  redo(): void {
    this.shift(this.undone, this.done)?.redo();
  }

  private shift(from: Step[], to: Step[]): Step | undefined {
    const step = from.pop();
    if (step) to.push(step);
    this.changed();
    return step;
  }
}
