import Big from 'big.js';
import type { FieldSpec, FieldTypeName } from '../fields/field-spec.ts';
import {
  hasChoices,
  isDated,
  isFile,
  isLink,
  isWrittenText,
  parseFieldValue,
  valueKindOf,
} from '../fields/field-types.ts';
import { fixed } from '../fields/numbers.ts';
import type { FieldValue } from '../protocol/records.ts';
import { placesIn } from '../values/number-text.ts';
import { choiceFinder } from '../values/read-choice.ts';
import { valueReader, withoutOuterSpaces, type ValueReader } from '../values/read-value.ts';
import type { Adjustment, Spelling } from '../values/reading.ts';
import { WallClock } from '../values/wall-clock.ts';
import { planMessages } from '../messages/topics.ts';

export type Single = Exclude<FieldValue, string[] | null>;

/** `exact` is false where something of the value is gone: places, a time of day, leading zeros. */
export type Converted<T = FieldValue> =
  { ok: true; value: T; exact: boolean } | { ok: false; message: string };

export interface Conversion {
  to: FieldSpec;
  locale: string;
  timezone: string;
  thisYear: number;
  /** How the texts that people wrote are spelled. Without it, values are spelled as the API gives them. */
  spelling?: Spelling;
  /** For a ref or a file, the id of the one that a text names. */
  find: (text: string) => string | undefined;
}

const PLAIN_NUMBER = /^-?\d+(\.\d+)?$/;
/** Zeros in front, or the plus of a phone number, which a number cannot keep. */
const LIKE_A_CODE = /^[+-]?0\d|^\+[\d ]{8}/;
const SEPARATORS = [', ', '; ', ' | '];
const UNSETTLED: Spelling = { decimal: null, dates: null };

const exactly = <T>(value: T): Converted<T> => ({ ok: true, value, exact: true });

/**
 * Turns values of any type into values of one field. Text is read as it is anywhere else. What typing or an import would
 * refuse for having too much, such as more places or a time of day, is converted all the same, but not exactly.
 */
export class Converter {
  private readonly clock: WallClock;
  /** The field without its limits, which are checked later on the converted value. */
  private readonly unlimited: FieldSpec;
  private readonly readers = new Map<FieldTypeName, ValueReader>();
  private readonly findChoice: ReturnType<typeof choiceFinder>;
  private wasAdjusted = false;
  /** The currency sign or unit that the texts had, and that the field has not. */
  droppedSign: string | null = null;

  constructor(private readonly conversion: Conversion) {
    this.clock = new WallClock(conversion.timezone);
    this.unlimited = { ...conversion.to, multiple: false, min: undefined, max: undefined };
    this.findChoice = choiceFinder(this.unlimited);
  }

  convert(items: Single[]): Converted {
    const { to, locale } = this.conversion;
    if (to.multiple) {
      const converted = items.map((item) => this.convertOne(item));
      const values = converted.flatMap((one) => (one.ok ? (one.value as string) : []));
      return converted.find((one) => !one.ok) ?? exactly([...new Set(values)]);
    }
    if (items.length <= 1) return items[0] === undefined ? exactly(null) : this.convertOne(items[0]);
    if (!isWrittenText(to))
      return { ok: false, message: planMessages(to.language ?? locale).onlyOne({ label: to.label }) };
    const separator = SEPARATORS.find((one) => items.every((item) => !String(item).includes(one.trim())));
    return { ok: true, value: items.join(separator ?? ', '), exact: separator !== undefined };
  }

  private convertOne(value: Single): Converted<Single> {
    const { to, locale, find } = this.conversion;
    const text = withoutOuterSpaces(String(value));
    if (isFile(to) || isLink(to)) {
      const id = find(text);
      const { notFound } = planMessages(to.language ?? locale);
      return id
        ? exactly(id)
        : {
            ok: false,
            message: isFile(to) ? notFound.file({ label: to.label }) : notFound.ref({ label: to.label }),
          };
    }
    if (hasChoices(to)) {
      // A value that matches no choice is kept, so that the plan reports it as stranded and not as lost.
      const [only, other] = this.findChoice(String(value))[0]!.values;
      return exactly(only !== undefined && other === undefined ? only : text);
    }
    switch (valueKindOf(to)) {
      case 'number':
        return this.toNumber(typeof value === 'boolean' ? String(Number(value)) : text);
      case 'boolean':
      case 'datetime':
        return this.read(to.type, text);
      case 'date':
      case 'time':
        return this.toPartOfDatetime(to.type, text);
      case 'text':
      case 'record':
        return exactly(String(value));
    }
  }

  private readerOf(type: FieldTypeName): ValueReader {
    const { to, locale, thisYear, spelling = UNSETTLED } = this.conversion;
    if (!this.readers.has(type)) {
      const adjusted = (adjustment: Adjustment): void => {
        if (adjustment.kind === 'signDropped') this.droppedSign = adjustment.sign;
        else this.wasAdjusted = true;
      };
      this.readers.set(
        type,
        valueReader({ ...to, type }, spelling, { locale, thisYear, clock: this.clock, adjusted }),
      );
    }
    this.wasAdjusted = false;
    return this.readers.get(type)!;
  }

  /** The value in its stored spelling, if the type can hold it. */
  private stored(type: FieldTypeName, value: FieldValue, exact: boolean): Converted<Single> {
    const parsed = parseFieldValue(
      type === this.unlimited.type ? this.unlimited : { ...this.unlimited, type },
      value,
    );
    return parsed.ok ? { ok: true, value: parsed.value as Single, exact } : parsed;
  }

  private read(type: FieldTypeName, text: string): Converted<Single> {
    const parsed = this.readerOf(type)(text);
    return parsed.ok ? this.stored(type, parsed.value, !this.wasAdjusted) : parsed;
  }

  private toNumber(text: string): Converted<Single> {
    const { to, spelling } = this.conversion;
    const { type, scale = 0 } = to;
    const isStored = !spelling && PLAIN_NUMBER.test(text);
    const parsed = this.readerOf(type)(isStored ? { kind: 'number', text, symbol: '' } : text);
    if (!parsed.ok) return parsed;
    const isWhole = !this.wasAdjusted && !LIKE_A_CODE.test(text);
    const plain = String(parsed.value);
    if (placesIn(plain) <= scale) return this.stored(type, parsed.value, isWhole);
    const rounded = fixed(new Big(plain), scale);
    return this.stored(type, rounded, isWhole && new Big(plain).eq(rounded));
  }

  /** Takes the date or the time of a datetime, in the app's time zone. */
  private toPartOfDatetime(type: FieldTypeName, text: string): Converted<Single> {
    const alone = this.read(type, text);
    const isStoredInstant = !this.conversion.spelling && text.endsWith('Z');
    if ((alone.ok && !isStoredInstant) || !text.includes(':')) return alone;
    const moment = this.read('datetime', text);
    if (!moment.ok) return alone;
    const instant = Date.parse(moment.value as string);
    const shown = new Date(instant + this.clock.offsetAt(instant)).toISOString();
    if (!isDated({ type })) return this.stored(type, shown.slice(11, 19), false);
    const day = shown.slice(0, 10);
    return this.stored(type, day, moment.exact && this.clock.instantOf(Date.parse(day)) === instant);
  }
}
