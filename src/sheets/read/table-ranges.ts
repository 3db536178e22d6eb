import type { CellRange } from './xlsx-references.ts';

/** A range that the workbook itself calls a table. It includes the header and the totals row. */
export interface TableRange extends CellRange {
  /** As structured references spell it: `Orders` in `Orders[Qty]`. */
  name: string;
  /** The names of its columns, from left to right. Empty where only the header's cells have them. */
  columns: string[];
  hasHeader: boolean;
  hasTotals: boolean;
}

/** Where on its sheet a table stands that does not have the sheet to itself. */
export interface SheetPart extends CellRange {
  /** Its title, or its name in the workbook. */
  name: string | null;
  /** Where the sheet has several tables, the cells by which to tell this one, such as `A1:C9`. */
  cells?: string;
}
