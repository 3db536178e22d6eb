import { isUnknown, textOf, type CellFormula, type SheetRow } from './source.ts';
import type { Link } from './xlsx-layout.ts';
import { columnOf } from './xlsx-references.ts';

/** The links that a sheet lists, for its rows in order. One that spans several columns counts for the first. */
export class ListedLinks {
  private readonly waiting: Link[];
  private readonly open = new Map<number, Link>();

  constructor(links: Link[]) {
    this.waiting = links.toSorted((a, b) => b.firstRow - a.firstRow);
  }

  in(row: number): Iterable<Link> {
    while ((this.waiting.at(-1)?.firstRow ?? Infinity) <= row) {
      const link = this.waiting.pop()!;
      this.open.set(link.position, link);
    }
    for (const [position, { lastRow }] of this.open) if (lastRow < row) this.open.delete(position);
    return this.open.values();
  }
}

export function makesLink({ text }: CellFormula): boolean {
  return /HYPERLINK\(/i.test(text);
}

/** The formula is a link, or gives a link in some rows and "" in the others. */
const ONLY_LINKS = /^=?\s*(?:HYPERLINK\(|IF\(.*,\s*""\s*,\s*HYPERLINK\(|IF(?:ERROR)?\(.*\)\s*,\s*""\s*\)$)/i;
/** A quoted text or a cell, and what follows it. */
const ADDRESS_PART = /\s*(?:"((?:[^"]|"")*)"|(\$?)([A-Z]{1,3})(\$?)(\d+))\s*([&,;)])/y;
const LONGEST_FORMULA = 8192;

/**
 * The address of a `HYPERLINK` formula, which the workbook does not save. Null unless it is made of texts and cells
 * of the same row, joined by `&`.
 */
export function addressOf(formula: CellFormula, row: SheetRow, position: number): string | null {
  if (formula.text.length > LONGEST_FORMULA || !ONLY_LINKS.test(formula.text)) return null;
  const [condition = '', call = '', another] = formula.text.split(/HYPERLINK\(/i);
  // Only a saved result shows that a condition held.
  if (another !== undefined || (condition.includes('(') && isUnknown(row.cells[position]))) return null;
  ADDRESS_PART.lastIndex = 0;
  let address = '';
  for (let part = ADDRESS_PART.exec(call); part; part = ADDRESS_PART.exec(call)) {
    const [, text, fixedColumn, column = '', fixedRow, number, next] = part;
    if (text !== undefined) {
      address += text.replaceAll('""', '"');
    } else {
      if (Number(number) + (fixedRow ? 0 : row.number - formula.row) !== row.number) return null;
      const cell = row.cells[columnOf(column) + (fixedColumn ? 0 : position - formula.position)];
      if (isUnknown(cell)) return null;
      address += textOf(cell);
    }
    if (next !== '&') return address.startsWith('#') ? null : address;
  }
  return null;
}
