/** The functions that choose between values, test them, and catch errors. */
import type { FieldSpec } from '../fields/field-spec.ts';
import { spread } from './arrays.ts';
import { mayBeNumber } from './comparisons.ts';
import { alike, asCondition, holdsEmptyText, orZero, spelledNumber } from './conversions.ts';
import { pairsOf } from './criteria.ts';
import {
  allOf,
  anyOf,
  apart,
  failuresOfBranch,
  failuresOfChoice,
  failWith,
  isTree,
  negation,
  openFailures,
  reachedIf,
  settled,
  staysEmpty,
} from './failures.ts';
import { formulaOf, isCall, type Formula } from './formula.ts';
import { negated } from './operators.ts';
import { listAt } from './paths.ts';
import { fill, treeOf, type Tree } from './tree.ts';
import {
  emptyValue,
  made,
  oneOf,
  requireArguments,
  textValue,
  truthValue,
  type Failure,
  type FormulaContext,
  type Implementation,
  type Translate,
  type Value,
} from './values.ts';

/** The value that is one of these, which are `alike`. */
function either(
  values: Value[],
  tree: Tree,
  at: Formula,
  mayBeEmpty = values.some((one) => one.mayBeEmpty),
): Value {
  const emptyIsText = values.some((one) => one.mayBeEmpty && one.emptyIsText);
  return {
    ...oneOf(values, tree, at, mayBeEmpty),
    emptyIsText,
    isMixed: values.some(({ isMixed }) => isMixed),
  };
}

/** `yes` where the test holds, and `no` elsewhere. Only the errors of the one that is taken spread. */
function chosen(test: Tree, yes: Value, no: Value, at: Formula, context: FormulaContext): Value {
  const earlier = context.failures?.filter(({ isCaught }) => !isCaught) ?? [];
  const cases = [test, negation(test)];
  // Beside `""`, an empty result could not stand for a blank cell's 0 too.
  const hasEmptyText = [yes, no].some((value) => holdsEmptyText(value, context));
  const converted = alike(
    [yes, no].map((value) =>
      hasEmptyText && value.kind === 'number' && !value.emptyIsText ? orZero(value) : value,
    ),
    context,
  );
  const branches = converted.map((value, index) =>
    reachedIf(cases[index]!, earlier, { ...value, failures: [yes, no][index]!.failures }),
  );
  const tree = treeOf('?:', '', test, ...branches.map((branch) => branch.tree));
  failWith(context, ...failuresOfChoice(cases, branches, tree));
  return either(branches, tree, at);
}

const ifThen: Implementation = (call, context, translate, wanted) => {
  requireArguments(call, (given) => given === 2 || given === 3);
  const test = asCondition(translate(call.args[0]!, context), context);
  const [yes, given] = call.args.slice(1).map((arg) => translate(arg, apart(context), wanted)) as [
    Value,
    Value?,
  ];
  const isSpelled = context.workbook && yes.kind === 'text' && !wanted?.values;
  const otherwise =
    yes.kind === 'boolean' ? truthValue(false, call) : isSpelled ? textValue('FALSE', call) : null;
  return chosen(test.tree, yes, given ?? otherwise ?? emptyValue(call), call, context);
};

/** Tests with their results, as one `IF` inside another. In a workbook it is an error if none holds. */
export function nested(
  call: Formula,
  cases: Formula[][],
  context: FormulaContext,
  otherwise?: Formula,
): Formula {
  return cases.reduceRight<Formula | undefined>(
    (rest, [test, result]) =>
      isCall(test!, 'TRUE')
        ? result
        : { ...call, value: 'IF', args: [test!, result!, ...(rest ? [rest] : [])] },
    otherwise ?? (context.workbook && formulaOf('call', 'NA')),
  )!;
}

function firstFilled(given: Value[], at: Formula, context: FormulaContext): Value {
  const values = alike(given, context);
  const filled = values.filter(({ kind }) => kind !== null).map(({ tree }) => tree);
  const tree = filled.length > 1 ? treeOf('call', 'coalesce', ...filled) : (filled[0] ?? fill('null'));
  return either(values, tree, at, values.at(-1)!.mayBeEmpty === true);
}

/** The value, but `otherwise` in these of its errors. */
export function caught(
  value: Value,
  failures: Failure[],
  otherwise: Value,
  at: Formula,
  context: FormulaContext,
): Value {
  const others = (value.failures ?? []).filter((failure) => !failures.includes(failure));
  const undated = failures.filter(({ kind }) => kind === 'date');
  failWith(context, ...undated.map((failure) => ({ ...failure, isCaught: true })));
  if (failures.length === 0) return { ...value, isFormula: false };
  const test = anyOf(failures.map((failure) => failure.test));
  const rest = { ...value, failures: others };
  const isJustEmpty =
    openFailures(rest).length === 0 && failures.every((failure) => staysEmpty(value, failure));
  // A blank number must still count as 0 where an error becomes `""`.
  const isBlankApart =
    value.mayBeEmpty && (otherwise.kind !== null || (value.kind === 'number' && !value.emptyIsText));
  if (!isJustEmpty || isBlankApart) return chosen(test, otherwise, rest, at, context);
  const fallback = settled(otherwise);
  const result = firstFilled([value, fallback], at, context);
  failWith(context, ...others, ...failuresOfBranch(test, fallback, result.tree));
  return result;
}

/** The errors that a function sees. Outside a workbook nothing tells why a field is empty, so there any empty value is one. */
function errorsOf(
  call: Formula,
  context: FormulaContext,
  translate: Translate,
  wanted?: FieldSpec,
): [Value, Failure[]] {
  const value = translate(call.args[0]!, apart(context), wanted);
  const isSeen = ({ kind }: Failure): boolean => !call.value.endsWith('NA') || kind === 'missing';
  return [value, openFailures(value).filter(isSeen)];
}

const ifBlank: Implementation = (call, context, translate, wanted) => {
  requireArguments(call, (given) => given >= 2);
  const values = call.args.map((arg) => settled(translate(arg, apart(context), wanted)));
  const result = firstFilled(values, call, context);
  const last = values.at(-1)!;
  const areEmpty = values.slice(0, -1).map(({ tree }) => fill('_1 == null', tree));
  // Where the last value can be blank, an empty result does not show that it is an error.
  if (context.workbook && last.mayBeEmpty)
    failWith(context, ...failuresOfBranch(allOf(areEmpty), last, result.tree));
  else if (openFailures(last).length > 0)
    failWith(context, { kind: 'other', test: fill('_1 == null', result.tree), empties: isTree(result.tree) });
  return result;
};

const ifError: Implementation = (call, context, translate, wanted) => {
  if (!context.workbook) return ifBlank(call, context, translate, wanted);
  requireArguments(call, (given) => given === 2);
  const [value, failures] = errorsOf(call, context, translate, wanted);
  return caught(value, failures, translate(call.args[1]!, apart(context), wanted), call, context);
};

/** A function of one value that is never an error itself. */
const asking =
  (ask: (value: Value, failures: Failure[], context: FormulaContext) => Tree): Implementation =>
  (call, context, translate) => {
    requireArguments(call, (given) => given === 1);
    const [value, failures] = errorsOf(call, context, translate);
    const undated = (value.failures ?? []).filter(({ kind }) => kind === 'date');
    failWith(context, ...undated.map((failure) => ({ ...failure, isCaught: true })));
    return made('boolean', ask(value, failures, context), call);
  };

const unless = (failures: Failure[]): Tree[] =>
  failures.length > 0 ? [negation(anyOf(failures.map(({ test }) => test)))] : [];

const isError = asking((value, failures, { workbook }) =>
  workbook ? anyOf(failures.map(({ test }) => test)) : fill('_1 == null', settled(value).tree),
);

const isBlank = asking((value, failures, context) => {
  if (!context.workbook) return fill('_1 == null', settled(value).tree);
  if (value.isFormula || value.emptyIsText || !value.mayBeEmpty) return fill('false');
  return allOf([...unless(failures), fill('_1 == null', value.tree)]);
});

const isNumber = asking((value, _, context) => {
  const { tree } = settled(value);
  const isFound =
    tree.op === 'rcall' && tree.name === 'find' && tree.args.length === 2 && tree.args[1]!.op === 'text';
  if (isFound) return fill('_1.contains(_2)', ...tree.args);
  if (context.workbook && mayBeNumber(value))
    return fill('_1 != null', spelledNumber({ ...value, tree }, context, false).tree);
  return value.kind && !['text', 'record', 'boolean'].includes(value.kind)
    ? fill('_1 != null', tree)
    : fill('false');
});

const isText = asking((value, failures, context) => {
  const [isEmpty, isFilled] = ['_1 == null', '_1 != null'].map((test) => fill(test, value.tree)) as [
    Tree,
    Tree,
  ];
  if (value.kind !== 'text' && value.kind !== 'record')
    return holdsEmptyText(value, context) ? allOf([...unless(failures), isEmpty]) : fill('false');
  const isDigits = context.workbook && mayBeNumber(value);
  return allOf([
    ...unless(failures),
    ...(value.mayBeEmpty && !holdsEmptyText(value, context) ? [isFilled] : []),
    ...(isDigits ? [fill('_1 == null', spelledNumber(value, context, false).tree)] : []),
  ]);
});

const connecting =
  (sign: string): Implementation =>
  (call, context, translate) => {
    requireArguments(call, (given) => given > 0);
    const tests = spread(call.args).map((arg) => asCondition(translate(arg, context), context).tree);
    return made(
      'boolean',
      tests.reduce((left, right) => treeOf(sign, '', left, right)),
      call,
    );
  };

export const LOGIC_FUNCTIONS: Record<string, Implementation> = {
  IF: ifThen,
  IFS(call, context, translate, wanted) {
    requireArguments(call, (given) => given >= 2 && given % 2 === 0);
    return translate(nested(call, pairsOf(call.args), context), context, wanted);
  },
  SWITCH(call, context, translate, wanted) {
    requireArguments(call, (given) => given >= 3);
    const [subject, ...rest] = call.args as [Formula, ...Formula[]];
    const cases = pairsOf(rest).map(([value, result]) => [
      isCall(subject, 'TRUE') ? value : formulaOf('operator', '=', subject, value),
      result,
    ]);
    return translate(
      nested(call, cases, context, rest.length % 2 === 1 ? rest.at(-1) : undefined),
      context,
      wanted,
    );
  },
  CHOOSE(call, context, translate, wanted) {
    requireArguments(call, (given) => given >= 2);
    const [index, ...results] = call.args as [Formula, ...Formula[]];
    const whole = translate(index, context).scale === 0 ? index : formulaOf('call', 'INT', index);
    const cases = results.map((result, at) => [
      formulaOf('operator', '=', whole, formulaOf('number', `${at + 1}`)),
      result,
    ]);
    return translate(
      nested(call, cases, context, context.workbook && formulaOf('call', 'ERROR')),
      context,
      wanted,
    );
  },
  IFERROR: ifError,
  IFNA: ifError,
  IFBLANK: ifBlank,
  AND: connecting('&&'),
  OR: connecting('||'),
  NOT(call, context, translate) {
    requireArguments(call, (given) => given === 1);
    return negated(asCondition(translate(call.args[0]!, context), context), call);
  },
  ISBLANK(call, context, translate) {
    const list = call.args.length === 1 ? listAt(call.args[0]!, context) : null;
    return list
      ? made('boolean', fill('_1.size() == 0', list.tree), call)
      : isBlank(call, context, translate);
  },
  ISERROR: isError,
  ISNA: isError,
  ISNUMBER: isNumber,
  ISTEXT: isText,
};

/** An error that a formula gives on purpose. */
export const failing =
  (kind: Failure['kind']): Implementation =>
  (call, context) => {
    failWith(context, { kind, test: fill('true'), empties: () => false });
    return { ...emptyValue(call), mayBeEmpty: false };
  };
