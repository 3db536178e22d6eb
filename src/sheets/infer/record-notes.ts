import { textOf, type SheetCell } from '../read/source.ts';
import type { DraftTable } from './draft.ts';

/** Takes the column of a table's notes out of its fields, so that they become comments, unless a person kept it. */
export function setNotesAside(draft: DraftTable): void {
  draft.notes = draft.columns.find(
    ({ column, correction }) => column.holds === 'notes' && !correction.include,
  );
  draft.columns = draft.columns.filter((column) => column !== draft.notes);
}

/** The comment that a record's notes make. Empty where it has none. */
export function commentIn({ notes }: DraftTable, cells: SheetCell[]): string {
  return notes ? textOf(cells[notes.column.position]) : '';
}
