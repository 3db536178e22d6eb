import type { FieldValue } from '../protocol/records.ts';
import type { FIELD_TYPES } from './field-types.ts';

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

export interface Choice {
  value: string;
  label: string;
  /** One of `CHOICE_COLORS`, or `#rrggbb`. */
  color?: string;
  help?: string;
}

/** What a field holds and which values it takes. Plain data, so the browser can judge a value as the server does. */
export interface FieldSpec {
  name: string;
  label: string;
  help?: string;
  /** The app's, in whose language the label is, and so whatever is said against a value. */
  locale?: string;
  type: FieldTypeName;
  required: boolean;
  default?: FieldValue;
  /** A length for text, else a value. In text, because a JavaScript number cannot hold 18 digits. */
  min?: string;
  max?: string;
  pattern?: string;
  /** Digits after the point; set for every decimal. */
  scale?: number;
  currency?: string;
  unit?: string;
  values?: Choice[];
  multiple?: boolean;
  /** A ref's target entity. */
  to?: string;
  /** Whether a ref has a `where`, so that its picker should list with `for`. */
  limited?: boolean;
  /** The kinds of file that it takes, such as `.pdf` or `image/*`, and the most bytes in each. */
  accept?: string[];
  max_size?: number;
  /** Whether a sequence takes typed values. */
  editable?: boolean;
}

/** A fault's `message` follows the field's label: "must be a whole number". */
export type Parsed = { ok: true; value: FieldValue } | { ok: false; message: string };

export const accept = (value: FieldValue): Parsed => ({ ok: true, value });
export const reject = (message: string): Parsed => ({ ok: false, message });
