import { isBlank, isUnknown, textOf, type SheetCell, type SheetRow } from '../read/source.ts';
import { isMarker } from '../values/null-markers.ts';
import { filledPositions } from './header.ts';
import { totalsOwnColumn } from './total-rows.ts';

/** What formulas give for a row in which nothing is entered: nothing, zero, an error, or the day that is number 0. */
function isNothing(cell: SheetCell | undefined): boolean {
  const text = textOf(cell).trim();
  return text === '' || isUnknown(cell) || isMarker(text) || /^(?:-?0|FALSE|00:00:00)$/.test(text);
}

/** The positions of what makes a row a record: the cells that are typed in, or else its first value. */
function entriesOf(row: SheetRow): number[] {
  const filled = filledPositions(row);
  const typed = filled.filter((at) => !row.formulas?.[at]);
  return typed.length > 0 ? typed : filled.slice(0, 1);
}

/**
 * Finds the rows into which formulas were filled down ahead of the records. Nothing is typed in them, and they differ
 * from each other by a running number at most. The rows of a schedule that formulas work out differ in more.
 */
export class UnusedRows {
  /** The last record. */
  private last: SheetRow | undefined;
  /** The first row after it, until the next one shows what it is. */
  private waiting: SheetRow | undefined;
  private unused: SheetRow | undefined;

  constructor(private readonly pass: (row: SheetRow, isUnused: boolean) => void) {}

  /** Takes each row in turn, and passes it on. */
  take(row: SheetRow): void {
    const { cells, formulas } = row;
    if (!formulas || cells.some((cell, at) => !formulas[at] && !isBlank(cell))) {
      this.finish();
      [this.last, this.unused] = [row, undefined];
      return this.pass(row, false);
    }
    if (cells.every(isNothing)) {
      this.finish();
      return this.pass(row, true);
    }
    if (cells.some((_, at) => totalsOwnColumn(row, at))) {
      this.finish();
      return this.pass(row, false);
    }
    const before = this.waiting ?? this.unused;
    if (!before && this.last && entriesOf(this.last).some((at) => isBlank(cells[at]))) {
      this.waiting = row;
      return;
    }
    const differences = cells.filter((cell, at) => textOf(cell) !== textOf(before?.cells[at])).length;
    // Two running numbers are possible too, but then the rest of the row must be empty.
    const isUnused =
      before !== undefined && differences <= (cells.filter(isNothing).length > cells.length / 2 ? 2 : 1);
    if (this.waiting) this.pass(this.waiting, isUnused);
    [this.waiting, this.unused] = [undefined, isUnused ? row : undefined];
    if (!isUnused) this.last = row;
    this.pass(row, isUnused);
  }

  finish(): void {
    const { waiting, last } = this;
    if (waiting && last)
      this.pass(
        waiting,
        entriesOf(last).every((at) => isBlank(waiting.cells[at])),
      );
    this.waiting = undefined;
  }
}
