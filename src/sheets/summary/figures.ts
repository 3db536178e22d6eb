/** Reads the formulas of a summary as totals over the records of a table. */
import { isDated, isNumeric } from '../../core/fields/field-types.ts';
import { areaOf, isCall, isOneCell, type Area, type Node } from '../formulas/nodes.ts';
import type { DraftColumn, DraftTable } from '../infer/draft.ts';
import type { SheetSource } from '../read/source.ts';

export type Total = 'count' | 'sum' | 'avg' | 'min' | 'max';

/** What a formula such as SUMIFS asks of one column. */
export interface Criterion {
  column: DraftColumn;
  test: Node;
}

export interface Figure {
  table: DraftTable;
  total: Total;
  /** Null for a count. */
  measure: DraftColumn | null;
  criteria: Criterion[];
  /** How far the saved figure may be from the exact one, since the formula rounds it. */
  rounding: number;
}

const TOTALS: Record<string, Total> = {
  SUM: 'sum',
  AVERAGE: 'avg',
  MIN: 'min',
  MAX: 'max',
  COUNT: 'count',
  COUNTA: 'count',
  ROWS: 'count',
};
const SUBTOTALS: Record<string, string> = {
  1: 'AVERAGE',
  2: 'COUNT',
  3: 'COUNTA',
  4: 'MAX',
  5: 'MIN',
  9: 'SUM',
};
export const FILLED: Node = { kind: 'text', value: '<>', args: [] };

/** The table whose records are in the area. */
export function tableAt(area: Area, tables: DraftTable[]): DraftTable | undefined {
  const isOn = ({ workbook, sheet, isReshaped }: SheetSource): boolean =>
    !isReshaped && workbook === area.sheet.workbook && sheet === area.sheet.sheet;
  return tables.find(({ table: { source, headerRow, rows }, columns }) => {
    const [first, last] = [(headerRow ?? 0) + 1, source.part?.lastRow ?? Infinity];
    const hasColumn = columns.some(
      ({ column }) => area.left <= column.position && column.position <= area.right && !column.holds,
    );
    return (
      isOn(source) &&
      hasColumn &&
      area.top <= last &&
      area.bottom >= first &&
      area.bottom - area.top + 1 >= rows
    );
  });
}

function columnAt(node: Node | undefined, table: DraftTable, tables: DraftTable[]): DraftColumn | undefined {
  const area = areaOf(node);
  if (!area || area.left !== area.right || tableAt(area, tables) !== table) return undefined;
  return table.columns.find(({ column }) => column.position === area.left);
}

export function canTotal(column: DraftColumn, total: Total): boolean {
  return !column.target && (isNumeric(column) || (isDated(column) && (total === 'min' || total === 'max')));
}

/** The total inside what only tidies its result: rounding, or showing nothing for an error or an empty label. */
function unwrapped(node: Node, rounding = 0): { node: Node; rounding: number } {
  const [first, second, third] = node.args;
  if (isCall(node, 'IFERROR', 'IFNA') && first) return unwrapped(first, rounding);
  if (isCall(node, 'ROUND') && first && second?.kind === 'number')
    return unwrapped(first, 0.5 / 10 ** Number(second.value));
  if (isCall(node, 'IF') && second?.kind === 'text' && second.value === '' && third)
    return unwrapped(third, rounding);
  // Counting a whole column counts its header too.
  const isLessHeader =
    node.kind === 'operator' && node.value === '-' && isCall(first, 'COUNTA') && second?.value === '1';
  return { node: isLessHeader ? first! : node, rounding };
}

/** Null for a formula that does more than a tile can. */
export function figureOf(formula: Node, tables: DraftTable[]): Figure | null {
  const { node, rounding } = unwrapped(formula);
  if (node.kind !== 'call') return null;
  const isSubtotal = node.value === 'SUBTOTAL';
  const called = isSubtotal ? (SUBTOTALS[Number(node.args[0]?.value) % 100] ?? '') : node.value;
  const args = node.args.slice(Number(isSubtotal));
  const [, name = '', ending = ''] = /^(.*?)(IFS?)?$/.exec(called) ?? [];
  const [total, area] = [TOTALS[name], areaOf(args[0])];
  const table = area && !isOneCell(area) ? tableAt(area, tables) : undefined;
  if (!total || !table || (ending === '' && args.length > 1)) return null;
  if (name === 'ROWS') return { table, total, measure: null, criteria: [], rounding };

  const isCount = total === 'count';
  const tests =
    ending === ''
      ? isCount
        ? [args[0], FILLED]
        : []
      : ending === 'IF'
        ? args.slice(0, 2)
        : args.slice(Number(!isCount));
  const criteria: Criterion[] = [];
  for (let at = 0; at < tests.length; at += 2) {
    const [column, test] = [columnAt(tests[at], table, tables), tests[at + 1]];
    if (!column || !test) return null;
    criteria.push({ column, test });
  }
  const measure = isCount ? null : columnAt(ending === 'IF' ? (args[2] ?? args[0]) : args[0], table, tables);
  return measure === undefined || (measure && !canTotal(measure, total))
    ? null
    : { table, total, measure, criteria, rounding };
}
