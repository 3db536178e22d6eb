/** The cells that a formula reads wherever it stands: settings, headers, grand totals, and single records. */
import { isFreeLine, isInteger, valueKindOf } from '../../core/fields/field-types.ts';
import { canonicalDate } from '../../core/fields/times.ts';
import { formulaOf, type Formula } from '../../core/formulas/formula.ts';
import { isStoredNumber } from '../../core/values/number-text.ts';
import { isUnique, type DraftColumn, type DraftTable } from '../infer/draft.ts';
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
import { isCall, isOneCell, numberNode, type Area } from './nodes.ts';
import { parseAt } from './syntax.ts';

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

/** The column whose cell names a record, since no other record has it. A label to the left of the value comes first. */
function nameIn(draft: DraftTable, column: DraftColumn, { cells }: SheetRow): DraftColumn | undefined {
  const isName = (one: DraftColumn): boolean => {
    const { profile, position } = one.column;
    const text = textOf(cells[position]);
    const mayName =
      (isFreeLine(one) && literalOf(cells[position]).kind === 'text') ||
      (isInteger(one) && one === draft.key);
    const isAlone = isUnique(one) || profile.values?.get(text)?.count === 1;
    return one !== column && mayName && !one.computes && text !== '' && text === text.trim() && isAlone;
  };
  const left = draft.columns.filter(({ id }) => id < column.id).reverse();
  return [draft.key ?? column, ...left, ...draft.columns].find(isName);
}

/** A cell of one record, which the formula finds again, so that it follows an edit. Null if nothing would find it. */
async function recordCell(
  resolver: Resolver,
  draft: DraftTable,
  area: Area,
  row: SheetRow,
): Promise<Formula | null> {
  const [column] = columnsIn(draft, area) as [DraftColumn];
  if (column.parent !== draft) refuse('reshaped');
  const [all, name] = [[`db.${draft.entity}`], nameIn(draft, column, row)];
  const isFirst =
    area.top === spanOf(draft).first && (!name || draft === resolver.place.table || draft.table.rows === 1);
  // A column that mixes kinds of values holds them all as text.
  const cell = row.cells[column.column.position] ?? '';
  const isAsText = valueKindOf(column) === 'text' && literalOf(cell).kind !== 'text';
  if ((!isFirst && !name) || (isAsText && !isStoredNumber(cell))) return null;
  const cells = await resolver.cell(all, column);
  const found = isFirst
    ? callOf('INDEX', cells, numberOf(1))
    : callOf('XLOOKUP', literalOf(row.cells[name!.column.position]), await resolver.cell(all, name!), cells);
  return isAsText ? callOf('VALUE', found) : found;
}

/** With `asWritten`, a value that is no setting stands in the formula itself. */
export async function fixedCell(resolver: Resolver, area: Area, asWritten = false): Promise<Formula> {
  const { drafts, sheets, constants } = resolver.app;
  const { sheet } = area;
  const at = { row: area.top, position: area.left };
  const row = await rowAt(sheet, at.row);
  const cell = row?.cells[at.position] ?? '';
  const draft = resolver.tableOf({ ...area, movesBottom: false });
  const formula = formulaIn(row, at.position);
  const isInRecord = row && draft?.include && !draft.table.leftOut.some((one) => one.row === at.row);
  // A formula that the record's column does not have is not the app's, and is written out like any other.
  const isOwnFormula = formula && isInRecord && !columnsIn(draft, area)[0]!.computes;
  const found = isInRecord && !isOwnFormula && (await recordCell(resolver, draft, area, row));
  if (found) return found;

  if (formula) {
    const tree = parseAt(formula, sheet, sheets, at);
    if (isCall(tree, 'TODAY', 'NOW')) resolver.findings.days.push(textOf(cell).slice(0, 10));
    return resolver.inline(tree, { table: null, ...at, own: [] });
  }
  if (isInRecord) return constants.formulaFor(sheet, at, cell, { copiedFrom: draft.subject.plural });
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
