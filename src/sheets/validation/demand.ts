import type { Tree } from '../../core/formulas/tree.ts';
import type { validationMessages } from '../../core/messages/topics.ts';
import { withoutOuterSpaces } from '../../core/values/read-value.ts';
import type { WorkbookFormulas } from '../formulas/carry.ts';
import type { DraftColumn, DraftTable } from '../infer/draft.ts';
import { textOf, type SheetRow } from '../read/source.ts';
import type { ColumnValidation } from './column-validation.ts';
import type { RulePlace } from './rule-wording.ts';

export type Reason = keyof ReturnType<typeof validationMessages>['reasons'];

/** What a validation asks of a value that is typed, beyond the type of its field. */
export interface Demand {
  condition?: Tree;
  unique?: DraftColumn[];
  /** Its sentence, where that does not follow from the condition. */
  words?: (place: RulePlace) => string;
  /** The rows that break it, where the evaluator need not find them. */
  brokenRows?: number[];
  /** Set where it reads more than the value, and so may come to be broken by a record that nobody has touched. */
  readsMore?: boolean;
}

/** `detail` is a whole sentence. */
export interface NotCarried {
  reason: Reason;
  detail?: string;
}

export interface ValidatedColumn {
  draft: DraftColumn;
  validation: ColumnValidation;
  formulas: WorkbookFormulas;
  timezone: string;
}

/** The text of a column's cell, which is empty for a marker. */
export function textIn({ column, markers }: DraftColumn, { cells }: SheetRow): string {
  const text = withoutOuterSpaces(textOf(cells[column.position]));
  return markers.has(text) ? '' : text;
}

export async function rowsWhere(
  { table }: DraftTable,
  test: (row: SheetRow, index: number) => boolean,
): Promise<number[]> {
  const numbers: number[] = [];
  let index = 0;
  for await (const rows of table.records())
    for (const row of rows) if (test(row, index++)) numbers.push(row.number);
  return numbers;
}
