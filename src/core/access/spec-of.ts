import type { Field, Input } from '../definition/model.ts';
import type { FieldSpec } from '../fields/field-spec.ts';

const isOfParent = (first: Field): boolean => first === first.entity.ownedBy?.via;

/** What a caller is told of a field: plain data, without its expressions. */
export function specOf(input: Input): FieldSpec {
  const {
    name,
    label,
    help,
    type,
    required,
    min,
    max,
    pattern,
    scale,
    currency,
    unit,
    values,
    multiple,
    to,
    editable,
    measuredBy,
  } = input;
  const constraints = { min, max, pattern, scale, currency, unit, values, multiple, to, editable };
  return {
    name,
    label,
    help,
    type,
    required,
    default: input.default,
    measured_by: measuredBy && { as: measuredBy.as, shared: isOfParent(measuredBy.path[0]!) },
    shown_places: input.shown_places,
    ...constraints,
    locale: input.locale,
    accept: input.accept,
    max_size: input.max_size,
    limited: (input.where ?? input.tree) && true,
    tree: input.tree,
  };
}
