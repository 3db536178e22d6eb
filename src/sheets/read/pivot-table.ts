import type { CellRange } from './xlsx-references.ts';

export const PIVOT_TOTALS = ['sum', 'count', 'average', 'min', 'max'] as const;
export const PIVOT_PERIODS = ['years', 'quarters', 'months', 'days'] as const;

/** A column of the records that a pivot table groups or filters by. */
export interface PivotField {
  /** The column's header. */
  column: string;
  /** How its values are gathered into groups, if they are. */
  grouping: (typeof PIVOT_PERIODS)[number] | 'other' | null;
  /** The values whose records are left out. An empty cell is the empty text. */
  hidden: string[];
  /** The one value that a filter keeps. */
  chosen: string | null;
}

export interface PivotValue {
  label: string;
  column: string;
  /** Null for any other, and for one that is shown as a share or a difference. */
  total: (typeof PIVOT_TOTALS)[number] | null;
}

/** A pivot table's definition. Its range is where its saved result stands. */
export interface PivotTable extends CellRange {
  name: string;
  /** Its records as a formula would refer to them, such as `'Sales'!A1:F90` or a table's name. Null if they are elsewhere. */
  records: string | null;
  rows: PivotField[];
  columns: PivotField[];
  filters: PivotField[];
  values: PivotValue[];
}
