import { faultsOf } from '../words/words.ts';
import { accept, reject, type FieldSpec, type FieldType, type Parsed } from './field-spec.ts';
import { fitsPattern } from './patterns.ts';

// PostgreSQL cannot store NUL, and neither database can store half of a surrogate pair.
const UNSTORABLE = /[\0\p{Surrogate}]/u;
const EMAIL = /^[^\s@<>,;"]+@[^\s@<>,;".]+(\.[^\s@<>,;".]+)*$/u;
const PHONE = /^\+?[\d\s().\-/]+((x|ext\.?|#) ?\d+)?$/i;

export function isStorableText(text: string): boolean {
  return !UNSTORABLE.test(text);
}

export function characterCount(text: string): number {
  return text.length - (text.match(/[\u{10000}-\u{10FFFF}]/gu)?.length ?? 0);
}

export function parsePlainText(input: unknown, field: FieldSpec): Parsed {
  if (typeof input !== 'string') return reject(faultsOf(field).text);
  return isStorableText(input) ? accept(input) : reject(faultsOf(field).unstorable);
}

function withinConstraints(text: string, field: FieldSpec): Parsed {
  if (field.min !== undefined && characterCount(text) < Number(field.min)) {
    return reject(faultsOf(field).tooShort(field.min));
  }
  if (field.max !== undefined && characterCount(text) > Number(field.max)) {
    return reject(faultsOf(field).tooLong(field.max));
  }
  if (field.pattern !== undefined && !fitsPattern(text, field.pattern)) {
    return reject(faultsOf(field).pattern);
  }
  return accept(text);
}

interface TextFormat {
  name: 'email' | 'url' | 'phone';
  jsonFormat?: string;
  test(text: string): boolean;
}

function textType(format?: TextFormat): FieldType {
  return {
    options: ['min', 'max', 'pattern'],
    parse(input, field) {
      const parsed = parsePlainText(input, field);
      if (!parsed.ok) return parsed;
      const text = format ? (input as string).trim() : (input as string);
      if (format && !format.test(text)) return reject(faultsOf(field)[format.name]);
      return withinConstraints(text, field);
    },
    jsonSchema: (field) => ({
      type: 'string',
      ...(format?.jsonFormat && { format: format.jsonFormat }),
      ...(field.min !== undefined && { minLength: Number(field.min) }),
      ...(field.max !== undefined && { maxLength: Number(field.max) }),
    }),
  };
}

export const text = textType();

export const email = textType({
  name: 'email',
  jsonFormat: 'email',
  test: (value) => value.length <= 254 && EMAIL.test(value),
});

export const url = textType({
  name: 'url',
  jsonFormat: 'uri',
  test: (value) => /^https?:\/\/\S+$/i.test(value) && URL.canParse(value),
});

export const phone = textType({
  name: 'phone',
  test: (value) => value.length <= 64 && PHONE.test(value) && value.replace(/\D/g, '').length >= 3,
});
