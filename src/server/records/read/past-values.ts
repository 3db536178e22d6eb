import type { Access } from '../../../core/access/access.ts';
import type { Field } from '../../../core/definition/model.ts';
import { TRUE } from '../../../core/expression/build.ts';
import { fieldsRead } from '../../../core/expression/expression.ts';

/** The field and, for a formula, all that it is computed from. */
export const withInputs = (field: Field): Field[] => [
  field,
  ...(field.formula ? fieldsRead(field.formula) : []),
];

/**
 * Whether a value that the field had earlier may still be shown, given the record as the caller reads it now. A formula
 * may have begun to mask a value since, so they must also read what it is computed from.
 */
export function mayReadPastValue(access: Access, field: Field, present: object): boolean {
  return withInputs(field).every((input) =>
    input.entity === field.entity
      ? Object.hasOwn(present, input.name)
      : access.rowCondition(input.entity) === TRUE && access.memberCondition(input) === TRUE,
  );
}
