/** A translated part of a formula, and how a spreadsheet turns one kind of value into another. */
import Big from 'big.js';
import type { Vocabulary } from '../conditions/vocabulary.ts';
import type { FieldSpec } from '../fields/field-spec.ts';
import type { ValueKind } from '../fields/field-type.ts';
import { isDecimal, valueKindOf } from '../fields/field-types.ts';
import type { Limits } from '../limits.ts';
import { readClock, readDate } from '../values/date-text.ts';
import { localeSpelling } from '../values/locale-spelling.ts';
import { fault, type Span } from './faults.ts';
import type { Formula, Notation } from './formula.ts';
import { labelled, nearest } from './labels.ts';
import { fill, treeOf, type Tree } from './tree.ts';

export interface FormulaContext extends Notation {
  vocabulary: Vocabulary;
  limits: Limits;
  /** Whether an empty number counts as 0, as in a spreadsheet. Otherwise what is worked out from it is empty. */
  emptyIsZero: boolean;
  /** Inside a total: the list that it runs over, as an expression, and the name of its item. */
  range?: { list: string; item: string };
  /** Is told the label of each text that turns out to be a choice. */
  onChoice?: (text: Span, label: string) => void;
}

export interface Value {
  tree: Tree;
  /** Null for `""`, which goes with every kind. */
  kind: ValueKind | null;
  at: Formula;
  /** A number's places. A quotient has none. */
  scale?: number;
  /** The field whose currency, unit, choices or target it has. */
  like?: FieldSpec;
  /** Whether it can be an empty cell. A division by zero is none: like an error, it empties all that is made of it. */
  mayBeEmpty?: boolean;
  /** Set where it is a number that was typed. */
  number?: Big;
  /** Set where it is a text that was typed. */
  text?: string;
}

export type Translate = (formula: Formula, context: FormulaContext, wanted?: FieldSpec) => Value;

export const made = (kind: ValueKind, tree: Tree, at: Formula, more?: Partial<Value>): Value => ({
  kind,
  tree,
  at,
  ...more,
});

export const emptyValue = (at: Formula): Value => ({ kind: null, tree: fill('null'), at, mayBeEmpty: true });

export const textValue = (text: string, at: Formula): Value =>
  text === '' ? emptyValue(at) : made('text', treeOf('text', text), at, { text });

export function numberValue(digits: string, at: Formula): Value {
  const number = new Big(digits);
  const plain = /^-?(0|[1-9]\d*)(\.\d+)?$/.test(digits) ? digits.replace('-', '') : number.abs().toFixed();
  const tree = fill(number.lt(0) ? '-_1' : '_1', treeOf('number', plain));
  return made('number', tree, at, { number, scale: plain.split('.')[1]?.length ?? 0 });
}

export const fieldValue = (field: FieldSpec, tree: Tree, at: Formula, mayBeEmpty: boolean): Value =>
  made(valueKindOf(field), tree, at, { like: field, mayBeEmpty, scale: isDecimal(field) ? field.scale : 0 });

/** A field in per cent holds 15 where a spreadsheet holds 0.15, and so does every value that is like it. */
export const isPercent = ({ like }: Pick<Value, 'like'>): boolean => like?.unit === '%';

export const asFraction = (value: Value): Value =>
  isPercent(value)
    ? { ...value, tree: fill('_1 / 100', value.tree), like: undefined, scale: undefined }
    : value;

export const inPercent = (value: Value): Value =>
  value.number
    ? numberValue(value.number.times(100).toFixed(), value.at)
    : { ...value, tree: fill('_1 * 100', value.tree) };

/** Brings numbers that are added, compared or chosen between to one measure. */
export function inOneMeasure(values: Value[]): Value[] {
  const like = values.find(isPercent)?.like;
  if (!like) return values;
  if (!values.every((value) => isPercent(value) || value.number || !value.kind))
    return values.map(asFraction);
  return values.map((value) => (value.number ? { ...inPercent(value), like } : value));
}

export const orZero = (value: Value): Value =>
  value.mayBeEmpty ? { ...value, tree: fill('coalesce(_1, 0)', value.tree), mayBeEmpty: false } : value;

export const wrongKind = ({ at, kind }: Value, wanted: ValueKind): never =>
  fault('wrongKind', at, { found: kind ?? 'text', wanted });

export function asNumber(value: Value, emptyIsZero: boolean): Value {
  if (value.kind === 'boolean') return made('number', fill('_1 ? 1 : 0', value.tree), value.at, { scale: 0 });
  if (value.kind !== 'number') wrongKind(value, 'number');
  return emptyIsZero ? orZero(value) : value;
}

export function asWhole(value: Value, emptyIsZero: boolean): Value {
  const number = asFraction(asNumber(value, emptyIsZero));
  return number.scale === 0 ? number : made('number', fill('floor(_1)', number.tree), value.at, { scale: 0 });
}

export function asCondition(value: Value): Value {
  if (value.kind === 'number') return made('boolean', fill('_1 != 0', orZero(value).tree), value.at);
  return value.kind === 'boolean' ? value : wrongKind(value, 'boolean');
}

/** A choice gives its label, and a record its title. */
export function asText(value: Value): Value {
  const choices = value.like?.values;
  if (value.kind === null || (value.kind === 'text' && !choices)) return value;
  const tree = (choices ?? [])
    .filter((choice) => choice.label !== choice.value)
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
  return made('text', tree, value.at, { mayBeEmpty: value.mayBeEmpty });
}

/** A spreadsheet compares text without regard to its case. */
export function inLowerCase(value: Value): Value {
  if (value.text !== undefined) return textValue(value.text.toLowerCase(), value.at);
  const { tree } = asText(value);
  const isLower = value.kind === null || (tree.op === 'rcall' && tree.name === 'lower');
  return made('text', isLower ? tree : fill('_1.lower()', tree), value.at);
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

export const clockValue = (clock: string, at: Formula): Value =>
  made('time', fill('time(_1)', treeOf('text', clock.replace(/^(..:..):00$/, '$1'))), at);

export const dayValue = (date: string, at: Formula): Value =>
  made('date', fill('date(_1)', treeOf('text', date)), at);

export const isDated = ({ kind }: Pick<Value, 'kind'>): boolean => kind === 'date' || kind === 'datetime';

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

export function asDate(value: Value, notation: Notation): Value {
  const date = asMoment(value, 'date', notation);
  return isDated(date) ? date : wrongKind(date, 'date');
}

const labelsOf = ({ like }: Value): string | undefined => like?.values?.map(({ value }) => value).join();

/** Values of which one is the result. If only text can hold them all, they become text. */
export function alike(given: Value[], context: FormulaContext): Value[] {
  const lead = given.find((value) => value.kind !== null && value.text === undefined);
  if (!lead) return given;
  const values = given.map((value) => asChoice(value, lead.like, context) ?? value);
  const filled = values.filter(({ kind }) => kind !== null);
  const fits = (value: Value): boolean =>
    (value.kind === lead.kind || (isDated(value) && isDated(lead))) &&
    value.like?.to === lead.like?.to &&
    labelsOf(value) === labelsOf(lead);
  if (filled.every(fits)) return inOneMeasure(values);
  if (filled.some(({ kind }) => kind === 'text' || kind === 'record')) return given.map(asText);
  const odd = filled.find((value) => !fits(value))!;
  return fault('mismatch', odd.at, { found: odd.kind!, wanted: lead.kind! });
}

/** What a value is that is one of these, or their sum. They are `alike`. */
export function oneOf(values: Value[], tree: Tree, at: Formula, mayBeEmpty?: boolean): Value {
  const filled = values.filter(({ kind }) => kind !== null);
  const kind = filled.some((one) => one.kind === 'datetime') ? 'datetime' : (filled[0]?.kind ?? null);
  const scales = filled.map(({ scale }) => scale);
  const scale = scales.includes(undefined) ? undefined : Math.max(0, ...(scales as number[]));
  const likes = filled.flatMap(({ like }) => like ?? []);
  const measured = likes.filter(({ currency, unit }) => currency ?? unit);
  const like = measured[0] ?? likes[0];
  const agree =
    kind === 'number'
      ? measured.every(({ currency, unit }) => currency === like?.currency && unit === like?.unit)
      : filled.every((one) => one.like?.type === like?.type || (one.like?.values && like?.values));
  return { kind, tree, at, scale, mayBeEmpty, like: agree ? like : undefined };
}
