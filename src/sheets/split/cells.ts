import { isDecimal, isMultiline } from '../../core/fields/field-types.ts';
import { sheetMessages } from '../../core/messages/topics.ts';
import { withoutOuterSpaces } from '../../core/values/read-value.ts';
import { keptMarkers, type DraftColumn } from '../infer/draft.ts';
import { textOf, type SheetCell } from '../read/source.ts';
import { keyText } from '../values/cell-reader.ts';

/** 4.50 is 4.5, and 4.0 is 4. */
const END_ZEROS = { point: /(?:\.|(\.\d*[1-9]))0+$/, comma: /(?:,|(,\d*[1-9]))0+$/ };

/** The text by which two rows are compared in a column. It is empty for a cell that reads as empty. */
export function comparedText(draft: DraftColumn, cells: SheetCell[]): string {
  const cell = cells[draft.column.position];
  const written = textOf(cell);
  const text = withoutOuterSpaces(written);
  if (text === '' || (typeof cell === 'string' && draft.markers.has(text))) return '';
  if (typeof cell === 'string' && isDecimal(draft))
    return text.replace(END_ZEROS[draft.decimal.value ?? 'point'], '$1');
  const kept = text !== written && isMultiline(draft) ? written : text;
  return /[^ -~]/.test(kept) ? kept.normalize('NFC') : kept;
}

/** Whether an added column has the word for a cell that was empty, although its record has a value. */
export function standsForEmpty({ column }: DraftColumn): boolean {
  return column.profile.distinct.has(sheetMessages(column).split.empty);
}

export function keyIn(key: DraftColumn, cells: SheetCell[]): string {
  return keyText(comparedText(key, cells));
}

/** Numbers a column's different values from 0, so that what is known of each fits in a typed array. */
export class KeyIndex {
  readonly size: number;
  private readonly markers: string[];

  constructor(private readonly key: DraftColumn) {
    this.markers = keptMarkers(key).map(({ text }) => text);
    this.size = key.column.profile.distinct.size + this.markers.length;
  }

  /** For a text that `keyIn` gave, and that is not empty. */
  of(text: string): number {
    const index = this.key.column.profile.distinct.indexOf(text);
    return index >= 0 ? index : this.size - 1 - this.markers.indexOf(text);
  }
}
