/** A list of records in the place of a spreadsheet's range. */
import { newItemName, rootNamed } from '../conditions/vocabulary.ts';
import { asCondition } from './conversions.ts';
import { criterionTest, type Criterion } from './criteria.ts';
import { allOf, apart, openFailures, settled } from './failures.ts';
import { fault } from './faults.ts';
import { COMPARISONS, formulaOf, isCall, type Formula } from './formula.ts';
import { withoutNames } from './let.ts';
import { asFound, followPath, type PathList } from './paths.ts';
import { chainOf, fill, printTree, treeOf, type Tree } from './tree.ts';
import type { FormulaContext, Translate, Value } from './values.ts';

export interface List {
  tree: Tree;
  item: Tree;
  tests: Tree[];
  /** In which the list's fields are those of its item. */
  context: FormulaContext;
}

/** The value of each record of a list. Without `list`, it is one plain value. */
export interface Range {
  value: Value;
  list?: List;
}

/** The functions that run over a list of their own. */
const OVER_LISTS =
  /^((SUM|AVERAGE|MIN|MAX|COUNT)(IFS?)?|COUNTA|COUNTBLANK|SUMPRODUCT|SUBTOTAL|TEXTJOIN|RANK.*|LARGE|SMALL|MEDIAN|PERCENTILE.*|QUARTILE.*|STDEV.*|VAR.*|X?LOOKUP|INDEX)$/;

/** The first list that these name. */
export function listIn(formulas: Formula[], context: FormulaContext): PathList | undefined {
  for (const formula of formulas) {
    if (formula.kind === 'call' && OVER_LISTS.test(formula.value)) continue;
    const parts = isCall(formula, 'LET') ? [withoutNames(formula, context)] : formula.args;
    const args = isCall(formula, 'NETWORKDAYS', 'WORKDAY') ? parts.slice(0, 2) : parts;
    const found =
      formula.kind === 'path'
        ? followPath(formula, { ...apart(context), range: undefined })
        : listIn(args, context);
    if (found && 'step' in found) return found;
  }
  return undefined;
}

export function listOf({ tree, step }: PathList, outer: FormulaContext): List {
  let item = newItemName(outer.vocabulary, step.name);
  while (item === outer.range?.item || rootNamed(outer.vocabulary, item)) item += item.charAt(0);
  const context = { ...apart(outer), range: { list: printTree(tree), item } };
  return { tree, item: treeOf('id', item), tests: [], context };
}

/** A cell of a range. Where it is an error it counts as empty, so that one record does not empty a whole total. */
export function cellOf(formula: Formula, context: FormulaContext, translate: Translate): Value {
  const value = settled(translate(formula, apart(context)));
  return { ...value, failures: undefined, mayBeEmpty: value.mayBeEmpty || openFailures(value).length > 0 };
}

const isTest = (formula: Formula): boolean =>
  (formula.kind === 'operator' && COMPARISONS.includes(formula.value)) ||
  isCall(formula, 'ISNUMBER', 'ISBLANK', 'ISTEXT', 'NOT', 'EXACT');

/** The factors of a product, apart from the tests among them, with which a workbook picks rows: `(Kind = "A") * Amount`. */
export function splitProduct(formula: Formula): { tests: Formula[]; rest?: Formula } {
  const { kind, value, args } = formula;
  const isNegated = (part: Formula): boolean =>
    part.kind === 'operator' && part.value === '-' && part.args.length === 1;
  if (isNegated(formula) && isNegated(args[0]!) && isTest(args[0]!.args[0]!)) return { tests: args[0]!.args };
  if (isTest(formula)) return { tests: [formula] };
  if (kind !== 'operator' || value !== '*') return { tests: [], rest: formula };
  const [left, right] = [splitProduct(args[0]!), splitProduct(args[1]!)];
  const rest =
    left.rest && right.rest ? { ...formula, args: [left.rest, right.rest] } : (left.rest ?? right.rest);
  return { tests: [...left.tests, ...right.tests], rest };
}

export function testsOf(condition: Formula, context: FormulaContext, translate: Translate): Tree[] {
  const { tests, rest } = splitProduct(condition);
  return [...tests, ...(rest ? [rest] : [])].map(
    (test) => asCondition(cellOf(test, context, translate), context).tree,
  );
}

/** The column of `FILTER(column, test)`, and its test. A workbook also picks rows with an `IF` that has no third part. */
function unfiltered(formula: Formula, context: FormulaContext): [column: Formula, ...conditions: Formula[]] {
  const [first, second] = formula.args as [Formula, Formula];
  if (isCall(formula, 'FILTER'))
    return formula.args.length === 2 ? [first, second] : fault('arguments', formula, { name: 'FILTER' });
  const picks =
    context.workbook && isCall(formula, 'IF') && formula.args.length === 2 && listIn([first], context);
  if (!picks) return [formula];
  const [column, ...inner] = unfiltered(second, context);
  return [column, first, ...inner];
}

export function rangeOf(
  formula: Formula,
  outer: FormulaContext,
  translate: Translate,
  criteria: Criterion[] = [],
): Range {
  const [column, ...conditions] = unfiltered(formula, outer);
  const found = listIn([column, ...conditions, ...criteria.map(([one]) => one)], outer);
  if (!found) {
    const cell = translate(column, outer);
    const value = outer.workbook ? asFound(cell) : cell;
    return conditions.length + criteria.length > 0 ? fault('needsList', column) : { value };
  }
  const list = listOf(found, outer);
  const tests = [
    ...conditions.flatMap((condition) => testsOf(condition, list.context, translate)),
    ...criteria.flatMap((pair) => chainOf('&&', criterionTest(pair, list.context, translate))),
  ];
  return { value: cellOf(column, list.context, translate), list: { ...list, tests } };
}

export const filtered = (column: Formula, tests: Formula[]): Formula =>
  formulaOf(
    'call',
    'FILTER',
    column,
    tests.reduce((left, right) => formulaOf('operator', '*', left, right)),
  );

export function recordsIn({ tree, item, tests }: List, ...more: Tree[]): Tree {
  const all = [...tests, ...more];
  return all.length === 0 ? tree : fill('_1.filter(_2, _3)', tree, item, allOf(all));
}
