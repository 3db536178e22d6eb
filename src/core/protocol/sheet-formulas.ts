/** What a proposed app says of a workbook's formulas. */
import { z } from 'zod';
import { boolean, int, maybeString, string } from './common.ts';

/** A field that a formula needs beside its column: for values that were typed over it, or for the record that it looks up. */
export const HelperField = z.object({
  field: string,
  label: string,
  type: string,
  help: string,
  to: string.optional(),
  scale: int.optional(),
  places: int.optional(),
  currency: string.optional(),
  unit: string.optional(),
  formula: string.optional(),
});
export type HelperField = z.infer<typeof HelperField>;

export const ProposedFormula = z.object({
  /** The formula that most of the column's cells have, as the first of them has it. */
  source: string,
  /** Whether the field is a formula. Otherwise it holds the workbook's values. */
  carried: boolean,
  /** In how many of the `rows` it gives what the workbook saved. */
  agree: int,
  rows: int,
  /** Why it is not carried. */
  reason: maybeString,
  /** What became of it, in whole sentences. */
  outcome: string,
  /** The field's formula, where it is carried. */
  expression: string.optional(),
});
export type ProposedFormula = z.infer<typeof ProposedFormula>;

export const ProposedConstant = z.object({
  name: string,
  label: string,
  value: z.union([z.number(), string, boolean]),
  help: string.optional(),
});
export type ProposedConstant = z.infer<typeof ProposedConstant>;
