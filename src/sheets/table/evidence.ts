import type { DateOrder, DecimalMark } from '../../core/protocol/transfer.ts';
import type { Cell } from '../read/source.ts';
import { hasTimeOfDay, readDate } from '../../core/values/date-text.ts';
import { readNumber, withoutFloatNoise } from '../../core/values/number-text.ts';

/** A value, the first row that has it, and how many do. */
export interface Sighting {
  cell: Cell;
  text: string;
  row: number;
  count: number;
}

const HOPELESS = 100;

/** How well one way of reading suits a column's values. */
export class Fit {
  fits = 0;
  misfits = 0;
  firstMisfit: Sighting | null = null;
  private verdicts = 0;

  /** False once so many values have failed that the rest need not be tried. */
  get open(): boolean {
    return this.verdicts < HOPELESS || this.misfits <= this.fits;
  }

  get all(): boolean {
    return this.fits > 0 && this.misfits === 0;
  }

  get most(): boolean {
    return this.fits > this.misfits;
  }

  record(fits: boolean, value: Sighting, count: number): void {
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
  quietPlaces = 0;
  fractional = false;
  sum = 0;
  min = Infinity;
  max = -Infinity;

  measure(plain: string, count: number): void {
    const point = plain.indexOf('.');
    const value = Number(plain);
    const whole = Math.abs(value) < 1 ? 0 : (point < 0 ? plain.length : point) - (value < 0 ? 1 : 0);
    this.wholeDigits = Math.max(this.wholeDigits, whole);
    this.sum += value * count;
    this.min = Math.min(this.min, value);
    this.max = Math.max(this.max, value);
    if (point < 0) return;
    const places = plain.length - point - 1;
    this.places = Math.max(this.places, places);
    this.fractional ||= !/\.0+$/.test(plain);
    if (places > this.quietPlaces) {
      this.quietPlaces = Math.max(this.quietPlaces, withoutFloatNoise(plain).split('.')[1]?.length ?? 0);
    }
  }
}

export class NumberEvidence implements Record<DecimalMark, NumberFit> {
  readonly point = new NumberFit();
  readonly comma = new NumberFit();
  /** A value that the two marks read differently. */
  twofold: Sighting | null = null;
  /** The first value with each symbol; the empty symbol counts only for numbers other than zero. */
  readonly symbols = new Map<string, Sighting>();
  /** Whether a percentage is written out (75%) rather than stored as a fraction. */
  writtenPercent = false;
  /** Whether every value is bare digits, as an id is. */
  bare = true;
  /** Whether a value could be a phone number in international form. */
  dialled = false;

  judge(value: Sighting, count: number): void {
    if (!this.point.open && !this.comma.open) return;
    const number = readNumber(value.cell);
    for (const mark of ['point', 'comma'] as const) {
      const plain = number?.[mark] ?? null;
      this[mark].record(plain !== null, value, count);
      if (plain !== null) this[mark].measure(plain, count);
    }
    if (number === null) return;
    if (number.point !== null && number.comma !== null && number.point !== number.comma)
      this.twofold ??= value;
    if (!this.symbols.has(number.symbol) && (number.symbol !== '' || /[1-9]/.test(value.text))) {
      this.symbols.set(number.symbol, value);
    }
    this.writtenPercent ||= number.symbol === '%' && value.text.includes('%');
    this.bare &&= /^\d+(\.0+)?$/.test(value.text);
    this.dialled ||= value.text.startsWith('+') && /^\+\d[\d ]{7,}$/.test(value.text);
  }
}

export class DateEvidence implements Record<DateOrder, Fit> {
  readonly dmy = new Fit();
  readonly mdy = new Fit();
  /** Either order. */
  readonly any = new Fit();
  /** A value that the two orders read differently. */
  twofold: Sighting | null = null;
  shortYear: Sighting | null = null;
  timed: Sighting | null = null;
  /** Whether a time of day comes without an offset. */
  local = false;

  judge(value: Sighting, count: number): void {
    if (!this.any.open) return;
    const date = readDate(value.text);
    this.any.record(date !== null, value, count);
    if (date === null) return;
    this.dmy.record(date.dmy !== null, value, count);
    this.mdy.record(date.mdy !== null, value, count);
    if (date.dmy !== null && date.mdy !== null && date.dmy !== date.mdy) this.twofold ??= value;
    if (date.shortYear) this.shortYear ??= value;
    if (hasTimeOfDay(date)) this.timed ??= value;
    this.local ||= date.offset === null;
  }
}
