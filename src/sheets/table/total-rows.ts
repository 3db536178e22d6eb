/** Tells the rows that add up other rows from records, wherever in a table they stand. */
import { readNumber } from '../../core/values/number-text.ts';
import { textOf, type SheetCell, type SheetRow } from '../read/source.ts';
import { columnOf } from '../read/xlsx-references.ts';
import { isLabelledTotal } from './footer.ts';
import { filledPositions, headerText, kindOf } from './header.ts';

const COLUMN_TOTAL =
  /^\s*(?:IFERROR\(|ROUND\()?(?:SUM|AVERAGE|MIN|MAX|COUNTA?|MEDIAN|SUBTOTAL)\((?:\d+,\s*)?(?:(\$?)([A-Z]+)(\$?)(\d+):\$?\2(\$?)(\d+)|[\p{L}\d_]*\[([^\]]+)\])\)(?:,[^(]*\))?\s*$/iu;
/** Rules out nearly all records at little cost. */
const MAY_BE_LABEL = /total|summe|ergebnis|gesamt/i;
const LABEL_COLUMNS = 4;
const KEPT_RECORDS = 500;
/** The total of more records than are kept is at least this many times one of them. */
const FAR_MORE = 20;

/** Where the cells are that a formula adds up, if it does nothing else and they are in its own column. */
export function totalsOwnColumn(row: SheetRow, position: number, header = ''): 'above' | 'below' | null {
  const formula = row.formulas?.[position];
  const match = formula && COLUMN_TOTAL.exec(formula.text);
  if (!match) return null;
  const [, fixedColumn, letters = '', fixedTop, top, fixedBottom, bottom, name] = match;
  if (name !== undefined) return headerText(name).toLowerCase() === header.toLowerCase() ? 'above' : null;
  if (letters.length > 3 || columnOf(letters) + (fixedColumn ? 0 : position - formula.position) !== position)
    return null;
  const moved = row.number - formula.row;
  if (Number(bottom) + (fixedBottom ? 0 : moved) < row.number) return 'above';
  return Number(top) + (fixedTop ? 0 : moved) > row.number ? 'below' : null;
}

function isSumOf(cell: SheetCell, cells: (SheetCell | undefined)[]): boolean {
  const total = readNumber(cell);
  return (['point', 'comma'] as const).some((mark) => {
    const plain = total?.[mark];
    const sum = cells.reduce((all: number, one) => all + Number(readNumber(one ?? '')?.[mark] ?? 0), 0);
    return (
      plain && sum !== 0 && Math.abs(Number(plain) - sum) <= 0.51 / 10 ** (plain.split('.')[1]?.length ?? 0)
    );
  });
}

export class TotalRows {
  /** The records since the last total, or null once they are too many to keep. */
  private group: SheetRow[] | null = [];
  /** The totals since the last one that added up totals. */
  private subtotals: SheetRow[] = [];
  private readonly numbers = new Set<number>();
  private last: SheetRow | undefined;

  constructor(private readonly headers: string[]) {}

  /** Takes each row in turn. `isSparse` says that it is worth a closer look. */
  isTotal(row: SheetRow, isSparse: boolean): boolean {
    const isTotal = (isSparse || row.formulas !== undefined || this.mayBeLabelled(row)) && this.addsUp(row);
    if (isTotal) {
      this.subtotals = this.group?.length === 0 ? [] : [...this.subtotals.slice(-KEPT_RECORDS), row];
      this.numbers.add(row.number);
      this.group = [];
    } else {
      this.last = row;
      if (this.group && this.group.push(row) > KEPT_RECORDS) this.group = null;
    }
    return isTotal;
  }

  private mayBeLabelled({ cells }: SheetRow): boolean {
    for (let at = 0; at < LABEL_COLUMNS; at++) if (MAY_BE_LABEL.test(textOf(cells[at]))) return true;
    return false;
  }

  private addsUp(row: SheetRow): boolean {
    const filled = filledPositions(row);
    const typed = filled.filter((at) => !row.formulas?.[at]);
    if (typed.length > 2 && row.formulas && !this.mayBeLabelled(row)) return false;
    const isWord = (at: number): boolean => kindOf(row.cells[at]) === 'word';
    const isLabelled = isLabelledTotal(row);
    const words = filled.filter(isWord);
    const values = filled.filter((at) => !isWord(at) && kindOf(row.cells[at]) !== 'empty');
    const isRate = (at: number): boolean => readNumber(row.cells[at]!)?.symbol === '%';
    const isComputed = values.length > 0 && values.every((at) => row.formulas?.[at] ?? isRate(at));
    if (
      row.formulas &&
      (isLabelled || typed.every((at) => isWord(at) || isRate(at) || !values.includes(at)))
    ) {
      if (filled.some((at) => totalsOwnColumn(row, at, this.headers[at]))) return true;
      if (isComputed && this.group?.length === 0 && words.length <= 1 && this.usesTotal(row)) return true;
    }
    if (values.length === 0 || !this.last || (!isLabelled && words.length > 0)) return false;

    const { last, group, subtotals } = this;
    const leavesTextOut = filledPositions(last).some(
      (at) => !filled.includes(at) && kindOf(last.cells[at]) === 'word',
    );
    const sums = (rows: SheetRow[]): number =>
      values.filter((at) =>
        isSumOf(
          row.cells[at]!,
          rows.map(({ cells }) => cells[at]),
        ),
      ).length;
    if (!isLabelled)
      return (
        leavesTextOut && group !== null && group.length + values.length > 3 && sums(group) === values.length
      );
    const amount = (cell: SheetCell | undefined): number =>
      Math.abs(Number(readNumber(cell ?? '')?.point ?? NaN));
    if (group === null)
      return leavesTextOut && values.some((at) => amount(row.cells[at]) > FAR_MORE * amount(last.cells[at]));
    if (group.length === 0) return sums(subtotals) > 0 || isComputed;
    // Total is also the name of a company and of a toothpaste, whose amount may happen to be that of the one record above.
    const mayBeName = words.some((at) => /(?<!sub-?|grand )total$/i.test(headerText(row.cells[at])));
    return (group.length > 1 || leavesTextOut || !mayBeName) && sums(group) > 0;
  }

  /** Whether a formula of the row goes on from a total, as the tax and the amount due on an invoice do. */
  private usesTotal({ number, formulas = [] }: SheetRow): boolean {
    return formulas.some(
      (formula) =>
        formula &&
        [...formula.text.matchAll(/(?<![!\w$])\$?[A-Z]{1,3}(\$?)(\d+)\b/g)].some(([, fixed, row]) =>
          this.numbers.has(Number(row) + (fixed ? 0 : number - formula.row)),
        ),
    );
  }
}
