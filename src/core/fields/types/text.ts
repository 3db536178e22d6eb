import { readVerbatim } from '../../values/reading.ts';
import { faultsOf } from '../../messages/topics.ts';
import { accept, reject, type FieldSpec, type Parsed } from '../field-spec.ts';
import type { FieldType } from '../field-type.ts';
import { fitsPattern } from '../patterns.ts';
import { characterCount, isStorableText } from '../text.ts';

const EMAIL = /^[^\s@<>,;"]+@[^\s@<>,;".]+(\.[^\s@<>,;".]+)*$/u;
const PHONE = /^\+?[\d\s().\-/]+((x|ext\.?|#) ?\d+)?$/i;

export function parsePlainText(input: unknown, field: FieldSpec): Parsed {
  if (typeof input !== 'string') return reject(faultsOf(field).text);
  return isStorableText(input) ? accept(input) : reject(faultsOf(field).unstorable);
}

function withinConstraints(text: string, field: FieldSpec): Parsed {
  if (field.min !== undefined && characterCount(text) < Number(field.min)) {
    return reject(faultsOf(field).tooShort({ least: field.min }));
  }
  if (field.max !== undefined && characterCount(text) > Number(field.max)) {
    return reject(faultsOf(field).tooLong({ most: field.max }));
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
    valueKind: 'text',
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
    search: 'contains',
  };
}

const freeText: FieldType = {
  ...textType(),
  unbounded: true,
  takesAnyValue: true,
  neighbours: (present) => [`${String(present ?? '')}x`, present?.toString().slice(0, -1)],
};

export const text: FieldType = { ...freeText, otherNames: ['string'], titleRank: 1, distinguishes: true };

/** Its indentation and line ends are part of it. */
export const longtext: FieldType = { ...freeText, reader: () => readVerbatim, multiline: true };

export const email: FieldType = {
  ...textType({
    name: 'email',
    jsonFormat: 'email',
    test: (value) => value.length <= 254 && EMAIL.test(value),
  }),
  ignoresCase: true,
  titleRank: 2,
  takesHyperlink: true,
  distinguishes: true,
  neighbours: (present) => [`x${String(present ?? '@example.com')}`],
};

export const url: FieldType = {
  ...textType({
    name: 'url',
    jsonFormat: 'uri',
    test: (value) => /^https?:\/\/\S+$/i.test(value) && URL.canParse(value),
  }),
  unbounded: true,
  titleRank: 2,
  takesHyperlink: true,
  neighbours: (present) => [`${String(present ?? 'https://example.com/')}x`],
};

export const phone: FieldType = {
  ...textType({
    name: 'phone',
    test: (value) => value.length <= 64 && PHONE.test(value) && value.replace(/\D/g, '').length >= 3,
  }),
  titleRank: 2,
  // Its signs and spaces mean something else in a number.
  isMisreadAsNumber: (value) => !/^\d+$/.test(value),
  neighbours: (present) => [`${String(present ?? '555010')}1`],
};
