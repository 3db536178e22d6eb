/** Every function of the spreadsheet spelling, by its English name. */
import { ignoresCase } from '../fields/field-types.ts';
import { canonicalDate, canonicalTime } from '../fields/times.ts';
import { fault } from './faults.ts';
import { formulaOf, type Formula } from './formula.ts';
import { joined, negated } from './operators.ts';
import { listAt } from './paths.ts';
import { FUNCTION_PATTERNS, type Parameter } from './patterns.ts';
import { pairsOf, RANGE_FUNCTIONS, requireArguments, type Implementation } from './ranges.ts';
import { fill, treeOf } from './tree.ts';
import {
  alike,
  asCondition,
  asDate,
  asFraction,
  asNumber,
  asText,
  asWhole,
  clockValue,
  dayValue,
  emptyValue,
  inLowerCase,
  isDated,
  made,
  oneOf,
  requireChoice,
  type FormulaContext,
  type Value,
} from './values.ts';

function argumentFor(parameter: Parameter, value: Value, context: FormulaContext): Value {
  switch (parameter) {
    case 'number':
      return asFraction(asNumber(value, context.emptyIsZero));
    case 'whole':
      return asWhole(value, context.emptyIsZero);
    case 'date':
      return asDate(value, context);
    case 'text':
      return value.kind === null ? made('text', treeOf('text', ''), value.at) : asText(value);
    case 'caseless':
      return inLowerCase(argumentFor('text', value, context));
    default:
      return value;
  }
}

const byPattern: Implementation = (call, context, translate) => {
  const given = call.args.map((arg) => translate(arg, context));
  const fits = (parameter: Parameter, index: number): boolean =>
    typeof parameter === 'string' ||
    parameter.is === (given[index]!.number?.toFixed() ?? given[index]!.text?.toUpperCase());
  const isPower = call.value === 'POWER' && given.length === 2;
  const { takes, pattern, gives, scale, keepsUnit } =
    FUNCTION_PATTERNS.find(
      (one) => one.name === call.value && one.takes.length === given.length && one.takes.every(fits),
    ) ?? fault(isPower ? 'exponent' : 'arguments', call, { name: call.value });
  const values = given.map((value, index) => argumentFor(takes[index]!, value, context));
  const tree = fill(pattern, ...values.map((value) => value.tree));
  if (call.value === 'EDATE') return made(values[0]!.kind!, tree, call);
  // A whole number stays whole in a power.
  const isWidest = scale === 'widest' || (isPower && values[0]!.scale === 0 && given[1]!.number!.gte(0));
  return made(gives, tree, call, {
    scale: isWidest ? oneOf(values, tree, call).scale : scale,
    like: keepsUnit ? values[0]!.like : undefined,
  });
};

const ifThen: Implementation = (call, context, translate, wanted) => {
  requireArguments(call, (given) => given === 2 || given === 3);
  const test = asCondition(translate(call.args[0]!, context));
  const [yes, given] = call.args.slice(1).map((arg) => translate(arg, context, wanted)) as [Value, Value?];
  const no = given ?? (yes.kind === 'boolean' ? made('boolean', fill('false'), call) : emptyValue(call));
  const results = alike([yes, no], context);
  const tree = treeOf('?:', '', test.tree, ...results.map((result) => result.tree));
  return oneOf(
    results,
    tree,
    call,
    results.some(({ mayBeEmpty }) => mayBeEmpty),
  );
};

const isTrue = ({ kind, value }: Formula): boolean => kind === 'call' && value === 'TRUE';

/** Tests with their results, as one `IF` inside another. */
const nested = (call: Formula, cases: [Formula, Formula][], otherwise?: Formula): Formula =>
  cases.reduceRight<Formula | undefined>(
    (rest, [test, result]) =>
      isTrue(test) ? result : { ...call, value: 'IF', args: [test, result, ...(rest ? [rest] : [])] },
    otherwise,
  )!;

const firstFilled: Implementation = (call, context, translate, wanted) => {
  requireArguments(call, (given) => given >= 2);
  const values = alike(
    call.args.map((arg) => translate(arg, context, wanted)),
    context,
  );
  const tree = treeOf('call', 'coalesce', ...values.map((value) => value.tree));
  return oneOf(values, tree, call, values.at(-1)!.mayBeEmpty);
};

const connecting =
  (sign: string): Implementation =>
  (call, context, translate) => {
    requireArguments(call, (given) => given > 0);
    const tests = call.args.map((arg) => asCondition(translate(arg, context)).tree);
    return made(
      'boolean',
      tests.reduce((left, right) => treeOf(sign, '', left, right)),
      call,
    );
  };

const concat: Implementation = (call, context, translate) => {
  requireArguments(call, (given) => given > 0);
  return joined(
    call.args.map((arg) => translate(arg, context)),
    call,
  );
};

/** `2026-03-01` or `09:30:00` for three typed numbers. */
function digitsOf({ args }: Formula, first: number, between: string): string {
  const isTyped = args.length === 3 && args.every(({ kind }) => kind === 'number');
  return isTyped ? args.map(({ value }, index) => value.padStart(index ? 2 : first, '0')).join(between) : '';
}

export const FUNCTIONS: Record<string, Implementation> = {
  ...Object.fromEntries(FUNCTION_PATTERNS.map(({ name }) => [name, byPattern])),
  ...RANGE_FUNCTIONS,
  IF: ifThen,
  IFS(call, context, translate, wanted) {
    requireArguments(call, (given) => given >= 2 && given % 2 === 0);
    return translate(nested(call, pairsOf(call.args)), context, wanted);
  },
  SWITCH(call, context, translate, wanted) {
    requireArguments(call, (given) => given >= 3);
    const [subject, ...rest] = call.args as [Formula, ...Formula[]];
    const cases = pairsOf(rest).map(([value, result]): [Formula, Formula] => [
      isTrue(subject) ? value : formulaOf('operator', '=', subject, value),
      result,
    ]);
    return translate(nested(call, cases, rest.length % 2 === 1 ? rest.at(-1) : undefined), context, wanted);
  },
  IFERROR: firstFilled,
  IFBLANK: firstFilled,
  AND: connecting('&&'),
  OR: connecting('||'),
  NOT(call, context, translate) {
    requireArguments(call, (given) => given === 1);
    return negated(asCondition(translate(call.args[0]!, context)), call);
  },
  ISBLANK(call, context, translate) {
    requireArguments(call, (given) => given === 1);
    const list = listAt(call.args[0]!, context);
    const tree = list
      ? fill('_1.size() == 0', list.tree)
      : fill('_1 == null', translate(call.args[0]!, context).tree);
    return made('boolean', tree, call);
  },
  EXACT(call, context, translate) {
    requireArguments(call, (given) => given === 2);
    const values = call.args.map((arg) => translate(arg, context));
    const isPlain = values.every(({ kind }) => kind === 'boolean') || values.every(isDated);
    // An e-mail address would be compared without its case.
    const exactly = (value: Value): Value['tree'] =>
      value.like && ignoresCase(value.like) ? fill('string(_1)', value.tree) : asText(value).tree;
    return made(
      'boolean',
      treeOf('==', '', ...values.map((value) => (isPlain ? value.tree : exactly(value)))),
      call,
    );
  },
  CONTAINS(call, context, translate) {
    const list = call.args.length === 2 ? listAt(call.args[0]!, context) : null;
    if (!list?.step.field.values) return byPattern(call, context, translate);
    const item = translate(call.args[1]!, context);
    const { tree } = item.text === undefined ? item : requireChoice(item, list.step.field, context);
    return made('boolean', fill('_1 in _2', tree, list.tree), call);
  },
  CONCAT: concat,
  CONCATENATE: concat,
  DATE(call, context, translate) {
    const date = canonicalDate(digitsOf(call, 0, '-'));
    return date ? dayValue(date, call) : byPattern(call, context, translate);
  },
  TIME: (call) =>
    clockValue(canonicalTime(digitsOf(call, 2, ':')) ?? fault('arguments', call, { name: 'TIME' }), call),
  FILTER: (call) => fault('needsTotal', call),
};

/** The functions with which a spreadsheet reaches another table. A link does that here. */
export const LOOK_UPS = ['VLOOKUP', 'HLOOKUP', 'XLOOKUP', 'LOOKUP', 'INDEX', 'MATCH'];
