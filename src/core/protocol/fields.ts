import { z } from 'zod';
import { FIELD_TYPE_NAMES } from '../fields/field-types.ts';
import type { Localizable } from '../messages/languages.ts';
import { boolean, int, string, strings } from './common.ts';
import { FieldValue } from './records.ts';

const Choice = z.object({
  value: string,
  label: string,
  /** One of `CHOICE_COLORS`, or `#rrggbb`. */
  color: string.optional(),
  help: string.optional(),
});
export type Choice = z.infer<typeof Choice>;

/** What a field holds and which values it takes. Plain data, so the browser can judge a value as the server does. */
export const FieldSpec = z
  .object({
    name: string,
    label: string,
    help: string.optional(),
    /** The app's locale. */
    locale: string.optional(),
    type: z.enum(FIELD_TYPE_NAMES),
    required: boolean,
    default: FieldValue.optional(),
    /** A length for text, else a value. In text, because a JavaScript number cannot hold 18 digits. */
    min: string.optional(),
    max: string.optional(),
    pattern: string.optional(),
    /** Digits after the point; set for every decimal. */
    scale: int.optional(),
    /** How many of them are shown, where that is fewer. */
    shown_places: int.optional(),
    currency: string.optional(),
    unit: string.optional(),
    /** Set where each record has its own currency or unit. `shared` says that lines take it from their parent. */
    measured_by: z.object({ as: z.enum(['currency', 'unit']), shared: boolean }).optional(),
    values: z.array(Choice).optional(),
    multiple: boolean.optional(),
    /** A ref's target entity. */
    to: string.optional(),
    /** Whether a ref has a `where`, so that its picker should list with `for`. */
    limited: boolean.optional(),
    /** Whether a ref to its own entity arranges the records as a tree. */
    tree: boolean.optional(),
    /** The kinds of file that it takes, such as `.pdf` or `image/*`, and the most bytes in each. */
    accept: strings.optional(),
    max_size: int.optional(),
    /** Whether a sequence takes typed values. */
    editable: boolean.optional(),
  })
  .meta({ id: 'FieldSpec' });
export type FieldSpec = z.infer<typeof FieldSpec> & Localizable;
