import type { FieldSpec } from '../../../core/fields/field-spec.ts';
import { isBoolean, isInteger, parseFieldValue } from '../../../core/fields/field-types.ts';
import type { Entry } from '../../fields/field-ui.ts';

const BOOLEANS = new Map([
  ['true', true],
  ['false', false],
]);

function asJson(field: FieldSpec, texts: string[]): unknown {
  if (field.multiple)
    return texts.flatMap((text) =>
      field.values?.some(({ value }) => value === text) ? text : text.split(','),
    );
  const [text = ''] = texts;
  if (isBoolean(field)) return BOOLEANS.get(text) ?? text;
  return isInteger(field) && /^-?\d+$/.test(text) ? Number(text) : text;
}

/** The values that a URL gives to a new record, in the API's format. Invalid ones are left out. */
export function prefilled(fields: FieldSpec[], given: URLSearchParams): Record<string, Entry> {
  const entries = fields.flatMap((field) => {
    const parsed = given.has(field.name) && parseFieldValue(field, asJson(field, given.getAll(field.name)));
    return parsed && parsed.ok ? [[field.name, { value: parsed.value }] as const] : [];
  });
  return Object.fromEntries(entries);
}
