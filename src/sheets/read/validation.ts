import type { CellRange } from './xlsx-references.ts';

export const VALIDATION_TYPES = [
  'none',
  'list',
  'whole',
  'decimal',
  'date',
  'time',
  'textLength',
  'custom',
] as const;

export const VALIDATION_OPERATORS = [
  'between',
  'notBetween',
  'equal',
  'notEqual',
  'greaterThan',
  'lessThan',
  'greaterThanOrEqual',
  'lessThanOrEqual',
] as const;

/** What a spreadsheet shows in a box. Either part may be empty. */
export interface ValidationMessage {
  title: string;
  text: string;
}

/** A sheet's data validation, in Excel's terms. One of the type `none` only has a prompt. */
export interface SheetValidation {
  ranges: CellRange[];
  /** The cell for which its formulas are written. In the other cells, their relative references move along. */
  row: number;
  position: number;
  type: (typeof VALIDATION_TYPES)[number];
  operator: (typeof VALIDATION_OPERATORS)[number];
  /** One or two, in Excel's A1 spelling and without `=`. A list that is typed in is one text: `"Open,Done"`. */
  formulas: string[];
  /** The day that a date's number counts from is in 1904. */
  date1904: boolean;
  allowsBlank: boolean;
  /** What happens to a value that fails. With `none` it is taken without a word. */
  alert: 'stop' | 'warning' | 'information' | 'none';
  error: ValidationMessage;
  /** Shown while the cell is selected. */
  prompt: ValidationMessage;
}
