/** Finds a record of a table that no link leads to, such as the band that an amount falls into. */
import { inLowerCase } from './conversions.ts';
import { cellIs } from './criteria.ts';
import { failWith, isTree, whereEmpty } from './failures.ts';
import { fault } from './faults.ts';
import { formulaOf, isCall, type Formula } from './formula.ts';
import { cellOf, listIn, listOf, recordsIn, splitProduct, testsOf, type List } from './lists.ts';
import { caught, nested } from './logic.ts';
import { chainOf, fill, namesOf, pathTree, type Tree } from './tree.ts';
import {
  requireArguments,
  type Failure,
  type FormulaContext,
  type Implementation,
  type Translate,
  type Value,
} from './values.ts';

interface Search {
  wanted: Formula;
  keys: Formula;
  results: Formula;
  /** How a key must compare with the wanted value. The nearest one is taken. */
  sign: '=' | '<=' | '>=';
  takesLast: boolean;
  otherwise?: Formula;
}

const requireList = (column: Formula, context: FormulaContext): List =>
  listOf(listIn([column], context) ?? fault('needsList', column), context);

/** The cell of a column in the first or last of the records, and the error of there being none. */
function cellAt(
  records: Tree,
  end: string,
  column: Formula,
  list: List,
  translate: Translate,
): [Value, Failure] {
  const cell = cellOf(column, list.context, translate);
  const record = fill(`_1.${end}()`, records);
  const [root, ...path] = namesOf(cell.tree) ?? [];
  const failure = whereEmpty(record, 'missing');
  const isPath = root === list.item.name;
  const tree = !isPath
    ? fill(`_1.map(_2, _3).${end}()`, records, list.item, cell.tree)
    : path.length > 0
      ? pathTree(path.join('.'), record)
      : record;
  return [
    { ...cell, tree, number: undefined, text: undefined },
    isPath ? failure : { ...failure, empties: isTree(tree) },
  ];
}

function recordsFound(
  { wanted, keys, sign }: Search,
  list: List,
  context: FormulaContext,
  translate: Translate,
): Tree {
  const asksForTruth =
    sign === '=' && (wanted.value === '1' || isCall(wanted, 'TRUE')) && !splitProduct(keys).rest;
  if (asksForTruth) return recordsIn(list, ...testsOf(keys, list.context, translate));
  const key = cellOf(keys, list.context, translate);
  const records = recordsIn(
    list,
    ...chainOf('&&', cellIs(sign, key, translate(wanted, context), list.context)),
  );
  const order = key.kind === 'text' ? inLowerCase(key, context) : key;
  return sign === '=' ? records : fill('_1.sort_by(_2, _3)', records, list.item, order.tree);
}

/** Where the keys and results are values of the formula itself, it is one `IF` for each. */
function amongValues(search: Search, call: Formula, context: FormulaContext): Formula {
  const { wanted, keys, results, sign, takesLast, otherwise } = search;
  if (!isCall(results, 'ARRAY') || results.args.length !== keys.args.length) fault('twoLists', results);
  const numbers = keys.args.map(({ kind, value }) => (kind === 'number' ? Number(value) : NaN));
  if (sign !== '=' && numbers.some((key, index) => key <= numbers[index - 1]!))
    fault('arguments', call, { name: call.value });
  const cases = keys.args.map((key, index) => [
    formulaOf('operator', { '=': '=', '<=': '>=', '>=': '<=' }[sign], wanted, key),
    results.args[index]!,
  ]);
  return nested(call, takesLast ? cases.reverse() : cases, context, otherwise);
}

function lookedUp(search: Search, call: Formula, context: FormulaContext, translate: Translate): Value {
  if (isCall(search.keys, 'ARRAY')) return translate(amongValues(search, call, context), context);
  const list = requireList(search.keys, context);
  const records = recordsFound(search, list, context, translate);
  const [value, failure] = cellAt(
    records,
    search.takesLast ? 'last' : 'first',
    search.results,
    list,
    translate,
  );
  if (!search.otherwise || isCall(search.otherwise, 'NA')) return { ...value, failures: [failure] };
  const otherwise = translate(search.otherwise, { ...context, failures: undefined });
  return caught({ ...value, failures: [failure] }, [failure], otherwise, call, context);
}

function typedMode(mode: Formula | undefined, usual: string): string {
  if (!mode || (mode.kind === 'text' && mode.value === '')) return usual;
  return mode.kind === 'operator' && mode.args.length === 1 ? mode.value + mode.args[0]!.value : mode.value;
}

export const LOOK_UP_FUNCTIONS: Record<string, Implementation> = {
  LOOKUP(call, context, translate) {
    requireArguments(call, (given) => given === 2 || given === 3);
    const [wanted, keys, results = keys] = call.args as [Formula, Formula, Formula?];
    return lookedUp({ wanted, keys, results, sign: '<=', takesLast: true }, call, context, translate);
  },
  XLOOKUP(call, context, translate) {
    requireArguments(call, (given) => given >= 3 && given <= 6);
    const [wanted, keys, results, otherwise] = call.args as [Formula, Formula, Formula, Formula?];
    const sign = ({ '0': '=', '-1': '<=', '1': '>=' } as const)[typedMode(call.args[4], '0')];
    const direction = typedMode(call.args[5], '1');
    if (!sign || !/^-?[12]$/.test(direction)) return fault('arguments', call, { name: 'XLOOKUP' });
    const takesLast = sign === '=' ? direction === '-1' : sign === '<=';
    return lookedUp({ wanted, keys, results, sign, takesLast, otherwise }, call, context, translate);
  },
};

/** `INDEX(column, 1)`, which is how a workbook's formula says the cell of the first row. */
export const firstCell: Implementation = (call, context, translate) => {
  const [column, position] = call.args as [Formula, Formula?];
  if (call.args.length !== 2 || position!.value !== '1') fault('lookUp', call, { name: 'INDEX' });
  const list = requireList(column, context);
  const [value, failure] = cellAt(list.tree, 'first', column, list, translate);
  if (!value.mayBeEmpty) failWith(context, failure);
  return value;
};
