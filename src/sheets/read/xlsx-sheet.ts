import { textOf, type Cell, type Merge, type ReadListener, type Row } from './source.ts';
import type { Attributes, XlsxArchive } from './xlsx-archive.ts';
import { GENERAL_STYLE, type CellStyle } from './xlsx-formats.ts';

export interface Workbook {
  archive: XlsxArchive;
  strings: string[];
  styles: CellStyle[];
}

const LAST_COLUMN = 16_383;

/** Gathers the text of `<v>` and `<t>` elements, without the reading aids (`<rPh>`) of Japanese text. */
export class TextGatherer {
  private gathered: string | null = null;
  private inText = false;
  private inReadingAid = false;

  open(tag: string): void {
    if (tag === 'rPh') this.inReadingAid = true;
    this.inText = tag === 'v' || (tag === 't' && !this.inReadingAid);
  }

  readonly text = (text: string): void => {
    if (this.inText) this.gathered = (this.gathered ?? '') + text;
  };

  close(tag: string): void {
    if (tag === 'rPh') this.inReadingAid = false;
    this.inText = false;
  }

  take(): string {
    const text = this.gathered ?? '';
    this.gathered = null;
    if (!text.includes('_x')) return text;
    // A formula such as LEFT can cut an emoji in half, and no database stores that.
    return text
      .replace(/_x([\dA-Fa-f]{4})_/g, (_, code: string) => String.fromCharCode(parseInt(code, 16)))
      .replace(/\p{Surrogate}/gu, '\uFFFD');
  }
}

function columnOf(reference: string): number {
  let column = 0;
  for (let at = 0; reference.charCodeAt(at) >= 65; at++)
    column = column * 26 + (reference.charCodeAt(at) & 31);
  if (column - 1 > LAST_COLUMN) throw new Error(`no sheet has a cell ${reference}`);
  return column - 1;
}

function cellOf(workbook: Workbook, { t: type = 'n', s: styleIndex }: Attributes, stored: string): Cell {
  const style = workbook.styles[Number(styleIndex ?? 0)] ?? GENERAL_STYLE;
  if (stored === '' || type === 'e' || type === 'd') return stored;
  if (type === 'b') return stored === '1' || stored === 'true' ? 'TRUE' : 'FALSE';
  if (type === 'n') return Number.isFinite(Number(stored)) ? style.readNumber(Number(stored)) : stored;
  const text = type === 's' ? workbook.strings[Number(stored)] : stored;
  if (text === undefined) throw new Error('a cell refers to text that is missing');
  return style.literal ? { kind: 'literal', text } : text;
}

const MERGE_TAG = /<(?:\w+:)?mergeCell ref=["']([A-Z]{1,3})(\d+):\1(\d+)["']/g;

/** They are listed after the cells, and looking for them takes a fraction of the time that parsing the sheet does. */
export async function readMerges(archive: XlsxArchive, part: string): Promise<Merge[]> {
  const merges: Merge[] = [];
  let cutOff = '';
  for await (const piece of archive.pieces(part)) {
    const text = cutOff + piece.text;
    const whole = text.lastIndexOf('>') + 1;
    cutOff = text.slice(Math.max(whole, text.length - 100));
    if (!text.includes('mergeCell')) continue;
    for (const [, column = '', first, last] of text.slice(0, whole).matchAll(MERGE_TAG))
      merges.push({ position: columnOf(column), firstRow: Number(first), lastRow: Number(last) });
  }
  return merges;
}

export async function* readSheet(
  workbook: Workbook,
  part: string,
  { progress, oddity }: ReadListener = {},
): AsyncGenerator<Row[]> {
  const gatherer = new TextGatherer();
  let rows: Row[] = [];
  let row: Row = { number: 0, cells: [] };
  let attributes: Attributes = {};
  let column = -1;
  let hasFormula = false;

  const closeCell = (): void => {
    const stored = gatherer.take();
    if (hasFormula && stored === '' && attributes.t !== 'str') {
      oddity?.('noResult', row.number);
    }
    let cell = cellOf(workbook, attributes, stored);
    if (cell === '') return;
    if (textOf(cell).includes('\0')) {
      oddity?.('nul', row.number);
      const text = textOf(cell).replaceAll('\0', '');
      cell = typeof cell === 'string' ? text : { ...cell, text };
    }
    while (row.cells.length < column) row.cells.push('');
    row.cells[column] = cell;
  };

  const pieces = workbook.archive.stream(part, {
    open(tag, given) {
      gatherer.open(tag);
      if (tag === 'c') {
        attributes = given;
        column = given.r ? columnOf(given.r) : column + 1;
        hasFormula = false;
      } else if (tag === 'row') {
        row = { number: Number(given.r) || row.number + 1, cells: [] };
        column = -1;
      } else if (tag === 'f') hasFormula = true;
    },
    text: gatherer.text,
    close(tag) {
      gatherer.close(tag);
      if (tag === 'c') closeCell();
      else if (tag === 'row' && row.cells.length > 0) rows.push(row);
    },
  });
  for await (const bytes of pieces) {
    progress?.(bytes);
    if (rows.length > 0) yield rows;
    rows = [];
  }
}
