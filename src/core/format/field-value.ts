import type { FormattedField } from '../fields/field-type.ts';
import { isDated, traitsOf } from '../fields/field-types.ts';
import type { FieldValue } from '../protocol/records.ts';
import type { Region } from './region.ts';

/** A value as people read it, such as £3,060.00 or 14 Jan 2027. A ref's title and a file's name must be looked up instead. */
export function formatFieldValue(value: FieldValue, field: FormattedField, region: Region): string {
  if (value === null) return '';
  if (Array.isArray(value)) return value.map((item) => formatFieldValue(item, field, region)).join(', ');
  // A page still holds the old texts of a field that has just become a date, until it has read them again.
  if (isDated(field) && !/^\d{4}-\d\d-\d\d/.test(String(value))) return String(value);
  return traitsOf(field).format?.(String(value), field, region) ?? String(value);
}

/** A date as people read it. Any other text, such as one that cannot be converted to a date, stays as it is. */
export function formatIfDate(text: string, field: FormattedField, region: Region): string {
  const parsed = isDated(field) ? traitsOf(field).parse(text, field) : null;
  return parsed?.ok ? formatFieldValue(parsed.value, field, region) : text;
}
