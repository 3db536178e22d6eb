/** The functions that run over linked records, where a spreadsheet has a range: `SUM(Lines.Qty * Lines.Price)`. */
import { spread } from './arrays.ts';
import { mayBeNumber } from './comparisons.ts';
import { alike, asNumber, asText, asWhole, orZero, serialOf, spelledNumber } from './conversions.ts';
import { criterionTest, pairsOf, type Criterion } from './criteria.ts';
import { allOf, apart, failWith, openFailures, settled, whereEmpty } from './failures.ts';
import { fault } from './faults.ts';
import { formulaOf, isCall, type Formula } from './formula.ts';
import { filtered, listIn, rangeOf, recordsIn, splitProduct, type Range } from './lists.ts';
import { added, divided, joined } from './operators.ts';
import { fill, treeOf, type Tree } from './tree.ts';
import {
  isDated,
  made,
  madeText,
  numberValue,
  oneOf,
  requireArguments,
  wrongKind,
  type FormulaContext,
  type Implementation,
  type Translate,
  type Value,
} from './values.ts';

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
  return made('number', tree, value.at, { scale: 0, least: list || skipsEmpty ? 0 : 1 });
}

const total = (values: Value[], at: Formula, context: FormulaContext): Value =>
  values.length === 0
    ? numberValue('0', at)
    : values.reduce((sum, value) => added('+', [sum, value], at, context));

/** A workbook's totals pass over the cells that hold text, or a yes or no. */
export function numeric(ranges: Range[], context: FormulaContext): Range[] {
  if (!context.workbook) return ranges;
  return ranges.flatMap((range): Range[] => {
    const { value } = range;
    if (mayBeNumber(value)) return [{ ...range, value: spelledNumber(value, context, false) }];
    return value.at.kind === 'path' && (value.kind === 'text' || value.kind === 'boolean') ? [] : [range];
  });
}

type Reduction = (ranges: Range[], at: Formula, context: FormulaContext) => Value;

export const sum: Reduction = (ranges, at, context) =>
  total(
    numeric(ranges, context).map((range) => {
      const value = asNumber({ ...range.value, emptyIsText: false }, range.list?.context ?? context, false);
      return orZero(reduced('sum', { ...range, value }));
    }),
    at,
    context,
  );

export const count: Reduction = (ranges, at, context) =>
  total(
    numeric(ranges, context).map((range) => counted(range)),
    at,
    context,
  );

const average: Reduction = (ranges, at, context) =>
  divided([sum(ranges, at, context), count(ranges, at, context)], at, context);

const extreme =
  (method: string, name: string): Reduction =>
  (ranges, at, context) => {
    const values = numeric(ranges, context).map((range) => reduced(method, range));
    const odd = values.find((value) => value.kind !== 'number' && value.kind !== 'time' && !isDated(value));
    if (odd || values.length === 0) wrongKind(odd ?? ranges[0]!.value, 'number');
    const parts = alike(values, context);
    const tree =
      parts.length === 1 ? parts[0]!.tree : treeOf('call', name, ...parts.map((part) => part.tree));
    const value = oneOf(
      parts,
      tree,
      at,
      parts.every(({ mayBeEmpty }) => mayBeEmpty),
    );
    return context.workbook && value.kind === 'number' ? orZero(value) : value;
  };

const [least, greatest] = [extreme('min', 'least'), extreme('max', 'greatest')];

/** The cells of `formula` that meet the criteria. Across the row, each cell is a range of its own. */
function rangesOf(
  formula: Formula,
  criteria: Criterion[],
  context: FormulaContext,
  translate: Translate,
): Range[] {
  if (!isCall(formula, 'ARRAY')) return [rangeOf(formula, context, translate, criteria)];
  const odd = criteria.find(
    ([cells]) => !isCall(cells, 'ARRAY') || cells.args.length !== formula.args.length,
  );
  if (odd) fault('twoLists', odd[0]);
  return formula.args.map((cell, index) => {
    const value = settled(translate(cell, apart(context)));
    const tests = criteria.map(([cells, wanted]) =>
      criterionTest([cells.args[index]!, wanted], context, translate),
    );
    const tree = fill('_1 ? _2 : null', allOf(tests), value.tree);
    return { value: { ...value, tree, mayBeEmpty: true, failures: undefined, number: undefined } };
  });
}

const overAll =
  (reduce: Reduction): Implementation =>
  (call, context, translate) => {
    requireArguments(call, (given) => given > 0);
    const ranges = spread(call.args).map((arg) => rangeOf(arg, context, translate));
    return reduce(ranges, call, context);
  };

/** A count is no error where a cell is one. */
function cellsToCount(call: Formula, context: FormulaContext, translate: Translate): Range[] {
  requireArguments(call, (given) => given > 0);
  return spread(call.args).map((arg) => {
    const { value, list } = rangeOf(arg, apart(context), translate);
    return {
      list,
      value: { ...settled(value), mayBeEmpty: value.mayBeEmpty || openFailures(value).length > 0 },
    };
  });
}

/** As `SUMIF(column, criterion, values)`. */
const withCriterion =
  (reduce: Reduction): Implementation =>
  (call, context, translate) => {
    requireArguments(call, (given) => given === 2 || given === 3);
    return reduce(
      rangesOf(call.args[2] ?? call.args[0]!, pairsOf(call.args), context, translate),
      call,
      context,
    );
  };

/** As `SUMIFS(values, column, criterion, …)`. */
const withCriteria =
  (reduce: Reduction): Implementation =>
  (call, context, translate) => {
    requireArguments(call, (given) => given >= 3 && given % 2 === 1);
    return reduce(rangesOf(call.args[0]!, pairsOf(call.args.slice(1)), context, translate), call, context);
  };

const countIf: Implementation = (call, context, translate) => {
  requireArguments(call, (given) => given >= 2 && given % 2 === 0);
  const counts = rangesOf(call.args[0]!, pairsOf(call.args), context, translate).map((range) =>
    range.list
      ? counted(range, false)
      : made('number', fill('_1 ? 1 : 0', range.value.tree.args[0]!), call, { scale: 0 }),
  );
  return total(counts, call, context);
};

const productOf = (factors: Formula[]): Formula =>
  factors.reduce((left, right) => formulaOf('operator', '*', left, right));

const sumProduct: Implementation = (call, context, translate) => {
  requireArguments(call, (given) => given > 0);
  const [first] = call.args as [Formula];
  if (call.args.every((arg) => isCall(arg, 'ARRAY') && arg.args.length === first.args.length)) {
    const products = first.args.map((_, index) =>
      productOf(call.args.map(({ args }) => formulaOf('call', 'N', args[index]!))),
    );
    return translate(formulaOf('call', 'SUM', ...products), context);
  }
  const product = productOf(call.args);
  const cells = spread([product]).map((cell) => ({ ...call, args: [cell] }));
  if (cells.length > 1) return translate(formulaOf('call', 'SUM', ...cells), context);
  // Around `MAX`, it only makes a workbook work on whole ranges.
  if (!listIn([product], context)) return translate(product, context);
  const { tests, rest } = splitProduct(product);
  if (!rest) return counted(rangeOf(filtered(formulaOf('number', '1'), tests), context, translate), false);
  return sum([rangeOf(tests.length > 0 ? filtered(rest, tests) : rest, context, translate)], call, context);
};

/** `MAX((Kind = "A") * Dates)` is the latest date of those rows. */
const latest: Implementation = (call, context, translate) => {
  const { tests, rest } = splitProduct(call.args[0] ?? call);
  const picks =
    context.workbook && spread(call.args).length === 1 && rest && tests.length > 0 && listIn(tests, context);
  const range = picks && rangeOf(filtered(rest, tests), context, translate);
  return range && isDated(range.value)
    ? greatest([range], call, context)
    : overAll(greatest)(call, context, translate);
};

/** The item of a sorted list at a position, if it has so many. */
export const NTH = '_1.size() < _2 ? null : _1.take(_2).last()';

/** The filled cells as a sorted list. With the order `-`, the greatest comes first. */
export function sortedCells(
  ranges: Range[],
  order: '' | '-',
  context: FormulaContext,
): { sorted: Tree; values: Value[] } {
  const values = alike(
    ranges.map(({ value }) => value),
    context,
  );
  const [value] = values as [Value];
  const { list } = ranges.find((range) => range.list) ?? {};
  if (list && ranges.length > 1) fault('twoLists', value.at);
  if (value.kind !== 'number' && !isDated(value)) wrongKind(value, 'number');
  const cells = list
    ? fill('_1.map(_2, _3)', recordsIn(list), list.item, value.tree)
    : treeOf('list', '', ...values.map(({ tree }) => tree));
  const item = treeOf('id', 'it');
  const key = order ? fill('-_1', serialOf({ ...value, tree: item }).tree) : item;
  return { sorted: fill('_1.filter(_2, _2 != null).sort_by(_2, _3)', cells, item, key), values };
}

const nth =
  (order: '' | '-'): Implementation =>
  (call, context, translate) => {
    requireArguments(call, (given) => given === 2);
    const ranges = spread([call.args[0]!]).map((cells) => rangeOf(cells, context, translate));
    const { sorted, values } = sortedCells(ranges, order, context);
    const tree = fill(NTH, sorted, asWhole(translate(call.args[1]!, context), context).tree);
    failWith(context, whereEmpty(tree));
    return oneOf(values, tree, call);
  };

/** One more than the number of cells that beat the value. It is an error where the value is none of them. */
const rank: Implementation = (call, context, translate) => {
  requireArguments(call, (given) => given === 2 || given === 3);
  const [subject, column, order] = call.args as [Formula, Formula, Formula?];
  const given = order && translate(order, context);
  const direction = !given?.kind
    ? '0'
    : (given.number?.toFixed() ?? { true: '1', false: '0' }[given.tree.name]);
  if (!direction) fault('arguments', call, { name: 'RANK' });
  const counting = (sign: string): Value =>
    translate(
      formulaOf('call', 'COUNTIF', column, formulaOf('operator', '&', formulaOf('text', sign), subject)),
      context,
    );
  const value = translate(subject, context);
  if (value.kind !== 'number' && value.kind !== 'time' && !isDated(value)) wrongKind(value, 'number');
  const { value: cell, list } = isCall(column, 'ARRAY')
    ? { value }
    : rangeOf(column, apart(context), translate);
  const isOwnColumn =
    list?.tree.args[0]?.name === 'db' && subject.args.length === 1 && cell.like === value.like;
  const tests = [
    ...(value.mayBeEmpty ? [fill('_1 == null', value.tree)] : []),
    ...(isOwnColumn ? [] : [fill('_1 == 0', counting('=').tree)]),
  ];
  failWith(context, ...tests.map((test) => ({ kind: 'missing' as const, test, empties: () => false })));
  return added('+', [counting(direction === '0' ? '>' : '<'), numberValue('1', call)], call, context);
};

const textJoin: Implementation = (call, context, translate) => {
  requireArguments(call, (given) => given >= 3 && ['TRUE', '1', 'FALSE', '0'].includes(call.args[1]!.value));
  const [between, skipsEmpty, ...rest] = call.args as [Formula, Formula, ...Formula[]];
  const separator = joined([translate(between, context)], between, context);
  const ranges = spread(rest).map((cells) => rangeOf(cells, context, translate));
  const texts = ranges.map(({ value }) => asText(value, context));
  const { list } = ranges.find((range) => range.list) ?? {};
  const keepsEmpty = ['FALSE', '0'].includes(skipsEmpty.value);
  if (list && (ranges.length > 1 || (keepsEmpty && texts[0]!.mayBeEmpty)))
    fault('arguments', call, { name: 'TEXTJOIN' });
  if (keepsEmpty && !list) return joined(texts.flatMap((text) => [separator, text]).slice(1), call, context);
  const items = list
    ? fill('_1.map(_2, _3)', recordsIn(list), list.item, texts[0]!.tree)
    : treeOf('list', '', ...texts.map(({ tree }) => tree));
  return madeText(fill('_1.join(_2)', items, separator.tree), call);
};

export const RANGE_FUNCTIONS: Record<string, Implementation> = {
  SUM: overAll(sum),
  AVERAGE: overAll(average),
  MIN: overAll(least),
  MAX: latest,
  COUNT: (call, context, translate) => count(cellsToCount(call, context, translate), call, context),
  COUNTA(call, context, translate) {
    const counts = cellsToCount(call, context, translate).map((range) =>
      counted(range, range.value.mayBeEmpty && !range.value.isFormula),
    );
    return total(counts, call, context);
  },
  COUNTBLANK(call, context, translate) {
    requireArguments(call, (given) => given === 1);
    return countIf({ ...call, args: [call.args[0]!, formulaOf('text', '')] }, context, translate);
  },
  SUMIF: withCriterion(sum),
  AVERAGEIF: withCriterion(average),
  COUNTIF: countIf,
  SUMIFS: withCriteria(sum),
  AVERAGEIFS: withCriteria(average),
  MINIFS: withCriteria(least),
  MAXIFS: withCriteria(greatest),
  COUNTIFS: countIf,
  SUMPRODUCT: sumProduct,
  LARGE: nth('-'),
  SMALL: nth(''),
  RANK: rank,
  TEXTJOIN: textJoin,
};
