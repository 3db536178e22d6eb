import { checkerScope, tryExpression } from '../conditions/scope.ts';
import type { Expression } from '../expression/expression.ts';
import { ExpressionError } from '../expression/faults.ts';
import { BOOLEAN } from '../expression/types.ts';
import type { Limits } from '../limits.ts';
import type { App, Entity } from './model.ts';

/** Conditions that the builder tries before they are saved, one on each line. Null where one has a fault. */
export function loadUnsavedConditions(
  definition: { app: App; limits: Limits },
  entity: Entity,
  name: string,
): Expression[] | null {
  const scope = checkerScope(definition, { entity, names: ['me'] });
  const conditions: Expression[] = [];
  for (const line of name.split('\n').slice(1)) {
    const checked = tryExpression(line, scope, BOOLEAN);
    if (checked instanceof ExpressionError) return null;
    conditions.push(checked);
  }
  return conditions;
}

const UNSAVED = 'unsaved:\n';

export const isUnsavedName = (name: string): boolean => name.startsWith(UNSAVED);

/** What stands for these conditions in place of a screen's name. */
export const unsavedName = (conditions: string[]): string =>
  UNSAVED + conditions.map((text) => text.replaceAll('\n', ' ')).join('\n');
