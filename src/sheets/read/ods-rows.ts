import type { Attributes, XmlHandlers } from './xlsx-archive.ts';

/** A cell as the document stores it, once for all of its repeats. */
export interface OdsCell {
  position: number;
  repeats: number;
  attributes: Attributes;
  /** Its own style, or else that of its row. */
  style: string | undefined;
  /** Null when it has no paragraph, not even an empty one. */
  text: string | null;
  link: string | null;
  note: string | null;
}

export interface OdsRow {
  number: number;
  repeats: number;
  hidden: boolean;
  /** Those that have nothing but a style are left out, unless they are asked for. */
  cells: OdsCell[];
}

export interface OdsColumns {
  first: number;
  last: number;
  hidden: boolean;
  style: string | undefined;
}

const LONGEST_CELL = 32_767;
const TELLING = [
  'office:value-type',
  'table:formula',
  'table:content-validation-name',
  'table:number-rows-spanned',
  'table:number-columns-spanned',
];

export function countOf(attribute: string | undefined): number {
  return Math.max(1, Math.floor(Number(attribute)) || 1);
}

function isHidden(given: Attributes): boolean {
  return (given['table:visibility'] ?? 'visible') !== 'visible';
}

/** Turns the XML inside one sheet into rows. */
export class OdsRows implements XmlHandlers {
  readonly columns: OdsColumns[] = [];
  private row: OdsRow = { number: 1, repeats: 0, hidden: false, cells: [] };
  private rowStyle: string | undefined;
  private position = 0;
  private cell: OdsCell | null = null;
  /** The elements that are open inside the cell. */
  private readonly path: string[] = [];
  /** Where text goes. Drawings have text too, which goes nowhere. */
  private target: 'text' | 'note' | null = null;
  private inShapes = false;

  constructor(
    private readonly onRow: (row: OdsRow) => void,
    private readonly keepsEmptyCells = false,
  ) {}

  styleAt(cell: OdsCell | undefined, position: number): string | undefined {
    return cell?.style ?? this.columns.find(({ last }) => position <= last)?.style;
  }

  readonly open = (tag: string, given: Attributes): void => {
    if (this.cell) return this.openInCell(this.cell, tag, given);
    if (tag === 'shapes' || this.inShapes) this.inShapes = true;
    else if (tag === 'table-cell' || tag === 'covered-table-cell') {
      const { position } = this;
      const repeats = countOf(given['table:number-columns-repeated']);
      const style = given['table:style-name'] ?? this.rowStyle;
      this.cell = { position, repeats, attributes: given, style, text: null, link: null, note: null };
      this.position += repeats;
    } else if (tag === 'table-row') {
      const repeats = countOf(given['table:number-rows-repeated']);
      this.row = { number: this.row.number + this.row.repeats, repeats, hidden: isHidden(given), cells: [] };
      [this.position, this.rowStyle] = [0, given['table:default-cell-style-name']];
    } else if (tag === 'table-column') {
      const first = (this.columns.at(-1)?.last ?? -1) + 1;
      const last = first + countOf(given['table:number-columns-repeated']) - 1;
      this.columns.push({
        first,
        last,
        hidden: isHidden(given),
        style: given['table:default-cell-style-name'],
      });
    }
  };

  readonly text = (text: string): void => {
    if (this.cell && this.target) this.cell[this.target] += text;
  };

  readonly close = (tag: string): void => {
    const { cell } = this;
    if (cell && this.path.pop() !== undefined) {
      if (tag === 'p' || tag === 'h') this.target = null;
    } else if (cell) {
      this.cell = null;
      const isEmpty =
        cell.text === null && cell.note === null && !TELLING.some((name) => name in cell.attributes);
      if (isEmpty && !this.keepsEmptyCells) return;
      this.row.cells.push(cell);
    } else if (tag === 'shapes') this.inShapes = false;
    else if (tag === 'table-row' && !this.inShapes && this.row.cells.length > 0) this.onRow(this.row);
  };

  private openInCell(cell: OdsCell, tag: string, given: Attributes): void {
    const [outermost] = this.path;
    this.path.push(tag);
    if (tag === 'p' || tag === 'h') {
      this.target = outermost === undefined ? 'text' : outermost === 'annotation' ? 'note' : null;
      if (this.target) cell[this.target] = cell[this.target] === null ? '' : `${cell[this.target]}\n`;
    } else if (tag === 's') {
      const room = LONGEST_CELL - (cell[this.target ?? 'text']?.length ?? 0);
      this.text(' '.repeat(Math.max(1, Math.min(room, countOf(given['text:c'])))));
    } else if (tag === 'tab') this.text('\t');
    else if (tag === 'line-break') this.text('\n');
    else if (tag === 'a' && this.target === 'text') cell.link ??= given['xlink:href'] ?? null;
  }
}
