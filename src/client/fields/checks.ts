import {
  isBoolean,
  isEmpty,
  isLinkList,
  isMultiline,
  parseFieldValue,
  requiredMessage,
  sameValueOf,
} from '../../core/fields/field-types.ts';
import type { FieldValue } from '../../core/protocol/records.ts';
import type { Field } from '../model/app.ts';
import type { CellValue } from '../model/values.ts';
import { asList, oneOf, type Entry } from './field-ui.ts';

const LONGEST_IN_SCOPE = 200;
const MOST_LINKS_IN_SCOPE = 50;

/** The error that the server would give for this entry, as far as the field alone decides. */
export function faultOf(field: Field, entry: Entry): string | null {
  if (entry.fault) return entry.fault;
  if (entry.items) {
    const faults = entry.items.flatMap((item) => faultOf(oneOf(field), item) ?? []);
    return faults[0] ?? (field.required && isEmpty(valueOf(field, entry)) ? requiredMessage(field) : null);
  }
  const parsed = parseFieldValue(field, entry.value);
  if (!parsed.ok) return parsed.message;
  return field.required && isEmpty(valueOf(field, entry)) ? requiredMessage(field) : null;
}

/** The entry in the API's spelling. A required box that was never ticked means no. */
export function valueOf(field: Field, entry: Entry): FieldValue {
  if (entry.items) {
    return entry.items
      .map((item) => valueOf(oneOf(field), item))
      .filter((value) => value !== null) as string[];
  }
  if (isBoolean(field) && field.required) return entry.value === true;
  const parsed = parseFieldValue(field, entry.value);
  return parsed.ok ? parsed.value : entry.value;
}

/** The values on which a ref's options may depend. They are sent in a URL, so long texts are left out. */
export function valuesForScope(
  fields: Field[],
  entryOf: (field: Field) => Entry | undefined,
): Record<string, FieldValue> {
  return Object.fromEntries(
    fields.flatMap((field) => {
      const entry = entryOf(field);
      if (!entry || isMultiline(field) || faultOf({ ...field, required: false }, entry)) return [];
      const value = valueOf(field, entry);
      const isLong = isLinkList(field)
        ? asList(value).length > MOST_LINKS_IN_SCOPE
        : typeof value === 'string' && value.length > LONGEST_IN_SCOPE;
      return isLong ? [] : [[field.name, value]];
    }),
  );
}

export function differs(field: Field, entry: Entry, other: CellValue | undefined): boolean {
  return (
    Boolean(entry.fault) ||
    !sameValueOf(field, valueOf(field, entry), valueOf(field, other ?? { value: null }))
  );
}
