import type { DateOrder, DecimalMark } from '../../core/protocol/import-export.ts';
import type { SheetCell } from '../read/source.ts';
import {
  hasTimeOfDay,
  outermostDay,
  readDate,
  yearOrHour,
  type DateText,
} from '../../core/values/date-text.ts';
import {
  asPercentage,
  isComputed,
  isStoredNumber,
  neededPlaces,
  placesIn,
  readNumber,
  unitOf,
  withoutFloatNoise,
  type StoredNumber,
} from '../../core/values/number-text.ts';
import { THIS_YEAR } from '../values/this-year.ts';

/** A value, the first row that has it, and how many do. */
export interface ValueOccurrence {
  cell: SheetCell;
  text: string;
  row: number;
  count: number;
}

const MAX_FAILURES = 100;

/** How well one way of reading suits a column's values. */
export class Fit {
  fits = 0;
  misfits = 0;
  firstMisfit: ValueOccurrence | null = null;
  private verdicts = 0;

  /** False once so many values have failed that the rest need not be tried. */
  get open(): boolean {
    return this.verdicts < MAX_FAILURES || this.misfits <= this.fits;
  }

  get all(): boolean {
    return this.fits > 0 && this.misfits === 0;
  }

  get most(): boolean {
    return this.fits > this.misfits;
  }

  record(fits: boolean, value: ValueOccurrence, count: number): void {
    this.verdicts++;
    if (fits) this.fits += count;
    else this.misfits += count;
    if (!fits) this.firstMisfit ??= value;
  }
}

/** The column's numbers as one decimal mark reads them. */
export class NumberFit extends Fit {
  wholeDigits = 0;
  places = 0;
  /** `places` without the noise of binary fractions. */
  denoisedPlaces = 0;
  /** `quietPlaces` without the results of a division, whose places never end. */
  paddedPlaces = 0;
  /** `paddedPlaces` without zeros at the end. */
  exactPlaces = 0;
  /** How many values are the results of a division. */
  computed = 0;
  fractional = false;
  sum = 0;
  min = Infinity;
  max = -Infinity;

  /** `kept` is the number as a field would hold it, which differs for a workbook's percentage. */
  measure(plain: string, kept: string, count: number): void {
    const value = Number(plain);
    this.sum += value * count;
    this.min = Math.min(this.min, value);
    this.max = Math.max(this.max, value);
    const places = placesIn(kept);
    const digits = kept.length - (places > 0 ? places + 1 : 0) - (value < 0 ? 1 : 0);
    this.wholeDigits = Math.max(this.wholeDigits, /^-?0/.test(kept) ? 0 : digits);
    if (places === 0) return;
    this.places = Math.max(this.places, places);
    this.fractional ||= !/\.0+$/.test(kept);
    const quiet = withoutFloatNoise(kept);
    this.denoisedPlaces = Math.max(this.denoisedPlaces, placesIn(quiet));
    if (isComputed(quiet)) this.computed += count;
    else {
      this.paddedPlaces = Math.max(this.paddedPlaces, placesIn(quiet));
      this.exactPlaces = Math.max(this.exactPlaces, neededPlaces(quiet));
    }
  }
}

export class NumberEvidence implements Record<DecimalMark, NumberFit> {
  readonly point = new NumberFit();
  readonly comma = new NumberFit();
  /** A value that the two marks read differently. */
  ambiguous: ValueOccurrence | null = null;
  /** The first value with each currency sign or unit. */
  readonly symbols = new Map<string, ValueOccurrence>();
  /** The first value that would be in doubt beside a percentage: the text 0.2 or 20, or a workbook's 20. */
  unlikePercentage: ValueOccurrence | null = null;
  /** The most decimal places that a workbook's formats show; null where none says. */
  shownPlaces: number | null = null;
  /** Whether every value is bare digits, as an id is. */
  bare = true;
  /** Whether a value could be a phone number in international form. */
  mayBePhone = false;

  /** The different currencies and units of the values. */
  get units(): string[] {
    return [...new Set([...this.symbols.keys()].map(unitOf))];
  }

  /** Is called for every cell, since equal numbers are examined only once but may have different formats. */
  addFormat(cell: StoredNumber, row: number): void {
    const { text, symbol, places } = cell;
    if (places !== undefined) this.shownPlaces = Math.max(this.shownPlaces ?? 0, places);
    if (symbol === '') {
      if (Math.abs(Number(text)) > 1) this.unlikePercentage ??= { cell, text, row, count: 1 };
    } else if (!this.symbols.has(symbol)) {
      const shown = symbol === '%' ? `${asPercentage(text)}%` : `${text} ${symbol}`;
      this.symbols.set(symbol, { cell, text: shown, row, count: 1 });
    }
  }

  judge(value: ValueOccurrence, count: number): void {
    if (!this.point.open && !this.comma.open) return;
    const number = readNumber(value.cell);
    const isStored = isStoredNumber(value.cell);
    const isFraction = isStored && number?.symbol === '%';
    for (const mark of ['point', 'comma'] as const) {
      const plain = number?.[mark] ?? null;
      this[mark].record(plain !== null, value, count);
      if (plain !== null) this[mark].measure(plain, isFraction ? asPercentage(plain) : plain, count);
    }
    if (number === null) return;
    if (number.point !== null && number.comma !== null && number.point !== number.comma)
      this.ambiguous ??= value;
    if (number.symbol === '') {
      if (!isStored && Number(number.point ?? number.comma) !== 0) this.unlikePercentage ??= value;
    } else if (!this.symbols.has(number.symbol)) this.symbols.set(number.symbol, value);
    this.bare &&= /^\d+(\.0+)?$/.test(value.text);
    this.mayBePhone ||= value.text.startsWith('+') && /^\+\d[\d ]{7,}$/.test(value.text);
  }
}

export class DateEvidence implements Record<DateOrder, Fit> {
  readonly dmy = new Fit();
  readonly mdy = new Fit();
  /** Either order. */
  readonly any = new Fit();
  /** A value that the two orders read differently. */
  ambiguous: ValueOccurrence | null = null;
  shortYear: ValueOccurrence | null = null;
  timed: ValueOccurrence | null = null;
  /** A value whose last number could be its year or, among times, its hour. */
  yearOrHour: ValueOccurrence | null = null;
  /** By their text, the values that a time zone or an offset may move out of the calendar. */
  readonly outermost = new Map<string, { value: ValueOccurrence; date: DateText }>();
  /** Whether a time of day comes without an offset. */
  local = false;

  judge(value: ValueOccurrence, count: number): void {
    if (!this.any.open) return;
    const date = readDate(value.text, THIS_YEAR);
    this.any.record(date !== null, value, count);
    if (date === null) return;
    this.dmy.record(date.dmy !== null, value, count);
    this.mdy.record(date.mdy !== null, value, count);
    if (date.dmy !== null && date.mdy !== null && date.dmy !== date.mdy) this.ambiguous ??= value;
    if (date.shortYear) this.shortYear ??= value;
    if (hasTimeOfDay(date)) this.timed ??= value;
    if (yearOrHour(value.text, date) !== null) this.yearOrHour ??= value;
    if (outermostDay(date) !== null && !this.outermost.has(value.text))
      this.outermost.set(value.text, { value, date });
    this.local ||= date.offset === null;
  }
}

/** Tells an outline, whose indentation says what belongs to what, from texts that are only padded with spaces. */
export class Indentation {
  private count = 0;
  private readonly depths = new Set<number>();
  private readonly widths = new Set<number>();

  /** For a cell that has spaces around its text. */
  add(written: string, text: string): void {
    const depth = written.length - text.length;
    if (depth < 2 || !written.endsWith(text)) return;
    this.count++;
    this.depths.add(depth);
    if (this.widths.size < 2) this.widths.add(written.length);
  }

  /** Most of an outline's texts are indented, to several depths. Texts that are aligned right all have one width. */
  isOutline(filled: number): boolean {
    return this.count * 2 > filled && this.depths.size > 1 && this.widths.size > 1;
  }
}
