import type { FieldValue } from '../protocol/records.ts';
import { faultsOf } from '../messages/topics.ts';
import { accept, reject, type FieldSpec, type FieldTypeName, type Parsed } from './field-spec.ts';
import type { FieldType, ValueKind } from './field-type.ts';
import { boolean } from './types/boolean.ts';
import { choice, state } from './types/choices.ts';
import { file } from './types/file.ts';
import { decimal, integer } from './types/numbers.ts';
import { recurrence } from './types/recurrence.ts';
import { ref } from './types/ref.ts';
import { sequence } from './types/sequence.ts';
import { email, longtext, phone, text, url } from './types/text.ts';
import { date, datetime, time } from './types/times.ts';
import { inLanguage } from '../messages/languages.ts';

/** Every type of field, by its name in `app.yaml`. */
export const FIELD_TYPES = {
  text,
  longtext,
  email,
  url,
  phone,
  integer,
  decimal,
  boolean,
  date,
  time,
  datetime,
  recurrence,
  choice,
  state,
  ref,
  file,
  sequence,
};

export const FIELD_TYPE_NAMES = Object.keys(FIELD_TYPES) as FieldTypeName[];

/** The types that a spreadsheet's column can be given, links aside. `sheets/infer/column-type.ts` chooses among them. */
export const INFERRED_TYPE_NAMES = [
  'text',
  'longtext',
  'email',
  'url',
  'phone',
  'integer',
  'decimal',
  'boolean',
  'date',
  'time',
  'datetime',
  'choice',
] as const satisfies FieldTypeName[];

export type Typed = Pick<FieldSpec, 'type'>;

export const traitsOf = (field: Typed): FieldType => FIELD_TYPES[field.type];
export const valueKindOf = (field: Typed): ValueKind => traitsOf(field).valueKind;

export const isBoolean = (field: Typed): boolean => valueKindOf(field) === 'boolean';
export const isLink = (field: Typed): boolean => valueKindOf(field) === 'record';
export const isLinkList = (field: Pick<FieldSpec, 'type' | 'multiple'>): boolean =>
  isLink(field) && field.multiple === true;
export const isNumeric = (field: Typed): boolean => valueKindOf(field) === 'number';
export const isDecimal = (field: Typed): boolean => traitsOf(field).fixedPoint === true;
export const isInteger = (field: Typed): boolean => isNumeric(field) && !isDecimal(field);
/** Whether its values fall on a day, with or without a time. */
export const isDated = (field: Typed): boolean =>
  valueKindOf(field) === 'date' || valueKindOf(field) === 'datetime';

/** Whether its values lie along an axis, as numbers and times do. */
export const isOnAScale = (field: Typed): boolean =>
  isNumeric(field) || isDated(field) || valueKindOf(field) === 'time';

export const hasChoices = (field: Typed): boolean => traitsOf(field).requiredOption === 'values';
/** Whether its values are picked from a list: of choices, or of records. */
export const isPicked = (field: Typed): boolean => hasChoices(field) || isLink(field);
export const ignoresCase = (field: Typed): boolean => traitsOf(field).ignoresCase === true;
export const isMultiline = (field: Typed): boolean => traitsOf(field).multiline === true;

export const isState = (field: Typed): boolean => traitsOf(field).keptBy === 'workflow';
export const isSequence = (field: Typed): boolean => traitsOf(field).keptBy === 'counter';
export const isFile = (field: Typed | undefined): boolean =>
  field !== undefined && traitsOf(field).keptBy === 'fileStore';
/** Whether the engine gives every new record a value. */
export const isSetByEngine = (field: Typed): boolean => isState(field) || isSequence(field);

/** Whether its values are text that people write, unlike a choice's value or a file's id. */
export const isWrittenText = (field: Typed): boolean =>
  valueKindOf(field) === 'text' && !hasChoices(field) && !isFile(field);
/** Whether any text is a value, unlike for an address or a phone number. */
export const isFreeText = (field: Typed): boolean =>
  isWrittenText(field) && traitsOf(field).takesAnyValue === true;
export const isFreeLine = (field: Typed): boolean => isFreeText(field) && !isMultiline(field);

export function emptyValue(field: FieldSpec): FieldValue {
  return field.multiple ? [] : null;
}

export function isEmpty(value: unknown): boolean {
  if (typeof value === 'string') return value.trim() === '';
  return value === null || value === undefined || (Array.isArray(value) && value.length === 0);
}

export function sameValue(a: FieldValue | undefined, b: FieldValue | undefined): boolean {
  if (Array.isArray(a) && Array.isArray(b))
    return a.length === b.length && a.every((item) => b.includes(item));
  return a === b;
}

/** Like `sameValue`, but a list of links has an order, which counts. */
export function sameValueOf(field: FieldSpec, a: FieldValue | undefined, b: FieldValue | undefined): boolean {
  return sameValue(a, b) && (!isLinkList(field) || String(a) === String(b));
}

function parsePresent(field: FieldSpec, input: unknown): Parsed {
  const type = traitsOf(field);
  if (!field.multiple || type.parsesLists) return type.parse(input, field);
  // Any input of an action may be `multiple`.
  if (!Array.isArray(input) || input.some(isEmpty)) return reject('must be a list of values');
  const items = input.map((item) => type.parse(item, field));
  const values = items.map((item) => (item as { value: string }).value);
  return items.find((item) => !item.ok) ?? accept(isFile(field) ? [...new Set(values)] : values);
}

const QUESTION = /[?？؟]\s*$/;

/** A sentence about a field's value, from words such as "must be a whole number". A label may be a question. */
export function aboutValue(field: FieldSpec, fault: string, language?: string): string {
  const label = field.label.replace(/\s*:\s*$/, '');
  return `${QUESTION.test(label) ? faultsOf(inLanguage(field, language)).answerTo({ label }) : label} ${fault}.`;
}

/** Judges a caller's value. Blank text is empty; whether the field may be empty is a separate question. */
export function parseFieldValue(field: FieldSpec, input: unknown, language?: string): Parsed {
  const blank = isEmpty(input) && (field.multiple === true || !Array.isArray(input));
  const parsed = blank ? accept(emptyValue(field)) : parsePresent(inLanguage(field, language), input);
  return parsed.ok ? parsed : { ok: false, message: aboutValue(field, parsed.message, language) };
}

/** The JSON Schema of a value that is not empty. */
export function jsonSchemaOf(field: FieldSpec): Record<string, unknown> {
  const type = traitsOf(field);
  const schema = type.jsonSchema(field);
  return field.multiple && !type.parsesLists ? { type: 'array', items: schema } : schema;
}

export function requiredMessage(field: FieldSpec, language?: string): string {
  const { required, unanswered } = faultsOf(inLanguage(field, language));
  return QUESTION.test(field.label)
    ? unanswered({ label: field.label })
    : aboutValue(field, required, language);
}
