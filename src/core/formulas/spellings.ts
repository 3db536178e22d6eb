/** Which spreadsheet spellings may stand for which expressions. `show.ts` tries them in order, and keeps the first that does. */
import { formulaOf, type Formula } from './formula.ts';
import { parseFormula } from './parse.ts';
import { FUNCTION_PATTERNS, type FunctionPattern } from './patterns.ts';
import { tokensOf } from './tokens.ts';
import { fill, match, slotOf, treeOf, withArgs, type Tree } from './tree.ts';

type Spelling = [expression: string, formula: string];

function spellingOf({ name, takes, pattern }: FunctionPattern): Spelling[] {
  const args = takes.map((one, index) =>
    typeof one === 'string' ? `_${index + 1}` : /\d/.test(one.is) ? one.is : `"${one.is}"`,
  );
  if (name !== 'POWER') return [[pattern, `${name}(${args.join(', ')})`]];
  return args[1] === '1' ? [] : [[pattern, `_1 ^ ${args[1]}`]];
}

const same = (...signs: string[]): Spelling[] => signs.map((sign) => [`_1 ${sign} _2`, `_1 ${sign} _2`]);

export const SPELLINGS: Spelling[] = [
  ['days_between(_2, _1)', '_1 - _2'],
  ...FUNCTION_PATTERNS.flatMap(spellingOf),
  ['null', '""'],
  ["seconds_between(time('00:00'), _1)", '_1 * 86400'],
  ['seconds_between(_2, _1)', '_1 - _2'],
  ['seconds_between(_2, _1)', '(_1 - _2) * 86400'],
  ['hours_between(_2, _1)', '(_1 - _2) * 24'],
  ['_1 / 3600', '_1 * 24'],
  ['_1 / 60', '_1 * 1440'],
  ['format(_1, _2)', 'TEXT(_1, _2)'],
  ['number(_1)', 'VALUE(_1)'],
  ['date(_1)', 'INT(_1)'],
  ['datetime(_1 + days(floor(_2 / 86400)), _3)', '_1 + _2'],
  ['datetime(_1 + days(floor(-_2 / 86400)), _3)', '_1 - _2'],
  ['_1 + days(floor(-_2))', '_1 - _2'],
  ['datetime(_1, _2)', '_1 + _2'],
  ...['+', '-'].flatMap((sign) => [
    [`_1 ${sign} days(_2)`, `_1 ${sign} _2`] as Spelling,
    [`_1 ${sign} seconds(_2)`, `_1 ${sign} _2`] as Spelling,
    [`_1 ${sign} seconds(_2 * 86400 / _3)`, `_1 ${sign} _2 / _3`] as Spelling,
  ]),
  ['_1 * _2 / 100', '_1 * _2'],
  ...same('+', '-', '*', '/', '<', '<=', '>', '>='),
  ['_1 + _2', '_1 & _2'],
  ['string(_1)', '_1 & ""'],
  ['format(_1)', '_1 & ""'],
  ['string(_1).upper()', '_1 & ""'],
  ['-_1', '-_1'],
  ['_1 == null', 'ISBLANK(_1)'],
  ['_1 != null', 'NOT(ISBLANK(_1))'],
  ['_1 == _2', '_1 = _2'],
  ['_1 != _2', '_1 <> _2'],
  ['_1 == _2', 'EXACT(_1, _2)'],
  ['_1 != _2', 'NOT(EXACT(_1, _2))'],
  ['!_1', 'NOT(_1)'],
  ['_1.contains(_2)', 'ISNUMBER(FIND(_2, _1))'],
  ['_1 in _2', 'CONTAINS(_2, _1)'],
  ['_1 ? _2 : _3', 'IF(_1, _2, _3)'],
];

/** A test on a list's records, as the column and the criterion of `COUNTIF`. */
export const CRITERIA: Spelling[] = [
  ['_1 == null', '""'],
  ['_1 != null', '"<>"'],
  ['_1 == _2', '_2'],
  ['_1 != _2', '"<>" & _2'],
  ...['<', '<=', '>', '>='].map((sign): Spelling => [`_1 ${sign} _2`, `"${sign}" & _2`]),
  ...[
    ['', ''],
    ['!', '<>'],
  ].flatMap(([not, sign]): Spelling[] => [
    [`${not}_1.contains(_2)`, `"${sign}*" & _2 & "*"`],
    [`${not}_1.startsWith(_2)`, `${sign && `"${sign}" & `}_2 & "*"`],
    [`${not}_1.endsWith(_2)`, `"${sign}*" & _2`],
    [`${not}_1.fits(_2)`, `${sign && `"${sign}" & `}_2`],
  ]),
  ['_1', 'TRUE'],
];

/** What the translation puts around a value by itself, and what therefore need not be shown. */
export const CONVERSIONS = [
  'coalesce(_1, 0)',
  'string(_1).upper()',
  'string(_1)',
  'format(_1)',
  '_1.lower()',
  '_1 / 100',
  '_1 * 100',
  '_1 / 86400',
  '_1 * 86400',
  "seconds_between(time('00:00'), _1)",
  "time('00:00') + seconds(_1)",
  'floor(_1)',
  'round_down(_1, 0)',
  'date(_1)',
  'time(_1)',
];

/** Other ways to write what the translation writes. */
const SYNONYMS: [from: string, to: string][] = [
  ['size(_1)', '_1.size()'],
  ['round(_1)', 'round(_1, 0)'],
  ['round_up(_1)', 'round_up(_1, 0)'],
  ['round_down(_1)', 'round_down(_1, 0)'],
  ['!(_1 == _2)', '_1 != _2'],
  ['years(_1)', 'months(12 * _1)'],
  ['_1 - months(_2)', '_1 + months(-_2)'],
  ['_1.exists(_2, _3)', '_1.filter(_2, _3).size() > 0'],
];

export function normalized(given: Tree): Tree {
  const tree = withArgs(given, given.args.map(normalized));
  const [first, second] = tree.args;
  if (tree.op === '.' && first!.op === 'id' && first!.name === 'self') return treeOf('id', tree.name);
  if (
    tree.op === 'in' &&
    second!.op === 'list' &&
    second!.args.length > 0 &&
    second!.args.every(({ op }) => op === 'text')
  )
    return second!.args
      .map((option) => fill('_1 == _2', first!, option))
      .reduce((all, one) => fill('_1 || _2', all, one));
  for (const [from, to] of SYNONYMS) {
    const parts = match(from, tree);
    if (parts) return fill(to, ...parts);
  }
  return tree;
}

const parsed = new Map<string, Formula>();

/** The formula of a spelling, with these parts in its slots. */
export function fillFormula(pattern: string, parts: Formula[]): Formula {
  if (!parsed.has(pattern))
    parsed.set(pattern, parseFormula(tokensOf(pattern, 'en'), { locale: 'en', functionNames: {} }));
  const filled = ({ kind, value, args }: Formula): Formula =>
    kind === 'path' ? parts[slotOf(args[0]!.value)]! : formulaOf(kind, value, ...args.map(filled));
  return filled(parsed.get(pattern)!);
}
