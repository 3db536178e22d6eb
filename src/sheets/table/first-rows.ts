import type { SheetRow } from '../read/source.ts';
import type { SheetTable } from './table.ts';

const MOST_ROWS = 10_000;
const MOST_CELLS = 300_000;

/** As many of a table's records as are quickly read and held. */
export async function firstRows(table: SheetTable): Promise<SheetRow[]> {
  const most = Math.min(MOST_ROWS, Math.ceil(MOST_CELLS / table.columns.length));
  const first: SheetRow[] = [];
  for await (const rows of table.records()) {
    for (const row of rows) if (first.push(row) === most) return first;
  }
  return first;
}
