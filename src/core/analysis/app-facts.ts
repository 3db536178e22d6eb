import { accessOf, type Access } from '../access/access.ts';
import type { Action, App, Entity, Role } from '../definition/model.ts';
import { ADMIN } from '../definition/names.ts';
import type { Expression } from '../expression/expression.ts';

/** Someone who has this role and no other. */
export interface RoleHolder {
  name: string;
  role: Role;
  access: Access;
}

/** One holder for each role except `admin`, from whom nothing is hidden. */
export function holdersOf(app: App): RoleHolder[] {
  return [...app.roles.values()]
    .filter(({ name }) => name !== ADMIN)
    .map((role) => ({ name: role.name, role, access: accessOf(app, [role.name]) }));
}

/** Drops the holders who are in the list only because of a role that they include, or because of `public`. */
export function withoutInherited(holders: RoleHolder[]): RoleHolder[] {
  return holders.filter((one) => !holders.some((other) => other !== one && one.access.roles.has(other.name)));
}

export function actionsOf(app: App): Action[] {
  return [...app.entities.values()].flatMap((entity) => [...entity.actions.values()]);
}

/** `db.x` or `others`, with no filter of the author's. */
export function isWholeTable(list: Expression): boolean {
  if (list.kind !== 'each') return list.kind === 'table';
  const [from, test] = list.operands;
  const compared =
    test.kind === 'not' && test.operands[0].kind === 'equal' ? test.operands[0].operands : null;
  return from.kind === 'table' && compared?.every(({ kind }) => kind === 'variable') === true;
}

/** Whether a rule such as `others.size() == 0` keeps the entity to one record, as for an app's settings. */
export function isSingleton(entity: Entity): boolean {
  return entity.rules.some((rule) => {
    if (rule.kind !== 'check' || rule.when || rule.condition.kind !== 'equal') return false;
    const [count, most] = rule.condition.operands;
    const isCount = count.kind === 'reduce' && count.operation === 'size' && isWholeTable(count.operands[0]);
    return isCount && most.kind === 'literal' && Number(most.value) <= 1;
  });
}
