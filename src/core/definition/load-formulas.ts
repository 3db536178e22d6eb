import { call, integerLiteral } from '../expression/build.ts';
import { fieldsRead, type Expression } from '../expression/expression.ts';
import { typeOfField } from '../expression/types.ts';
import type { FieldKeys } from './load-input.ts';
import type { Loader } from './loader.ts';
import type { Field } from './model.ts';

/** Rounds a formula's number to what its field holds. */
function fitted(expression: Expression, field: Field): Expression {
  if (field.type === 'integer') return call('to_integer', [expression]);
  if (field.type !== 'decimal') return expression;
  return call('to_decimal', [expression, integerLiteral(field.scale ?? 0)], typeOfField(field));
}

export function loadComputedValues(loader: Loader, fields: Map<Field, FieldKeys>): void {
  for (const [field, keys] of fields) {
    const { entity } = field;
    const type = typeOfField(field);
    const formula = loader.expression(keys.formula, { entity, place: 'a formula', names: [] }, type);
    field.formula = formula && fitted(formula, field);
    field.initial = loader.expression(keys.initial, { entity, place: '"initial"', names: ['me'] }, type);
  }
  const cyclic = [...fields].filter(([field]) => field.formula && fieldsRead(field.formula).has(field));
  for (const [field, keys] of cyclic) {
    const hint = 'A formula cannot read itself, even through other formulas or another record.';
    keys.formula?.report('CYCLE', `The formula of "${field.name}" depends on its own value.`, hint);
  }
}
