/** What becomes of a workbook's data validations. */
import { z } from 'zod';
import { boolean, int, maybeString, string, strings } from './common.ts';

/** With the keys that it has in app.yaml. */
const ProposedRule = z.object({
  check: string.optional(),
  unique: strings.optional(),
  when: string.optional(),
  field: string.optional(),
  message: string.optional(),
  warn: boolean.optional(),
});
export type ProposedRule = z.infer<typeof ProposedRule>;

export const ProposedValidation = z.object({
  /** Its type and its formulas, as the workbook has them. */
  source: string,
  carried: boolean,
  /** Why it is not carried. */
  reason: maybeString,
  /** Whether a correction has turned it off. */
  is_off: boolean,
  /** Whole sentences on what it demands and on the rows that break it, or on why it is not carried. */
  summary: string,
  /** How many rows break it already, and the first 100 of them. They are loaded all the same. */
  broken: int,
  broken_rows: z.array(int),
  /** Limits that the field itself takes. */
  min: z.number().optional(),
  max: z.number().optional(),
  /** Left out where the field's type and limits say it all. */
  rule: ProposedRule.optional(),
});
export type ProposedValidation = z.infer<typeof ProposedValidation>;

/** A validation that holds for no column as a whole, and so is not carried. */
export const StrayValidation = z.object({
  file: string,
  sheet: maybeString,
  cells: string,
  source: string,
  reason: string,
});
export type StrayValidation = z.infer<typeof StrayValidation>;
