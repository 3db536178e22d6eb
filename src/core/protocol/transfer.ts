import type { FieldTypeName } from '../fields/field-spec.ts';
import type { Problem } from './problems.ts';
import type { Corrections } from './proposal.ts';
import type { FieldValue } from './records.ts';

/** Whether `03/04/2024` has the day or the month first. */
export type DateOrder = 'dmy' | 'mdy';

/** Whether `1.250` is one and a quarter (`point`) or has a thousands separator (`comma`). */
export type DecimalMark = 'point' | 'comma';

/** A row of a file that is not blank, and is neither its header nor a record. */
export interface LeftOutRow {
  /** As a spreadsheet program numbers it. */
  row: number;
  /**
   * `title` stands above the header, `note` and `total` below the records; `header` is the header once more. A `rule`
   * only draws a line, and an `empty` row has nothing but errors and nulls.
   */
  kind: 'title' | 'header' | 'note' | 'total' | 'rule' | 'empty';
  /** The start of the row's text. */
  text: string;
}

/**
 * A call that can take long answers 200 with `application/x-ndjson`: one of these a line, as they happen. The last
 * line is a `result` or a `problem`. What is refused before the work starts is an ordinary problem document. Closing
 * the connection cancels an import, and then nothing is changed.
 */
export type StreamLine<Result> = { progress: Progress } | { result: Result } | { problem: Problem };

export interface Progress {
  /** The files are read once to understand them, and once more to load them. */
  stage: 'reading' | 'loading';
  /** From 0 to 1, within the stage. */
  fraction: number;
}

/**
 * `POST /api/uploads?name=FILE_NAME` with the file's bytes as the body (`Content-Type: application/octet-stream`)
 * answers 201 with this. A file that is too large or no spreadsheet is refused here, with what to do. An upload is
 * its sender's alone, and is forgotten after an hour without use, or by `DELETE /api/uploads/{id}`.
 */
export interface Upload {
  id: string;
  name: string;
  bytes: number;
}

/** How to read files where the guess is wrong. */
export interface ReadingOptions {
  /** Of text files without a byte order mark: `utf-8`, `windows-1252`, `shift_jis` and so on. */
  encoding?: string;
  /** The number of the header's row; 0 when there is none. */
  header_row?: number;
}

// Starting an app in the browser

/**
 * While `serve` runs on a folder without an app, `GET /api/app` answers 404 and only the calls of this section and
 * the uploads exist. It prints a link to this path with a secret as its fragment, and each of those calls needs the
 * header `Authorization: Bearer SECRET` (else 401). Once the app exists, they answer 404.
 */
export const START_PATH = '/-/start';

/** `GET /api/start` */
export interface StartOffer {
  /** A name for the app, from its folder's. */
  name: string;
  examples: { name: string; label: string; purpose: string | null }[];
}

/**
 * The body of `POST /api/start/proposal`, which streams a `Proposal`, and of `POST /api/start/spreadsheets`, which
 * creates that app and streams a `Started`. Ask for a new proposal after each correction: the files are read only the
 * first time. Table ids follow the order of `uploads`, so add new files at the end. Send the browser's time zone as
 * `corrections.timezone`, and its language as `corrections.own_locale`.
 */
export interface StartRequest extends ReadingOptions {
  uploads: string[];
  corrections?: Corrections;
}

/** `POST /api/start/example` with `{name}` streams this too. The app is being served when it arrives. */
export interface Started {
  /** Where to go on, with a full page load: the first-admin link, or the front page if there is an admin. */
  next: string;
  /** An example's sample people. Show them before going on. */
  sign_ins: { name: string; roles: string[]; email: string; password: string }[];
  /** Empty for an example. */
  tables: { entity: string; plural: string; rows: number }[];
  /** What came up only while loading. */
  notices: string[];
}

// Importing into a table

/**
 * The body of `POST /api/import/{entity}/preview`, which streams an `ImportPreview`, and of `POST /api/import/{entity}`,
 * which streams an `ImportResult`. Start with `upload` alone, and ask for a new preview after each change.
 */
export interface ImportRequest extends ReadingOptions {
  upload: string;
  /** By default the sheet that is named like the entity, or else the one whose headers fit best. */
  sheet?: string;
  /** For each of `ImportPreview.columns`, the field that it fills, or null to leave it out. By default, by header. */
  mapping?: (string | null)[];
  /**
   * One of `ImportPreview.match_fields`: a field's name, or several joined by commas. A row whose values there are an
   * existing record's, in any letter case, changes that record, in the mapped fields only; any other row adds one.
   * Without it, every row adds one.
   */
  match?: string | null;
  /** For the columns that their own values do not settle. */
  dates?: DateOrder;
  decimal?: DecimalMark;
  /** Does everything, rules included, and then takes it back. */
  dry_run?: boolean;
  /** Accepts the warnings of the app's rules. */
  confirm?: boolean;
}

export interface ImportPreview {
  /** The workbook's sheets that are not empty; none for a text file. */
  sheets: string[];
  sheet: string | null;
  /** Null for a workbook. */
  encoding: string | null;
  header_row: number | null;
  /** How many records the file has. */
  rows: number;
  /** The file's columns in order: the header (or "Column 3"), the first few values, and the field that it fills. */
  columns: { header: string; samples: string[]; field: string | null }[];
  /** The fields that the caller can fill. A ref is given by its target's key; `id` only serves for `match`. */
  fields: { name: string; label: string; type: FieldTypeName; required: boolean }[];
  /** Of the mapped fields, those that identify a record: `id`, the unique ones, and sets such as `order,product`. */
  match_fields: string[];
  /** The first 20 records, as they would be read. A ref is the file's text, and so is a value that has an error. */
  sample: { row: number; values: Record<string, FieldValue>; errors: Record<string, string> }[];
  /** What must be settled before the import can run. `DATE_ORDER` asks for `dates`, `DECIMAL_MARK` for `decimal`. */
  problems: { code: 'DATE_ORDER' | 'DECIMAL_MARK' | 'BAD_MAPPING'; message: string }[];
  /** Whole sentences on what is repaired, assumed or left out. Show them all. */
  notices: string[];
}

/** An import is all or nothing: with a refused or warned row, nothing has changed and the three counts are 0. */
export interface ImportResult {
  /** True when the changes were kept: no row was refused or warned of, and it was no dry run. */
  saved: boolean;
  rows: number;
  created: number;
  updated: number;
  /** Matched records that had the row's values already. */
  unchanged: number;
  /** In the order of the rows; a row can have several. The import gives up at `MAX_REFUSED`. */
  refused: RefusedRow[];
  /** Where only warnings stand in the way, the first `MAX_REFUSED` of them. With `confirm`, the same call goes through. */
  warned: RefusedRow[];
  notices: string[];
}

export const MAX_REFUSED = 1000;

export interface RefusedRow {
  /** As a spreadsheet program numbers it; in a JSON file, the record's position from 1. */
  row: number;
  /** The column's header; null when the reason is about the whole row, or about a field that no column fills. */
  column: string | null;
  field: string | null;
  /** The cell, as the file has it. */
  value: string | null;
  /** As in `Violation`, or `FORBIDDEN`. */
  code: string;
  message: string;
}

// Exporting

/**
 * `GET /api/export/{entity}?format=csv` takes the list's `screen`, `filter`, `search`, `sort` and `fields` (which may
 * hold paths such as `owner.name`) and answers with an attachment, so a plain link downloads it.
 */
export const EXPORT_FORMATS = ['csv', 'xlsx', 'json'] as const;

export type ExportFormat = (typeof EXPORT_FORMATS)[number];
