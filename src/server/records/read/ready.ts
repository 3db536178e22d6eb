import type { Action } from '../../../core/definition/model.ts';
import { field, oneOf, self, textLiteral } from '../../../core/expression/build.ts';
import { needsEvaluator } from '../../../core/expression/close.ts';
import { conjuncts, substitute, usesVariable, type Expression } from '../../../core/expression/expression.ts';

/**
 * The parts of an action's `from` and guard that SQL can test. The rest must still be evaluated for each
 * record that passes.
 */
export function readyFor({ entity, state, from, guard }: Action): Expression[] {
  const tests = guard ? conjuncts(substitute(guard, 'old', self(entity))) : [];
  return [
    ...(state && from ? [oneOf(field(self(entity), state), from.map(textLiteral))] : []),
    ...tests.filter(
      (test) => !needsEvaluator(test) && !usesVariable(test, (name) => name.startsWith('input.')),
    ),
  ];
}
