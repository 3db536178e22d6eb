import type { Entity, Field, Input, List, Ref } from '../definition/model.ts';
import type { FormattedField } from '../fields/field-type.ts';
import type { CalendarName } from './calendars.ts';
import type { FunctionName } from './functions.ts';
import { isEmail, type Type } from './types.ts';
import type { Value } from './values.ts';

export type Comparison = '<' | '<=' | '>' | '>=';
export type Reduction = 'size' | 'any' | 'sum' | 'min' | 'max' | 'first' | 'last';

type One = [Expression];
type Two = [Expression, Expression];

/**
 * A type-checked expression. The checker lowers the language to these few forms (`exists` is `any` of a `filter`),
 * so that the evaluator and the SQL compiler have little in which to disagree.
 */
export type Expression = { type: Type } & (
  | { kind: 'literal'; operands: []; value: Value }
  /** `self`, `old`, `me`, `it`, `today`, `now`, `input.NAME`, or the item of an enclosing `each`. */
  | { kind: 'variable'; operands: []; name: string }
  | { kind: 'has_role'; operands: []; role: string }
  | { kind: 'field'; operands: One; field: Field }
  | { kind: 'related'; operands: One; list: List }
  | { kind: 'table'; operands: []; entity: Entity }
  | { kind: 'list'; operands: Expression[] }
  | { kind: 'not'; operands: One }
  | { kind: 'and' | 'or'; operands: Two }
  | { kind: 'conditional'; operands: [Expression, Expression, Expression] }
  | { kind: 'coalesce'; operands: Expression[] }
  | { kind: 'equal'; operands: Two; nullsEqual: boolean }
  | { kind: 'compare'; operands: Two; operator: Comparison }
  /** The first operand is among the others, which are literals and not null. */
  | { kind: 'one_of'; operands: [Expression, ...Expression[]] }
  | { kind: 'call'; operands: Expression[]; name: FunctionName }
  | { kind: 'each'; operands: Two; operation: 'filter' | 'map' | 'sort_by'; variable: string }
  | { kind: 'take' | 'join'; operands: Two }
  | { kind: 'append'; operands: Two }
  /** For `ancestors`, the operand is the first of them; for `descendants`, the record that they descend from. */
  | { kind: 'tree'; operands: One; direction: 'ancestors' | 'descendants'; ref: Ref }
  | { kind: 'calendar'; operands: Expression[]; name: CalendarName }
  /** What was entered for a record in a table of inputs. The operands are that record, the rows and the column's values. */
  | { kind: 'cell'; operands: [Expression, Expression, Expression]; column: Input }
  | { kind: 'reduce'; operands: One; operation: Reduction }
);

export type ExpressionOf<K extends Expression['kind']> = Expression & { kind: K };

/** A `{…}` in a message. Its value, or each item of it, prints as a value of `field` would. */
export interface Placeholder {
  expression: Expression;
  field: FormattedField;
}

/** A message: text with expressions in it. */
export type Template = (string | Placeholder)[];

export function withOperands(expression: Expression, operands: Expression[]): Expression {
  return { ...expression, operands } as Expression;
}

/** Whether it is a test for equality with an e-mail address on a side, and so ignores case. */
export function comparesEmails({ kind, operands }: Expression): boolean {
  return (
    (kind === 'equal' || kind === 'one_of') && (operands as Expression[]).some(({ type }) => isEmail(type))
  );
}

export function someNode(expression: Expression, test: (node: Expression) => boolean): boolean {
  return test(expression) || expression.operands.some((operand) => someNode(operand, test));
}

export function allNodes(expression: Expression): Expression[] {
  const nodes: Expression[] = [];
  const visit = (node: Expression): void => {
    nodes.push(node);
    node.operands.forEach(visit);
  };
  visit(expression);
  return nodes;
}

export function usesVariable(expression: Expression, test: (name: string) => boolean): boolean {
  return someNode(expression, (node) => node.kind === 'variable' && test(node.name));
}

export function substitute(expression: Expression, name: string, replacement: Expression): Expression {
  if (expression.kind === 'variable') return expression.name === name ? replacement : expression;
  const operands = expression.operands.map((operand) => substitute(operand, name, replacement));
  return withOperands(expression, operands);
}

/** Every field that the expression reads, including those behind its formulas. */
export function fieldsRead(expression: Expression, found = new Set<Field>()): Set<Field> {
  for (const node of allNodes(expression)) {
    if (node.kind !== 'field' || found.has(node.field)) continue;
    found.add(node.field);
    if (node.field.formula) fieldsRead(node.field.formula, found);
  }
  return found;
}

/** Whether a list starts from stored records, and so belongs in SQL. */
export function isQuery(list: Expression): boolean {
  if (list.kind === 'each' || list.kind === 'take') return isQuery(list.operands[0]);
  if (list.kind === 'append') return list.operands.some(isQuery);
  return list.kind === 'related' || list.kind === 'table' || list.kind === 'tree';
}

/** The longest chain of refs and lists that the expression follows. */
export function refDepth(expression: Expression): number {
  const depths = expression.operands.map(refDepth);
  const deepest = Math.max(0, ...depths);
  switch (expression.kind) {
    case 'each':
      return depths.reduce((sum, depth) => sum + depth);
    case 'table':
    case 'tree':
      return deepest + 1;
    case 'field':
    case 'related': {
      const throughRef = expression.operands[0].kind === 'field' ? 1 : 0;
      return deepest + throughRef + (expression.kind === 'related' ? 1 : 0);
    }
    default:
      return deepest;
  }
}

/** The sides of a top-level `&&`. */
export function conjuncts(expression: Expression): Expression[] {
  return expression.kind === 'and' ? expression.operands.flatMap(conjuncts) : [expression];
}

/** The sides of a top-level `||`. */
export function disjuncts(expression: Expression): Expression[] {
  return expression.kind === 'or' ? expression.operands.flatMap(disjuncts) : [expression];
}
