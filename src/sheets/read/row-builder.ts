import {
  textOf,
  type CellFormula,
  type ReadListener,
  type SheetCell,
  type SheetRow,
  type UnknownCell,
} from './source.ts';
import { addressOf, makesLink } from './xlsx-links.ts';

export const UNKNOWN: UnknownCell = { kind: 'unknown', text: '' };

/** Puts the rows of a workbook together from their cells, whatever the format of its file. */
export class RowBuilder {
  private cells: SheetCell[] = [];
  private formulas: SheetRow['formulas'];
  private linking: number[] = [];

  constructor(private readonly anomaly: ReadListener['anomaly']) {}

  add(row: number, position: number, read: SheetCell, formula: CellFormula | null): void {
    const { cells } = this;
    if (formula) (this.formulas ??= [])[position] = formula;
    if (read === '') return;
    if (formula && makesLink(formula)) this.linking.push(position);
    else if (read === UNKNOWN) this.anomaly?.('noResult', row);
    let cell = read;
    if (textOf(cell).includes('\0')) {
      this.anomaly?.('nul', row);
      const text = textOf(cell).replaceAll('\0', '');
      cell = typeof cell === 'string' ? text : { kind: 'literal', text };
    }
    while (cells.length < position) cells.push('');
    cells[position] = cell;
  }

  /** The row of the cells that were added, if there are any. An address is null if it leads into the workbook. */
  end(
    number: number,
    hidden: boolean,
    links: Iterable<{ position: number; address: string | null }>,
  ): SheetRow | null {
    const { cells, formulas, linking } = this;
    [this.cells, this.formulas, this.linking] = [[], undefined, []];
    if (cells.length === 0) return null;
    const row: SheetRow = hidden ? { number, cells, hidden } : { number, cells };
    if (formulas) row.formulas = formulas;
    for (const { position, address } of links) if (position < cells.length) this.link(row, position, address);
    for (const position of linking) this.link(row, position, addressOf(formulas![position]!, row, position));
    return row;
  }

  private link(row: SheetRow, position: number, address: string | null): void {
    if (address === null) this.anomaly?.('lostLink', row.number);
    else if (address.trim() !== '') (row.links ??= new Map()).set(position, address.trim());
  }
}
