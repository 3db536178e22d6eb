import type { AppView, EntityView } from '../../../core/protocol/app-view.ts';
import type { FieldValue } from '../../../core/protocol/records.ts';
import type { Condition, TableView } from '../../../core/protocol/table-view.ts';
import { asList } from '../../fields/field-ui.ts';
import type { Operator } from '../../fields/operators.ts';
import { FIELD_UIS } from '../../fields/registry.tsx';
import { columnAt, named, type Field } from '../../model/app.ts';
import { isBlank } from '../../model/values.ts';

export function operatorsOf(field: Field): Operator[] {
  return FIELD_UIS[field.type].operators(field);
}

/** What a view's conditions come to for this person. A condition that has no value yet is in neither list. */
interface AppliedConditions {
  /** In the API's expression language. */
  expressions: string[];
  /** Those on a field that is hidden or gone, or with an operator or a value that does not fit their field. */
  unusable: Condition[];
}

function hasOptions({ values }: Field, value: FieldValue): boolean {
  return !values || asList(value).every((item) => values.some((choice) => choice.value === item));
}

export function applyConditions(
  app: AppView,
  entity: EntityView,
  conditions: Condition[],
): AppliedConditions {
  const applied: AppliedConditions = { expressions: [], unusable: [] };
  for (const condition of conditions) {
    const { path, operator, value } = condition;
    const field = columnAt(app, entity, path)?.field;
    const chosen = field && named(operatorsOf(field), operator);
    if (chosen?.operand && isBlank(value)) continue;
    const expression = chosen && hasOptions(field, value) && chosen.expression(path, value, app);
    if (expression) applied.expressions.push(expression);
    else applied.unusable.push(condition);
  }
  return applied;
}

/** Where a condition cannot be applied, no record is known to belong to the view, and so none passes. */
export function filterOf(
  app: AppView,
  entity: EntityView,
  view: Pick<TableView, 'conditions' | 'any'>,
): string {
  const { expressions, unusable } = applyConditions(app, entity, view.conditions);
  if (unusable.length > 0) return 'false';
  return expressions.map((expression) => `(${expression})`).join(view.any ? ' || ' : ' && ');
}

export function newCondition(path: string, field: Field, value: FieldValue = null): Condition {
  return { path, operator: operatorsOf(field)[0]?.name ?? 'is', value };
}
