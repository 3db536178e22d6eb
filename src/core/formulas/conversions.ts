/** How a spreadsheet turns one kind of value into another. */
import type { FieldSpec } from '../fields/field-spec.ts';
import type { ValueKind } from '../fields/field-type.ts';
import { readClock, readDate } from '../values/date-text.ts';
import { localeSpelling } from '../values/locale-spelling.ts';
import { failWith, whereEmpty } from './failures.ts';
import { fault } from './faults.ts';
import type { Notation } from './formula.ts';
import { labelled, nearest } from './labels.ts';
import { asFraction, inOneMeasure, inUnits, SECONDS_PER_DAY } from './measures.ts';
import { fill, match, treeOf } from './tree.ts';
import {
  clockValue,
  dayValue,
  isDated,
  made,
  numberValue,
  textValue,
  wrongKind,
  type FormulaContext,
  type Value,
} from './values.ts';

/** The day that a spreadsheet counts its dates from. */
const DAY_ZERO = "date('1899-12-30')";

export const orZero = (value: Value): Value =>
  value.mayBeEmpty
    ? { ...value, tree: fill('coalesce(_1, 0)', value.tree), mayBeEmpty: false, emptyIsText: false }
    : value;

/** Whether it is `""` where it is empty, which a workbook does not take for 0. */
export const holdsEmptyText = (value: Value, { workbook }: FormulaContext): boolean =>
  Boolean(workbook && value.mayBeEmpty && value.emptyIsText);

/** A value that is an error where it is empty. */
function required(value: Value, context: FormulaContext): Value {
  failWith(context, whereEmpty(value.tree, isDated(value) && !value.emptyIsText ? 'date' : 'other'));
  return { ...value, mayBeEmpty: false, emptyIsText: false };
}

/** A date or a time that is calculated with. In a workbook a blank time is midnight. */
export function filledMoment(value: Value, context: FormulaContext): Value {
  if (!context.workbook || !value.mayBeEmpty) return value;
  if (value.kind !== 'time' || value.emptyIsText) return required(value, context);
  return made('time', fill("coalesce(_1, time('00:00'))", value.tree), value.at);
}

function secondsOf(time: Value): Value {
  const [clock] = match('time(_1)', time.tree) ?? [];
  const seconds =
    clock?.op === 'text'
      ? numberValue(String(Date.parse(`1970-01-01T${clock.name}Z`) / 1000), time.at)
      : { ...time, kind: 'number' as const, tree: fill("seconds_between(time('00:00'), _1)", time.tree) };
  return { ...seconds, like: undefined, scale: 0, perDay: SECONDS_PER_DAY };
}

/** The number that a workbook holds for a date or a time. It is empty where that is. */
export function serialOf(value: Value): Value {
  if (!isDated(value)) return value.kind === 'time' ? secondsOf(value) : value;
  const days = { ...value, kind: 'number' as const, like: undefined, scale: 0 };
  if (value.kind === 'date') return { ...days, tree: fill(`days_between(${DAY_ZERO}, _1)`, value.tree) };
  const pattern = `days_between(${DAY_ZERO}, _1) * ${SECONDS_PER_DAY} + seconds_between(time('00:00'), time(_1))`;
  return { ...days, tree: fill(pattern, value.tree), perDay: SECONDS_PER_DAY };
}

/** The number that a text spells. It is empty where the text is no number, which counts as `""` does. */
export function spelledNumber(value: Value, context: FormulaContext, blankIsZero: boolean): Value {
  const { text, at } = value;
  if (text !== undefined && /^-?\d{1,18}$/.test(text)) return numberValue(text, at);
  const clock = text?.includes(':') ? readClock(text) : null;
  if (clock) return secondsOf(clockValue(clock, at));
  const pattern =
    blankIsZero && value.mayBeEmpty && !value.emptyIsText ? "number(coalesce(_1, '0'))" : 'number(_1)';
  return made('number', fill(pattern, asText(value, context).tree), at, {
    mayBeEmpty: true,
    emptyIsText: true,
  });
}

export function asNumber(given: Value, context: FormulaContext, emptyIsZero = context.emptyIsZero): Value {
  const { kind, tree, at } = given;
  if (kind === 'boolean') return made('number', fill('_1 ? 1 : 0', tree), at, { scale: 0, least: 0 });
  const isRead = context.workbook && kind !== 'record' && kind !== null;
  if (!isRead && kind !== 'number' && kind !== 'time') wrongKind(given, 'number');
  const value = kind === 'text' ? spelledNumber(given, context, emptyIsZero) : serialOf(given);
  if (holdsEmptyText(value, context)) return required(value, context);
  return emptyIsZero ? orZero(value) : value;
}

/** A function drops the places of a number where it needs a whole one. */
export function asWhole(value: Value, context: FormulaContext, emptyIsZero = context.emptyIsZero): Value {
  const number = asFraction(asNumber(value, context, emptyIsZero));
  if (number.scale === 0) return number;
  return made('number', fill('round_down(_1, 0)', number.tree), value.at, { scale: 0 });
}

export function asCondition(value: Value, context: FormulaContext): Value {
  if (value.kind === 'boolean') return holdsEmptyText(value, context) ? required(value, context) : value;
  if (context.workbook && isDated(value) && !value.emptyIsText)
    return made('boolean', fill('_1 != null', value.tree), value.at);
  if (value.kind !== 'number') wrongKind(value, 'boolean');
  return made('boolean', fill('_1 != 0', asNumber(value, context, true).tree), value.at);
}

function textOfChoice(value: Value): Value['tree'] {
  return value
    .like!.values!.filter((choice) => choice.label !== choice.value)
    .reduceRight(
      (rest, choice) =>
        fill(
          '_1 == _2 ? _3 : _4',
          value.tree,
          treeOf('text', choice.value),
          treeOf('text', choice.label),
          rest,
        ),
      fill('string(_1)', value.tree),
    );
}

/** A choice gives its label, and a record its title. A workbook joins a date as its number, where a person means the date. */
export function asText(given: Value, context: FormulaContext): Value {
  if (given.kind === null || (given.kind === 'text' && !given.like?.values)) return given;
  const value = asFraction(context.workbook ? serialOf(given) : given);
  const { kind, scale, at, mayBeEmpty, emptyIsText } = value;
  const isPlain = kind === 'record' || (kind === 'number' && scale === 0);
  const pattern = kind === 'boolean' ? 'string(_1).upper()' : isPlain ? 'string(_1)' : 'format(_1)';
  const tree = kind === 'text' ? textOfChoice(value) : fill(pattern, value.tree);
  return made('text', tree, at, { mayBeEmpty, emptyIsText });
}

/** A spreadsheet compares text without regard to its case. */
export function inLowerCase(value: Value, context: FormulaContext): Value {
  if (value.text !== undefined) return textValue(value.text.toLowerCase(), value.at);
  const { tree, mayBeEmpty } = asText(value, context);
  const isLower = value.kind === null || (tree.op === 'rcall' && tree.name === 'lower');
  return made('text', isLower ? tree : fill('_1.lower()', tree), value.at, { mayBeEmpty });
}

/** A typed text as the choice that has it for its label, if there is one. */
export function asChoice(value: Value, like: FieldSpec | undefined, context: FormulaContext): Value | null {
  const choices = like?.values ?? [];
  const choice = value.text === undefined ? undefined : labelled(choices, value.text, (one) => one.value);
  if (!choice) return null;
  context.onChoice?.(value.at, choice.label);
  return made('text', treeOf('text', choice.value), value.at, { like });
}

export function requireChoice(value: Value, like: FieldSpec, context: FormulaContext): Value {
  const others = like.values!.map(({ label }) => label);
  const near = nearest(value.text!, others);
  const isWhole = value.at.kind === 'text' && value.at.value === value.text;
  const fix = near && isWhole ? { ...value.at, text: `"${near.replaceAll('"', '""')}"` } : undefined;
  return asChoice(value, like, context) ?? fault('unknownValue', value.at, { name: value.text, others, fix });
}

/** A typed text as a date or a time of day, where a value of that kind is needed. */
export function asMoment(value: Value, kind: ValueKind | null, { locale }: Notation): Value {
  const { text, at } = value;
  if (text === undefined || (kind !== 'time' && !isDated({ kind }))) return value;
  const refuse = (): never => fault('notDate', at, { name: text, wanted: kind ?? undefined });
  if (kind === 'time') return clockValue(readClock(text) ?? refuse(), at);
  // The year is written in full, so the present one plays no part.
  const read = /\d{4}/.test(text) ? readDate(text, 0, locale) : null;
  const date = read && !read.clock ? (read[localeSpelling(locale).dates] ?? read.dmy ?? read.mdy) : null;
  return dayValue(date ?? refuse(), at);
}

/** The time of day that a number of days comes to. */
export function asTime(given: Value, context: FormulaContext): Value {
  const value = asMoment(given, 'time', context);
  if (value.kind === 'time') return filledMoment(value, context);
  if (value.kind === 'datetime')
    return made('time', fill('time(_1)', filledMoment(value, context).tree), value.at);
  if (value.kind !== 'number') wrongKind(value, 'time');
  const number = asNumber(value, context);
  const { tree } = inUnits(number.perDay ? number : asFraction(number), SECONDS_PER_DAY);
  const [start] = match("seconds_between(time('00:00'), _1)", tree.args[0] ?? tree) ?? [];
  return start && (tree.op === '+' || tree.op === '-')
    ? made('time', fill(`_1 ${tree.op} seconds(_2)`, start, tree.args[1]!), value.at)
    : made('time', fill("time('00:00') + seconds(_1)", tree), value.at);
}

/** A number of days after a date. With `withTime`, a part of a day becomes the time. */
export function daysAfter(date: Value, days: Value, withTime: boolean, context: FormulaContext): Value {
  const count = asFraction(days);
  const day = fill(count.scale === 0 ? '_1 + days(_2)' : '_1 + days(floor(_2))', date.tree, count.tree);
  if (!withTime || count.scale === 0) return made('date', day, days.at);
  return made('datetime', fill('datetime(_1, _2)', day, asTime(days, context).tree), days.at);
}

export function asDate(given: Value, context: FormulaContext, withTime = false): Value {
  const value = asMoment(given, 'date', context);
  if (isDated(value)) return filledMoment(value, context);
  if (!context.workbook || value.kind !== 'number') wrongKind(value, 'date');
  const days = asNumber(value, context, false);
  if (days.mayBeEmpty) failWith(context, whereEmpty(days.tree, 'date'));
  return daysAfter(made('date', fill(DAY_ZERO), value.at), { ...days, mayBeEmpty: false }, withTime, context);
}

/** Workbooks write `" "` for an empty cell and `"0"` for none, also among numbers and dates. */
export function besideOthers(value: Value, other: Value, { workbook }: FormulaContext): Value {
  if (!workbook || other.kind === 'text' || other.kind === null) return value;
  if (value.text?.trim() === '') return textValue('', value.at);
  return value.text === '0' && other.kind === 'number' ? numberValue('0', value.at) : value;
}

const labelsOf = ({ like }: Value): string | undefined => like?.values?.map(({ value }) => value).join();

/** Values of which one is the result. If only text can hold them all, they become text. */
export function alike(given: Value[], context: FormulaContext): Value[] {
  const lead = given.find((value) => value.kind !== null && value.text === undefined);
  if (!lead) return given;
  const values = given.map(
    (value) => asChoice(value, lead.like, context) ?? besideOthers(value, lead, context),
  );
  const filled = values.filter(({ kind }) => kind !== null);
  const fits = (value: Value): boolean =>
    (value.kind === lead.kind || (isDated(value) && isDated(lead))) &&
    value.like?.to === lead.like?.to &&
    labelsOf(value) === labelsOf(lead);
  if (filled.every(fits)) return inOneMeasure(values);
  if (filled.some(({ kind }) => kind === 'text' || kind === 'record')) {
    // Such a cell shows a date as a date, and a blank number as 0.
    const shown = (value: Value): Value => {
      // A workbook's column of words and dates is loaded with the dates in this spelling too.
      if (context.workbook && value.kind === 'date')
        return { ...value, kind: 'text', like: undefined, tree: fill('string(_1)', value.tree) };
      const isBlank = context.workbook && value.kind === 'number' && !value.emptyIsText;
      return asText(isBlank ? orZero(value) : value, { ...context, workbook: undefined });
    };
    return given.map((value) => ({ ...shown(value), isMixed: value.kind === 'number' || value.isMixed }));
  }
  if (filled.every(({ kind }) => kind === 'time' || kind === 'number'))
    return inOneMeasure(values.map(serialOf));
  // Beside a date, 0 is how a workbook says that there is none.
  if (context.workbook && filled.every((value) => isDated(value) || value.number?.eq(0)))
    return values.map((value) => (value.number ? { ...textValue('', value.at), emptyIsText: false } : value));
  const odd = filled.find((value) => !fits(value))!;
  return fault('mismatch', odd.at, { found: odd.kind!, wanted: lead.kind! });
}
