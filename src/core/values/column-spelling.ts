import type { FieldSpec } from '../fields/field-spec.ts';
import { isInteger, traitsOf } from '../fields/field-types.ts';
import type { DateOrder, DecimalMark } from '../protocol/import-export.ts';
import { hasDots } from './date-text.ts';
import { fieldUnit, numberIn, type FieldUnit } from './field-unit.ts';
import { localeSpelling } from './locale-spelling.ts';
import { unitOf } from './number-text.ts';
import { dateIn } from './read-date.ts';
import type { Spelling } from './reading.ts';

/** Learns how a column of texts spells the values of a field: one `25/03/2024` settles every `03/04/2024` beside it. */
export class ColumnSpelling {
  /** For each spelling, how many texts can be read only in that spelling. */
  private readonly only: Record<DateOrder | DecimalMark, number> = { dmy: 0, mdy: 0, point: 0, comma: 0 };
  private readonly units = new Set<string>();
  private readonly unit: FieldUnit | null;
  /** The first text that can be read in two ways. */
  ambiguous: string | null = null;

  constructor(
    private readonly field: FieldSpec,
    private readonly locale: string,
    private readonly thisYear: number,
  ) {
    this.unit = this.holdsNumbers ? fieldUnit(field, locale, isInteger(field)) : null;
  }

  private get holdsNumbers(): boolean {
    return traitsOf(this.field).ambiguity === 'DECIMAL_MARK';
  }

  /** Whether the reading of the field's values depends on their column at all. */
  get matters(): boolean {
    return traitsOf(this.field).ambiguity !== undefined;
  }

  /** Whether some text is ambiguous, and no other text in the column settles it. */
  get isOpen(): boolean {
    return this.ambiguous !== null && Object.values(this.only).every((count) => count === 0);
  }

  add(text: string): void {
    if (this.holdsNumbers) {
      const number = numberIn(text, this.unit);
      if (number) this.count(text, number, 'point', 'comma');
      if (number?.symbol) this.units.add(unitOf(number.symbol));
    } else if (this.matters) {
      const date = dateIn(text, this.thisYear, this.locale);
      if (date && !(date.ymd && localeSpelling(this.locale).yearFirst)) this.count(text, date, 'dmy', 'mdy');
    }
  }

  /** The spelling that most texts prove or, if none proves any, the locale's. */
  settle(): Spelling {
    const { only, ambiguous } = this;
    const { dates, yearFirst, decimal, group } = localeSpelling(this.locale);
    const spelling: Spelling = { decimal: null, dates: null, yearFirst, units: [...this.units] };
    if (only.point !== only.comma) spelling.decimal = only.point > only.comma ? 'point' : 'comma';
    if (only.dmy !== only.mdy) spelling.dates = only.dmy > only.mdy ? 'dmy' : 'mdy';
    if (ambiguous === null || !this.isOpen) return spelling;
    if (!this.holdsNumbers)
      return { ...spelling, dates: hasDots(ambiguous) ? 'dmy' : yearFirst ? null : dates };
    // In French, `1.250` has neither the decimal mark nor the thousands separator.
    const mark = /[.,](?=\d{3})/.exec(ambiguous)?.[0];
    return mark === group || mark === (decimal === 'point' ? '.' : ',') ? { ...spelling, decimal } : spelling;
  }

  private count<Way extends DateOrder | DecimalMark>(
    text: string,
    readings: Record<Way, string | null>,
    one: Way,
    other: Way,
  ): void {
    if (readings[one] === readings[other]) return;
    if (readings[other] === null) this.only[one]++;
    else if (readings[one] === null) this.only[other]++;
    else this.ambiguous ??= text;
  }
}
