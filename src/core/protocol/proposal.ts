import type { INFERRED_TYPE_NAMES } from '../fields/field-types.ts';
import type { DateOrder, DecimalMark, LeftOutRow } from './transfer.ts';

export type PlainColumnType = (typeof INFERRED_TYPE_NAMES)[number];
export type ColumnType = PlainColumnType | 'ref';

/** The app that a set of spreadsheets would make. */
export interface Proposal {
  name: string;
  timezone: string;
  /** How dates and numbers will be shown and typed. */
  locale: string;
  tables: ProposedTable[];
  /** What concerns no single table, such as a file or an empty sheet that was left out. */
  notices: string[];
  /** The app can be created once this is empty. */
  problems: ProposalProblem[];
}

export interface ProposedTable {
  /** Its position in `Proposal.tables`, by which corrections and links name it. */
  id: number;
  file: string;
  sheet: string | null;
  /** Null for a workbook. */
  encoding: string | null;
  /** False when it is left out: by a correction, or because it looks like a sheet of notes. */
  include: boolean;
  entity: string;
  label: string;
  plural: string;
  /** Null when the table has no header. */
  header_row: number | null;
  /** How many records it has. */
  rows: number;
  blank_rows: number;
  left_out: LeftOutRow[];
  /** The field by which spreadsheets refer to a record. */
  key: string | null;
  /** The field that names a record. It is a column's field, or else the formula of `full_name`. */
  title: string | null;
  /** A formula that joins a first and a last name. */
  full_name: { field: string; parts: string[] } | null;
  /** Two refs whose pair of values is unique. */
  unique: string[] | null;
  /** The fields that its table screen shows. */
  first_columns: string[];
  columns: ProposedColumn[];
  /** Whole sentences on what was repaired, assumed or left out. Show them all. */
  notices: string[];
}

export interface ProposedColumn {
  /** Its position in `ProposedTable.columns`, by which corrections and links name it. */
  id: number;
  /** As in the file; empty when there is none. */
  header: string;
  include: boolean;
  field: string;
  label: string;
  /** The note on its header. */
  help?: string;
  type: ColumnType;
  /** The types that all of its values fit, `ref` aside: the ones to offer. */
  types: PlainColumnType[];
  /** Set for a ref. */
  link: ProposedLink | null;
  /** The columns that hold every value of this one, each just once: the links to offer. */
  links: LinkTarget[];
  unique: boolean;
  scale?: number;
  currency?: string;
  unit?: string;
  /** A choice's values. */
  values?: string[];
  /** The first few different values, as the file has them. */
  samples: string[];
  /** How many of the table's rows have a value here. */
  filled: number;
  /** Why it was read so, where that could be wrong; whole sentences. */
  evidence: string[];
}

/** The ids of a table and of one of its columns. The id after the last column's stands for `full_name`. */
export interface LinkTarget {
  table: number;
  column: number;
}

export interface ProposedLink extends LinkTarget {
  /** The target's entity. */
  to: string;
  /** The name of the list that the target gets. */
  inverse: string;
  /** Whether the records are lines of their target: edited on its page, and deleted with it. */
  owned: boolean;
}

export interface ProposalProblem {
  /** `DATE_ORDER` is answered by `Corrections.dates`; `BAD_CORRECTION` by changing the correction that it names. */
  code: 'DATE_ORDER' | 'BAD_CORRECTION' | 'NO_TABLES' | 'TOO_LARGE';
  table: number | null;
  column: number | null;
  message: string;
}

/** All that a person has changed so far. What is not mentioned is inferred, in the light of what is. */
export interface Corrections {
  name?: string;
  /** An IANA name. Times without an offset are in this zone. */
  timezone?: string;
  /** A tag such as `en-GB`. Without it, one is chosen that agrees with the sheets. */
  locale?: string;
  /** That of the person's browser or machine, which is preferred where the sheets allow it. */
  own_locale?: string;
  /** For the columns that their own values do not settle. */
  dates?: DateOrder;
  decimal?: DecimalMark;
  /** By table id. */
  tables?: Record<string, TableCorrection>;
}

export interface TableCorrection {
  include?: boolean;
  /** The entity's name follows the label, unless `entity` is given too. */
  label?: string;
  plural?: string;
  entity?: string;
  /** By column id. */
  columns?: Record<string, ColumnCorrection>;
}

export interface ColumnCorrection {
  include?: boolean;
  /** The field's name follows the label, unless `field` is given too. */
  label?: string;
  field?: string;
  /** One of the column's `types`. It takes away an inferred link. */
  type?: PlainColumnType;
  /** One of the column's `links`, which makes it a ref; null takes away an inferred link. */
  link?: LinkTarget | null;
  /** For a ref that every row has. At most one in a table. */
  owned?: boolean;
}
