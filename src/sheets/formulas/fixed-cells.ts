/** The cells that a formula reads wherever it stands: settings, headers, grand totals, and single records. */
import { isFreeLine, isInteger } from '../../core/fields/field-types.ts';
import { canonicalDate } from '../../core/fields/times.ts';
import { formulaOf, type Formula } from '../../core/formulas/formula.ts';
import { isStoredNumber } from '../../core/values/number-text.ts';
import { isComplete, isUnique, type DraftColumn, type DraftTable } from '../infer/draft.ts';
import {
  isBlank,
  isUnknown,
  textOf,
  type CellFormula,
  type SheetCell,
  type SheetRow,
} from '../read/source.ts';
import { savedNumber } from './agreement.ts';
import { ColumnForms } from './forms.ts';
import { lastRowIn, rowAt } from './held-cells.ts';
import { refuse } from './obstacles.ts';
import { columnsIn, spanOf } from './places.ts';
import { callOf, placeName, type Resolver } from './resolver.ts';
import { isCall, isOneCell, numberNode, parseAt, type Area } from './syntax.ts';

/** More cells than this are data, and do not belong in a formula. */
const MOST_CELLS = 200;

export const numberOf = (number: number): Formula => formulaOf('number', numberNode(number).value);

export function literalOf(cell: SheetCell = ''): Formula {
  const text = textOf(cell);
  if (isUnknown(cell)) return callOf('NA');
  if (isStoredNumber(cell)) return formulaOf('number', text);
  if (typeof cell === 'object')
    return cell.kind === 'duration' ? numberOf(savedNumber(cell)) : formulaOf('text', text);
  if (text === 'TRUE' || text === 'FALSE') return callOf(text);
  const name = canonicalDate(text) ? 'DATE' : /^\d\d:\d\d:\d\d$/.test(text) ? 'TIME' : null;
  return name ? callOf(name, ...text.split(/[-:]/).map(Number).map(numberOf)) : formulaOf('text', text);
}

/** A cell's formula, unless it only spells out a value. */
export function formulaIn(row: SheetRow | undefined, position: number): CellFormula | undefined {
  const formula = row?.formulas?.[position];
  return formula && new ColumnForms(position).formOf(formula, row.number) ? formula : undefined;
}

/** A cell of one record, which is found by its name, so that the formula follows an edit of it. */
async function recordCell(
  resolver: Resolver,
  draft: DraftTable,
  area: Area,
  row: SheetRow,
): Promise<Formula> {
  const [column] = columnsIn(draft, area) as [DraftColumn];
  if (column.parent !== draft) refuse('reshaped');
  const all = [`db.${draft.entity}`];
  const isName = (one: DraftColumn): boolean =>
    (isFreeLine(one) || (isInteger(one) && one === draft.key)) &&
    !one.computes &&
    isUnique(one) &&
    isComplete(one);
  const name = [draft.key ?? column, ...draft.columns].find((one) => one !== column && isName(one));
  const isFirst = area.top === spanOf(draft).first;
  if (isFirst && (!name || draft === resolver.place.table || draft.table.rows === 1))
    return callOf('INDEX', await resolver.cell(all, column), numberOf(1));
  if (!name) return refuse('fixedRecord', placeName(area));
  const key = literalOf(row.cells[name.column.position]);
  return callOf('XLOOKUP', key, await resolver.cell(all, name), await resolver.cell(all, column));
}

/** With `asWritten`, a value that is no setting stands in the formula itself. */
export async function fixedCell(resolver: Resolver, area: Area, asWritten = false): Promise<Formula> {
  const { drafts, sheets, constants } = resolver.app;
  const { sheet } = area;
  const at = { row: area.top, position: area.left };
  const row = await rowAt(sheet, at.row);
  const cell = row?.cells[at.position] ?? '';
  const draft = resolver.tableOf({ ...area, movesBottom: false });
  if (row && draft?.include && !draft.table.leftOut.some((one) => one.row === at.row))
    return recordCell(resolver, draft, area, row);

  const formula = formulaIn(row, at.position);
  if (formula) {
    const tree = parseAt(formula, sheet, sheets, at);
    if (isCall(tree, 'TODAY', 'NOW')) resolver.findings.days.push(textOf(cell).slice(0, 10));
    return resolver.inline(tree, { table: null, ...at, own: [] });
  }
  const isHeader = drafts.some((one) => one.table.headerRow === at.row && columnsIn(one, area).length > 0);
  const isFixed = (asWritten || (isHeader && !isStoredNumber(cell))) && !constants.settingAt(sheet, at);
  return isFixed || isUnknown(cell) ? literalOf(cell) : constants.formulaFor(sheet, at, cell);
}

/** The cells of a range that is no column of a table, row by row, each as an area of its own. */
export async function cellsOfRange(area: Area): Promise<{ area: Area; cell: SheetCell }[]> {
  const bottom = area.bottom - area.top < MOST_CELLS ? area.bottom : await lastRowIn(area);
  const cells: { area: Area; cell: SheetCell }[] = [];
  for (let top = area.top; top <= bottom; top++) {
    const row = (await rowAt(area.sheet, top))?.cells ?? [];
    const right = area.right - area.left < MOST_CELLS ? area.right : Math.min(area.right, row.length - 1);
    for (let left = area.left; left <= right; left++) {
      const one = { ...area, top, bottom: top, left, right: left, movesTop: false, movesBottom: false };
      cells.push({ area: one, cell: row[left] ?? '' });
    }
  }
  const filled = cells.filter(({ cell }) => !isBlank(cell));
  return filled.length > MOST_CELLS ? refuse('outsideTables', placeName(area)) : cells;
}

/** Blank cells are left out of a column. In a row they keep their places, as it may be paired with a record's cells. */
export async function fixedCells(resolver: Resolver, area: Area): Promise<Formula[]> {
  if (isOneCell(area)) return [await fixedCell(resolver, area)];
  const formulas: Formula[] = [];
  for (const { area: one, cell } of await cellsOfRange(area)) {
    if (!isBlank(cell)) formulas.push(await fixedCell(resolver, one, !isStoredNumber(cell)));
    else if (area.top === area.bottom) formulas.push(literalOf(''));
  }
  return formulas;
}
