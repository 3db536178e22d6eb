import { sheetMessages } from '../../core/messages/topics.ts';
import { textOf, type SheetCell } from '../read/source.ts';
import { ColumnProfile } from '../table/column-profile.ts';
import { columnName } from '../table/spelling.ts';
import type { DraftColumn, DraftTable } from './draft.ts';
import { chooseTitle } from './presentation.ts';

/** With more people than this, some will share a name, so reading the file again to check is not worth it. */
const MOST_PEOPLE = 20_000;

/** The text by which other cells name a row, where they refer to this column. */
export function keyTextOf({ column, parts }: DraftColumn, cells: SheetCell[]): string {
  if (!parts) return textOf(cells[column.position]);
  return parts.map((part) => keyTextOf(part, cells).trim()).join(' ');
}

/** A first and a last name as the one column that a "Manager" of "Ann Lee" refers to. It is in no file and makes no field. */
export async function fullNameOf(draft: DraftTable): Promise<DraftColumn | null> {
  const parts = chooseTitle(draft);
  const [first, last] = parts;
  if (!first || !last || draft.table.rows > MOST_PEOPLE) return null;
  const header = sheetMessages(first.column).links.fullName({
    first: columnName(first.column),
    last: columnName(last.column),
  });
  const profile = new ColumnProfile();
  const joined: DraftColumn = {
    ...first,
    id: draft.allColumns.length,
    column: { ...first.column, header, profile },
    words: ['name'],
    parts,
  };
  for await (const rows of draft.table.records())
    for (const { cells, number } of rows) profile.add(keyTextOf(joined, cells), number);
  profile.settle();
  return joined;
}
