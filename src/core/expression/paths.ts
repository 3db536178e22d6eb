import type { Field } from '../definition/model.ts';
import type { Expression } from './expression.ts';

/** `[a, b]` for `self.a.b`. Null for an expression that is no such path. */
export function pathOf(expression: Expression): Field[] | null {
  if (expression.kind === 'variable') return expression.name === 'self' ? [] : null;
  if (expression.kind !== 'field') return null;
  const before = pathOf(expression.operands[0]);
  return before && [...before, expression.field];
}
