/** The cells of a range across the row, or of a typed `{"a","b"}`, which a workbook's formula has as `ARRAY(…)`. */
import { fault } from './faults.ts';
import { isCall, type Formula } from './formula.ts';

/** These give an array for an array, with one result for each of its cells. */
const CELL_BY_CELL =
  /^(IF|IFERROR|NOT|IS[A-Z]+|SEARCH|FIND|EXACT|LEN|LEFT|RIGHT|MID|TRIM|UPPER|LOWER|ABS|INT|MOD|ROUND(UP|DOWN)?|YEAR|MONTH|DAY|WEEKDAY)$/;

function takesOneCell({ kind, value }: Formula, index: number): boolean {
  if (kind !== 'call') return kind === 'operator';
  if (/^(COUNTIFS?|SUMIF|AVERAGEIF)$/.test(value)) return index % 2 === 1;
  if (/^(SUM|AVERAGE|MIN|MAX)IFS$/.test(value)) return index > 0 && index % 2 === 0;
  return CELL_BY_CELL.test(value);
}

function cellsOf(formula: Formula): Formula[] {
  if (isCall(formula, 'ARRAY')) return formula.args;
  const args = formula.args.map((arg, index) => (takesOneCell(formula, index) ? cellsOf(arg) : [arg]));
  const width = Math.max(1, ...args.map(({ length }) => length));
  if (width === 1) return [formula];
  if (args.some(({ length }) => length !== 1 && length !== width)) fault('twoLists', formula);
  return Array.from({ length: width }, (_, at) => ({
    ...formula,
    args: args.map((cells) => cells[at] ?? cells[0]!),
  }));
}

/** Each cell of the arguments. `Kind = {"a","b"}` has two: `Kind = "a"` and `Kind = "b"`. */
export const spread = (formulas: Formula[]): Formula[] => formulas.flatMap(cellsOf);
