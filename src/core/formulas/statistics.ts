/** The statistics of a workbook that the language works out from sums and sorted lists. */
import { spread } from './arrays.ts';
import { asNumber } from './conversions.ts';
import { failWith, whereEmpty } from './failures.ts';
import { formulaOf, type Formula } from './formula.ts';
import { rangeOf, type Range } from './lists.ts';
import { asFraction } from './measures.ts';
import { count, numeric, sortedCells, sum } from './ranges.ts';
import { fill, type Tree } from './tree.ts';
import {
  made,
  oneOf,
  requireArguments,
  wrongKind,
  type FormulaContext,
  type Implementation,
  type Translate,
  type Value,
} from './values.ts';

function numbersIn(cells: Formula[], context: FormulaContext, translate: Translate): Range[] {
  const ranges = spread(cells).map((one) => rangeOf(one, context, translate));
  const numbers = numeric(ranges, context);
  const odd = (numbers.length > 0 ? numbers : ranges).find(({ value }) => value.kind !== 'number');
  return odd ? wrongKind(odd.value, 'number') : numbers;
}

/** The value between two neighbours among the sorted cells. `between` is given those and their count. */
function interpolated(
  cells: Formula[],
  between: (sorted: Tree, size: Tree) => Tree,
  ...[call, context, translate]: Parameters<Implementation>
): Value {
  const ranges = numbersIn(cells, context, translate);
  const { sorted, values } = sortedCells(ranges, '', context);
  const tree = between(sorted, count(ranges, call, context).tree);
  failWith(context, whereEmpty(tree));
  return { ...oneOf(values, tree, call), scale: undefined };
}

const median: Implementation = (call, context, translate) => {
  requireArguments(call, (given) => given > 0);
  const middle = '(_1.take(ceil(_2 / 2)).last() + _1.take(floor(_2 / 2) + 1).last()) / 2';
  return interpolated(call.args, (sorted, size) => fill(middle, sorted, size), call, context, translate);
};

const percentile: Implementation = (call, context, translate) => {
  requireArguments(call, (given) => given === 2);
  const share = asFraction(asNumber(translate(call.args[1]!, context), context));
  if (!share.number?.gte(0) || share.number.gt(1))
    failWith(context, { kind: 'other', test: fill('_1 < 0 || _1 > 1', share.tree), empties: () => false });
  const pattern =
    '_1.take(floor(_2) + 1).last() * (1 - mod(_2, 1)) + _1.take(ceil(_2) + 1).last() * mod(_2, 1)';
  const between = (sorted: Tree, size: Tree): Tree =>
    fill(pattern, sorted, fill('(_1 - 1) * _2', size, share.tree));
  return interpolated([call.args[0]!], between, call, context, translate);
};

const quartile: Implementation = (call, context, translate) => {
  requireArguments(call, (given) => given === 2);
  const [cells, quarters] = call.args as [Formula, Formula];
  const share =
    quarters.kind === 'number'
      ? formulaOf('number', String(Math.trunc(Number(quarters.value)) / 4))
      : formulaOf('operator', '/', formulaOf('call', 'INT', quarters), formulaOf('number', '4'));
  return percentile({ ...call, args: [cells, share] }, context, translate);
};

/** `pattern` has the count, the sum and the sum of squares. Decimals are exact, so the difference loses nothing. */
const dispersion =
  (pattern: string): Implementation =>
  (call, context, translate) => {
    requireArguments(call, (given) => given > 0);
    const ranges = numbersIn(call.args, context, translate).map((range) => ({
      ...range,
      value: asFraction(range.value),
    }));
    const squares = ranges.map(({ list, value }) => ({
      list,
      value: { ...value, tree: fill('_1 * _1', value.tree), number: undefined },
    }));
    const parts = [count(ranges, call, context), sum(ranges, call, context), sum(squares, call, context)];
    const tree = fill(pattern, ...parts.map((part) => part.tree));
    failWith(context, whereEmpty(tree));
    return made('number', tree, call);
  };

const OF_SAMPLE = '(_1 * _3 - _2 * _2) / (_1 * (_1 - 1))';
const OF_ALL = '(_1 * _3 - _2 * _2) / (_1 * _1)';

const named = (names: string, implementation: Implementation): [string, Implementation][] =>
  names.split(' ').map((name) => [name, implementation]);

export const STATISTICS: Record<string, Implementation> = Object.fromEntries([
  ...named('MEDIAN', median),
  ...named('PERCENTILE PERCENTILE.INC', percentile),
  ...named('QUARTILE QUARTILE.INC', quartile),
  ...named('VAR VAR.S', dispersion(OF_SAMPLE)),
  ...named('VARP VAR.P', dispersion(OF_ALL)),
  ...named('STDEV STDEV.S', dispersion(`sqrt(${OF_SAMPLE})`)),
  ...named('STDEVP STDEV.P', dispersion(`sqrt(${OF_ALL})`)),
]);
