/** What is loaded of a table that has formulas: not their results, but what was typed over them. */
import { spellingOf, type DraftColumn, type DraftTable } from '../infer/draft.ts';
import type { SheetCell, SheetRow } from '../read/source.ts';
import { ColumnProfile } from '../table/column-profile.ts';
import type { SheetColumn, SheetTable } from '../table/table.ts';
import type { CellSpelling } from '../values/cell-reader.ts';
import { fromMemory } from './held-cells.ts';

export interface StoredColumn {
  column: SheetColumn;
  field: string;
  spelling: CellSpelling;
}

interface Helper extends StoredColumn {
  rows: ReadonlySet<number>;
  cellOf: (row: SheetRow) => SheetCell;
}

function helpersOf(draft: DraftColumn): Helper[] {
  const { formula, column } = draft;
  if (!formula?.carried) return [];
  const { typedField, emptyField, odd } = formula;
  const spelling = spellingOf(draft);
  const typed = typedField && {
    ...{ column, field: typedField, spelling },
    rows: new Set([...odd.typedOver, ...odd.otherFormula]),
    cellOf: ({ cells }: SheetRow) => cells[column.position] ?? '',
  };
  const empty = emptyField && {
    ...{ column: { ...column, profile: new ColumnProfile() }, field: emptyField, spelling },
    rows: new Set(odd.leftEmpty),
    cellOf: () => 'TRUE',
  };
  return [typed || [], empty || []].flat();
}

/** The columns that fill fields, and the table with an added column for each of the formulas' helper fields. */
export function storedColumns(draft: DraftTable): {
  table: SheetTable;
  columns: StoredColumn[];
} {
  const [table, { columns }] = [fromMemory(draft.table), draft];
  const own = columns
    .filter(({ formula }) => !formula?.carried)
    .map((one) => ({ column: one.column, field: one.field, spelling: spellingOf(one) }));
  const width = Math.max(...table.columns.map(({ position }) => position)) + 1;
  const helpers = columns
    .flatMap(helpersOf)
    .map((helper, index) => ({ ...helper, column: { ...helper.column, position: width + index } }));
  if (helpers.length === 0) return { table, columns: own };

  const withHelpers = (row: SheetRow): SheetRow => ({
    ...row,
    cells: [
      ...Array.from({ length: width }, (_, position) => row.cells[position] ?? ''),
      ...helpers.map(({ rows, cellOf }) => (rows.has(row.number) ? cellOf(row) : '')),
    ],
  });
  async function* records(progress?: (bytes: number) => void): AsyncGenerator<SheetRow[]> {
    for await (const rows of table.records(progress)) yield rows.map(withHelpers);
  }
  return {
    table: { ...table, columns: [...table.columns, ...helpers.map(({ column }) => column)], records },
    columns: [...own, ...helpers.map(({ column, field, spelling }) => ({ column, field, spelling }))],
  };
}
