import type { PivotTable } from '../read/pivot-table.ts';
import type { SheetCell, SheetRow, SheetSource } from '../read/source.ts';
import type { GridRow } from './grid.ts';

/** A value that stands alone beside its label, such as a tax rate. */
export interface Setting {
  /** The whole sheet. */
  source: SheetSource;
  /** The row, which also has the value's formula if there is one. */
  row: SheetRow;
  /** Of the value. */
  position: number;
  label: string;
  /** A number has its format's symbol and places. */
  value: SheetCell;
  /** What stands to the right of the value, such as its unit or an explanation. */
  remark: string;
}

/** Figures that a sheet works out from tables, with their labels. They are no records. */
export interface Summary {
  /** The whole sheet. */
  source: SheetSource;
  title: string | null;
  /** Cells outside the block are blank. */
  rows: GridRow[];
  /** Set where they are the saved result of a pivot table. */
  pivot?: PivotTable;
}
