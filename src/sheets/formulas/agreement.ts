/** Whether a formula's result is the one that a workbook saved. */
import type { Field } from '../../core/definition/model.ts';
import { isDecimal, valueKindOf } from '../../core/fields/field-types.ts';
import { canonicalDate } from '../../core/fields/times.ts';
import type { FieldValue } from '../../core/protocol/records.ts';
import { readBoolean } from '../../core/values/boolean-text.ts';
import { readDuration } from '../../core/values/duration-text.ts';
import { isStoredNumber } from '../../core/values/number-text.ts';
import type { WallClock } from '../../core/values/wall-clock.ts';
import { textOf, type SheetCell } from '../read/source.ts';
import { isMarker } from '../values/null-markers.ts';

const DAY_MS = 86_400_000;
const EPOCH = Date.UTC(1899, 11, 30);
/** Half a second, in days. A workbook's times are read to the second. */
const SAME_MOMENT = 0.501 / 86_400;

export type Saved = number | SheetCell;

/** A date or a time of day, as the days by which a spreadsheet counts it. */
function serialOf(text: string): number {
  if (/^\d\d:\d\d/.test(text)) return Date.parse(`1970-01-01T${text}Z`) / DAY_MS;
  if (!/^\d{4}-\d\d-\d\d($|[ T])/.test(text)) return NaN;
  const serial = (Date.parse(text.length > 10 ? `${text.replace(' ', 'T')}Z` : text) - EPOCH) / DAY_MS;
  // Excel counts a 29 February 1900.
  return serial < 61 ? serial - 1 : serial;
}

/** The number that a cell holds, whatever its format shows. NaN if it holds none. */
export function savedNumber(saved: Saved): number {
  if (typeof saved === 'number') return saved;
  const text = textOf(saved).trim();
  if (typeof saved !== 'string' && saved.kind === 'duration')
    return Number(readDuration(text, 'h') ?? NaN) / 24;
  if (text === 'TRUE' || text === 'FALSE') return Number(text === 'TRUE');
  return /^-?[\d.]+$/.test(text) ? Number(text) : serialOf(text);
}

/** A workbook calculates with binary fractions, and the app with a limited number of places. */
function isClose(computed: number, saved: number, unit: number): boolean {
  const size = Math.abs(saved);
  return Math.abs(computed - saved) <= unit + Math.min(5e-5, size * 1e-5) + size * 1e-10 + 1e-10;
}

const savedText = (saved: Saved): string =>
  typeof saved === 'number' ? String(saved) : textOf(saved).trim();

const partsOf = (date: string): string => date.split(/\D+/).filter(Boolean).map(Number).sort().join();

export interface Measure {
  /** What the field holds for the spreadsheet's 1: 100 for a percentage, 24 for a duration in hours. */
  factor: number;
  /** Whether an empty result may be a blank cell's, for which a spreadsheet shows 0. */
  mayBeEmpty: boolean;
  clock: WallClock;
}

export type Agreement = (computed: FieldValue, saved: Saved) => boolean;

export function agreementFor(field: Field, { factor, mayBeEmpty, clock }: Measure): Agreement {
  const kind = valueKindOf(field);
  // A quotient is cut to the field's places, of which it has many.
  const unit = isDecimal(field) && field.scale! >= 4 ? 0.51 * 10 ** -field.scale! : 0;

  return (computed, saved) => {
    if (computed === null)
      return (
        savedText(saved) === '' || isMarker(savedText(saved)) || (mayBeEmpty && savedNumber(saved) === 0)
      );
    if (kind === 'number') {
      const isClock = typeof saved !== 'number' && textOf(saved).includes(':');
      return isClose(
        Number(computed),
        savedNumber(saved) * factor,
        isClock ? unit + SAME_MOMENT * factor : unit,
      );
    }
    if (kind === 'boolean') return readBoolean(savedText(saved)) === computed;
    const text = String(computed).trim();
    if (text === savedText(saved)) return true;
    if (kind === 'text') {
      // Beside words, a date is text too, and is spelled as the app spells it.
      if (canonicalDate(savedText(saved)))
        return /^[\d./ -]+$/.test(text) && partsOf(text) === partsOf(savedText(saved));
      const isNumber = typeof saved === 'number' || isStoredNumber(saved);
      return isNumber && text !== '' && isClose(Number(text), savedNumber(saved), 0);
    }
    const instant = Date.parse(text);
    const serial =
      kind === 'datetime' ? (instant + clock.offsetAt(instant) - EPOCH) / DAY_MS : serialOf(text);
    return Math.abs(serial - savedNumber(saved)) <= SAME_MOMENT;
  };
}
