/**
 * Does for a proof what indexes do for the database. A total over a table would otherwise look at all of its records
 * once for each record that has the formula. The evaluator still works out every test and every value.
 */
import Big from 'big.js';
import { field, literal, reduce, variable } from '../../core/expression/build.ts';
import type { Environment } from '../../core/expression/environment.ts';
import { evaluate, holds } from '../../core/expression/evaluate.ts';
import {
  allNodes,
  comparesEmails,
  conjuncts,
  usesVariable,
  withOperands,
  type Expression,
  type ExpressionOf,
} from '../../core/expression/expression.ts';
import { compareValues, RecordValue, type Value } from '../../core/expression/values.ts';

export type Answer = (environment: Environment) => Promise<Value>;

/** A test of which one side depends on the item alone, and the other not at all. */
interface Sides {
  item: Expression;
  own: Expression;
}

interface Group {
  items: RecordValue[];
  /** With an order: each item's place in it, and the total of the items up to each. */
  places: Value[];
  totals?: Value[];
  /** Without one: the total of all items. */
  total?: Value;
}

const CANDIDATES = '#candidates';
const RUNNING = ['sum', 'min', 'max', 'size', 'any', 'first', 'last'];

const usesSelf = (expression: Expression): boolean => usesVariable(expression, (name) => name === 'self');

function keyOf(value: Value): string {
  if (value instanceof RecordValue) return value.id;
  return value instanceof Big ? value.toFixed() : JSON.stringify(value);
}

class IndexedList {
  private readonly names: string[];
  private readonly fixed: Expression[] = [];
  private readonly equal: (Sides & { nullsEqual: boolean })[] = [];
  private order: (Sides & { direction: number; isStrict: boolean }) | undefined;
  /** Whether a group's result is the same for all records that ask for it. */
  private isShared = true;
  private groups: Map<string, Group> | undefined;
  /** What follows the filters: a `map`, a `sort_by` and so on. */
  private readonly later: ExpressionOf<'each'>[];

  constructor(
    private readonly total: ExpressionOf<'reduce'>,
    private readonly base: ExpressionOf<'table' | 'related'>,
    private readonly steps: ExpressionOf<'each'>[],
  ) {
    this.names = [CANDIDATES, ...steps.map((step) => step.variable)];
    if (base.kind === 'related') {
      const item = field(variable(CANDIDATES, base.type), base.list.via);
      this.equal.push({ item, own: base.operands[0], nullsEqual: false });
    }
    const filters = steps.findIndex(({ operation }) => operation !== 'filter');
    this.later = filters < 0 ? [] : steps.slice(filters);
    for (const step of steps.slice(0, steps.length - this.later.length))
      for (const test of conjuncts(step.operands[1])) this.addTest(test);
    if (this.later.some(({ operands }) => usesSelf(operands[1]))) this.isShared = false;
  }

  private addTest(test: Expression): void {
    if (!usesSelf(test)) return void this.fixed.push(test);
    const item = test.operands.find((side) => !usesSelf(side));
    const own = test.operands.find(
      (side) => side !== item && !usesVariable(side, (name) => this.names.includes(name)),
    );
    if (item && own && test.kind === 'equal' && !comparesEmails(test)) {
      this.equal.push({ item, own, nullsEqual: test.nullsEqual });
    } else if (item && own && test.kind === 'compare' && !this.order) {
      const direction = test.operator.startsWith('<') === (test.operands[0] === item) ? 1 : -1;
      this.order = { item, own, direction, isStrict: !test.operator.endsWith('=') };
    } else this.isShared = false;
  }

  private withItem(item: RecordValue, environment: Environment): Environment {
    const variables = { ...environment.variables };
    for (const name of this.names) variables[name] = item;
    return { ...environment, variables };
  }

  /** Null where a side is empty, and so equals nothing. */
  private async groupKey(side: keyof Sides, environment: Environment): Promise<string | null> {
    let key = '';
    for (const test of this.equal) {
      const value = await evaluate(test[side], environment);
      if (value === null && !test.nullsEqual) return null;
      key += `${keyOf(value)}\0`;
    }
    return key;
  }

  private async index(environment: Environment): Promise<Map<string, Group>> {
    const { base, order } = this;
    const found: { item: RecordValue; key: string; place: Value }[] = [];
    for (const item of await environment.source.list(
      base.kind === 'table' ? base.entity : base.list.via.entity,
    )) {
      const inner = this.withItem(item, environment);
      let passes = true;
      for (const test of this.fixed) passes &&= await holds(test, inner);
      const key = passes ? await this.groupKey('item', inner) : null;
      const place = order && key !== null ? await evaluate(order.item, inner) : true;
      if (key !== null && place !== null) found.push({ item, key, place });
    }
    if (order) found.sort((a, b) => order.direction * compareValues(a.place, b.place));
    const groups = new Map<string, Group>();
    for (const { item, key, place } of found) {
      if (!groups.has(key)) groups.set(key, { items: [], places: [] });
      groups.get(key)!.items.push(item);
      if (order) groups.get(key)!.places.push(place);
    }
    return groups;
  }

  /** The total as it is written, but over these records only. */
  private over(items: RecordValue[], environment: Environment): Promise<Value> {
    const list = this.steps.reduce(
      (before, step) => withOperands(step, [before, step.operands[1]]),
      variable(CANDIDATES, this.base.type),
    );
    const variables = { ...environment.variables, [CANDIDATES]: items };
    return evaluate(withOperands(this.total, [list]), { ...environment, variables });
  }

  private async runningTotals({ items }: Group, environment: Environment): Promise<Value[]> {
    const { operation, type } = this.total;
    const totals: Value[] = [];
    let chosen: RecordValue | undefined;
    for (const item of items) {
      const [map] = this.later;
      const value = map ? await evaluate(map.operands[1], this.withItem(item, environment)) : item;
      const before = totals.at(-1) ?? null;
      if (operation === 'size' || operation === 'any') {
        totals.push(operation === 'any' || new Big(totals.length + 1));
      } else if (operation === 'first' || operation === 'last') {
        if (!chosen || item.id > chosen.id === (operation === 'last')) chosen = item;
        totals.push(chosen === item ? value : before);
      } else {
        const operands = [literal(before, type), literal(value, type)];
        const pair: Expression = { kind: 'list', operands, type: { kind: 'list', of: type } };
        totals.push(await evaluate(reduce(operation, pair), environment));
      }
    }
    return totals;
  }

  readonly answer: Answer = async (environment) => {
    this.groups ??= await this.index(environment);
    const key = await this.groupKey('own', environment);
    const group = key === null ? undefined : this.groups.get(key);
    const { order, later } = this;
    if (!group) return this.over([], environment);
    if (!order) {
      if (!this.isShared || group.total === undefined)
        group.total = await this.over(group.items, environment);
      return group.total;
    }

    const limit = await evaluate(order.own, environment);
    let [count, beyond] = [0, limit === null ? 0 : group.items.length];
    while (count < beyond) {
      const middle = (count + beyond) >> 1;
      const side = order.direction * compareValues(group.places[middle]!, limit);
      if (side < 0 || (side === 0 && !order.isStrict)) count = middle + 1;
      else beyond = middle;
    }
    const runs =
      RUNNING.includes(this.total.operation) && later.every(({ operation }) => operation === 'map');
    if (count > 0 && this.isShared && runs && later.length <= 1)
      return (group.totals ??= await this.runningTotals(group, environment))[count - 1]!;
    const items = group.items.slice(0, count).sort((a, b) => (a.id < b.id ? -1 : 1));
    return this.over(items, environment);
  };
}

/** Whether it uses the item of a list around it. */
function usesOuterItem(expression: Expression): boolean {
  const inner = allNodes(expression).flatMap((node) => (node.kind === 'each' ? [node.variable] : []));
  return usesVariable(expression, (name) => name.startsWith('#') && !inner.includes(name));
}

/** The expression with each total over stored records replaced by what `standIn` makes of its answer. */
export function withIndexedLists(
  expression: Expression,
  standIn: (total: Expression, answer: Answer, dependsOnRecord: boolean) => Expression,
): Expression {
  const operands = expression.operands.map((operand) => withIndexedLists(operand, standIn));
  const node = withOperands(expression, operands);
  if (node.kind !== 'reduce' || usesOuterItem(node)) return node;
  const steps: ExpressionOf<'each'>[] = [];
  let [base] = node.operands;
  for (; base.kind === 'each'; base = base.operands[0]) steps.unshift(base);
  if (base.kind !== 'table' && base.kind !== 'related') return node;
  return standIn(node, new IndexedList(node, base, steps).answer, usesSelf(node));
}
