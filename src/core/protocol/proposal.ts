import { z } from 'zod';
import { INFERRED_TYPE_NAMES } from '../fields/field-types.ts';
import { boolean, int, maybeString, string, strings } from './common.ts';
import { OverviewTile, ProposedDashboard, ProposedTotal, ProposedView } from './first-app.ts';
import { SPELLING } from './import-export.ts';
import { HelperField, ProposedConstant, ProposedFormula } from './sheet-formulas.ts';
import { ProposedValidation, StrayValidation } from './validations.ts';
import { ProposedSplit, ValuePick } from './split.ts';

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
   * only draws a line, and an `empty` row has nothing but errors and nulls. A `section` heads the records below it, and an
   * `unused` row has only formulas that were filled down.
   */
  kind: z.enum(['title', 'header', 'note', 'total', 'rule', 'empty', 'section', 'unused']),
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

/** A record that a cell could mean. `id` is its row's number in a file, or its id in the app. */
const TargetRecord = z.object({ id: string, label: string });
export type TargetRecord = z.infer<typeof TargetRecord>;

/** A text of a linked column that names no record, or several. */
const UnmatchedValue = z.object({
  text: string,
  /** The first row that has it, and how many do. */
  row: int,
  count: int,
  is_ambiguous: boolean,
  /** The records that come closest, the best first. */
  nearest: z.array(TargetRecord),
  /** Whether the first of them stands out as the one that was meant. */
  has_suggestion: boolean,
  can_add: boolean,
  is_mended: boolean,
});
export type UnmatchedValue = z.infer<typeof UnmatchedValue>;

const Unmatched = z.object({
  /** How many such texts there are, and how many of those are not mended yet. */
  total: int,
  open: int,
  /** The first 100 of them. */
  values: z.array(UnmatchedValue),
  /** The target's first 1,000 records. */
  records: z.array(TargetRecord),
});

const ProposedColumn = z.object({
  /** Its position in `ProposedTable.columns`, by which corrections and links name it. */
  id: int,
  /** In a sheet that is split, corrections name it by this instead, which stays as parts are accepted and declined. */
  corrected_as: int.optional(),
  /** As in the file; empty when there is none. */
  header: string,
  include: boolean,
  field: string,
  label: string,
  /** The note on its header, and the prompts of its cells. */
  help: string.optional(),
  type: ColumnType,
  /** The types that all of its values fit, `ref` aside: the ones to offer. */
  types: z.array(PlainColumnType),
  /** Set for a choice or a ref whose cells are lists. */
  multiple: boolean.optional(),
  /** Set where its cells can be read as lists of a choice's values. */
  may_be_tags: boolean.optional(),
  /** Set for a ref. A ref that is not included may be the other side of one that is. */
  link: ProposedLink.nullable(),
  /** The links to offer: the columns that hold every value of this one, and the closest column of each other table. */
  links: z.array(LinkTarget),
  /** Set for a ref that has cells without a match. */
  unmatched: Unmatched.optional(),
  unique: boolean,
  scale: int.optional(),
  places: int.optional(),
  currency: string.optional(),
  unit: string.optional(),
  /** A choice's values. */
  values: strings.optional(),
  validation: ProposedValidation.optional(),
  /** Set for a column of formulas. */
  formula: ProposedFormula.optional(),
  /** The fields that follow it. */
  helpers: z.array(HelperField).optional(),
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
  /** For a part of a flat sheet, the id of that sheet's table. A part that is not included has no columns. */
  split_from: int.optional(),
  /** Where its sheet has several tables, its own cells, such as `A1:C9`. */
  cells: string.optional(),
  /** Set where the file has a column for each period. Unless it is wide, each of those cells is a record. `rows` are the file's. */
  cross_tab: z.object({ is_wide: boolean, rows: int }).optional(),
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
  totals: z.array(ProposedTotal),
  views: z.array(ProposedView),
  /** Whole sentences on what was repaired, assumed or left out. Show them all. */
  notices: strings,
});
export type ProposedTable = z.infer<typeof ProposedTable>;

const ProposalProblem = z.object({
  /**
   * `DATE_ORDER` is answered by `Corrections.dates`, `UNMATCHED` by the column's `mends`, and `BAD_CORRECTION` by
   * changing the correction that it names.
   */
  code: z.enum(['DATE_ORDER', 'UNMATCHED', 'BAD_CORRECTION', 'NO_TABLES', 'TOO_LARGE']),
  table: int.nullable(),
  column: int.nullable(),
  message: string,
});
export type ProposalProblem = z.infer<typeof ProposalProblem>;

/** A table that a running app has already, which columns can link to. The ids follow those of the proposed tables. */
const LinkableTable = z.object({ id: int, plural: string, columns: z.array(z.object({ label: string })) });
export type LinkableTable = z.infer<typeof LinkableTable>;

/** The app that a set of spreadsheets would make. */
export const Proposal = z.object({
  name: string,
  timezone: string,
  /** How dates and numbers will be shown and typed. */
  locale: string,
  tables: z.array(ProposedTable),
  existing: z.array(LinkableTable),
  constants: z.array(ProposedConstant),
  splits: z.array(ProposedSplit),
  /** The tiles of its dashboard. Without any, it has none. */
  overview: z.array(OverviewTile),
  /** Those that the workbook's summaries give. One with a chart takes the place of the overview. */
  dashboards: z.array(ProposedDashboard),
  stray_validations: z.array(StrayValidation),
  /** What concerns no single table, such as a file or an empty sheet that was left out. */
  notices: strings,
  /** The app can be created once this is empty. */
  problems: z.array(ProposalProblem),
});
export type Proposal = z.infer<typeof Proposal>;

const name = string.max(200).optional();
const position = string.regex(/^\d+$/);

/** What becomes of the cells that have `text`: a link to `record`, a link to a new record, or an empty cell. */
const Mend = z.union([
  z.strictObject({ text: string, action: z.literal('use'), record: string }),
  z.strictObject({ text: string, action: z.enum(['add', 'empty']) }),
]);
export type Mend = z.infer<typeof Mend>;

const ColumnCorrection = z.strictObject({
  include: boolean.optional(),
  /** The field's name follows the label, unless `field` is given too. */
  label: name,
  field: name,
  /** One of the column's `types`. It takes away an inferred link. */
  type: PlainColumnType.optional(),
  /** With the type `choice`, for a column that `may_be_tags`. */
  multiple: boolean.optional(),
  /** One of the column's `links`, which makes it a ref; null takes away an inferred link. */
  link: LinkTarget.nullish(),
  /** For a ref that every row has. At most one in a table. */
  owned: boolean.optional(),
  /** False turns the column's validation off. */
  validation: boolean.optional(),
  /** For a column of formulas: keep their saved results as plain values. */
  values_only: boolean.optional(),
  mends: z.array(Mend).optional(),
  /** For the texts without a match that `mends` does not name. */
  rest: z.enum(['add', 'empty']).optional(),
});
export type ColumnCorrection = z.infer<typeof ColumnCorrection>;

const TableCorrection = z.strictObject({
  include: boolean.optional(),
  /** The entity's name follows the label, unless `entity` is given too. */
  label: name,
  plural: name,
  entity: name,
  /** For a cross-tab, whether it keeps a column for each period. The ids of its columns change with that. */
  wide: boolean.optional(),
  /** For a part of a flat sheet. */
  picks: z.array(ValuePick).max(1000).optional(),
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
  /**
   * For a column that would be a link but for a few cells. With `text`, the default, it stays as it is. With `ask` it is
   * a link whose cells need `mends`. `add` and `empty` mend them all in that way.
   */
  unmatched: z.enum(['text', 'ask', 'add', 'empty']).optional(),
  /**
   * Without it, the parts of flat sheets are only reported. With `ask`, each has a table after its sheet's, and is accepted
   * by including that. With `all`, each is accepted unless it is left out.
   */
  split: z.enum(['ask', 'all']).optional(),
  /** Keeps all cross-tabs wide. */
  wide: boolean.optional(),
  /** By table id. */
  tables: z.record(position, TableCorrection).optional(),
});
export type Corrections = z.infer<typeof Corrections>;
