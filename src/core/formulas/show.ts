/**
 * Shows an expression in spreadsheet spelling. A spelling is only taken once it has been translated back to the very
 * same expression, so what is shown cannot mean something else.
 */
import { withDecimalMark } from '../values/locale-spelling.ts';
import { FormulaFault, orFault } from './faults.ts';
import { formulaOf, printFormula, type Formula } from './formula.ts';
import { labelsFor, stepsAfter, type Step } from './labels.ts';
import { CONVERSIONS, CRITERIA, fillFormula, normalized, SPELLINGS } from './spellings.ts';
import { translate, translateFor, translateFormula, type Target } from './translate.ts';
import { chainOf, match, namesOf, printTree, readTree, renamed, sameTree, type Tree } from './tree.ts';
import type { FormulaContext, Value } from './values.ts';

/** How many combinations of its parts' spellings are tried for one spelling. */
const MOST_COMBINATIONS = 200;

const call = (name: string, ...args: Formula[]): Formula => formulaOf('call', name, ...args);
const isCall = ({ kind, value }: Formula, ...names: string[]): boolean =>
  kind === 'call' && names.includes(value);

function combinations<Item>(options: Item[][]): Item[][] {
  return options.reduce<Item[][]>(
    (heads, items) =>
      heads.flatMap((head) => items.map((item) => [...head, item])).slice(0, MOST_COMBINATIONS),
    [[]],
  );
}

function gives(tree: Tree, work: () => Value): boolean {
  const value = orFault(work);
  return !(value instanceof FormulaFault) && sameTree(normalized(value.tree), tree);
}

/** `">" & 5` as people write it: `">5"`. */
function inOneText(criterion: Formula, locale: string): Formula {
  if (criterion.kind !== 'operator' || criterion.value !== '&') return criterion;
  const parts = criterion.args.map((arg) => inOneText(arg, locale));
  if (!parts.every(({ kind }) => kind === 'text' || kind === 'number')) return criterion;
  return formulaOf(
    'text',
    parts.map(({ kind, value }) => (kind === 'text' ? value : withDecimalMark(value, locale))).join(''),
  );
}

/** Three or more `IF` inside each other read better as one `IFS`. */
function flattened(formula: Formula): Formula {
  const [test, result, rest] = formula.args as [Formula, Formula, Formula];
  if (!isCall(formula, 'IF')) return formula;
  if (isCall(rest, 'IFS')) return call('IFS', test, result, ...rest.args);
  if (!isCall(rest, 'IF') || !isCall(rest.args[2]!, 'IF')) return formula;
  const [second, third] = [rest.args, rest.args[2]!.args];
  return call('IFS', test, result, ...second.slice(0, 2), ...third.slice(0, 2), call('TRUE'), third[2]!);
}

/** The item of every total gets this name, which no field can have. */
const ITEM = '#';

class Speller {
  private readonly known = new Map<Tree, Formula | null>();

  constructor(private readonly context: FormulaContext) {}

  /** The ways in which a value may be written inside another, from the plainest on. */
  readings(tree: Tree): Formula[] {
    let last = tree;
    // The labels of a choice are a chain of tests that ends in the choice as text.
    while (last.op === '?:') last = last.args[2]!;
    const bare = last === tree ? CONVERSIONS.map((one) => match(one, tree)) : [match('string(_1)', last)];
    const own = this.spelled(tree) ?? this.labelsOf(tree);
    const isNumber = (match('-_1', tree)?.[0] ?? tree).op === 'number';
    return [
      ...bare.flatMap((parts) => (parts && parts[0]!.op !== 'text' ? this.readings(parts[0]!) : [])),
      ...(own ? [own] : []),
      ...(own && isNumber ? [formulaOf('operator', '%', own)] : []),
    ];
  }

  private spelled(tree: Tree): Formula | null {
    if (!this.known.has(tree)) {
      this.known.set(tree, null);
      for (const formula of this.candidates(tree)) {
        if (!gives(tree, () => translate(formula, this.context))) continue;
        this.known.set(tree, formula);
        break;
      }
    }
    return this.known.get(tree)!;
  }

  private labelsOf(tree: Tree): Formula | null {
    const { vocabulary, range } = this.context;
    const names = namesOf(tree)?.flatMap((name) => (name === ITEM && range ? range.list.split('.') : [name]));
    if (!names) return null;
    const labels: Formula[] = [];
    let owner: Step | undefined;
    for (let rest = `${names.join('.')}.`; rest !== ''; rest = rest.slice(owner.path.length + 1)) {
      const steps = stepsAfter(vocabulary, owner);
      const step = steps.find(({ path }) => rest.startsWith(`${path}.`));
      if (!step) return null;
      labels.push(...labelsFor(steps, step).map((label) => formulaOf('label', label)));
      owner = step;
    }
    return formulaOf('path', '', ...labels);
  }

  private all(trees: Tree[]): Formula[][] {
    return combinations(trees.map((tree) => this.readings(tree)));
  }

  private criteria(test: Tree): Formula[][] {
    return CRITERIA.flatMap(([expression, criterion]) => {
      const parts = match(expression, test);
      return (parts ? this.all(parts) : []).flatMap((formulas) => {
        const whole = fillFormula(criterion, formulas);
        return [...new Set([inOneText(whole, this.context.locale), whole])].map((one) => [formulas[0]!, one]);
      });
    });
  }

  /** `name` over the records, of which `value` says what is taken. Without it they are counted. */
  private *totals(
    name: string,
    records: Tree,
    item?: Tree,
    value?: Tree,
    before: Formula[] = [],
  ): Generator<Formula, void, void> {
    const [list = records, tested, test] = match('_1.filter(_2, _3)', records) ?? [];
    if (!namesOf(list)) return;
    const inner = new Speller({ ...this.context, range: { list: printTree(list), item: ITEM } });
    const columns = inner.readings(value ? renamed(value, item!.name, ITEM) : list);
    if (!test) return yield* columns.map((column) => call(name, ...before, column));

    const condition = renamed(test, tested!.name, ITEM);
    const filled = value ? null : match('_1 != null', condition);
    if (filled) yield* inner.readings(filled[0]!).map((column) => call(name, column));
    const tests = name === 'TEXTJOIN' ? [] : chainOf('&&', condition);
    for (const pairs of tests.length > 0 ? combinations(tests.map((one) => inner.criteria(one))) : []) {
      const isSingle = pairs.length === 1 && name !== 'MIN' && name !== 'MAX';
      if (!value) yield call(isSingle ? 'COUNTIF' : 'COUNTIFS', ...pairs.flat());
      else
        yield* columns.map((column) =>
          isSingle ? call(`${name}IF`, ...pairs[0]!, column) : call(`${name}IFS`, column, ...pairs.flat()),
        );
    }
    for (const args of combinations([columns, inner.readings(condition)]))
      yield call(name, ...before, call('FILTER', ...args));
  }

  private *overLists(tree: Tree): Generator<Formula, void, void> {
    for (const name of ['SUM', 'MIN', 'MAX']) {
      const [records, item, value] = match(`_1.${name.toLowerCase()}(_2, _3)`, tree) ?? [];
      if (records) yield* this.totals(name, records, item, value);
    }
    const [counted] = match('_1.size()', tree) ?? [];
    if (counted) yield* this.totals('COUNT', counted);
    const [mapped, item, text, separator] = match('_1.map(_2, _3).join(_4)', tree) ?? [];
    for (const between of separator ? this.readings(separator) : [])
      yield* this.totals('TEXTJOIN', mapped!, item, text, [between, call('TRUE')]);

    const [sum, count] = match('_1 / _2', tree) ?? [];
    if (!sum || count!.op === 'number') return;
    const total = this.spelled(sum);
    if (total && isCall(total, 'SUM', 'SUMIF', 'SUMIFS'))
      yield call(total.value.replace('SUM', 'AVERAGE'), ...total.args);
    if (sum.op === '+') yield* this.all(chainOf('+', sum)).map((args) => call('AVERAGE', ...args));
  }

  private *candidates(tree: Tree): Generator<Formula, void, void> {
    const { op, name, args } = tree;
    if (op === 'number' || op === 'text') return yield formulaOf(op, name);
    if (op === 'call' && (name === 'date' || name === 'time') && args[0]?.op === 'text') {
      const digits = `${args[0].name}:0`.split(/[-:]/).slice(0, 3);
      return yield call(
        name.toUpperCase(),
        ...digits.map((one) => formulaOf('number', String(Number(one) || 0))),
      );
    }
    yield* this.overLists(tree);
    for (const [expression, formula] of SPELLINGS) {
      const parts = match(expression, tree);
      if (parts) yield* this.all(parts).map((formulas) => flattened(fillFormula(formula, formulas)));
    }
    if (op === '&&' || op === '||')
      yield* this.all(chainOf(op, tree)).map((tests) => call(op === '&&' ? 'AND' : 'OR', ...tests));
    const firstFilled = args[0]?.op === '/' ? 'IFERROR' : 'IFBLANK';
    const called =
      op === 'call' &&
      new Map([
        ['least', 'MIN'],
        ['greatest', 'MAX'],
        ['coalesce', firstFilled],
      ]).get(name);
    if (called) yield* this.all(args).map((values) => call(called, ...values));
    const path = this.labelsOf(tree);
    if (path) yield path;
  }
}

export interface ShownFormula {
  /** With its `=`. */
  text: string;
  /** How the text has to be translated to give the expression again. */
  emptyIsZero: boolean;
}

function shown(tree: Tree, context: FormulaContext, target?: Target): string | null {
  const formula = new Speller(context)
    .readings(tree)
    .find((one) => gives(tree, () => translateFor(one, context, target)));
  if (!formula) return null;

  const labels = new Map<unknown, string>();
  translateFor(formula, { ...context, onChoice: (text, label) => labels.set(text, label) }, target);
  const withLabels = (part: Formula): Formula => ({
    ...part,
    value: labels.get(part) ?? part.value,
    args: part.args.map(withLabels),
  });
  const texts = [withLabels(formula), formula].map((one) => `=${printFormula(one, context)}`);
  return texts.find((text) => gives(tree, () => translateFormula(text, context, target))) ?? null;
}

/** Null where the expression has no spreadsheet spelling of exactly its meaning. */
export function showFormula(
  expression: string,
  context: Omit<FormulaContext, 'emptyIsZero'>,
  target?: Target,
): ShownFormula | null {
  const tree = readTree(expression, context.limits);
  for (const emptyIsZero of tree ? [true, false] : []) {
    const text = shown(normalized(tree!), { ...context, emptyIsZero }, target);
    if (text !== null) return { text, emptyIsZero };
  }
  return null;
}
