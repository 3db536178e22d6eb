import type { FieldSpec } from '../fields/field-spec.ts';
import type { Total } from '../protocol/constants.ts';

/** How to show a field's total. The average of whole numbers has a decimal place. */
export function shownAs<Field extends FieldSpec>(total: Total, field: Field): Field {
  return total === 'avg' ? { ...field, type: 'decimal', scale: field.scale || 1 } : field;
}
