import { MAX_SCALE } from '../../core/definition/shapes.ts';
import { DECIMAL_DIGITS, DEFAULT_SCALE } from '../../core/fields/numbers.ts';
import { sheetMessages } from '../../core/messages/topics.ts';
import type { ProposedColumn } from '../../core/protocol/proposal.ts';
import { currencyOf, isStoredNumber, unitOf } from '../../core/values/number-text.ts';
import { hasAny, ID_WORDS, MEASURE_WORDS, MONEY_WORDS, setOf, singular } from '../header-words.ts';
import type { NumberFit, ValueOccurrence } from '../table/evidence.ts';
import { cited } from '../table/spelling.ts';
import type { ColumnFacts } from './column-type.ts';
import { durationScale, durationUnit } from './duration-column.ts';

const COUNT_WORDS = setOf('count qty quantity year month week age rank sort seq sequence anzahl jahr');
const WHOLE_WORDS = setOf('period unit piece pcs seat night guest people stuck monat');
/** A workbook takes 7.5 under these headers, though it may have only whole numbers so far. */
const FRACTION_WORDS = setOf('hours hrs rate stunden');
const COORDINATE_WORDS = setOf(
  'lat latitude lon lng long longitude coord coordinate x y breitengrad langengrad latitud longitud',
);
/** The decimal places kept of a computed value, when neither a format nor a currency says how many. */
const COMPUTED_PLACES = 6;
/** A format or zeros at the end may show more, but they would leave too few digits before the point. */
const MOST_SHOWN_PLACES = 8;
/**
 * If this many values have long fractions, and they are the majority, their precision is real, as in
 * measurements.
 */
const MANY_COMPUTED = 10;
/** Such a column leaves room for values that are a thousand times its largest. */
const SPARE_DIGITS = 3;

export function numberFit({ column, decimal }: ColumnFacts): NumberFit {
  return column.profile.number[decimal.value ?? 'point'];
}

/** Finds two values with different currencies or units. */
function unlikeValues({ column: { profile } }: ColumnFacts): ValueOccurrence[] | null {
  const { symbols, unlikePercentage } = profile.number;
  const [first, ...rest] = symbols;
  if (!first) return null;
  const other = rest.find(([symbol]) => unitOf(symbol) !== unitOf(first[0]))?.[1];
  const unlike = other ?? (first[0] === '%' ? unlikePercentage : null);
  return unlike && [first[1], unlike];
}

/** Why values that each look like a number do not make a column of numbers. */
export function numberObstacle(facts: ColumnFacts): string | null {
  const { column } = facts;
  const { ambiguous } = column.profile.number;
  const messages = sheetMessages(column).types;
  const fit = numberFit(facts);
  if (facts.decimal.value === null && ambiguous)
    return messages.markUnknown({ cell: cited(ambiguous, column) });
  const [one, other] = unlikeValues(facts) ?? [];
  if (one && other) return messages.mixedUnits({ one: cited(one, column), other: cited(other, column) });
  if (fit.exactPlaces > MAX_SCALE) return messages.tooManyPlaces({ most: MAX_SCALE });
  return fit.wholeDigits + fit.exactPlaces > DECIMAL_DIGITS
    ? messages.tooManyDigits({ most: DECIMAL_DIGITS })
    : null;
}

/** Whether it holds a workbook's numbers, and no format says how many places they have. */
export function isUnformatted({ column: { profile } }: ColumnFacts): boolean {
  const [first] = profile.values?.values() ?? [];
  return profile.number.shownPlaces === null && first !== undefined && isStoredNumber(first.cell);
}

/** Whether a column whose numbers are all whole can be expected never to get a fraction. */
export function staysWhole(facts: ColumnFacts): boolean {
  const { words, column } = facts;
  const { number, hasBlanks, markers } = column.profile;
  const { places } = numberFit(facts);
  if (places > 1) return false;
  if (hasAny(hasAny(words, MEASURE_WORDS) ? words.slice(-1) : words, ID_WORDS)) return true;
  if (number.shownPlaces) return false;
  // A price is money, but a cost centre is not.
  const subject = words.filter((word) => !currencyOf(word.toUpperCase())).slice(places > 0 ? 0 : -1);
  if (hasAny(subject, MONEY_WORDS)) return false;
  if (isUnformatted(facts) && hasAny(words.slice(-1), FRACTION_WORDS)) return false;
  if (places === 0 || hasAny(words, COUNT_WORDS)) return true;
  // Programs for data analysis write 7 as 7.0 in any column that has gaps.
  return (hasBlanks || markers.size > 0) && !hasAny(words, MEASURE_WORDS);
}

/** Whether neither a format, a validation nor the header says that a workbook's whole numbers must stay so. */
export function mayGetFraction(facts: ColumnFacts): boolean {
  const words = facts.words.map(singular);
  const isCounted = hasAny(words, COUNT_WORDS) || hasAny(words, ID_WORDS) || hasAny(words, WHOLE_WORDS);
  const { type = 'none' } = facts.column.validation ?? {};
  return isUnformatted(facts) && !isCounted && (type === 'none' || type === 'custom');
}

function centDigits(currency: string | undefined): number {
  const format = currency && new Intl.NumberFormat('en', { style: 'currency', currency }).resolvedOptions();
  return format ? (format.maximumFractionDigits ?? DEFAULT_SCALE) : DEFAULT_SCALE;
}

/** How many places to keep of the results of divisions. To keep all would leave no digits for a large value. */
function computedPlaces(facts: ColumnFacts, isMoney: boolean, room: number): number {
  const { computed, fits, places, denoisedPlaces, wholeDigits } = numberFit(facts);
  // A latitude needs no room to grow.
  if (hasAny(facts.words, COORDINATE_WORDS) && wholeDigits <= 3 && !isMoney)
    return places <= room ? places : denoisedPlaces;
  if (computed === 0) return 0;
  if (isMoney || facts.column.profile.number.shownPlaces !== null) return DEFAULT_SCALE;
  const isPrecise = wholeDigits === 0 || (computed >= MANY_COMPUTED && computed * 2 > fits);
  return isPrecise ? Math.min(denoisedPlaces, room - SPARE_DIGITS) : COMPUTED_PLACES;
}

export function decimalOptions(facts: ColumnFacts): Pick<ProposedColumn, 'scale' | 'currency' | 'unit'> {
  const counted = durationUnit(facts);
  if (counted) return { scale: durationScale(facts, counted), unit: counted };
  const { units, shownPlaces } = facts.column.profile.number;
  const fit = numberFit(facts);
  const [unit] = units;
  const currency = currencyOf(unit ?? '');
  const isMoney = currency !== undefined || (unit !== '%' && hasAny(facts.words, MONEY_WORDS));
  const room = Math.min(MAX_SCALE, DECIMAL_DIGITS - fit.wholeDigits);
  const places = Math.max(
    fit.exactPlaces,
    Math.min(Math.max(shownPlaces ?? 0, fit.paddedPlaces), MOST_SHOWN_PLACES),
    computedPlaces(facts, isMoney, room),
  );
  // A decimal without places would refuse the first fraction.
  const least = isMoney || places === 0 || isUnformatted(facts) ? centDigits(currency) : 0;
  return { scale: Math.min(room, Math.max(places, least)), ...(currency ? { currency } : unit && { unit }) };
}
