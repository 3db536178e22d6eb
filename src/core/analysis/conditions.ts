import type { Field } from '../definition/model.ts';
import { PUBLIC } from '../definition/names.ts';
import { and, isNullLiteral, not, or } from '../expression/build.ts';
import { conjuncts, disjuncts, usesVariable, type Expression } from '../expression/expression.ts';

/*
 * Static analysis of conditions, without any record. When the answer is unknown, each function gives the one
 * that causes no warning.
 */

export const isVariable = (node: Expression, name: string): boolean =>
  node.kind === 'variable' && node.name === name;

/**
 * The same condition with each `!` moved inwards, and `flag == true` as `flag`, so that equivalent conditions
 * look the same.
 */
export function normalised(condition: Expression, isDenied = false): Expression {
  const { kind, operands } = condition;
  if (kind === 'not') return normalised(operands[0], !isDenied);
  if (kind === 'and' || kind === 'or')
    return ((kind === 'and') === isDenied ? or : and)(operands.map((side) => normalised(side, isDenied)));
  if (kind === 'equal' && operands[1].kind === 'literal' && typeof operands[1].value === 'boolean')
    return normalised(operands[0], operands[1].value ? isDenied : !isDenied);
  return isDenied ? not(condition) : condition;
}

export const negated = (condition: Expression): Expression => normalised(condition, true);

/** The value of a condition for every record in this state, or null if it depends on more than the state. */
export function inState(condition: Expression, state: Field, value: string): boolean | null {
  const { kind, operands } = condition;
  if (kind === 'and' || kind === 'or' || kind === 'not') {
    const sides = operands.map((side) => inState(side, state, value));
    if (kind === 'not') return sides[0] === null ? null : !sides[0];
    const decisive = kind === 'or';
    return sides.includes(decisive) ? decisive : sides.includes(null) ? null : !decisive;
  }
  if (kind === 'literal') return condition.value === true;
  if (kind !== 'equal' && kind !== 'one_of') return null;
  const values = operands.flatMap((side) => (side.kind === 'literal' ? [side.value] : []));
  const isState = (side: Expression): boolean =>
    side.kind === 'field' && side.field === state && isVariable(side.operands[0], 'self');
  return operands.some(isState) && values.length === operands.length - 1 ? values.includes(value) : null;
}

/** Whether every way of meeting the condition depends on who is asking. */
export function isPersonal(condition: Expression | null): boolean {
  if (condition?.kind === 'and') return condition.operands.some(isPersonal);
  if (condition?.kind === 'or') return condition.operands.every(isPersonal);
  return condition !== null && condition.kind !== 'not' && usesVariable(condition, (name) => name === 'me');
}

/** Whether the condition fails for someone who is not signed in. */
export function needsSignIn(condition: Expression | null): boolean {
  if (condition?.kind === 'and') return condition.operands.some(needsSignIn);
  if (condition?.kind === 'or') return condition.operands.every(needsSignIn);
  if (condition?.kind === 'has_role') return condition.role !== PUBLIC;
  const denied = condition?.kind === 'not' ? condition.operands[0] : null;
  return isPersonal(denied?.kind === 'equal' && denied.operands.some(isNullLiteral) ? denied : condition);
}

/** The same text for two expressions that are written alike. */
function spelling(node: Expression): string {
  const operands = node.operands.map(spelling);
  const detail = JSON.stringify(
    { ...node, type: null, start: null, nullsEqual: null, operands: null },
    (key, part: unknown) => {
      if (['field', 'list', 'entity', 'ref'].includes(key)) return (part as { name: string }).name;
      return part === null || (typeof part === 'string' && /^#\d+$/.test(part)) ? undefined : part;
    },
  );
  return `${detail}(${(node.kind === 'equal' ? operands.sort() : operands).join()})`;
}

/** Whether `given` implies `needed`, judged by their parts alone. Null is a condition that always holds. */
export function implies(given: Expression | null, needed: Expression | null): boolean {
  if (!needed || !given) return !needed;
  return disjuncts(given).every((way) => {
    const known = new Set(conjuncts(way).map(spelling));
    const follows = (part: Expression): boolean =>
      known.has(spelling(part)) ||
      (part.kind === 'and' && part.operands.every(follows)) ||
      (part.kind === 'or' && part.operands.some(follows));
    return follows(needed);
  });
}
