/**
 * Sheets such as the months of a budget have the same rows in the same order, and formulas read them by their place.
 * Records have no place, but a name that both rows have finds the one from the other.
 */
import { isInteger, valueKindOf } from '../../core/fields/field-types.ts';
import { isMultiple, isUnique, type DraftColumn, type DraftTable } from '../infer/draft.ts';
import { textOf } from '../read/source.ts';
import type { HeldSheets } from './held-records.ts';

/** Amounts may be the same in both tables by chance. */
const namesRows = (column: DraftColumn): boolean =>
  (['text', 'date', 'record'].includes(valueKindOf(column)) ||
    (isInteger(column) && column === column.parent.key)) &&
  !column.computes &&
  !column.parts &&
  !isMultiple(column) &&
  isUnique(column);

async function namesByRow(sheets: HeldSheets, column: DraftColumn): Promise<Map<number, string>> {
  const { rows } = await sheets.hold(column.parent, column);
  const cells = await sheets.cellsOf(column);
  return new Map(rows.map((row, index) => [row, textOf(cells.cellAt(index)).trim().toLowerCase()]));
}

/** A column of each table, such that every record has the name of the other table's record `shift` rows lower. */
export async function namesBeside(
  sheets: HeldSheets,
  table: DraftTable,
  other: DraftTable,
  shift: number,
): Promise<[own: DraftColumn, keys: DraftColumn] | null> {
  const read = new Map<DraftColumn, Map<number, string>>();
  for (const own of table.columns.filter(namesRows)) {
    const mine = [...(await namesByRow(sheets, own))];
    for (const keys of other.columns.filter(namesRows)) {
      const theirs = read.get(keys) ?? (await namesByRow(sheets, keys));
      read.set(keys, theirs);
      if (mine.every(([row, name]) => name !== '' && theirs.get(row + shift) === name)) return [own, keys];
    }
  }
  return null;
}
