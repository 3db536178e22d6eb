import type { FieldValue } from '../../../core/protocol/records.ts';
import { colorOf } from '../../fields/choice-colors.ts';
import type { Field } from '../../model/app.ts';

const PALETTE = ['indigo', 'teal', 'orange', 'pink', 'cyan', 'yellow', 'purple', 'lime', 'blue', 'red'];

/** Colours for the values on show together: a choice's own, and for others the next of the palette. */
export function colorsFor(field: Field, values: FieldValue[]): Map<FieldValue, string> {
  const colors = new Map<FieldValue, string>();
  for (const value of new Set(values)) {
    const given = value === null ? 'gray' : field.values && colorOf(field, String(value));
    colors.set(value, given ?? PALETTE[colors.size % PALETTE.length]!);
  }
  return colors;
}
