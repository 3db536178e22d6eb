import type { FieldValue } from '../protocol/records.ts';
import type { FIELD_TYPES } from './field-types.ts';

export type { Choice, FieldSpec } from '../protocol/fields.ts';

export type FieldTypeName = keyof typeof FIELD_TYPES;

export const CHOICE_COLORS = [
  'gray',
  'red',
  'pink',
  'purple',
  'violet',
  'indigo',
  'blue',
  'cyan',
  'teal',
  'green',
  'lime',
  'yellow',
  'orange',
] as const;

/** A fault's `message` follows the field's label: "must be a whole number". */
export type Parsed = { ok: true; value: FieldValue } | { ok: false; message: string };

export const accept = (value: FieldValue): Parsed => ({ ok: true, value });
export const reject = (message: string): Parsed => ({ ok: false, message });
