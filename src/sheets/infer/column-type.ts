import type { Typed } from '../../core/fields/field-types.ts';
import type { ColumnType } from '../../core/protocol/proposal.ts';
import type { DateOrder, DecimalMark } from '../../core/protocol/import-export.ts';
import type { Fit, ValueOccurrence } from '../table/evidence.ts';
import { cited, type Settled } from '../table/spelling.ts';
import type { SheetColumn } from '../table/table.ts';
import { areBooleans, readBoolean } from '../../core/values/boolean-text.ts';
import { asSeen } from '../../core/values/read-choice.ts';
import { isBeyondYears } from '../../core/values/read-date.ts';
import { WallClock } from '../../core/values/wall-clock.ts';
import { sheetMessages } from '../../core/messages/topics.ts';
import {
  CODE_WORDS,
  DATE_WORDS,
  hasAny,
  ID_WORDS,
  MEASURE_WORDS,
  namesPeople,
  OPEN_WORDS,
  OUTLINE_WORDS,
  PLACE_WORDS,
  STATUS_WORDS,
} from '../header-words.ts';
import { durationUnit } from './duration-column.ts';
import { numberFit, numberObstacle, staysWhole } from './number-column.ts';

export { decimalOptions } from './number-column.ts';

export type ValueType = Exclude<ColumnType, 'ref'>;

export interface ColumnFacts {
  column: SheetColumn;
  words: string[];
  decimal: Settled<DecimalMark>;
  dates: Settled<DateOrder>;
  timezone: string;
}

/** A spreadsheet keeps 15 digits, so a longer number was never one to calculate with. */
const INTEGER_DIGITS = 15;
const LONG_TEXT = 200;
const CHOICE = { values: 20, places: 8, stages: 8, mostValues: 100, length: 50, rows: 10 };
const FLAG_NAME = /^(is|has|can|active|enabled|done|paid|flag)$|ed$/;
const WHEN_NAME = /^(on|at|since|until|day|when)$|...ed$/;
/** 1954 to 2064 as a spreadsheet counts days. */
const SERIAL_DAYS = { min: 20_000, max: 60_000 };

export function holdsWords(type: ColumnType): boolean {
  return type === 'text' || type === 'longtext' || type === 'choice';
}

/** Whether its texts are short and exact enough to name a record, as a key or in a link. */
export const mayNameRecord = ({ type }: Typed): boolean => type === 'text' || type === 'email';

/** Whether it can serve as the title of a table that has no fitting text. */
export const mayStandInAsTitle = ({ type }: Typed): boolean =>
  ['email', 'date', 'datetime', 'choice'].includes(type);

/** Whether it is a good candidate for a table's first columns. `isDetail` marks the poor ones. */
export const isProminent = ({ type }: Typed): boolean => type === 'choice' || type === 'date';
export const isDetail = ({ type }: Typed): boolean => type === 'url';

/** The different values that a column of words has, as its rows bring them; null when there are very many. */
export function choiceValues({ profile }: SheetColumn, markers: ReadonlySet<string>): string[] | null {
  if (!profile.values || profile.values.size > 2 * CHOICE.mostValues) return null;
  const texts = [
    ...profile.values.keys(),
    ...[...profile.markers.keys()].filter((marker) => !markers.has(marker)),
  ];
  return [...new Set(texts.map(asSeen))];
}

/** The first value that no datetime can hold, such as `9999-12-31 23:59:59` in New York. */
function beyondYears({ column, timezone }: ColumnFacts): ValueOccurrence | null {
  const clock = new WallClock(timezone);
  return (
    [...column.profile.date.outermost.values()].find(({ date }) => isBeyondYears(date, clock))?.value ?? null
  );
}

/** Every type that takes all of the column's values without loss. */
export function fittingTypes(facts: ColumnFacts): ValueType[] {
  const { profile } = facts.column;
  const { date, values } = profile;
  const fit = numberFit(facts);
  const isEmpty = profile.filled === 0;
  const isNumber = fit.all && numberObstacle(facts) === null;
  const isDate = (date.any.all && (date.dmy.all || date.mdy.all)) || profile.compactDate.all;
  const fits: Record<ValueType, boolean> = {
    text: true,
    longtext: true,
    integer:
      isEmpty ||
      (isNumber && !fit.fractional && fit.wholeDigits <= INTEGER_DIGITS && profile.number.units.length === 0),
    decimal: isEmpty || isNumber || durationUnit(facts) !== null,
    boolean: values !== null && [...values.keys()].every((text) => readBoolean(text) !== null),
    date: isEmpty || (isDate && !date.timed),
    datetime: isEmpty || (isDate && !date.yearOrHour && !beyondYears(facts)),
    time: isEmpty || profile.time.all,
    choice: !isEmpty && values !== null && values.size <= CHOICE.mostValues && !profile.multiline,
    email: isEmpty || profile.email.all,
    url: isEmpty || profile.url.all,
    phone: isEmpty || profile.phone.all,
  };
  return (Object.keys(fits) as ValueType[]).filter((type) => fits[type]);
}

/** The first cell that keeps a column from being of the type, where single cells decide that. */
export function firstMisfit(
  { column: { profile }, decimal }: ColumnFacts,
  type: ValueType,
): Fit['firstMisfit'] {
  const { time, email, url, phone } = profile;
  const [number, date] = [profile.number[decimal.value ?? 'point'], profile.date.any];
  const fits: Partial<Record<ValueType, Fit>> = {
    integer: number,
    decimal: number,
    date,
    datetime: date,
    time,
    email,
    url,
    phone,
  };
  return fits[type]?.firstMisfit ?? null;
}

function isFlag({ column: { profile }, words }: ColumnFacts): boolean {
  if (!areBooleans([...(profile.values?.keys() ?? [])]) || profile.markers.has('?')) return false;
  if (!profile.number.point.all) return true;
  if (profile.number.units.length > 0 || profile.number.shownPlaces) return false;
  if (hasAny(words, MEASURE_WORDS) || hasAny(words, ID_WORDS)) return false;
  return profile.filled >= CHOICE.rows || words.some((word) => FLAG_NAME.test(word));
}

function isChoice({ column: { profile }, words }: ColumnFacts): boolean {
  const { filled, distinct, longest, number, date } = profile;
  if (hasAny(words, OPEN_WORDS) || hasAny(words, CODE_WORDS) || hasAny(words.slice(-1), ID_WORDS))
    return false;
  if (namesPeople(words)) return false;
  if (number.point.most || number.comma.most || date.any.most || profile.email.most) return false;
  const most = hasAny(words, PLACE_WORDS) ? CHOICE.places : CHOICE.values;
  const few = distinct.size >= 2 && distinct.size <= most;
  const repeatsOften = distinct.size * 3 <= filled && filled >= CHOICE.rows;
  // Where the header says as much, one repeat is evidence enough.
  const isStatus =
    hasAny(words.slice(-1), STATUS_WORDS) && distinct.size < filled && distinct.size <= CHOICE.stages;
  return few && (repeatsOften || isStatus) && longest <= CHOICE.length;
}

/** Why a column that is nearly of some type stays text. */
function nearMiss(facts: ColumnFacts): string | null {
  const { column } = facts;
  const { date, time, email, url } = column.profile;
  const messages = sheetMessages(column).types;
  const fit = numberFit(facts);
  if (fit.all) return numberObstacle(facts) ?? (fit.wholeDigits > INTEGER_DIGITS ? messages.tooLong : null);
  if (date.any.all && date.dmy.firstMisfit && date.mdy.firstMisfit) {
    return messages.mixedOrders({
      dayFirst: cited(date.mdy.firstMisfit, column),
      monthFirst: cited(date.dmy.firstMisfit, column),
    });
  }
  if (date.any.all && date.timed && date.yearOrHour)
    return messages.yearOrHour({ cell: cited(date.yearOrHour, column) });
  const beyond = date.any.all && date.timed && beyondYears(facts);
  if (beyond) return messages.beyondYears({ cell: cited(beyond, column) });
  const kinds: Record<string, Fit> = { number: fit, date: date.any, time, email, url };
  const [kind = '', near] = Object.entries(kinds).find(([, one]) => one.most && one.firstMisfit) ?? [];
  if (!near?.firstMisfit || /^0\d+$/.test(near.firstMisfit.text)) return null;
  return messages.misfit({ cell: cited(near.firstMisfit, column), kind, more: near.misfits - 1 });
}

export interface TypeGuess {
  type: ValueType;
  evidence?: string;
  /** Whether it is shown as a notice, and not only as a comment in the definition. */
  notable?: boolean;
}

function guessNumber(facts: ColumnFacts, fitting: ValueType[]): TypeGuess | null {
  const { words, column } = facts;
  const fit = numberFit(facts);
  if (!fitting.includes('decimal') || (!fit.fractional && fit.wholeDigits > INTEGER_DIGITS)) return null;
  const type = fitting.includes('integer') && staysWhole(facts) ? 'integer' : 'decimal';
  const mayBeDate =
    hasAny(words, DATE_WORDS) ||
    (WHEN_NAME.test(words.at(-1) ?? '') && column.profile.number.units.length === 0);
  if (mayBeDate && fit.min >= SERIAL_DAYS.min && fit.max <= SERIAL_DAYS.max) {
    const evidence = sheetMessages(column).types.serialDate({ sample: column.profile.samples[0] ?? '' });
    return { type, evidence, notable: true };
  }
  return { type };
}

export function guessType(facts: ColumnFacts, fitting: ValueType[]): TypeGuess {
  const { words, column } = facts;
  const { profile } = column;
  const messages = sheetMessages(column).types;
  if (profile.filled === 0) return { type: 'text', evidence: messages.noValues };
  const unit = durationUnit(facts);
  if (unit) return { type: 'decimal', evidence: messages.duration({ unit }) };
  if (isFlag(facts))
    return { type: 'boolean', ...(profile.number.point.all && { evidence: messages.onlyBits }) };
  if (profile.compactDate.all && hasAny(words, DATE_WORDS)) {
    return { type: 'date', evidence: messages.compactDate({ sample: profile.samples[0] ?? '' }) };
  }
  const isCode =
    (hasAny(words.slice(-2), CODE_WORDS) && !hasAny(words, MEASURE_WORDS)) || profile.number.mayBePhone;
  if (isCode && !numberFit(facts).fractional && !profile.email.all) return { type: 'text' };
  // Section 1.10 is not section 1.1, and the sort code 10-11-12 is no day.
  const isLabel = hasAny(words.slice(-1), ID_WORDS) || hasAny(words.slice(-1), OUTLINE_WORDS);
  const looksOtherwise =
    numberFit(facts).fractional || (profile.date.shortYear !== null && !hasAny(words, DATE_WORDS));
  if (isLabel && looksOtherwise && !/^(num|number)$/.test(words.at(-1) ?? '')) return { type: 'text' };
  const number = guessNumber(facts, fitting);
  if (number) return number;
  const type = (['date', 'datetime', 'time', 'email', 'url'] as const).find((one) => fitting.includes(one));
  if (type && !profile.compactDate.all) return { type };

  const miss = nearMiss(facts);
  if (miss === null && fitting.includes('choice') && isChoice(facts)) {
    return { type: 'choice', evidence: messages.noOtherValue({ rows: profile.filled }) };
  }
  if (profile.indentation.isOutline(profile.filled))
    return {
      type: 'longtext',
      evidence: messages.outline,
    };
  const isLong = profile.multiline || (profile.longest > LONG_TEXT && profile.spaced > 0);
  return {
    type: isLong ? 'longtext' : 'text',
    ...(miss && { evidence: messages.keptAsText({ why: miss }), notable: true }),
  };
}
