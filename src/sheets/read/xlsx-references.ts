export const LAST_COLUMN = 16_383;
export const LAST_ROW = 1_048_576;

/** A block of cells. Positions count from 0, and rows from 1. */
export interface CellRange {
  position: number;
  lastPosition: number;
  firstRow: number;
  lastRow: number;
}

/** The position of the column in a reference such as `C7`. */
export function columnOf(reference: string): number {
  let column = 0;
  for (let at = 0; reference.charCodeAt(at) >= 65; at++)
    column = column * 26 + (reference.charCodeAt(at) & 31);
  if (column - 1 > LAST_COLUMN) throw new Error(`no sheet has a cell ${reference}`);
  return column - 1;
}

export function columnLetters(position: number): string {
  const before = position >= 26 ? columnLetters(Math.floor(position / 26) - 1) : '';
  return before + String.fromCharCode(65 + (position % 26));
}

/** Reads `C7` or `C7:D9`; null for anything else. */
export function rangeOf(reference = ''): CellRange | null {
  const match = /^([A-Z]{1,3})(\d+)(?::([A-Z]{1,3})(\d+))?$/i.exec(reference.replaceAll('$', ''));
  if (!match) return null;
  const [, column = '', row = '', lastColumn = column, lastRow = row] = match;
  return {
    position: columnOf(column),
    lastPosition: columnOf(lastColumn),
    firstRow: Number(row),
    lastRow: Number(lastRow),
  };
}

/** What a reference to a cell of that sheet starts with. */
export function sheetPrefix(sheet: string): string {
  return /^(?![A-Z]{1,3}\d+$)[A-Z_]\w*$/i.test(sheet) ? `${sheet}!` : `'${sheet.replaceAll("'", "''")}'!`;
}

export function holdsCell(range: CellRange, row: number, position: number): boolean {
  return (
    range.firstRow <= row &&
    row <= range.lastRow &&
    range.position <= position &&
    position <= range.lastPosition
  );
}

export function overlap(a: CellRange, b: CellRange): boolean {
  return (
    a.firstRow <= b.lastRow &&
    b.firstRow <= a.lastRow &&
    a.position <= b.lastPosition &&
    b.position <= a.lastPosition
  );
}

/** Spells a range as `C7:D9`, or a single cell as `C7`. */
export function rangeText({ position, lastPosition, firstRow, lastRow }: CellRange): string {
  const [first, last] = [columnLetters(position) + firstRow, columnLetters(lastPosition) + lastRow];
  return first === last ? first : `${first}:${last}`;
}
