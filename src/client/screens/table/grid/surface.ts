import type { GridApi } from 'ag-grid-community';
import { GUTTER, type Spot } from './range.ts';
import { ROW_BUFFER, ROW_HEIGHT } from './setup.ts';

export const GUTTER_ID = '#';

export const spotKey = ({ row, column }: Spot): string => `${row}:${column}`;

export function spotOf(target: EventTarget | null | undefined): Spot | undefined {
  const cell = target instanceof Element ? target.closest('[role=gridcell]') : null;
  const [row, column] = cell?.querySelector<HTMLElement>('[data-spot]')?.dataset.spot?.split(':') ?? [];
  return row === undefined ? undefined : { row: Number(row), column: Number(column) };
}

/** The grid on the page: its scrolling and its focus. While the cursor's cell is not drawn, the frame holds the focus for it. */
export class Surface {
  frame: HTMLElement | null = null;
  api: GridApi | null = null;

  readonly setFrame = (frame: HTMLElement | null): void => {
    this.frame = frame;
  };

  attach(api: GridApi): void {
    this.api = api;
  }

  get viewport(): HTMLElement | null {
    return this.frame?.querySelector('.ag-grid-viewport') ?? null;
  }

  get rowsInView(): number {
    return Math.max(1, Math.floor((this.frame?.clientHeight ?? 0) / ROW_HEIGHT) - 2);
  }

  get topRow(): number {
    const top = this.api?.getVerticalPixelRange().top ?? 0;
    return top === 0
      ? 0
      : Math.min(
          this.api?.getLastDisplayedRowIndex() ?? 0,
          (this.api?.getFirstDisplayedRowIndex() ?? 0) + ROW_BUFFER,
        );
  }

  /** Whether keys and the clipboard are meant for the cells, and not for a header or an editor. */
  get hasFocus(): boolean {
    const active = document.activeElement;
    return (
      active !== null &&
      (active === this.frame || (this.frame?.contains(active) === true && spotOf(active) !== undefined))
    );
  }

  cellAt(spot: Spot): HTMLElement | null {
    return this.frame?.querySelector(`[data-spot="${spotKey(spot)}"]`)?.closest('[role=gridcell]') ?? null;
  }

  focus(spot: Spot): void {
    const cell = this.cellAt(spot);
    if (cell && !cell.hasAttribute('tabindex')) cell.tabIndex = -1;
    (cell ?? this.frame)?.focus({ preventScroll: true });
  }

  reveal({ row, column }: Spot, path: string | undefined): void {
    if (!this.api || this.api.isDestroyed() || row >= this.api.getDisplayedRowCount()) return;
    this.api.ensureIndexVisible(row);
    if (column !== GUTTER && path !== undefined) this.api.ensureColumnVisible(path);
  }

  scrollRows(count: number): void {
    this.viewport?.scrollBy(0, count * ROW_HEIGHT);
  }

  /** Lets the Tab key that is being pressed go on to whatever lies beyond the grid. */
  leave(backwards: boolean): void {
    this.frame?.querySelector<HTMLElement>(`[data-exit=${backwards ? 'before' : 'after'}]`)?.focus();
  }
}
