/**
 * A spreadsheet's errors, which spread through a formula until `IFERROR` meets them. Our language has only empty values,
 * and not every operation passes one on. So a value knows when it is an error, and gets a test only where it needs one.
 */
import { chainOf, fill, match, sameTree, treeOf, type Tree } from './tree.ts';
import type { Failure, FormulaContext, Value } from './values.ts';

const isTrue = (tree: Tree): boolean => tree.op === 'id' && tree.name === 'true';

const distinct = (tests: Tree[]): Tree[] =>
  tests.filter((test, index) => tests.findIndex((other) => sameTree(other, test)) === index);

export function anyOf(tests: Tree[]): Tree {
  const [first = fill('false'), ...rest] = distinct(tests.flatMap((test) => chainOf('||', test)));
  return tests.find(isTrue) ?? rest.reduce((all, test) => treeOf('||', '', all, test), first);
}

export function allOf(tests: Tree[]): Tree {
  const [first = fill('true'), ...rest] = tests.filter((test) => !isTrue(test));
  return rest.reduce((all, test) => treeOf('&&', '', all, test), first);
}

export function negation(test: Tree): Tree {
  if (test.op === '!_') return test.args[0]!;
  const opposite = { '==': '!=', '!=': '==' }[test.op];
  return opposite ? treeOf(opposite, '', ...test.args) : fill('!_1', test);
}

export const isTree =
  (tree: Tree): Failure['empties'] =>
  (part) =>
    sameTree(part, tree);

export const whereEmpty = (tree: Tree, kind: Failure['kind'] = 'other'): Failure => ({
  kind,
  test: fill('_1 == null', tree),
  empties: isTree(tree),
});

/** Notes that the part which is being translated is an error in these cases. */
export function failWith({ failures }: FormulaContext, ...more: Failure[]): void {
  for (const failure of failures ? more : []) {
    const isSame = ({ kind, test, isCaught }: Failure): boolean =>
      kind === failure.kind && isCaught === failure.isCaught && sameTree(test, failure.test);
    const at = failures!.findIndex(isSame);
    const known = failures![at];
    if (!known) failures!.push(failure);
    else if (known !== failure)
      failures![at] = { ...known, empties: (part) => known.empties(part) || failure.empties(part) };
  }
}

/** For a part whose errors do not spread by themselves. */
export const apart = (context: FormulaContext): FormulaContext => ({ ...context, failures: undefined });

export const openFailures = ({ failures = [] }: Value): Failure[] =>
  failures.filter(({ isCaught }) => !isCaught);

/** The functions and methods that give something for an empty value. */
const TAKE_EMPTY =
  /^(coalesce|least|greatest|size|find|contains|startsWith|endsWith|fits|filter|map|sum|min|max|join|take)$/;

/** The operands that make it empty if they are, each with whether it is a text. */
function passedOn({ op, name, args }: Tree, isText: boolean): [Tree, boolean][] {
  if (['-', '*', '/', '%', '-_', '.'].includes(op) || (op === '+' && !isText))
    return args.map((arg) => [arg, false]);
  if ((op !== 'call' && op !== 'rcall') || TAKE_EMPTY.test(name)) return [];
  const needed = name === 'replace' ? args.slice(0, 1) : name.endsWith('workdays') ? args.slice(0, 2) : args;
  return needed.map((arg, index) => [arg, index === 0 && (op === 'rcall' || name === 'number')]);
}

function isEmptyOn(failure: Failure, tree: Tree, isText: boolean): boolean {
  if (failure.empties(tree) || (tree.op === 'id' && tree.name === 'null')) return true;
  if (tree.op === '?:') return tree.args.slice(1).every((branch) => isEmptyOn(failure, branch, isText));
  return passedOn(tree, isText).some(([operand, isOneText]) => isEmptyOn(failure, operand, isOneText));
}

export const staysEmpty = (value: Value, failure: Failure): boolean =>
  isEmptyOn(failure, value.tree, value.kind === 'text');

/** The value, made empty wherever it is an error. */
export function settled(value: Value): Value {
  const loose = openFailures(value).filter((failure) => !staysEmpty(value, failure));
  if (loose.length === 0) return value;
  const tree = fill('_1 ? null : _2', anyOf(loose.map(({ test }) => test)), value.tree);
  const failures = value.failures!.map((failure) => ({ ...failure, empties: isTree(tree) }));
  return { ...value, tree, failures, number: undefined, text: undefined };
}

/** The tests that cannot hold where this one does. */
function ruledOutBy(known: Tree): Tree[] {
  if (known.op === '!_' && known.args[0]!.op === '||') return chainOf('||', known.args[0]!);
  return chainOf('&&', known).flatMap((test) => {
    const [positive, bound] = match('_1 > _2', test) ?? [];
    const zeros = bound?.op === 'number' ? ['_1 == 0', 'coalesce(_1, 0) == 0', '_1 == null'] : [];
    return [negation(test), ...zeros.map((pattern) => fill(pattern, positive!))];
  });
}

/** A branch without the errors that cannot happen where `known` holds, or that have happened before it is reached. */
export function reachedIf(known: Tree, earlier: Failure[], branch: Value): Value {
  const ruledOut = [...ruledOutBy(known), ...earlier.map(({ test }) => test)];
  const failures = branch.failures?.filter(({ test }) => !ruledOut.some((other) => sameTree(other, test)));
  return settled({ ...branch, failures });
}

/** The errors of a settled branch as those of the whole, which takes that branch where `known` holds. */
export function failuresOfBranch(known: Tree, { failures = [] }: Value, whole: Tree): Failure[] {
  const groupOf = ({ kind, isCaught }: Failure): string => `${kind} ${isCaught}`;
  return [...new Set(failures.map(groupOf))].map((group) => {
    const alike = failures.filter((failure) => groupOf(failure) === group);
    return {
      ...alike[0]!,
      test: allOf([known, anyOf(alike.map(({ test }) => test))]),
      empties: isTree(whole),
    };
  });
}

/** The same for both branches of a choice. An error that each of them has needs no test of which is taken. */
export function failuresOfChoice(cases: Tree[], branches: Value[], whole: Tree): Failure[] {
  const isShared = (failure: Failure): boolean =>
    !failure.isCaught &&
    branches.every((branch) =>
      openFailures(branch).some(
        ({ kind, test }) => kind === failure.kind && (isTrue(test) || sameTree(test, failure.test)),
      ),
    );
  return branches.flatMap((branch, index) => {
    const { failures = [] } = branch;
    const own = failures.filter((failure) => !isShared(failure));
    return [
      ...failures.filter(isShared).map((failure) => ({ ...failure, empties: isTree(whole) })),
      ...failuresOfBranch(cases[index]!, { ...branch, failures: own }, whole),
    ];
  });
}

/** The condition under which the value is worked out from an empty date, and so differs from a spreadsheet's. */
export function lacksDate({ failures = [] }: Value): Tree | null {
  const tests = failures.filter(({ kind }) => kind === 'date').map(({ test }) => test);
  return tests.length > 0 ? anyOf(tests) : null;
}
