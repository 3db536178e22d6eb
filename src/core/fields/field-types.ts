import type { FieldValue } from '../protocol/records.ts';
import { faultsOf } from '../words/words.ts';
import { boolean } from './boolean.ts';
import { choice, state } from './choices.ts';
import {
  accept,
  reject,
  type FieldSpec,
  type FieldType,
  type FieldTypeName,
  type Parsed,
} from './field-spec.ts';
import { file } from './file.ts';
import { decimal, integer } from './numbers.ts';
import { ref } from './ref.ts';
import { sequence } from './sequence.ts';
import { email, phone, text, url } from './text.ts';
import { date, datetime, time } from './times.ts';

export const FIELD_TYPES: Record<FieldTypeName, FieldType> = {
  text,
  longtext: text,
  email,
  url,
  phone,
  integer,
  decimal,
  boolean,
  date,
  time,
  datetime,
  choice,
  state,
  ref,
  file,
  sequence,
};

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

function parsePresent(field: FieldSpec, input: unknown): Parsed {
  const type = FIELD_TYPES[field.type];
  if (!field.multiple || field.type === 'choice') return type.parse(input, field);
  // Any input of an action may be `multiple`.
  if (!Array.isArray(input) || input.some(isEmpty)) return reject('must be a list of values');
  const items = input.map((item) => type.parse(item, field));
  const values = items.map((item) => (item as { value: string }).value);
  return items.find((item) => !item.ok) ?? accept(field.type === 'file' ? [...new Set(values)] : values);
}

/** Judges a caller's value. Blank text is empty; whether the field may be empty is a separate question. */
export function parseFieldValue(field: FieldSpec, input: unknown): Parsed {
  const blank = isEmpty(input) && (field.multiple === true || !Array.isArray(input));
  const parsed = blank ? accept(emptyValue(field)) : parsePresent(field, input);
  return parsed.ok ? parsed : { ok: false, message: `${field.label} ${parsed.message}.` };
}

export function requiredMessage(field: FieldSpec): string {
  return `${field.label} ${faultsOf(field).required}.`;
}
