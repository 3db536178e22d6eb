/** The functions that run over linked records, where a spreadsheet has a range: `SUM(Lines.Qty * Lines.Price)`. */
import { newItemName } from '../conditions/vocabulary.ts';
import { fault } from './faults.ts';
import { formulaOf, type Formula } from './formula.ts';
import { added, compared, divided, joined, negated } from './operators.ts';
import { followPath, type PathList } from './paths.ts';
import { hasDecimalComma } from './tokens.ts';
import { fill, printTree, treeOf, type Tree } from './tree.ts';
import {
  alike,
  asCondition,
  asNumber,
  asText,
  isDated,
  made,
  oneOf,
  wrongKind,
  type FormulaContext,
  type Translate,
  type Value,
} from './values.ts';

export type Implementation = (
  call: Formula,
  context: FormulaContext,
  translate: Translate,
  wanted?: Value['like'],
) => Value;

/** The value of each record of a list. Without `list`, it is one plain value. */
interface Range {
  value: Value;
  list?: { tree: Tree; item: Tree; tests: Tree[] };
}

/** Pairs of a column and what its cells must be, as in `COUNTIFS`. */
type Criteria = [column: Formula, criterion: Formula][];

/** The first list that these name. A total inside them runs over a list of its own. */
function listIn(formulas: Formula[], context: FormulaContext): PathList | undefined {
  for (const formula of formulas) {
    if (formula.kind === 'call' && Object.hasOwn(RANGE_FUNCTIONS, formula.value)) continue;
    const found = formula.kind === 'path' ? followPath(formula, context) : listIn(formula.args, context);
    if (found && 'step' in found) return found;
  }
  return undefined;
}

const piecesOf = (formula: Formula): Formula[] =>
  formula.kind === 'operator' && formula.value === '&' ? formula.args.flatMap(piecesOf) : [formula];

/** Reads `"Travel"`, `">100"`, `"<>"`, `"*park*"` and `">=" & Start`. An empty cell is no number here. */
function criterionTest(
  [column, criterion]: Criteria[number],
  context: FormulaContext,
  translate: Translate,
): Tree {
  const subject = translate(column, context);
  const pieces = piecesOf(criterion);
  function cut(index: number, pattern: RegExp): string {
    const piece = pieces.at(index)!;
    const found = piece.kind === 'text' ? (pattern.exec(piece.value)?.[0] ?? '') : '';
    if (found) pieces.splice(index, 1, { ...piece, value: piece.value.replace(pattern, '') });
    return found;
  }
  const sign = cut(0, /^(<>|[<>]=?|=)/) || '=';
  const isText = subject.kind === 'text' || subject.kind === 'record';
  const takesWildcards = isText && (sign === '=' || sign === '<>');
  const [starts, ends] = takesWildcards ? [cut(0, /^\*/), cut(-1, /\*$/)] : [];
  const filled = pieces.filter(({ kind, value }) => kind !== 'text' || value !== '');
  const wild = filled.find(({ kind, value }) => kind === 'text' && /[*?]/.test(value));
  if (wild && takesWildcards && !subject.like?.values) fault('wildcard', criterion);

  let [operand = pieces[0]!] = filled;
  if (filled.length > 1) operand = filled.reduce((left, right) => formulaOf('operator', '&', left, right));
  const [, digits, percent] =
    (!isText && operand.kind === 'text' && /^ *(-?\d+(?:[.,]\d+)?) *(%?)$/.exec(operand.value)) || [];
  const group = hasDecimalComma(context.locale) ? '.' : ',';
  if (digits?.includes(group) && /^-?[1-9]\d{0,2}.\d{3}$/.test(digits)) fault('thousands', criterion);
  if (digits) operand = { ...operand, kind: 'number', value: digits.replace(',', '.') };
  if (percent) operand = formulaOf('operator', '%', operand);

  if (!starts && !ends)
    return compared(sign, [subject, translate(operand, context)], criterion, {
      ...context,
      emptyIsZero: false,
    }).tree;
  const name = starts && ends ? 'CONTAINS' : starts ? 'ENDSWITH' : 'STARTSWITH';
  const test =
    filled.length === 0
      ? made('boolean', fill('_1 != null', subject.tree), criterion)
      : translate(formulaOf('call', name, column, operand), context);
  return (sign === '=' ? test : negated(test, criterion)).tree;
}

function rangeOf(
  formula: Formula,
  outer: FormulaContext,
  translate: Translate,
  criteria: Criteria = [],
): Range {
  const isFiltered = formula.kind === 'call' && formula.value === 'FILTER';
  if (isFiltered && formula.args.length !== 2) fault('arguments', formula, { name: 'FILTER' });
  const [column, ...conditions] = isFiltered ? (formula.args as [Formula, Formula]) : [formula];
  const found = listIn([column, ...conditions, ...criteria.map(([one]) => one)], {
    ...outer,
    range: undefined,
  });
  if (!found) {
    const value = translate(column, outer);
    return isFiltered || criteria.length > 0 ? fault('needsList', column) : { value };
  }
  const item = newItemName(outer.vocabulary, found.step.name);
  const context = { ...outer, range: { list: printTree(found.tree), item } };
  const tests = [
    ...conditions.map((condition) => asCondition(translate(condition, context)).tree),
    ...criteria.map((pair) => criterionTest(pair, context, translate)),
  ];
  return { value: translate(column, context), list: { tree: found.tree, item: treeOf('id', item), tests } };
}

function recordsIn({ tree, item, tests }: NonNullable<Range['list']>, ...more: Tree[]): Tree {
  const [first, ...rest] = [...tests, ...more];
  if (!first) return tree;
  return fill(
    '_1.filter(_2, _3)',
    tree,
    item,
    rest.reduce((all, test) => fill('_1 && _2', all, test), first),
  );
}

function reduced(method: string, { value, list }: Range): Value {
  if (!list) return value;
  const tree = treeOf('rcall', method, recordsIn(list), list.item, value.tree);
  return oneOf([value], tree, value.at, method !== 'sum');
}

/** How many of its cells are filled. */
function counted({ value, list }: Range, skipsEmpty = value.mayBeEmpty): Value {
  const tests = skipsEmpty ? [fill('_1 != null', value.tree)] : [];
  const tree = list
    ? fill('_1.size()', recordsIn(list, ...tests))
    : fill(skipsEmpty ? '_1 == null ? 0 : 1' : '1', value.tree);
  return made('number', tree, value.at, { scale: 0 });
}

const total = (values: Value[], at: Formula, context: FormulaContext): Value =>
  values.reduce((sum, value) => added('+', [sum, value], at, context));

type Reduction = (ranges: Range[], at: Formula, context: FormulaContext) => Value;

const sum: Reduction = (ranges, at, context) =>
  total(
    ranges.map((range) => asNumber(reduced('sum', { ...range, value: asNumber(range.value, false) }), true)),
    at,
    context,
  );

const count: Reduction = (ranges, at, context) =>
  total(
    ranges.map((range) => counted(range)),
    at,
    context,
  );

const average: Reduction = (ranges, at, context) =>
  divided([sum(ranges, at, context), count(ranges, at, context)], at, context);

const extreme =
  (method: string, name: string): Reduction =>
  (ranges, at, context) => {
    const values = ranges.map((range) => reduced(method, range));
    const odd = values.find((value) => value.kind !== 'number' && value.kind !== 'time' && !isDated(value));
    if (odd) wrongKind(odd, 'number');
    if (values.length === 1) return values[0]!;
    const parts = alike(values, context);
    const tree = treeOf('call', name, ...parts.map((part) => part.tree));
    return oneOf(
      parts,
      tree,
      at,
      parts.every(({ mayBeEmpty }) => mayBeEmpty),
    );
  };

const [least, greatest] = [extreme('min', 'least'), extreme('max', 'greatest')];

export function requireArguments(call: Formula, fits: (count: number) => boolean): void {
  if (!fits(call.args.length)) fault('arguments', call, { name: call.value });
}

const overAll =
  (reduce: Reduction): Implementation =>
  (call, context, translate) => {
    requireArguments(call, (given) => given > 0);
    return reduce(
      call.args.map((arg) => rangeOf(arg, context, translate)),
      call,
      context,
    );
  };

export const pairsOf = (args: Formula[]): Criteria =>
  args.flatMap((arg, index): Criteria => (index % 2 === 1 ? [[args[index - 1]!, arg]] : []));

/** As `SUMIF(column, criterion, values)`. */
const withCriterion =
  (reduce: Reduction): Implementation =>
  (call, context, translate) => {
    requireArguments(call, (given) => given === 2 || given === 3);
    return reduce(
      [rangeOf(call.args[2] ?? call.args[0]!, context, translate, pairsOf(call.args))],
      call,
      context,
    );
  };

/** As `SUMIFS(values, column, criterion, …)`. */
const withCriteria =
  (reduce: Reduction): Implementation =>
  (call, context, translate) => {
    requireArguments(call, (given) => given >= 3 && given % 2 === 1);
    return reduce([rangeOf(call.args[0]!, context, translate, pairsOf(call.args.slice(1)))], call, context);
  };

const countIf: Implementation = (call, context, translate) => {
  requireArguments(call, (given) => given >= 2 && given % 2 === 0);
  return counted(rangeOf(call.args[0]!, context, translate, pairsOf(call.args)), false);
};

export const RANGE_FUNCTIONS: Record<string, Implementation> = {
  SUM: overAll(sum),
  AVERAGE: overAll(average),
  MIN: overAll(least),
  MAX: overAll(greatest),
  COUNT: overAll(count),
  COUNTA: overAll(count),
  SUMIF: withCriterion(sum),
  AVERAGEIF: withCriterion(average),
  COUNTIF: countIf,
  SUMIFS: withCriteria(sum),
  AVERAGEIFS: withCriteria(average),
  MINIFS: withCriteria(least),
  MAXIFS: withCriteria(greatest),
  COUNTIFS: countIf,
  SUMPRODUCT(call, context, translate) {
    requireArguments(call, (given) => given > 0);
    const product = call.args.reduce((left, right) => formulaOf('operator', '*', left, right));
    return sum([rangeOf(product, context, translate)], call, context);
  },
  TEXTJOIN(call, context, translate) {
    const [between, skipsEmpty, column] = call.args as [Formula, Formula, Formula];
    requireArguments(call, (given) => given === 3 && ['TRUE', '1'].includes(skipsEmpty.value));
    const { value, list = fault('needsList', column) } = rangeOf(column, context, translate);
    const separator = joined([translate(between, context)], between).tree;
    return made(
      'text',
      fill('_1.map(_2, _3).join(_4)', recordsIn(list), list.item, asText(value).tree, separator),
      call,
    );
  },
};
