import type { Access } from '../access/access.ts';
import { someNode, type Expression } from '../expression/expression.ts';
import { isVariable } from './conditions.ts';
import { hiddenReads, usesItem, type FieldRead } from './hidden-reads.ts';

/** Whether the part is a value that the caller types in, rather than a record that they pick. */
export function isTyped(access: Access, part: Expression): boolean {
  if (part.type.kind === 'record') return false;
  if (part.kind === 'variable') return part.name.startsWith('input.');
  if (part.kind !== 'field' || !isVariable(part.operands[0], 'self')) return false;
  return access.mayWrite('create', part.field) || access.mayWrite('update', part.field);
}

/** A ref that nothing fills, and for which the caller can see no record to pick. */
function cannotBePicked(access: Access, record: Expression): boolean {
  if (record.kind !== 'field' || !isVariable(record.operands[0], 'self')) return false;
  const { field } = record;
  return access.mayWrite('create', field) && !field.initial && !access.may('read', field.target!);
}

/** The hidden fields that a condition compares with something typed in, so that its outcome confirms a guess. */
export function guessableReads(
  access: Access,
  condition: Expression,
  where: (Expression | null)[],
): FieldRead[] {
  const hidden = hiddenReads({ access, where, canPickRecord: true }, condition).filter(
    ({ node }) => !isTyped(access, node) && !usesItem(node) && !cannotBePicked(access, node.operands[0]),
  );
  const comparisons = (node: Expression): Expression[] =>
    ['and', 'or', 'not', 'reduce', 'each'].includes(node.kind) ? node.operands.flatMap(comparisons) : [node];
  const guessing = comparisons(condition).filter((test) => someNode(test, (part) => isTyped(access, part)));
  return hidden.filter(({ node }) => guessing.some((test) => someNode(test, (part) => part === node)));
}
