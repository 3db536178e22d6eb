import { z } from 'zod';
import { boolean, int, maybeString, string, strings } from './common.ts';

/** Rows that have the same key, but different values in one column. */
const Disagreement = z.object({
  key: string,
  /** The column's id in the whole sheet, and its label there. */
  column: int,
  label: string,
  /** The most common first, each with its first few rows. The text of an empty cell is empty. */
  values: z.array(z.object({ text: string, count: int, rows: z.array(int) })),
  /** The value that all of these rows get. Null while each keeps its own. */
  picked: maybeString,
});
export type Disagreement = z.infer<typeof Disagreement>;

/** Columns of a flat sheet that could be a table of their own. */
const ProposedPart = z.object({
  /** The id of its table, which is accepted by including it. Null unless `Corrections.split` is set. */
  table: int.nullable(),
  accepted: boolean,
  plural: string,
  /** The position of the part that links to it, or null if the sheet's own rows do. */
  within: int.nullable(),
  /** The headers of the column that tells its records apart, and of those that follow from it. */
  key: string,
  columns: strings,
  records: int,
  /** Whole sentences. */
  evidence: strings,
  disagreeing_cells: int,
  /** The first 100, and how many others there are. */
  disagreements: z.array(Disagreement),
  more_disagreements: int,
});
export type ProposedPart = z.infer<typeof ProposedPart>;

/** A sheet that repeats the details of some things, and the tables that it could become. */
export const ProposedSplit = z.object({
  /** The id of the sheet's table. */
  table: int,
  /** What the sheet's own rows are called once all parts are accepted. */
  rest: string,
  /** Without `Corrections.split`, only the first rows of a large sheet are compared. */
  rows_compared: int,
  parts: z.array(ProposedPart),
});
export type ProposedSplit = z.infer<typeof ProposedSplit>;

/** Settles a `Disagreement`: all rows with this key get this one of their values. */
export const ValuePick = z.strictObject({ key: string, column: int, value: string });
export type ValuePick = z.infer<typeof ValuePick>;
