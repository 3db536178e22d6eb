import type { Entity, Field, Hop } from '../definition/model.ts';
import { allNodes, fieldsRead, type Expression } from './expression.ts';

/** Fields that an expression reads on the records that it reaches through these hops. */
export interface Dependency {
  hops: Hop[];
  entity: Entity;
  fields: Set<Field>;
}

/** All that can change the value of an expression which reads only through refs and inverse lists. */
export function dependenciesOf(expression: Expression): Dependency[] {
  const found = new Map<string, Dependency>();
  const note = (hops: Hop[], field: Field): void => {
    const key = hops.map(({ ref, inverse }) => `${inverse} ${ref.entity.name} ${ref.name}`).join();
    const dependency = found.get(key) ?? { hops, entity: field.entity, fields: new Set() };
    found.set(key, dependency);
    dependency.fields.add(field);
  };

  /** Records what the node reads, and returns the hops to each record that it may evaluate to. */
  const visit = (node: Expression, variables: Map<string, Hop[][]>): Hop[][] => {
    if (node.kind === 'variable') return variables.get(node.name) ?? [];
    if (node.kind === 'each') {
      const items = visit(node.operands[0], variables);
      const results = visit(node.operands[1], new Map(variables).set(node.variable, items));
      return node.operation === 'map' ? results : items;
    }
    const ways = node.operands.flatMap((operand) => visit(operand, variables));
    if (node.kind === 'related') {
      const toItems = ways.map((hops) => [...hops, { ref: node.list.via, inverse: true }]);
      toItems.forEach((hops) => note(hops, node.list.via));
      return toItems;
    }
    if (node.kind !== 'field') return node.type.kind === 'record' || node.type.kind === 'list' ? ways : [];
    const { field } = node;
    if (field.formula) return visit(field.formula, new Map([['self', ways]]));
    ways.forEach((hops) => note(hops, field));
    const { target } = field;
    return target ? ways.map((hops) => [...hops, { ref: field as Hop['ref'], inverse: false }]) : [];
  };

  visit(expression, new Map([['self', [[]]]]));
  return [...found.values()].filter(({ hops }) => hops.length > 0);
}

/** Finds something that could change an invariant's value without a write to any record that it depends on. */
export function untrackedDependency(expression: Expression | null): string | undefined {
  const withFormulas = expression
    ? [expression, ...[...fieldsRead(expression)].flatMap((field) => field.formula ?? [])]
    : [];
  return withFormulas.flatMap(allNodes).flatMap((node) => {
    if (node.kind === 'variable' && (node.name === 'now' || node.name === 'today')) return ['the clock'];
    return node.kind === 'table' ? ['"db" or "others"'] : node.kind === 'tree' ? ['a tree'] : [];
  })[0];
}
