import type { AppView, EntityView } from '../../../core/protocol/app-view.ts';
import type { FieldValue } from '../../../core/protocol/records.ts';
import type { Condition, TableView } from '../../../core/protocol/table-view.ts';
import type { Operator } from '../../fields/operators.ts';
import { FIELD_UIS } from '../../fields/registry.tsx';
import { columnAt, named, type Field } from '../../model/app.ts';
import { isBlank } from '../../model/values.ts';

export function operatorsOf(field: Field): Operator[] {
  return FIELD_UIS[field.type].operators(field);
}

function expressionOf(app: AppView, entity: EntityView, { path, operator, value }: Condition): string | null {
  const field = columnAt(app, entity, path)?.field;
  const chosen = field && named(operatorsOf(field), operator);
  if (!chosen || (chosen.operand && isBlank(value))) return null;
  return chosen.expression(path, value, app);
}

/** The conditions that are complete, each in the API's expression language. */
export function expressionsOf(app: AppView, entity: EntityView, conditions: Condition[]): string[] {
  return conditions.flatMap((condition) => expressionOf(app, entity, condition) ?? []);
}

export function filterOf(
  app: AppView,
  entity: EntityView,
  view: Pick<TableView, 'conditions' | 'any'>,
): string {
  return expressionsOf(app, entity, view.conditions)
    .map((expression) => `(${expression})`)
    .join(view.any ? ' || ' : ' && ');
}

export function newCondition(path: string, field: Field, value: FieldValue = null): Condition {
  return { path, operator: operatorsOf(field)[0]?.name ?? 'is', value };
}
