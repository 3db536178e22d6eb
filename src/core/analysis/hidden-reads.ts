import { covers, type Access } from '../access/access.ts';
import type { Field, Grant } from '../definition/model.ts';
import { and, equal, or, recordType, TRUE, variable } from '../expression/build.ts';
import {
  allNodes,
  disjuncts,
  someNode,
  substitute,
  usesVariable,
  type Expression,
  type ExpressionOf,
} from '../expression/expression.ts';
import { linkSearchOf } from '../expression/list-tests.ts';
import { isBoolean, isPicked } from '../fields/field-types.ts';
import { implies, isPersonal, isVariable, negated, normalised } from './conditions.ts';
import { isSingleton } from './app-facts.ts';

/* Which of the fields that an expression reads are hidden from someone who learns its result. */

/** One place where an expression reads a field. */
export interface FieldRead {
  node: ExpressionOf<'field'>;
  /** The conditions under which evaluation reaches this read. */
  reachedIf: Expression[];
  /** The condition under which a mask lets the value through. */
  unmaskedIf?: Expression;
}

export function grantsShowing(access: Access, field: Field): Grant[] {
  return access.grants(field.entity, 'read').filter((grant) => covers(grant, field.name));
}

/** Whether it is about the items of a list, rather than a record that refs lead to. */
export const usesItem = (node: Expression): boolean => usesVariable(node, (name) => name.startsWith('#'));

const isFlag = ({ field, operands: [record] }: ExpressionOf<'field'>): boolean =>
  isVariable(record, 'self') && (isBoolean(field) || isPicked(field));

const isStandIn = (branch: Expression): boolean =>
  branch.kind === 'literal' && (branch.value === null || branch.type.kind === 'text');

/**
 * A mask shows a field under some condition, and otherwise a fixed text or nothing: `private ? 'Private' : name`.
 * Its author has decided who sees the field there, as one does with a grant.
 */
function isMask(node: Expression): boolean {
  if (node.kind !== 'conditional') return false;
  const [test, ...branches] = node.operands;
  const shown = branches.filter((branch) => !isStandIn(branch));
  const isValue = (branch: Expression): boolean => branch.kind === 'field' || isMask(branch);
  const tested = allNodes(test).flatMap((part) => (part.kind === 'field' ? [part.field] : []));
  const testsItself = shown.some((one) => one.kind === 'field' && tested.includes(one.field));
  return test.kind !== 'literal' && shown.length === 1 && shown.every(isValue) && !testsItself;
}

export function fieldReadsOf(
  node: Expression,
  reachedIf: Expression[] = [],
  unmaskedIf?: Expression,
): FieldRead[] {
  const [first, second, third] = node.operands as [Expression, Expression, Expression];
  if (node.kind === 'and' || node.kind === 'or') {
    const goesOn = node.kind === 'and' ? normalised(first) : negated(first);
    return [...fieldReadsOf(first, reachedIf), ...fieldReadsOf(second, [...reachedIf, goesOn])];
  }
  if (node.kind === 'conditional') {
    const masks = isMask(node);
    const branch = (value: Expression, taken: Expression): FieldRead[] =>
      fieldReadsOf(value, [...reachedIf, taken], masks ? taken : undefined);
    return [
      // Anyone can see that a value is masked, so the flag that decides it is not disclosed.
      ...fieldReadsOf(first, reachedIf).filter((source) => !(masks && isFlag(source.node))),
      ...branch(second, normalised(first)),
      ...branch(third, negated(first)),
    ];
  }
  // To find one's own record by `login == me` tells nothing about another's.
  if (node.kind === 'equal' && node.operands.some((side) => isVariable(side, 'me')) && usesItem(node))
    return [];
  // Nor does it to find oneself on a list.
  const search = linkSearchOf(node);
  if (search?.test.kind === 'equal' && search.test.operands.some((side) => isVariable(side, 'me')))
    return fieldReadsOf(search.owner, reachedIf);
  if (node.kind !== 'field') return node.operands.flatMap((operand) => fieldReadsOf(operand, reachedIf));
  return [{ node, reachedIf, unmaskedIf }, ...fieldReadsOf(first, reachedIf, unmaskedIf)];
}

/** Who learns an expression's result, and where. */
export interface Recipient {
  access: Access;
  /** The conditions on the record under which they learn it, of which any may hold. Null always holds. */
  where: (Expression | null)[];
  /**
   * Whether they can make the expression read any record. A field then counts as hidden unless they may read
   * it on all records.
   */
  canPickRecord?: boolean;
}

/** A record that a caller names in a ref is one that they may read. */
const isNamedByCaller = (record: Expression): boolean =>
  record.kind === 'variable'
    ? !usesItem(record)
    : record.kind === 'field' &&
      (isVariable(record.operands[0], 'self') ||
        (record.operands[0].kind === 'field' &&
          record.operands[0].field === record.operands[0].field.entity.ownedBy?.via));

function isReadableThroughout(
  { access, canPickRecord }: Recipient,
  { field, operands: [record] }: FieldRead['node'],
): boolean {
  const isOnEveryReadable = access.memberCondition(field) === TRUE;
  if (!canPickRecord) return isOnEveryReadable || usesVariable(record, (name) => name !== 'self');
  return isOnEveryReadable && (isNamedByCaller(record) || !isPersonal(access.rowCondition(field.entity)));
}

export function isHidden(audience: Recipient, { node, reachedIf, unmaskedIf }: FieldRead): boolean {
  const { access, where } = audience;
  const { field, operands } = node;
  // Showing the title of a linked record, or reading a setting, is normal use and no disclosure.
  const isPlain =
    !isVariable(operands[0], 'self') && (field === field.entity.title || isSingleton(field.entity));
  if (isPlain || where.length === 0) return false;
  if (access.hidesLinks(field)) return true;
  const needed = grantsShowing(access, field).map((grant) =>
    grant.where ? normalised(substitute(grant.where, 'self', operands[0])) : null,
  );
  // A mask that is the wrong way round shows the value just where the grant hides it.
  if (unmaskedIf)
    return needed.some((one) => one && disjuncts(one).some((way) => implies(way, negated(unmaskedIf))));
  if (!access.mayRead(field)) return true;
  if (isReadableThroughout(audience, node) || needed.includes(null)) return false;
  const me = variable('me', recordType(field.entity));
  const known = (one: Expression | null): Expression =>
    and([equal(me, me), ...reachedIf, ...(one ? [normalised(one)] : [])]);
  return where.some(
    (one) => !(one ? disjuncts(one) : [null]).every((way) => implies(known(way), or(needed as Expression[]))),
  );
}

/**
 * The expression's reads of fields that are hidden from the recipient. Reads through `me` or through the
 * record's own lists do not count.
 */
export function hiddenReads(audience: Recipient, expression: Expression): FieldRead[] {
  const isOwn = someNode(expression, (node) => isVariable(node, 'me'));
  const searches = someNode(expression, (node) => node.kind === 'table');
  return fieldReadsOf(expression).filter((source) => {
    const canPickRecord = audience.canPickRecord && (usesItem(source.node) ? searches && !isOwn : true);
    return isHidden({ ...audience, canPickRecord }, source);
  });
}
