import { accept, type FieldSpec, type Parsed } from '../../core/fields/field-spec.ts';
import { emptyValue, traitsOf } from '../../core/fields/field-types.ts';
import { valueReader, withoutOuterSpaces } from '../../core/values/read-value.ts';
import type { ReadingContext, Spelling as ValueSpelling } from '../../core/values/reading.ts';
import type { SheetCell } from '../read/source.ts';
import { THIS_YEAR } from './this-year.ts';

export interface CellSpelling extends ValueSpelling {
  /** The texts that stand for an empty cell. */
  markers: ReadonlySet<string>;
}

export type CellReader = (cell: SheetCell) => Parsed;

/** The spelling by which keys and the refs to them are compared. Some exports write the id 7 as `7.0`. */
export function keyText(text: string): string {
  const trimmed = withoutOuterSpaces(text);
  return /[^ -~]|\.0+$/.test(trimmed) ? trimmed.normalize('NFC').replace(/^(\d+)\.0+$/, '$1') : trimmed;
}

/** One spelling for what people type in several: `Acme Inc.`, `ACME inc`. */
export function looseText(text: string): string {
  return text
    .normalize('NFKC')
    .toLowerCase()
    .replaceAll('’', "'")
    .replace(/\s+/g, ' ')
    .trim()
    .replace(/\.$/, '');
}

const REMEMBERED_CELLS = 10_000;

/** Where a few values repeat, looking one up is far quicker than reading it. */
function remembering(read: CellReader): CellReader {
  const remembered = new Map<SheetCell, Parsed>();
  return (cell) => {
    if (typeof cell !== 'string') return read(cell);
    let parsed = remembered.get(cell);
    if (parsed) return parsed;
    parsed = read(cell);
    if (remembered.size < REMEMBERED_CELLS) remembered.set(cell, parsed);
    return parsed;
  };
}

/** Reads a column's cells as any text is read, except that its markers are empty. */
export function cellReader(
  field: FieldSpec,
  spelling: CellSpelling,
  context: Omit<ReadingContext, 'locale' | 'thisYear'>,
): CellReader {
  const readValue = valueReader(field, spelling, {
    ...context,
    thisYear: THIS_YEAR,
    locale: field.locale ?? 'en-US',
  });
  const empty = accept(emptyValue(field));
  const { markers } = spelling;
  const read: CellReader = (cell) =>
    markers.size > 0 && typeof cell === 'string' && markers.has(withoutOuterSpaces(cell))
      ? empty
      : readValue(cell);
  return traitsOf(field).repeats ? remembering(read) : read;
}
