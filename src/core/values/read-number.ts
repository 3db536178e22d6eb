import Big from 'big.js';
import { accept, reject, type FieldSpec, type Parsed } from '../fields/field-spec.ts';
import { fixed } from '../fields/numbers.ts';
import { isDurationUnit, readDuration } from './duration-text.ts';
import { fieldUnit, numberIn, suggestsPercent } from './field-unit.ts';
import { localeSpelling } from './locale-spelling.ts';
import {
  asPercentage,
  isComputed,
  isStoredNumber,
  placesIn,
  unitOf,
  withoutFloatNoise,
} from './number-text.ts';
import { valueMessages } from '../messages/topics.ts';
import type { ReadingContext, Spelling, TypeReader } from './reading.ts';

const PLAIN_INTEGER = /^-?[1-9]\d{0,14}$/;
const WITH_SOME_UNIT = /^[-+]?\d[\d.,' ]*\p{L}+\.?$/u;

const asFraction = (percentage: string): string => new Big(percentage).times('0.01').toFixed();

/** Reads the values of an integer or a decimal. */
export function numberReader(
  field: FieldSpec,
  spelling: Spelling,
  context: ReadingContext,
  isWhole: boolean,
): TypeReader {
  const { decimal, units = [] } = spelling;
  const { locale, adjusted } = context;
  const { scale = 0 } = field;
  const messages = valueMessages(field.language ?? locale);
  const unit = fieldUnit(field, locale, isWhole);
  const isPlainCount = isWhole && units.length === 0;
  const shown = (plain: string): string =>
    localeSpelling(locale).decimal === 'comma' ? plain.replace('.', ',') : plain;

  /** A spreadsheet's 15% is 0.15, and so it is in a field without the unit, unless that might hold 15 for it. */
  function withoutUnit(plain: string, symbol: string, isStored: boolean): Parsed {
    const other = units.find((one) => one !== unitOf(symbol));
    if (other !== undefined) return reject(messages.mixedUnits({ one: unitOf(symbol), other }));
    if (symbol !== '%') {
      if (!isStored) adjusted?.({ kind: 'signDropped', sign: symbol });
      return accept(plain);
    }
    const fraction = isStored ? plain : asFraction(plain);
    const isUnclear = isWhole || (!isStored && (scale === 0 || suggestsPercent(field)));
    return isUnclear && Number(fraction) !== 0
      ? reject(
          messages.percentOrFraction({ percent: shown(asPercentage(fraction)), fraction: shown(fraction) }),
        )
      : accept(fraction);
  }

  /** A number without a sign, in a column whose other numbers are percentages. */
  function amongPercentages(plain: string, isStored: boolean): Parsed {
    const size = Math.abs(Number(plain));
    // To a workbook, 0.5 and 50% are one number in two formats.
    if (isStored && size <= 1) return accept(asPercentage(plain));
    if (!isStored && (size === 0 || size >= 1)) return accept(plain);
    return reject(messages.either({ one: `${shown(plain)}%`, other: `${shown(asPercentage(plain))}%` }));
  }

  function inUnit(plain: string, symbol: string, isStored: boolean): Parsed {
    if (symbol === '')
      return unit?.name === '%' && units.includes('%') ? amongPercentages(plain, isStored) : accept(plain);
    if (!unit) return withoutUnit(plain, symbol, isStored);
    if (symbol !== unit.name) return reject(messages.otherUnit({ unit: unit.name }));
    return accept(symbol === '%' && isStored ? asPercentage(plain) : plain);
  }

  /**
   * Only decimal places that come from a calculation are rounded away. The write path refuses any others that
   * exceed the scale.
   */
  function withinScale(plain: string): string {
    if (placesIn(plain) <= scale) return plain;
    const quiet = withoutFloatNoise(plain);
    if (!isWhole && isComputed(quiet) && placesIn(quiet) > scale) {
      adjusted?.({ kind: 'rounded' });
      return fixed(new Big(plain), scale);
    }
    if (quiet !== plain) adjusted?.({ kind: 'noise' });
    return quiet;
  }

  return (text, written) => {
    const isStored = isStoredNumber(written);
    if (isPlainCount && !(isStored && written.symbol) && PLAIN_INTEGER.test(text))
      return accept(Number(text));
    const duration = isDurationUnit(field.unit) && readDuration(text, field.unit);
    if (duration) {
      if (!duration.round(scale).eq(duration)) adjusted?.({ kind: 'rounded' });
      return accept(fixed(duration, scale));
    }
    const number = numberIn(isStored ? written : text, unit);
    if (number === null) {
      if (unit && WITH_SOME_UNIT.test(text)) return reject(messages.otherUnit({ unit: unit.name }));
      return reject(messages.number({ example: shown(scale > 0 ? '1234.5' : '1234') }));
    }
    const { point, comma, symbol } = number;
    if (decimal === null && point !== null && comma !== null && point !== comma)
      return reject(messages.either({ one: shown(point), other: shown(comma) }));
    const plain = decimal === null ? (point ?? comma) : number[decimal];
    if (plain === null) return reject(messages.otherMark({ mark: decimal ?? 'point' }));
    const amount = inUnit(plain, symbol, isStored);
    return amount.ok ? accept(withinScale(amount.value as string)) : amount;
  };
}
