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

export function parsePlainText(input: unknown): Parsed {
  if (typeof input !== 'string') return reject('must be text');
  return isStorableText(input) ? accept(input) : reject('contains a character that cannot be stored');
}

function withinConstraints(text: string, field: FieldSpec): Parsed {
  if (field.min !== undefined && characterCount(text) < Number(field.min)) {
    return reject(`must have at least ${field.min} characters`);
  }
  if (field.max !== undefined && characterCount(text) > Number(field.max)) {
    return reject(`must have at most ${field.max} characters`);
  }
  if (field.pattern !== undefined && !fitsPattern(text, field.pattern)) {
    return reject('is not in the expected format');
  }
  return accept(text);
}

interface TextFormat {
  description: string;
  jsonFormat?: string;
  test(text: string): boolean;
}

function textType(format?: TextFormat): FieldType {
  return {
    options: ['min', 'max', 'pattern'],
    parse(input, field) {
      const parsed = parsePlainText(input);
      if (!parsed.ok) return parsed;
      const text = format ? (input as string).trim() : (input as string);
      if (format && !format.test(text)) return reject(`must be ${format.description}`);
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
  description: 'an e-mail address, such as name@example.com',
  jsonFormat: 'email',
  test: (value) => value.length <= 254 && EMAIL.test(value),
});

export const url = textType({
  description: 'a web address that starts with http:// or https://',
  jsonFormat: 'uri',
  test: (value) => /^https?:\/\/\S+$/i.test(value) && URL.canParse(value),
});

export const phone = textType({
  description: 'a phone number, such as +44 20 7946 0000',
  test: (value) => value.length <= 64 && PHONE.test(value) && value.replace(/\D/g, '').length >= 3,
});
export * from './patterns.ts';
