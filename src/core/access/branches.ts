import { isRef, isStored, type Field, type Ref } from '../definition/model.ts';
import { and, or, recordType, variable } from '../expression/build.ts';
import {
  conjuncts,
  disjuncts,
  usesVariable,
  withOperands,
  type Expression,
} from '../expression/expression.ts';
import { linkSearchOf, type LinkSearch } from '../expression/list-tests.ts';
import { perObject } from '../per-object.ts';

/** One alternative of a read condition: a side of its `||`, or several sides that go through the same ref. */
export interface AccessBranch {
  condition: Expression;
  /**
   * Set if the branch holds only when a ref points at certain records. A target qualifies if it passes any of
   * `tests`, in which it is `self`.
   */
  through?: { ref: Ref; tests: Expression[]; isAll: boolean };
}

const isOwn = (expression: Expression): boolean => usesVariable(expression, (name) => name === 'self');

/** The field of `self` from which a path starts. */
export function startOf(path: Expression): Field | null {
  if (path.kind !== 'field') return null;
  const [record] = path.operands;
  return record.kind === 'variable' && record.name === 'self' ? path.field : startOf(record);
}

/** `self.a.b` as seen from the record that `a` points at. */
function fromTarget(path: Expression, ref: Ref): Expression {
  const [record] = path.operands as [Expression];
  return record.kind === 'variable'
    ? variable('self', recordType(ref.target))
    : withOperands(path, [fromTarget(record, ref)]);
}

/** `me in project.members` as the test `me in members` on the project. */
function listOnTarget(test: Expression, { owner }: LinkSearch): { ref: Ref; test: Expression } | null {
  const ref = startOf(owner);
  if (!ref || !isRef(ref) || !isStored(ref)) return null;
  const filter = test.operands[0]!;
  const [list, body] = filter.operands as [Expression, Expression];
  return { ref, test: withOperands(test, [withOperands(filter, [fromTarget(list, ref), body])]) };
}

/** `owner.manager == me` as the test `manager == me` on the owner. It must fail where the ref is empty. */
function onTarget(test: Expression): { ref: Ref; test: Expression } | null {
  const search = linkSearchOf(test);
  if (search) return listOnTarget(test, search);
  const [path, other] = test.operands.filter(isOwn);
  const ref = test.kind === 'equal' && !test.nullsEqual && path && !other ? startOf(path) : null;
  if (!ref || !isRef(ref) || !isStored(ref)) return null;
  const operands = test.operands.map((side) => (side === path ? fromTarget(side, ref) : side));
  return { ref, test: withOperands(test, operands) };
}

/**
 * Splits a condition into branches. `owner == me || owner.manager == me` is one, through `owner`; `owner ==
 * me || is_public` is two.
 */
export const branchesOf = perObject((condition: Expression): AccessBranch[] => {
  const byRef = new Map<Ref, { sides: Expression[]; tests: Expression[]; isAll: boolean }>();
  const others: AccessBranch[] = [];
  for (const side of disjuncts(condition)) {
    const parts = conjuncts(side).map(onTarget);
    const ref = parts.find((part) => part !== null)?.ref;
    if (!ref) {
      others.push({ condition: side });
      continue;
    }
    const tests = parts.flatMap((part) => (part?.ref === ref ? [part.test] : []));
    const known = byRef.get(ref) ?? { sides: [], tests: [], isAll: true };
    byRef.set(ref, {
      sides: [...known.sides, side],
      tests: [...known.tests, and(tests)],
      isAll: known.isAll && tests.length === parts.length,
    });
  }
  const throughRefs = [...byRef].map(([ref, { sides, tests, isAll }]): AccessBranch => {
    // `owner == me` alone needs no set.
    const isOneTarget = tests.length === 1 && conjuncts(tests[0]!).some(namesTarget);
    return { condition: or(sides), through: isOneTarget ? undefined : { ref, tests, isAll } };
  });
  return [...throughRefs, ...others];
});

const namesTarget = (test: Expression): boolean =>
  test.operands.some((side) => side.kind === 'variable' && side.name === 'self');
