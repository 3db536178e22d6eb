/** What `show_when` and colours come to for some roles. */
import type { Entity, Field, Section } from '../definition/model.ts';
import { colorsOf, type ColorRule, type Screen } from '../definition/screens.ts';
import { FALSE, TRUE } from '../expression/build.ts';
import { allNodes, someNode, withOperands, type Expression } from '../expression/expression.ts';
import type { ColorsView } from '../protocol/screens.ts';
import type { Access } from './access.ts';

/** Whether the expression needs something that these roles read on no record. */
export function readsHidden(access: Access, expression: Expression): boolean {
  return someNode(expression, (node) => {
    if (node.kind === 'field') return !access.mayRead(node.field);
    if (node.kind === 'related')
      return !access.mayRead(node.list) || !access.may('read', node.list.via.entity);
    return node.kind === 'table' && !access.may('read', node.entity);
  });
}

const isConnective = ({ kind }: Expression): boolean => kind === 'and' || kind === 'or' || kind === 'not';

/** The tests that a condition joins with `&&`, `||` and `!`. */
export const testsOf = (condition: Expression): Expression[] =>
  isConnective(condition) ? condition.operands.flatMap(testsOf) : [condition];

/** The condition with its tests replaced. One that has no replacement comes out in favour of showing. */
export function inFavour(
  condition: Expression,
  replace: (test: Expression) => Expression | undefined,
  wanted = true,
): Expression {
  if (!isConnective(condition)) return replace(condition) ?? (wanted ? TRUE : FALSE);
  const inner = wanted !== (condition.kind === 'not');
  return withOperands(
    condition,
    condition.operands.map((operand) => inFavour(operand, replace, inner)),
  );
}

/** A `show_when` for a saved record, to be judged in the view of these roles. */
export const shownTo = (access: Access, condition: Expression): Expression =>
  inFavour(condition, (test) => (readsHidden(access, test) ? undefined : test));

const isReadable = (access: Access, path: Field[]): boolean => path.every((field) => access.mayRead(field));

export const isUsable = (access: Access, field: Field): boolean =>
  access.mayRead(field) || access.mayWrite('create', field) || access.mayWrite('update', field);

/** The sections of a record's page, with only the fields and paths that these roles may use, and these lists. */
export function usableSections(
  access: Access,
  entity: Entity,
  hasList: (name: string) => boolean,
): Section[] {
  return (entity.sections ?? []).flatMap((section) => {
    const items = section.items.filter((item) => {
      const [path, field] = [section.paths.get(item), entity.fields.get(item)];
      if (path) return isReadable(access, path);
      return field ? !['id', 'version'].includes(item) && isUsable(access, field) : hasList(item);
    });
    return items.length > 0 ? [{ ...section, items }] : [];
  });
}

/** The fields of a record and its lines, as `lines.amount`, that the conditions of its form may depend on. */
export function fieldsBehindConditions(access: Access, entity: Entity): string[] | undefined {
  const fields = [...entity.fields.values()].filter((field) => isUsable(access, field));
  const pending = [...fields, ...(entity.sections ?? [])].flatMap(({ showWhen }) => showWhen ?? []);
  if (pending.length === 0) return undefined;
  const [read, names] = [new Set<Field>(), new Set<string>()];
  // The loop also visits the formulas and initials that it adds.
  for (const expression of pending) {
    for (const node of allNodes(expression)) {
      if (node.kind === 'related' && node.list.owned && node.list.via.target === entity)
        if (access.mayRead(node.list) || access.mayCreateWithParent(node.list.via.entity))
          names.add(node.list.name);
      if (node.kind !== 'field' || read.has(node.field) || !isUsable(access, node.field)) continue;
      read.add(node.field);
      pending.push(...[node.field.formula, node.field.initial].filter((one) => one !== undefined));
    }
  }
  for (const field of read) {
    const { ownedBy } = field.entity;
    if (!access.mayWrite('create', field) && !access.mayWrite('update', field)) continue;
    if (field.entity === entity) names.add(field.name);
    else if (ownedBy?.via.target === entity) names.add(`${ownedBy.name}.${field.name}`);
  }
  return [...names];
}

/** A hidden field would count as empty, and a wrong colour is worse than none. */
export function readableColors(access: Access, screen: Screen): ColorRule[] {
  return colorsOf(screen).flatMap((rule) => {
    const cells = rule.cells?.filter((path) => isReadable(access, path)) ?? null;
    return readsHidden(access, rule.when) || cells?.length === 0 ? [] : [{ ...rule, cells }];
  });
}

export function colorsView(access: Access, screen: Screen): ColorsView | null {
  const rules = readableColors(access, screen).map(({ label, color, cells }) => ({
    label,
    color,
    cells: cells?.map((path) => path.map(({ name }) => name).join('.')) ?? null,
  }));
  return rules.length > 0 ? { name: screen.name, rules } : null;
}
