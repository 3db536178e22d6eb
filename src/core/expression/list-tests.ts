import { isStored, isRef, type Ref } from '../definition/model.ts';
import { and, each, equal, not, reduce } from './build.ts';
import { usesVariable, type Expression } from './expression.ts';

export function exists(list: Expression, test: (item: Expression) => Expression): Expression {
  return reduce('any', each('filter', list, test));
}

export const includes = (list: Expression, item: Expression): Expression =>
  exists(list, (other) => equal(other, item));

/** Whether two lists hold the same items, in any order. */
export function sameItems(a: Expression, b: Expression): Expression {
  const within = (some: Expression, all: Expression): Expression =>
    not(exists(some, (item) => not(includes(all, item))));
  return and([within(a, b), within(b, a)]);
}

/** A test such as `me in project.members`, which can start from the records that pass `test` and follow their links back. */
export interface LinkSearch {
  /** The variable from which the path to the list starts. `test` does not read it. */
  root: string;
  /** The record that has the list. */
  owner: Expression;
  ref: Ref;
  /** What `test` calls a record of the list. */
  item: string;
  test: Expression;
}

function rootOf(path: Expression): string | null {
  if (path.kind === 'field') return rootOf(path.operands[0]);
  return path.kind === 'variable' ? path.name : null;
}

export function linkSearchOf(condition: Expression): LinkSearch | null {
  const filter = condition.kind === 'reduce' && condition.operation === 'any' ? condition.operands[0] : null;
  if (filter?.kind !== 'each' || filter.operation !== 'filter') return null;
  const [list, test] = filter.operands;
  if (list.kind !== 'field' || !isRef(list.field) || !isStored(list.field)) return null;
  const root = rootOf(list);
  if (root === null || usesVariable(test, (name) => name === root)) return null;
  return { root, owner: list.operands[0], ref: list.field, item: filter.variable, test };
}
