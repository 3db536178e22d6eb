/** Which cells the formulas and validations of a workbook read. That tells much about what those cells are. */
import { Obstacle } from '../formulas/obstacles.ts';
import { areaOf, type Cell, type Node } from '../formulas/nodes.ts';
import { parseAt } from '../formulas/syntax.ts';
import type { CellFormula, SheetRow, SheetSource } from '../read/source.ts';
import { overlap, type CellRange } from '../read/xlsx-references.ts';

export interface Read extends CellRange {
  sheet: SheetSource;
  /** A `copy` is a formula that is nothing but the reference, and a `list` is what a validation offers. */
  use: 'lookup' | 'total' | 'list' | 'copy' | 'other';
  /** The cell that has the formula. Null for a name or a validation. */
  by: { sheet: SheetSource; row: SheetRow; position: number } | null;
}

/** Further down, a sheet's formulas are nearly always copies of those above. */
const INDEXED_ROWS = 150;
const LOOKUPS = /^([VHX]?LOOKUP|X?MATCH|INDEX)$/;
const TOTALS =
  /^(SUM|COUNT|AVERAGE|MIN|MAX|MEDIAN|STDEV|VAR|SUBTOTAL|AGGREGATE|ROWS|D(SUM|COUNT|AVERAGE)|GETPIVOTDATA)/;

function readsIn(node: Node, use: Read['use'], by: Read['by']): Read[] {
  const area = areaOf(node);
  if (area) {
    const { sheet, left, right, top, bottom } = area;
    const range = { position: left, lastPosition: right, firstRow: top, lastRow: bottom };
    const isSpread = use === 'copy' || bottom > top || (use === 'lookup' && right > left);
    return [{ ...range, sheet, by, use: isSpread ? use : 'other' }];
  }
  const name = node.kind === 'call' ? node.value : '';
  const outer = use === 'copy' ? 'other' : use;
  const inner = LOOKUPS.test(name) && use !== 'list' ? 'lookup' : TOTALS.test(name) ? 'total' : outer;
  const reads = node.args.flatMap((arg) => readsIn(arg, inner, by));
  return name === 'GETPIVOTDATA' ? reads.map((read) => ({ ...read, use: 'total' })) : reads;
}

export class FormulaReads {
  private readonly byRow = new Map<SheetSource, Map<number, Read[][]>>();
  /** By the sheet that is read. */
  private readonly indexed = new Map<SheetSource, Read[]>();

  constructor(private readonly sheets: SheetSource[]) {
    for (const sheet of sheets) {
      for (const { type, formulas, row, position } of sheet.validations ?? []) {
        for (const text of formulas)
          this.index(
            this.parse({ text, row, position }, sheet, { row, position }, type === 'list' ? 'list' : 'other'),
          );
      }
    }
    const [first] = sheets;
    for (const { text } of first?.workbook?.names ?? []) {
      const formula = { text, row: 1, position: 0 };
      // A name for a whole range says nothing of it until a formula uses the name.
      this.index(
        this.parse(formula, first!, formula, 'other').filter((read) => read.firstRow === read.lastRow),
      );
    }
  }

  addRows(sheet: SheetSource, rows: SheetRow[]): void {
    for (const row of rows.slice(0, INDEXED_ROWS))
      row.formulas?.forEach((_, position) => this.index(this.from(sheet, row, position)));
  }

  /** What the formula of a cell reads. */
  from(sheet: SheetSource, row: SheetRow, position: number): Read[] {
    const formula = row.formulas?.[position];
    if (!formula) return [];
    const rows = this.byRow.get(sheet) ?? new Map<number, Read[][]>();
    const cells = rows.get(row.number) ?? [];
    this.byRow.set(sheet, rows.set(row.number, cells));
    const at = { row: row.number, position };
    return (cells[position] ??= this.parse(formula, sheet, at, 'copy', { sheet, row, position }));
  }

  /** What reads any cell of the range from outside it. */
  into(sheet: SheetSource, range: CellRange): Read[] {
    const isInside = ({ by }: Read): boolean =>
      by?.sheet === sheet &&
      overlap(range, {
        firstRow: by.row.number,
        lastRow: by.row.number,
        position: by.position,
        lastPosition: by.position,
      });
    return (this.indexed.get(sheet) ?? []).filter((read) => overlap(read, range) && !isInside(read));
  }

  private index(reads: Read[]): void {
    for (const read of reads) {
      if (!this.indexed.has(read.sheet)) this.indexed.set(read.sheet, []);
      this.indexed.get(read.sheet)!.push(read);
    }
  }

  private parse(
    formula: CellFormula,
    sheet: SheetSource,
    at: Cell,
    use: Read['use'],
    by: Read['by'] = null,
  ): Read[] {
    try {
      return readsIn(parseAt(formula, sheet, this.sheets, at), use, by);
    } catch (error) {
      if (error instanceof Obstacle) return [];
      throw error;
    }
  }
}
