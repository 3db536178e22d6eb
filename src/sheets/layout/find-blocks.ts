/** Sorts the cells of a sheet into tables, settings, summaries and notes. */
import type { PivotTable } from '../read/pivot-table.ts';
import type { TableRange } from '../read/table-ranges.ts';
import { holdsCell, overlap, type CellRange } from '../read/xlsx-references.ts';
import { cut, sharesRows, type Cutting } from './cut.ts';
import { crop, extentOf, type Grid, type GridRow } from './grid.ts';
import {
  hasEntries,
  isLookedUp,
  isNamedSummary,
  isPastedSummary,
  isWorkedOut,
  settingsIn,
  summaryKind,
  type Pair,
} from './kinds.ts';
import { isClearTable, isCovered, isWord, outlineOf, titleOf } from './outline.ts';

export interface Block {
  kind: 'table' | 'settings' | 'summary' | 'pivot' | 'notes';
  range: CellRange;
  rows: GridRow[];
  /** Whether it has rows that the grid lacks. */
  isLong: boolean;
  /** Set for a table that is worked out from others, or is called a summary. */
  isDerived?: boolean;
  /** The workbook's own table, grown by what was typed right beside or below it. */
  declared?: TableRange;
  pivot?: PivotTable;
  pairs?: Pair[];
  /** The table whose titles, notes or further columns these cells are. */
  belongsTo?: Block;
}

const MOST_NOTE_CELLS = 40;
const MOST_STRAY_CELLS = 10;
/** A block that ends this close to the end of an open grid may go on below it. */
const NEAR_END = 20;

const cellsIn = (rows: GridRow[]): number => rows.reduce((sum, { filled }) => sum + filled.length, 0);

const typedIn = (rows: GridRow[]): GridRow[] =>
  rows.flatMap((row) => crop([row], (_, at) => !row.formulas?.[at]));

function grown(table: TableRange, others: CellRange[], rows: GridRow[]): TableRange {
  const range = { ...table };
  const isFree = (change: Partial<CellRange>): boolean =>
    !others.some((one) => overlap(one, { ...range, ...change }));
  const own = rows.filter(({ number }) => range.firstRow <= number && number <= range.lastRow);
  const isColumn = (at: number): boolean =>
    (table.hasHeader && own[0]!.filled.includes(at) && isWord(own[0]!, at)) ||
    own.filter(({ filled }) => filled.includes(at)).length * 2 > Math.max(own.length, 3);
  while (isColumn(range.lastPosition + 1) && isFree({ lastPosition: range.lastPosition + 1 }))
    range.lastPosition++;
  while (isColumn(range.position - 1) && isFree({ position: range.position - 1 })) range.position--;

  const below = crop(
    rows,
    (row, at) => row >= range.lastRow && range.position <= at && at <= range.lastPosition,
  );
  for (const [index, row] of table.hasTotals ? [] : below.entries()) {
    const follows = row.number <= range.lastRow + 1 || row.line === (below[index - 1]?.line ?? NaN) + 1;
    if (!follows || !isFree({ lastRow: row.number })) break;
    // A single text may be the title of the next table as well as a record.
    if (row.number > range.lastRow && row.filled.length === 1 && range.lastPosition > range.position) break;
    range.lastRow = row.number;
  }
  return range;
}

/** The ranges that the workbook itself gives a meaning, as far as they have cells. */
function declaredBlocks({ sheet }: Cutting, { rows }: Grid): Block[] {
  const blocks: Block[] = [];
  const add = (range: CellRange, about: Pick<Block, 'kind' | 'pivot' | 'declared'>): void => {
    const own = crop(rows, (row, at) => holdsCell(range, row, at));
    if (own.length > 0 && !blocks.some((block) => overlap(block.range, range)))
      blocks.push({ ...about, range, rows: own, isLong: false });
  };
  const [pivots, tables] = [sheet.pivots ?? [], sheet.tableRanges ?? []];
  for (const pivot of pivots) add(pivot, { kind: 'pivot', pivot });
  for (const table of tables) {
    const [first] = crop(rows, (row, at) => holdsCell(table, row, at));
    if (!first || (table.hasHeader && first.number !== table.firstRow)) continue;
    const others = [...pivots, ...blocks.map(({ range }) => range), ...tables.filter((one) => one !== table)];
    const declared = grown(table, others, rows);
    add(declared, { kind: 'table', declared });
  }
  return blocks;
}

function isTable(cutting: Cutting, { rows, range }: Block, isFirst: boolean): boolean {
  const outline = outlineOf(rows);
  if (isClearTable(outline) || (rows.length > 1 && isLookedUp(cutting, range))) return true;
  // What stands at the top in two columns of text tells who made the sheet, and when.
  const isNamed = outline.header !== undefined && outline.header.filled.length > 1 && isCovered(outline);
  return isNamed && (!isFirst || (titleOf(outline.titles) !== null && outline.body.length > 3));
}

function classify(cutting: Cutting, block: Block, all: Block[]): void {
  if (block.kind === 'pivot') return;
  const pairs = block.isLong ? null : settingsIn(cutting, block.rows, all.length === 1);
  const derived = pairs ? null : summaryKind(cutting, block.rows);
  if (pairs) Object.assign(block, { kind: 'settings', pairs });
  else if (derived === 'summary' && !block.isLong) block.kind = 'summary';
  else if (block.declared || block.isLong || isTable(cutting, block, block === all[0]))
    Object.assign(block, {
      kind: 'table',
      isDerived: derived !== null || isPastedSummary(cutting, block.rows),
    });
}

/** Whether the block has values that were typed in, and too many to quote. */
function isWorthKeeping({ rows }: Block, all: Block[]): boolean {
  const has = (...kinds: Block['kind'][]): boolean => all.some(({ kind }) => kinds.includes(kind));
  const counted =
    has('summary', 'pivot') && !has('table')
      ? typedIn(rows).filter((row) => row.filled.some((at) => !isWord(row, at)))
      : rows;
  return cellsIn(counted) > MOST_NOTE_CELLS;
}

const isMostlyBeside = ({ rows }: Block, { range }: Block): boolean =>
  rows.filter(({ number }) => number > range.lastRow).length * 3 < rows.length;

/** Gives a workbook's own table the cells around it that are nothing by themselves. */
function attach(cutting: Cutting, block: Block, all: Block[]): void {
  const { firstRow, lastRow } = block.range;
  const tables = all.filter(({ kind, declared }) => kind === 'table' && declared);
  const beside = tables.find(({ range }) => range.firstRow <= firstRow && lastRow <= range.lastRow);
  // Further columns of its records may have their names above its header, and their totals below its end.
  if (block.kind !== 'summary')
    block.belongsTo = tables.find(
      (table) =>
        (table === beside || (firstRow >= table.range.firstRow - 1 && isMostlyBeside(block, table))) &&
        sharesRows(cutting, block.rows, table.rows),
    );
  if (block.kind !== 'notes' || block.belongsTo) return;
  if (beside && cellsIn(typedIn(block.rows)) > MOST_STRAY_CELLS) block.belongsTo = beside;
  const across = (range: CellRange): number =>
    Math.max(0, range.position - block.range.lastPosition, block.range.position - range.lastPosition);
  const distance = ({ range }: Block): number =>
    100 * across(range) +
    (range.firstRow > lastRow ? range.firstRow - lastRow : 1.5 * (firstRow - range.lastRow));
  const clear = tables.filter(({ range }) => range.firstRow > lastRow || range.lastRow < firstRow);
  if (!beside && cellsIn(block.rows) <= MOST_NOTE_CELLS)
    block.belongsTo = clear.toSorted((a, b) => distance(a) - distance(b))[0];
}

/** On a sheet of analysis, even what looks like a table is worked out from the records on other sheets. */
function markAnalysis(cutting: Cutting, { rows }: Grid, all: Block[]): void {
  const tables = all.filter(({ kind }) => kind === 'table');
  if (tables.some(({ declared, isLong }) => declared ?? isLong) || !isWorkedOut(cutting, rows)) return;
  const isReport = isNamedSummary(cutting, []) || all.filter(({ kind }) => kind === 'summary').length > 2;
  for (const table of tables) {
    const isSmall = cellsIn(typedIn(table.rows)) <= MOST_NOTE_CELLS;
    if (isLookedUp(cutting, table.range) || (hasEntries(table.rows) && !(isReport && isSmall))) continue;
    if (!isReport && tables.length === 1 && isClearTable(outlineOf(table.rows))) table.isDerived = true;
    else table.kind = table.rows.some(({ formulas }) => formulas?.some(Boolean)) ? 'summary' : 'notes';
  }
}

/** In the order in which they decide whose a cell is, since one block may lie within the range of another. */
export function findBlocks(place: Omit<Cutting, 'taken'>, grid: Grid): Block[] {
  const declared = declaredBlocks({ ...place, taken: [] }, grid);
  const cutting = { ...place, taken: declared.map(({ range }) => range) };
  const rest = crop(grid.rows, (row, at) => !cutting.taken.some((range) => holdsCell(range, row, at)));
  const found = cut(cutting, rest).map((rows): Block => ({
    kind: 'notes',
    range: extentOf(rows),
    rows,
    isLong: false,
  }));
  const all = [...declared, ...found];
  const end = grid.rows.at(-1)?.line ?? 0;
  for (const block of all) {
    const [first, last] = [block.rows[0]!, block.rows.at(-1)!];
    block.isLong =
      (grid.isOpen && last.line > end - NEAR_END && block.rows.length > 2) ||
      last.number - first.number > last.line - first.line;
  }
  const fromTop = all.toSorted((a, b) => a.range.firstRow - b.range.firstRow);
  for (const block of all) classify(cutting, block, fromTop);
  for (const block of found) {
    attach(cutting, block, all);
    if (block.belongsTo) block.kind = 'notes';
    else if (block.kind === 'notes' && isWorthKeeping(block, all))
      Object.assign(block, { kind: 'table', isDerived: isPastedSummary(cutting, block.rows) });
  }
  markAnalysis(cutting, grid, all);
  return all;
}
