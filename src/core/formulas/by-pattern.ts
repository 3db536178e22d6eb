/** Translates a call of one of the functions in `patterns.ts`. */
import { valueKindOf } from '../fields/field-types.ts';
import { spread } from './arrays.ts';
import { asDate, asNumber, asText, asTime, asWhole, inLowerCase } from './conversions.ts';
import { failWith, isTree, whereEmpty } from './failures.ts';
import { fault } from './faults.ts';
import type { Formula } from './formula.ts';
import { rangeOf, recordsIn } from './lists.ts';
import { asFraction, inOneMeasure } from './measures.ts';
import { failAtZero } from './operators.ts';
import { listAt } from './paths.ts';
import { FUNCTION_PATTERNS, type FunctionPattern, type Parameter } from './patterns.ts';
import { fill, treeOf, type Tree } from './tree.ts';
import {
  isDated,
  made,
  madeText,
  oneOf,
  wrongKind,
  type FormulaContext,
  type Implementation,
  type Translate,
  type Value,
} from './values.ts';

const withoutTime = (date: Value): Value =>
  date.kind === 'datetime' ? made('date', fill('date(_1)', date.tree), date.at) : date;

/** A constant that lists dates, a column of dates, or single ones. An empty cell among them is passed over. */
function listOfDays(formula: Formula, context: FormulaContext, translate: Translate): Value {
  const constant = listAt(formula, context);
  if (constant && valueKindOf(constant.step.field) === 'date') return made('date', constant.tree, formula);
  const ranges = spread([formula]).map((cells) => rangeOf(cells, context, translate));
  const days = ranges.map(({ value }) => withoutTime(asDate({ ...value, mayBeEmpty: false }, context)).tree);
  const list = ranges[0]?.list;
  const tree = list
    ? fill('_1.map(_2, _3)', recordsIn(list), list.item, days[0]!)
    : treeOf('list', '', ...days);
  return made('date', tree, formula);
}

/** An empty year gives no date. A workbook counts a small one from 1900. */
function asYear(value: Value, context: FormulaContext): Value {
  const year = asWhole(value, context, false);
  if (!context.workbook) return year;
  if (year.mayBeEmpty) failWith(context, whereEmpty(year.tree, 'date'));
  const isLarge = (year.least ?? 0) >= 1000 || year.at.args.some(({ value }) => value === 'YEAR');
  return isLarge ? year : { ...year, tree: fill('_1 + (_1 < 1900 ? 1900 : 0)', year.tree) };
}

function argumentFor(parameter: Parameter, value: Value, context: FormulaContext): Value {
  switch (parameter) {
    case 'number':
      return asFraction(asNumber(value, context));
    case 'amount': {
      const number = asNumber(value, context);
      return number.perDay ? number : asFraction(number);
    }
    case 'whole':
    case 'count':
    case 'position':
      return asWhole(value, context);
    case 'year':
      return asYear(value, context);
    case 'date':
      return asDate(value, context);
    case 'day':
      return withoutTime(asDate(value, context));
    case 'time':
      return isDated(value) && value.kind !== 'datetime' ? wrongKind(value, 'time') : asTime(value, context);
    case 'text':
      return value.kind === null ? made('text', treeOf('text', ''), value.at) : asText(value, context);
    case 'caseless':
      return inLowerCase(argumentFor('text', value, context), context);
    case 'days':
    default:
      return value;
  }
}

function noteFailures(found: FunctionPattern, values: Value[], tree: Tree, context: FormulaContext): void {
  if (found.canFail) failWith(context, whereEmpty(tree));
  if (found.name === 'MOD' || (found.name === 'FLOOR' && values[1]))
    failAtZero(values[1]!, context, isTree(tree));
  if (!context.workbook) return;
  const never = (): boolean => false;
  if (found.failsIf)
    failWith(context, {
      kind: 'other',
      test: fill(found.failsIf, ...values.map((one) => one.tree)),
      empties: never,
    });
  // Cutting or repeating a text gives nothing for such a number anyway.
  const empties = tree.op === 'rcall' && tree.name !== 'replace' ? isTree(tree) : never;
  for (const [index, value] of values.entries()) {
    const least = found.takes[index] === 'count' ? 0 : found.takes[index] === 'position' ? 1 : -Infinity;
    if ((value.least ?? -Infinity) < least)
      failWith(context, { kind: 'other', test: fill(`_1 < ${least}`, value.tree), empties });
  }
}

export const byPattern: Implementation = (call, context, translate) => {
  const named = FUNCTION_PATTERNS.filter(
    ({ name, takes }) => name === call.value && takes.length === call.args.length,
  );
  const given = call.args.map((arg, index) =>
    named[0]?.takes[index] === 'days' ? listOfDays(arg, context, translate) : translate(arg, context),
  );
  const fits = (parameter: Parameter, index: number): boolean =>
    typeof parameter === 'string' ||
    parameter.is === (given[index]!.number?.toFixed() ?? given[index]!.text?.toUpperCase());
  const found =
    named.find(({ takes }) => takes.every(fits)) ?? fault('arguments', call, { name: call.value });
  const { takes, pattern, gives, scale, keepsUnit, least } = found;
  const converted = given.map((value, index) => argumentFor(takes[index]!, value, context));
  const values = takes[0] === 'amount' ? inOneMeasure(converted) : converted;
  const [first, second] = values as [Value, Value?];
  // The nearest multiple of 0 is 0.
  const mayStepByZero =
    context.workbook && /^(CEILING|MROUND)$/.test(call.value) && second && !((second.least ?? 0) > 0);
  const tree = fill(
    mayStepByZero ? `_2 == 0 ? 0 : ${pattern}` : pattern,
    ...values.map((value) => value.tree),
  );
  noteFailures(found, values, tree, context);
  if (gives === 'text') return madeText(tree, call);
  if (call.value === 'EDATE')
    return context.workbook ? withoutTime({ ...first, tree }) : made(first.kind!, tree, call);
  // A whole number stays whole in a product.
  const isWidest = scale === 'widest' || (call.value === 'POWER' && !found.canFail && first.scale === 0);
  return made(gives, tree, call, {
    scale: isWidest ? oneOf(values, tree, call).scale : scale,
    like: keepsUnit ? first.like : undefined,
    perDay: takes[0] === 'amount' ? first.perDay : undefined,
    least,
  });
};
