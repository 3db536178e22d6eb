import { and, literal } from './build.ts';
import {
  allNodes,
  conjuncts,
  isQuery,
  someNode,
  usesVariable,
  withOperands,
  type Expression,
  type ExpressionOf,
} from './expression.ts';
import type { Value } from './values.ts';

const hasNoSql = ({ kind }: Expression): boolean => kind === 'calendar' || kind === 'cell';

export const needsEvaluator = (expression: Expression): boolean => someNode(expression, hasNoSql);

/**
 * Replaces all that does not depend on a query's own rows by its value, so that SQL never meets `old`, an input, or a
 * calendar that could be worked out beforehand. `rows` names the variables that stay.
 */
export async function closeOver(
  expression: Expression,
  rows: string[],
  valueOf: (part: Expression) => Promise<Value>,
): Promise<Expression> {
  const inner = expression.kind === 'each' ? [...rows, expression.variable] : rows;
  const operands: Expression[] = [];
  for (const operand of expression.operands) {
    if (isQuery(operand) || usesVariable(operand, (name) => inner.includes(name))) {
      operands.push(await closeOver(operand, inner, valueOf));
      continue;
    }
    const value = await valueOf(operand);
    const { type } = operand;
    const items = type.kind === 'list' && (value as Value[]).map((item) => literal(item, type.of));
    operands.push(items ? { kind: 'list', operands: items, type } : literal(value, type));
  }
  return withOperands(expression, operands);
}

/** Whether a calendar, or a cell of a table of inputs, must be worked out for each row, which SQL cannot do. */
export function needsEvaluatorPerRow(expression: Expression): boolean {
  const nodes = allNodes(expression);
  const items = nodes.flatMap((node) => (node.kind === 'each' ? [node.variable] : []));
  return nodes.some((node) => hasNoSql(node) && usesVariable(node, (name) => items.includes(name)));
}

/** The same filter in two parts, so that SQL still narrows the rows that a calendar is worked out for. */
export function sqlFirst(filter: ExpressionOf<'each'>): ExpressionOf<'each'> {
  const [list, body] = filter.operands;
  const plain = conjuncts(body).filter((test) => !needsEvaluator(test));
  if (filter.operation !== 'filter' || plain.length === 0 || !isQuery(list) || !needsEvaluator(body))
    return filter;
  return {
    ...filter,
    operands: [{ ...filter, operands: [list, and(plain)] }, and(conjuncts(body).filter(needsEvaluator))],
  };
}
