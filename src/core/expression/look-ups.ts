import { isStored, type App, type Field } from '../definition/model.ts';
import { ignoresCase, isBoolean } from '../fields/field-types.ts';
import { perObject } from '../per-object.ts';
import { allNodes, comparesEmails, conjuncts, usesVariable, type Expression } from './expression.ts';

/** How an expression finds its records: by the values of some fields, and then by a range of one more. */
export interface LookUp {
  equal: Field[];
  range: Field | null;
}

const isIndexable = (field: Field): boolean => isStored(field) && !field.multiple && field.name !== 'id';

const asEmailField = perObject((field: Field): Field => ({ ...field, type: 'email' }));

/** The field as an index must hold it for this test. Text that is compared with an address is indexed as addresses are. */
export function comparedIn(test: Expression, field: Field): Field {
  return comparesEmails(test) && !ignoresCase(field) && !field.target ? asEmailField(field) : field;
}

export function lookUpOf(list: Expression): LookUp | null {
  if (list.kind === 'table') return { equal: [], range: null };
  if (list.kind === 'related') return list.list.via.multiple ? null : { equal: [list.list.via], range: null };
  if (list.kind !== 'each' || list.operation !== 'filter') return null;
  const found = lookUpOf(list.operands[0]);
  if (!found) return null;

  const isItem = (name: string): boolean => name === list.variable;
  for (const test of conjuncts(list.operands[1])) {
    const [side, other] = test.operands.filter((operand) => usesVariable(operand, isItem));
    const field =
      side?.kind === 'field' && side.operands[0].kind === 'variable' && !other ? side.field : null;
    if (!field || !isIndexable(field)) continue;
    if (test.kind === 'equal' && !isBoolean(field)) found.equal.push(comparedIn(test, field));
    if (test.kind !== 'compare') continue;
    // Most records lie in the past, so a lower bound excludes the most.
    const fromBelow = test.operator.startsWith('>') === (test.operands[0] === side);
    if (fromBelow || !found.range) found.range = field;
  }
  return found;
}

/** Whether a filter over a table pins none of the table's own fields, so that only a path through a ref can narrow it. */
export function picksThroughRefs(filter: Expression): boolean {
  return lookUpOf(filter)?.equal.length === 0;
}

/** For `b.room.floor == 3`, the fields that find the rooms, and so their bookings. */
export function lookUpsThroughRefs(filter: Expression): LookUp[] {
  if (filter.kind !== 'each' || !picksThroughRefs(filter)) return [];
  return conjuncts(filter.operands[1]).flatMap((test) => {
    const [side, other] = test.operands.filter((operand) =>
      usesVariable(operand, (name) => name === filter.variable),
    );
    const field = test.kind === 'equal' && !other && side?.kind === 'field' ? side.field : null;
    return field && isIndexable(field) && !isBoolean(field)
      ? [{ equal: [comparedIn(test, field)], range: null }]
      : [];
  });
}

/** Every way in which the definition's expressions pick records out of a table or a list. */
export function lookUpsOf(app: App): LookUp[] {
  const nodes = app.expressions.flatMap(allNodes);
  const isFilter = (node: Expression): boolean => node.kind === 'each' && node.operation === 'filter';
  const refined = new Set(nodes.filter(isFilter).map((node) => node.operands[0]));
  return nodes
    .filter((node) => isFilter(node) && !refined.has(node))
    .flatMap((node) => [lookUpOf(node) ?? [], lookUpsThroughRefs(node)].flat());
}
