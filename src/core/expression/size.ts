import { aboutLimit, type Limits } from '../limits.ts';
import type { Expression } from './expression.ts';

/*
 * Expressions share parts: a define or a formula may be used twice, and so may what stands before `in`. Each level of that
 * can double the work, so a short text could otherwise keep a server busy for years.
 */

const PARTS_FOR_EACH_CHARACTER = 5;

/** By the operands, which the copies of a node have in common. */
const counted = new WeakMap<Expression[], number>();

/** The number of nodes, counting shared ones each time. The bodies of formulas are not counted. */
export function partsOf({ operands }: Expression): number {
  if (operands.length === 0) return 1;
  let parts = counted.get(operands);
  if (parts === undefined)
    counted.set(
      operands,
      (parts = (operands as Expression[]).reduce((sum, operand) => sum + partsOf(operand), 1)),
    );
  return parts;
}

export function sizeFault(parts: number, limits: Limits): string | null {
  return parts > PARTS_FOR_EACH_CHARACTER * limits.expressionLength
    ? `Written out in full, the expression is too long. ${aboutLimit(limits, 'expressionLength')}`
    : null;
}
