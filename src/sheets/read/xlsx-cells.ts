import type { CellFormula } from './source.ts';
import { isTrue, type Attributes, type XlsxArchive } from './xlsx-archive.ts';
import { columnOf, rangeOf, type CellRange } from './xlsx-references.ts';
import { TextGatherer, unescaped } from './xlsx-text.ts';

/** A cell as the sheet stores it. */
export interface StoredCell {
  row: number;
  position: number;
  /** The workbook's code, such as `n` for a number and `s` for the index of a shared string. */
  type: string;
  style: number;
  /** Null when it has none, not even an empty one. */
  value: string | null;
  formula: CellFormula | null;
}

export interface CellHandlers {
  cell: (cell: StoredCell) => void;
  /** Follows the row's cells. */
  rowEnd?: (number: number, hidden: boolean) => void;
}

/** Finds the formula of each cell, which a sheet writes only once for the cells that share it or that an array fills. */
class Formulas {
  private readonly shared = new Map<string, CellFormula>();
  /** By position, the array formula that last reached that column. */
  private readonly arrays: (CellRange & { formula: CellFormula })[] = [];

  written({ t: kind, si: index = '', ref }: Attributes, formula: CellFormula): CellFormula {
    if (kind === 'shared' && formula.text === '') return this.shared.get(index) ?? formula;
    if (kind === 'shared') this.shared.set(index, formula);
    const range = kind === 'array' ? rangeOf(ref) : null;
    if (range) {
      formula.fillsRange = range.lastRow > range.firstRow || range.lastPosition > range.position;
      this.arrays.length = Math.max(this.arrays.length, range.lastPosition + 1);
      this.arrays.fill({ ...range, formula }, range.position, range.lastPosition + 1);
    }
    return formula;
  }

  filling(row: number, position: number): CellFormula | null {
    const array = this.arrays[position];
    return array && row <= array.lastRow ? array.formula : null;
  }
}

/** Parses a sheet piece by piece, and after each gives the bytes read so far. */
export function streamCells(
  archive: XlsxArchive,
  part: string,
  handlers: CellHandlers,
): AsyncGenerator<number> {
  const [inline, formulas] = [new TextGatherer(), new Formulas()];
  let [row, position, hidden, inside] = [0, -1, false, ''];
  let attributes: Attributes = {};
  let value: string | null = null;
  let formula: { attributes: Attributes; text: string } | null = null;

  function closeCell(): StoredCell {
    // Some writers give a cell both a value and an inline string. Its type says which of them counts.
    const text = inline.take();
    const isInline = text !== '' && (attributes.t === 'inlineStr' || !value);
    return {
      row,
      position,
      type: isInline ? 'inlineStr' : (attributes.t ?? 'n'),
      style: Number(attributes.s ?? 0),
      value: isInline ? text : value && unescaped(value),
      formula: formula
        ? formulas.written(formula.attributes, { text: formula.text, row, position })
        : formulas.filling(row, position),
    };
  }

  return archive.stream(part, {
    open(tag, given) {
      inside = tag;
      inline.open(tag);
      if (tag === 'c') {
        attributes = given;
        position = given.r ? columnOf(given.r) : position + 1;
        value = formula = null;
      } else if (tag === 'v') value = '';
      else if (tag === 'f') formula = { attributes: given, text: '' };
      else if (tag === 'row') {
        row = Number(given.r) || row + 1;
        position = -1;
        hidden = isTrue(given.hidden) || given.ht === '0';
      }
    },
    text(text) {
      if (inside === 'v') value += text;
      else if (inside === 'f') formula!.text += text;
      else inline.text(text);
    },
    close(tag) {
      inside = '';
      inline.close(tag);
      if (tag === 'c') handlers.cell(closeCell());
      else if (tag === 'row') handlers.rowEnd?.(row, hidden);
    },
  });
}
