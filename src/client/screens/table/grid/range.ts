import type { RowMoves } from './rows.ts';

/** The column of row numbers and tick boxes. */
export const GUTTER = -1;

export interface CellPosition {
  row: number;
  column: number;
}

/** `cursor` is the cell that takes what is typed, and `corner` lies opposite it. */
export interface Range {
  cursor: CellPosition;
  corner: CellPosition;
}

export interface Bounds {
  top: number;
  bottom: number;
  left: number;
  right: number;
}

export const only = (cellPosition: CellPosition): Range => ({ cursor: cellPosition, corner: cellPosition });

export function boundsOf({ cursor, corner }: Range): Bounds {
  return {
    top: Math.min(cursor.row, corner.row),
    bottom: Math.max(cursor.row, corner.row),
    left: Math.min(cursor.column, corner.column),
    right: Math.max(cursor.column, corner.column),
  };
}

export function isSingle({ cursor, corner }: Range): boolean {
  return cursor.row === corner.row && cursor.column === corner.column;
}

export function covers(range: Range, { row, column }: CellPosition): boolean {
  const { top, bottom, left, right } = boundsOf(range);
  return row >= top && row <= bottom && column >= left && column <= right;
}

/** Both ends included. */
export function span(first: number, last: number): number[] {
  return Array.from({ length: Math.max(0, last - first + 1) }, (_, index) => first + index);
}

/** The range over the same records after rows have come, gone or moved. One that was torn apart shrinks to its cursor. */
export function rangeAfterMoves(
  { cursor, corner }: Range,
  moves: NonNullable<RowMoves>,
  growth: number,
): Range {
  const shiftOf = ({ row }: CellPosition): number | undefined => {
    const moved = moves(row);
    return moved === undefined ? undefined : moved - row;
  };
  const near = shiftOf(cursor) ?? shiftOf(corner) ?? 0;
  const far = shiftOf(corner) ?? near;
  const moved = { ...cursor, row: cursor.row + near };
  return Math.abs(far - near) > Math.abs(growth)
    ? only(moved)
    : { cursor: moved, corner: { ...corner, row: corner.row + far } };
}

/** How many rows or columns a paste fills: the block repeats where it fits the selection a whole number of times. */
export function pastedSize(block: number, selected: number): number {
  return selected % block === 0 && selected > 0 ? selected : block;
}
