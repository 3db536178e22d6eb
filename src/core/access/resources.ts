/** The rooms, people or machines by which a calendar or a timeline is split. */
import type { CalendarScreen } from '../definition/screens.ts';
import { self } from '../expression/build.ts';
import { conjuncts, someNode, substitute, usesVariable, type Expression } from '../expression/expression.ts';
import type { Access } from './access.ts';

/** The value of `screen=` that lists a screen's resources. */
export const resourceSelection = ({ name }: CalendarScreen): string => `${name}.by`;

/** The parts of the ref's `where` that hold for every entry alike, such as `it.active`, as far as the reader can test them. */
export function resourceConditions({ by }: CalendarScreen, access: Access): Expression[] {
  if (!by?.target || !by.where || !access.mayRead(by)) return [];
  const { target } = by;
  const isBeyondReach = (node: Expression): boolean =>
    node.kind === 'field'
      ? !access.mayRead(node.field)
      : ['table', 'related', 'tree', 'calendar', 'has_role'].includes(node.kind);
  const isAboutTarget = (test: Expression): boolean =>
    !usesVariable(test, (name) => !['it', 'today', 'now'].includes(name)) && !someNode(test, isBeyondReach);
  return conjuncts(by.where)
    .filter(isAboutTarget)
    .map((test) => substitute(test, 'it', self(target)));
}

/** Whether every grant to add an entry asks that its resource is the acting person. */
export function addsOwnOnly({ entity, by }: CalendarScreen, access: Access): boolean {
  const isVariable = (node: Expression, name: string): boolean =>
    node.kind === 'variable' && node.name === name;
  const isResource = (node: Expression): boolean =>
    node.kind === 'field' && node.field === by && isVariable(node.operands[0], 'self');
  const asksForOwn = (test: Expression): boolean =>
    test.kind === 'equal' &&
    test.operands.some(isResource) &&
    test.operands.some((side) => isVariable(side, 'me'));
  const grants = access.grants(entity, 'create');
  return (
    grants.length > 0 && grants.every(({ where }) => where !== null && conjuncts(where).some(asksForOwn))
  );
}

/** Whether these roles see all that takes up a resource, so that an empty place is known to be free. */
export function seesEveryEntry({ entity, where, from, to, by }: CalendarScreen, access: Access): boolean {
  if (!by || !to || (where && usesVariable(where, (name) => name === 'me'))) return false;
  const unlimited = access.grants(entity, 'read').filter((grant) => grant.where === null);
  return [from, to, by].every(({ name }) => unlimited.some(({ covers }) => covers?.has(name) ?? true));
}
