import { accept, type Parsed } from '../fields/field-spec.ts';
import type { DateOrder, DecimalMark } from '../protocol/import-export.ts';
import type { RawValue } from './number-text.ts';
import type { WallClock } from './wall-clock.ts';

/** How one column spells its values. Null stands for "not settled": a value that depends on it is refused. */
export interface Spelling {
  decimal: DecimalMark | null;
  dates: DateOrder | null;
  /** Whether `26/03/01` starts with its year. */
  yearFirst?: boolean;
  /** The currencies and units that the column's numbers have, `%` among them. */
  units?: readonly string[];
  /** Whether a text that is one choice's label and another's value means the label, as it does on a screen. */
  labels?: boolean;
}

/** What was done to a value that could not be kept exactly as it was written. */
export type Adjustment =
  { kind: 'noise' | 'rounded' | 'cutTime' | 'skippedTime' } | { kind: 'signDropped'; sign: string };

export interface ReadingContext {
  /** The app's locale, which gives the names of months and the signs of currencies. */
  locale: string;
  /** The app's clock, on which a time without an offset is read. */
  clock: WallClock;
  /** It gives a two-digit year its century. */
  thisYear: number;
  adjusted?: (adjustment: Adjustment) => void;
}

/** Reads one type of value. `text` is the written text without its outer spaces, and is never empty. */
export type TypeReader = (text: string, written: RawValue) => Parsed;

export const writtenText = (written: RawValue): string =>
  typeof written === 'string' ? written : written.text;

/** Keeps the text as it was written, with its outer spaces. */
export const readVerbatim: TypeReader = (_text, written) => accept(writtenText(written));
