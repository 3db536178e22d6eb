import type { SheetCell } from '../read/source.ts';
import type { SheetValidation } from '../read/validation.ts';
import { columnLetters } from '../read/xlsx-references.ts';
import type { ColumnProfile } from '../table/column-profile.ts';

/** What a list offers. */
export interface ListedValues {
  /** In its own order. Null where there are too many. */
  cells: SheetCell[] | null;
  /** Set where it is part of a summary, which never limits what records may hold. */
  isSummary?: boolean;
  /** The profile of another table's column, where the list is that column. */
  key?: ColumnProfile;
  /** Set where it depends on another cell of the row: that cell's position, and the list for each of its texts. */
  depends?: { position: number; lists: Map<string, SheetCell[]> };
}

/** The validation that holds for a column. Its formulas are written for the column's first record. */
export interface ColumnValidation extends SheetValidation {
  /** Left out for a list whose values could not be found. */
  list?: ListedValues;
}

/** The reference to the cell for which its formulas are written. */
export const ownCell = ({ position, row }: SheetValidation): string => columnLetters(position) + row;

/** The validation in the workbook's own terms, as in `whole between 1, 500`. */
export function sourceOf({ type, operator, formulas }: SheetValidation): string {
  if (type === 'list' || type === 'custom') return `${type} ${formulas[0] ?? ''}`;
  return `${type} ${operator} ${formulas.slice(0, /between/i.test(operator) ? 2 : 1).join(', ')}`;
}

/** A prompt or an error message on one line, led by its title. */
export function messageText({ title, text }: SheetValidation['error']): string {
  const said = text.toLowerCase().startsWith(title.toLowerCase())
    ? text
    : text && `${title}${/\p{P}$/u.test(title) ? '' : ':'} ${text}`;
  return (said || title).replace(/[\s\p{Cc}]+/gu, ' ');
}

export const isNumberText = (formula: string): boolean => /^-?\d+(\.\d+)?(e[+-]?\d{1,3})?$/i.test(formula);
