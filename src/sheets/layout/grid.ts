/** The rows of a sheet that are held in memory in order to find its tables. */
import { isBlank, type ReadListener, type SheetRow, type SheetSource } from '../read/source.ts';
import type { CellRange } from '../read/xlsx-references.ts';

export interface GridRow extends SheetRow {
  /** Counts like `number`, but passes over the records that the grid leaves out, so that only blank rows make a gap. */
  line: number;
  /** The positions that hold something. There is at least one. */
  filled: number[];
}

export interface Grid {
  rows: GridRow[];
  /** Whether the sheet goes on below them. */
  isOpen: boolean;
}

const MOST_CELLS = 40_000;
const FEWEST_ROWS = 200;
/** How many rows of a long sheet are kept before and after each gap. */
const [BEFORE_GAP, AFTER_GAP] = [20, 200];

function gridRow(row: SheetRow, line: number): GridRow {
  const filled: number[] = [];
  row.cells.forEach((cell, at) => {
    if (!isBlank(cell) || (typeof cell !== 'string' && cell.kind === 'unknown')) filled.push(at);
  });
  return { ...row, line, filled };
}

/** The top of a sheet, which is all of most sheets. */
export async function readGrid(source: SheetSource): Promise<Grid> {
  const rows: GridRow[] = [];
  let cells = 0;
  for await (const batch of source.read()) {
    for (const row of batch
      .map((one) => gridRow(one, one.number))
      .filter(({ filled }) => filled.length > 0)) {
      if (cells > MOST_CELLS && rows.length >= FEWEST_ROWS) return { rows, isOpen: true };
      rows.push(row);
      cells += row.cells.length;
    }
  }
  return { rows, isOpen: false };
}

/** The top of a long sheet, its end, and the rows around each of `starts`. */
export async function extendGrid(
  source: SheetSource,
  top: Grid,
  starts: number[],
  listener?: ReadListener,
): Promise<Grid> {
  const rows = [...top.rows];
  let [last, passed] = [rows.at(-1)?.number ?? 0, [] as { row: SheetRow; step: number }[]];
  const keepPassed = (): void => {
    for (const { row, step } of passed) rows.push(gridRow(row, (rows.at(-1)?.line ?? 0) + step));
    passed = [];
  };
  for await (const batch of source.read(listener)) {
    for (const row of batch) {
      if (row.number <= last || row.cells.every(isBlank)) continue;
      if (passed.push({ row, step: row.number - last }) > BEFORE_GAP) passed.shift();
      last = row.number;
      if (starts.some((start) => start <= row.number && row.number < start + AFTER_GAP)) keepPassed();
    }
  }
  keepPassed();
  return { rows, isOpen: false };
}

/** The row with only the cells that `keeps` wants. */
export function cropRow<Row extends SheetRow>(row: Row, keeps: (position: number) => boolean): Row {
  const cells = row.cells.map((cell, at) => (keeps(at) ? cell : ''));
  cells.length = cells.findLastIndex((cell) => cell !== '') + 1;
  const cropped = { ...row, cells };
  if (row.formulas) cropped.formulas = row.formulas.map((formula, at) => (keeps(at) ? formula : undefined));
  if (row.links) cropped.links = new Map([...row.links].filter(([at]) => keeps(at)));
  return cropped;
}

export function crop(rows: GridRow[], keeps: (row: number, position: number) => boolean): GridRow[] {
  return rows.flatMap((row) => {
    const filled = row.filled.filter((at) => keeps(row.number, at));
    if (filled.length === 0) return [];
    return filled.length === row.filled.length
      ? row
      : { ...cropRow(row, (at) => keeps(row.number, at)), filled };
  });
}

/** The positions that any of the rows fills, in order. */
export function positionsOf(rows: GridRow[]): number[] {
  const positions = new Set<number>();
  for (const { filled } of rows) for (const at of filled) positions.add(at);
  return [...positions].sort((a, b) => a - b);
}

export function extentOf(rows: GridRow[]): CellRange {
  const positions = positionsOf(rows);
  return {
    position: positions[0] ?? 0,
    lastPosition: positions.at(-1) ?? 0,
    firstRow: rows[0]?.number ?? 0,
    lastRow: rows.at(-1)?.number ?? 0,
  };
}

/** Splits a list wherever `numberOf` skips a number. */
export function runsOf<Item>(items: Item[], numberOf: (item: Item) => number): Item[][] {
  const runs: Item[][] = [];
  for (const [index, item] of items.entries()) {
    if (index > 0 && numberOf(item) === numberOf(items[index - 1]!) + 1) runs.at(-1)!.push(item);
    else runs.push([item]);
  }
  return runs;
}
