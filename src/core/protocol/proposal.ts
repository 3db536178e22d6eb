import { z } from 'zod';
import { INFERRED_TYPE_NAMES } from '../fields/field-types.ts';
import { boolean, int, maybeString, string, strings } from './common.ts';
import { SPELLING } from './import-export.ts';

const PlainColumnType = z.enum(INFERRED_TYPE_NAMES);
export type PlainColumnType = z.infer<typeof PlainColumnType>;

const ColumnType = z.enum([...INFERRED_TYPE_NAMES, 'ref']);
export type ColumnType = z.infer<typeof ColumnType>;

/** A row of a file that is not blank, and is neither its header nor a record. */
const LeftOutRow = z.object({
  /** As a spreadsheet program numbers it. */
  row: int,
  /**
   * `title` stands above the header, `note` and `total` below the records; `header` is the header once more. A `rule`
   * only draws a line, and an `empty` row has nothing but errors and nulls.
   */
  kind: z.enum(['title', 'header', 'note', 'total', 'rule', 'empty']),
  /** The start of the row's text. */
  text: string,
});
export type LeftOutRow = z.infer<typeof LeftOutRow>;

/** The ids of a table and of one of its columns. The id after the last column's stands for `full_name`. */
const LinkTarget = z.strictObject({ table: int, column: int });
export type LinkTarget = z.infer<typeof LinkTarget>;

const ProposedLink = LinkTarget.extend({
  /** The target's entity. */
  to: string,
  /** The name of the list that the target gets. */
  inverse: string,
  /** Whether the records are lines of their target: edited on its page, and deleted with it. */
  owned: boolean,
});

const ProposedColumn = z.object({
  /** Its position in `ProposedTable.columns`, by which corrections and links name it. */
  id: int,
  /** As in the file; empty when there is none. */
  header: string,
  include: boolean,
  field: string,
  label: string,
  /** The note on its header. */
  help: string.optional(),
  type: ColumnType,
  /** The types that all of its values fit, `ref` aside: the ones to offer. */
  types: z.array(PlainColumnType),
  /** Set for a ref. */
  link: ProposedLink.nullable(),
  /** The columns that hold every value of this one, each just once: the links to offer. */
  links: z.array(LinkTarget),
  unique: boolean,
  scale: int.optional(),
  currency: string.optional(),
  unit: string.optional(),
  /** A choice's values. */
  values: strings.optional(),
  /** The first few different values, as the file has them. */
  samples: strings,
  /** How many of the table's rows have a value here. */
  filled: int,
  /** Why it was read so, where that could be wrong; whole sentences. */
  evidence: strings,
});
export type ProposedColumn = z.infer<typeof ProposedColumn>;

const ProposedTable = z.object({
  /** Its position in `Proposal.tables`, by which corrections and links name it. */
  id: int,
  file: string,
  sheet: maybeString,
  /** Null for a workbook. */
  encoding: maybeString,
  /** False when it is left out: by a correction, or because it looks like a sheet of notes. */
  include: boolean,
  entity: string,
  label: string,
  plural: string,
  /** Null when the table has no header. */
  header_row: int.nullable(),
  /** How many records it has. */
  rows: int,
  blank_rows: int,
  left_out: z.array(LeftOutRow),
  /** The field by which spreadsheets refer to a record. */
  key: maybeString,
  /** The field that names a record. It is a column's field, or else the formula of `full_name`. */
  title: maybeString,
  /** A formula that joins a first and a last name. */
  full_name: z.object({ field: string, parts: strings }).nullable(),
  /** Two refs whose pair of values is unique. */
  unique: strings.nullable(),
  /** The fields that its table screen shows. */
  first_columns: strings,
  columns: z.array(ProposedColumn),
  /** Whole sentences on what was repaired, assumed or left out. Show them all. */
  notices: strings,
});
export type ProposedTable = z.infer<typeof ProposedTable>;

const ProposalProblem = z.object({
  /** `DATE_ORDER` is answered by `Corrections.dates`; `BAD_CORRECTION` by changing the correction that it names. */
  code: z.enum(['DATE_ORDER', 'BAD_CORRECTION', 'NO_TABLES', 'TOO_LARGE']),
  table: int.nullable(),
  column: int.nullable(),
  message: string,
});
export type ProposalProblem = z.infer<typeof ProposalProblem>;

/** The app that a set of spreadsheets would make. */
export const Proposal = z.object({
  name: string,
  timezone: string,
  /** How dates and numbers will be shown and typed. */
  locale: string,
  tables: z.array(ProposedTable),
  /** What concerns no single table, such as a file or an empty sheet that was left out. */
  notices: strings,
  /** The app can be created once this is empty. */
  problems: z.array(ProposalProblem),
});
export type Proposal = z.infer<typeof Proposal>;

const name = string.max(200).optional();
const position = string.regex(/^\d+$/);

const ColumnCorrection = z.strictObject({
  include: boolean.optional(),
  /** The field's name follows the label, unless `field` is given too. */
  label: name,
  field: name,
  /** One of the column's `types`. It takes away an inferred link. */
  type: PlainColumnType.optional(),
  /** One of the column's `links`, which makes it a ref; null takes away an inferred link. */
  link: LinkTarget.nullish(),
  /** For a ref that every row has. At most one in a table. */
  owned: boolean.optional(),
});
export type ColumnCorrection = z.infer<typeof ColumnCorrection>;

const TableCorrection = z.strictObject({
  include: boolean.optional(),
  /** The entity's name follows the label, unless `entity` is given too. */
  label: name,
  plural: name,
  entity: name,
  /** By column id. */
  columns: z.record(position, ColumnCorrection).optional(),
});
export type TableCorrection = z.infer<typeof TableCorrection>;

/** All that a person has changed so far. What is not mentioned is inferred, in the light of what is. */
export const Corrections = z.strictObject({
  name,
  /** An IANA name. Times without an offset are in this zone. */
  timezone: name,
  /** A tag such as `en-GB`. Without it, one is chosen that agrees with the sheets. */
  locale: name,
  /** The locale of the person's browser or machine, which is preferred where the sheets allow it. */
  own_locale: name,
  ...SPELLING,
  /** By table id. */
  tables: z.record(position, TableCorrection).optional(),
});
export type Corrections = z.infer<typeof Corrections>;
