import { aboutLimit, type Limits } from '../../core/limits.ts';
import { Refusal } from '../../core/protocol/problems.ts';
import type { DateOrder } from '../../core/protocol/import-export.ts';
import type { DurationUnit } from '../../core/values/duration-text.ts';
import type { StoredNumber } from '../../core/values/number-text.ts';
import { sheetMessages, type SheetMessages } from '../../core/messages/topics.ts';
import { isErrorValue } from '../values/null-markers.ts';
import type { Localizable } from '../../core/messages/languages.ts';
import type { PivotTable } from './pivot-table.ts';
import type { SheetPart, TableRange } from './table-ranges.ts';
import type { SheetValidation } from './validation.ts';
import type { CellRange } from './xlsx-references.ts';

/** Text that the file marks as meant literally, so that it is never taken for a null marker. */
export interface LiteralCell {
  kind: 'literal';
  text: string;
}

/** A formula whose result the file does not hold. It reads as blank, but its value is unknown and not empty. */
export interface UnknownCell {
  kind: 'unknown';
  text: '';
}

/** A length of time, spelled as in `37:30:00`. */
export interface DurationCell {
  kind: 'duration';
  text: string;
  /** What its format counts in. */
  unit: DurationUnit;
}

/** A workbook's dates, times and booleans come as unambiguous text. */
export type SheetCell = string | StoredNumber | LiteralCell | DurationCell | UnknownCell;

/** A formula as a workbook stores it: in English, with A1 references and without its `=`. */
export interface CellFormula {
  text: string;
  /** The cell in which it is written. Other cells may share it, with its references moved along. */
  row: number;
  position: number;
  /** Set where it is one formula that fills several cells, whose references do not move. */
  fillsRange?: boolean;
}

/** A name that a workbook gives to a cell, a range or a formula. */
export interface DefinedName {
  name: string;
  /** What it stands for, written as a formula is. */
  text: string;
  /** The only sheet on which it holds, or null. */
  sheet: string | null;
}

/** What all sheets of a workbook have in common. They share one such object. */
export interface WorkbookFacts {
  names: DefinedName[];
  /** When it was last saved, as an ISO date and time. */
  savedAt: string | null;
}

export interface SheetRow {
  /** As a spreadsheet program numbers it, from 1. */
  number: number;
  cells: SheetCell[];
  /** By position, the address that a cell links to. */
  links?: Map<number, string>;
  /** By position, also of the cells whose result is empty. */
  formulas?: (CellFormula | undefined)[];
  hidden?: boolean;
}

export type Anomaly = keyof SheetMessages['anomalies'];

export interface ReadListener {
  /** How many of the source's `bytes` are read so far. */
  progress?: (bytes: number) => void;
  /** Is called for a row that needed a repair to be read. */
  anomaly?: (what: Anomaly, row: number) => void;
  /** A date whose format spells out whether the day or the month comes first. */
  dateOrder?: (order: DateOrder) => void;
}

/** A note or a thread of comments on a cell. */
export interface CellNote {
  position: number;
  text: string;
}

/** A file, or one sheet of it, which can be read any number of times and is never held in memory. */
export interface SheetSource extends Localizable {
  file: string;
  sheet: string | null;
  /** The two are null for a workbook; `delimiter` also for a single column. */
  encoding: string | null;
  delimiter: string | null;
  bytes: number;
  /** True when the first row is known to be the header, and all others to be records. */
  exact: boolean;
  notices: string[];
  /** Cells that are merged into one, whose value stands in the first. */
  merges?: CellRange[];
  /** By the number of their row. */
  notes?: Map<number, CellNote[]>;
  validations?: SheetValidation[];
  workbook?: WorkbookFacts;
  /** By position, a made-up value of the kind that each cell of the row is formatted for, if its format says. */
  formatSamples?: (row: number) => Promise<(position: number) => SheetCell | undefined>;
  /** All that the sheet has, even where this source is only a part of it. */
  tableRanges?: TableRange[];
  pivots?: PivotTable[];
  /** Set for a part of a sheet. Its rows keep the sheet's numbers and positions, and cells outside it are blank. */
  part?: SheetPart;
  /** True when its rows and positions are not the sheet's, so that no reference leads into it. */
  isReshaped?: boolean;
  /**
   * Set where it is worked out from other tables, so that it never limits what their records may hold. A `summary` is
   * left out unless a person wants it, and a `view` is kept.
   */
  role?: 'summary' | 'view';
  isHiddenColumn?: (position: number) => boolean;
  read(listener?: ReadListener): AsyncIterable<SheetRow[]>;
}

/** Its locale is that of the app which it is read for. */
export interface InputFile extends Localizable {
  path: string;
  /** The name by which the user knows the file. */
  name: string;
}

export interface OpenOptions {
  limits: Limits;
  encoding?: string;
}

export function textOf(cell: SheetCell | undefined): string {
  return typeof cell === 'string' ? cell : (cell?.text ?? '');
}

export function isBlank(cell: SheetCell | undefined): boolean {
  return textOf(cell).trim() === '';
}

/** Whether the cell stands for a value that the spreadsheet could not work out, rather than for an empty one. */
export function isUnknown(cell: SheetCell | undefined): boolean {
  return typeof cell === 'string' ? isErrorValue(cell.trim()) : cell?.kind === 'unknown';
}

export function sourceName(
  source: Pick<SheetSource, 'file' | 'sheet' | 'language'> & { cells?: string },
): string {
  const { file, sheet, language, cells } = source;
  const name = sheet === null ? file : sheetMessages(language).remarks.sheet({ file, sheet });
  return cells ? `${name}, ${cells}` : name;
}

export function unreadable(
  file: Pick<InputFile, 'name'>,
  why: (messages: SheetMessages['file']) => string,
): Refusal {
  return new Refusal('BAD_REQUEST', (locale) => `${file.name} ${why(sheetMessages(locale).file)}`);
}

export function tooLarge(
  name: string,
  why: (messages: SheetMessages['file']) => string,
  limits: Limits,
  limit: keyof Limits,
): Refusal {
  return new Refusal(
    'TOO_LARGE',
    (locale) => `${name} ${why(sheetMessages(locale).file)} ${aboutLimit(limits, limit, locale)}`,
  );
}
