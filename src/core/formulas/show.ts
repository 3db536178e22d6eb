/**
 * Shows an expression in spreadsheet spelling. A spelling is only taken once it has been translated back to the very
 * same expression, so what is shown cannot mean something else.
 */
import Big from 'big.js';
import { withDecimalMark } from '../values/locale-spelling.ts';
import { FormulaFault, orFault } from './faults.ts';
import { formulaOf, isCall, printFormula, type Formula } from './formula.ts';
import { labelsFor, stepsAfter, type Step } from './labels.ts';
import { SECONDS_PER_DAY } from './measures.ts';
import { NTH } from './ranges.ts';
import { CONVERSIONS, CRITERIA, fillFormula, normalized, SPELLINGS } from './spellings.ts';
import { translate, translateFor, translateFormula, type Target } from './translate.ts';
import {
  chainOf,
  match,
  namesOf,
  printTree,
  readTree,
  renamed,
  sameTree,
  treeOf,
  withArgs,
  type Tree,
} from './tree.ts';
import type { FormulaContext, Value } from './values.ts';

/** How many combinations of its parts' spellings are tried for one spelling. */
const MOST_COMBINATIONS = 200;

const call = (name: string, ...args: Formula[]): Formula => formulaOf('call', name, ...args);

function combinations<Item>(options: Item[][]): Item[][] {
  return options.reduce<Item[][]>(
    (heads, items) =>
      heads.flatMap((head) => items.map((item) => [...head, item])).slice(0, MOST_COMBINATIONS),
    [[]],
  );
}

/** The value of the work, if that is this very tree. */
function gives(tree: Tree, work: () => Value): Value | null {
  const value = orFault(work);
  return !(value instanceof FormulaFault) && sameTree(normalized(value.tree), tree) ? value : null;
}

/** What a typed number of seconds may have been: a part of a day, or a time. */
function asLengthOfTime(digits: string): Formula[] {
  const days = new Big(digits).div(SECONDS_PER_DAY);
  const clock =
    /^\d+$/.test(digits) && days.lt(1) ? new Date(Number(digits) * 1000).toISOString().slice(11, 19) : '';
  const time = clock.split(':').map((part) => formulaOf('number', String(Number(part))));
  return [
    ...(clock.endsWith(':00') && !days.eq(0) ? [call('TIME', ...time)] : []),
    ...(days.round(6).eq(days) && !days.eq(0) ? [formulaOf('number', days.toFixed())] : []),
  ];
}

/** The record or the list that a path starts from. */
const startOf = (tree: Tree): Tree => (tree.op === '.' ? startOf(tree.args[0]!) : tree);
const startingFrom = (start: Tree, tree: Tree): Tree =>
  tree.op === '.' ? withArgs(tree, [startingFrom(start, tree.args[0]!)]) : start;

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
  private readonly known = new Map<Tree, Formula[]>();

  constructor(private readonly context: FormulaContext) {}

  /** The ways in which a value may be written inside another, from the plainest on. */
  readings(tree: Tree): Formula[] {
    let last = tree;
    // The labels of a choice are a chain of tests that ends in the choice as text.
    while (last.op === '?:') last = last.args[2]!;
    const bare = last === tree ? CONVERSIONS.map((one) => match(one, tree)) : [match('string(_1)', last)];
    const spelled = this.spellings(tree);
    const own = spelled.length > 0 ? spelled : [this.labelsOf(tree) ?? []].flat();
    const digits = match('-_1', tree)?.[0] ?? tree;
    const times = digits.op === 'number' ? asLengthOfTime(digits.name) : [];
    // A formula gets a test for its errors by itself.
    const [, guarded] = match('_1 ? null : _2', tree) ?? [];
    return [
      ...(guarded ? [...this.ranks(guarded), ...this.readings(guarded)] : []),
      ...bare.flatMap((parts) => (parts && parts[0]!.op !== 'text' ? this.readings(parts[0]!) : [])),
      ...this.columns(tree),
      ...own,
      ...(digits.op === 'number' ? own.map((one) => formulaOf('operator', '%', one)) : []),
      ...times.map((one) => (digits === tree ? one : formulaOf('operator', '-', one))),
    ];
  }

  /** The first spelling that gives the tree. If that one is a length of time, the first that is a plain number follows. */
  private spellings(tree: Tree): Formula[] {
    if (!this.known.has(tree)) {
      const found: Formula[] = [];
      this.known.set(tree, []);
      for (const formula of this.candidates(tree)) {
        const value = gives(tree, () => translate(formula, this.context));
        if (value && (!value.perDay || found.length === 0)) found.push(formula);
        if (value && !value.perDay) break;
      }
      this.known.set(tree, found);
    }
    return this.known.get(tree)!;
  }

  private spelled(tree: Tree): Formula | undefined {
    return this.spellings(tree)[0];
  }

  private within(list: Tree): Speller {
    return new Speller({ ...this.context, range: { list: printTree(list), item: ITEM } });
  }

  /** A list of values, such as the holidays, as the column or the cell that it is made of. */
  private columns(tree: Tree): Formula[] {
    if (tree.op === 'list' && tree.args.length === 1) return this.readings(tree.args[0]!);
    const [list, item, value] = match('_1.map(_2, _3)', tree) ?? [];
    return list && namesOf(list) ? this.within(list).readings(renamed(value!, item!.name, ITEM)) : [];
  }

  private ranks(tree: Tree): Formula[] {
    const [list, item, test] = match('_1.filter(_2, _3).size() + 1', tree) ?? [];
    if (!list || !namesOf(list) || (test!.op !== '<' && test!.op !== '>')) return [];
    const order = test!.op === '<' ? [formulaOf('number', '1')] : [];
    return this.within(list)
      .all(renamed(test!, item!.name, ITEM).args)
      .map(([column, value]) => call('RANK', value!, column!, ...order));
  }

  private *lookUps(tree: Tree): Generator<Formula, void, void> {
    const [, otherwise, found] = match('_1 == null ? _2 : _3', tree) ?? [];
    const plain = found && this.spelled(found);
    if (plain && isCall(plain, 'XLOOKUP') && plain.args.length === 3)
      yield* this.readings(otherwise!).map((one) => call('XLOOKUP', ...plain.args, one));

    const { op, name, args } = startOf(tree);
    if (op !== 'rcall' || (name !== 'first' && name !== 'last')) return;
    const [records = args[0]!] = match('_1.sort_by(_2, _3)', args[0]!) ?? [];
    const [list, item, test] = match('_1.filter(_2, _3)', records) ?? [];
    if (!list || !namesOf(list)) return;
    const inner = this.within(list);
    const condition = renamed(test!, item!.name, ITEM);
    const results = inner.readings(startingFrom(treeOf('id', ITEM), tree));
    const [empty, one] = [formulaOf('text', ''), formulaOf('number', '1')];
    const modes =
      condition.op === '>='
        ? [empty, one]
        : name === 'last'
          ? [empty, empty, formulaOf('operator', '-', one)]
          : [];
    for (const [key, wanted, result] of combinations([
      ...condition.args.map((arg) => inner.readings(arg)),
      results,
    ]))
      if (result)
        yield condition.op === '<='
          ? call('LOOKUP', wanted!, key!, result)
          : call('XLOOKUP', wanted!, key!, result, ...modes);
    for (const [...parts] of combinations([
      ...chainOf('&&', condition).map((part) => inner.readings(part)),
      results,
    ])) {
      const tests = parts.slice(0, -1).reduce((left, right) => formulaOf('operator', '*', left, right));
      yield call('XLOOKUP', one, tests, parts.at(-1)!, ...modes);
    }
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
    // A pattern need not use each of its arguments.
    return combinations(Array.from(trees, (tree?: Tree) => (tree ? this.readings(tree) : [call('TRUE')])));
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
    const inner = this.within(list);
    const columns = inner.readings(value ? renamed(value, item!.name, ITEM) : list);
    if (!test) return yield* columns.map((column) => call(name, ...before, column));

    const condition = renamed(test, tested!.name, ITEM);
    const filled = value ? null : match('_1 != null', condition);
    if (filled) yield* inner.readings(filled[0]!).map((column) => call(name, column));
    const tests = ['TEXTJOIN', 'LARGE', 'SMALL'].includes(name) ? [] : chainOf('&&', condition);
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
    const [cells, glue] = match('_1.join(_2)', tree) ?? [];
    if (cells?.op === 'list')
      yield* this.all([glue!, ...cells.args]).map(([between, ...texts]) =>
        call('TEXTJOIN', between!, call('TRUE'), ...texts),
      );
    const [sorted, position] = match(NTH, tree) ?? [];
    const [ranked, one, size, , key] =
      (sorted && match('_1.map(_2, _3).filter(_4, _4 != null).sort_by(_4, _5)', sorted)) ?? [];
    for (const { value, args } of key
      ? this.totals(key.op === 'id' ? 'SMALL' : 'LARGE', ranked!, one, size)
      : [])
      yield* this.readings(position!).map((nth) => call(value, ...args, nth));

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
    yield* this.lookUps(tree);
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
