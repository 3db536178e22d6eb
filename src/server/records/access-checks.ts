import type { Action, Entity, Grant, LockRule, Row } from '../../core/definition/model.ts';
import type { Environment } from '../../core/expression/environment.ts';
import { holds } from '../../core/expression/evaluate.ts';
import { fieldsRead } from '../../core/expression/expression.ts';
import { isState } from '../../core/fields/field-types.ts';
import { renderMessage } from './messages.ts';
import type { UnitOfWork } from './unit-of-work.ts';

/* What grants, locks and guards say about a record. The write path enforces it; `permissionsOf` reports it. */

export interface Reason {
  code: string;
  message: string;
}

export async function grantsHolding(unitOfWork: UnitOfWork, grants: Grant[], row: Row): Promise<Grant[]> {
  const holding: Grant[] = [];
  for (const grant of grants) {
    if (!grant.where || (await holds(grant.where, unitOfWork.about(grant.entity, row)))) holding.push(grant);
  }
  return holding;
}

/** A lock that holds on a record. */
export interface Lock {
  rule: LockRule;
  entity: Entity;
  row: Row;
  /** For a parent's lock, the name of the parent's list that holds the line. */
  through: string | null;
}

export async function ownLocks(unitOfWork: UnitOfWork, entity: Entity, row: Row): Promise<Lock[]> {
  const locks: Lock[] = [];
  for (const rule of entity.rules) {
    if (rule.kind !== 'lock') continue;
    const environment = unitOfWork.about(entity, row);
    if ((!rule.when || (await holds(rule.when, environment))) && (await holds(rule.condition, environment))) {
      locks.push({ rule, entity, row, through: null });
    }
  }
  return locks;
}

/** The locks of a line's parent, and of that parent's ancestors, that also apply to their lines. */
export async function parentLocks(unitOfWork: UnitOfWork, entity: Entity, row: Row): Promise<Lock[]> {
  const list = entity.ownedBy;
  const id = list && row[list.via.name];
  const parent =
    list && typeof id === 'string' ? await unitOfWork.unrestrictedRow(list.via.target, id) : null;
  if (!list || !parent) return [];
  const own = (await ownLocks(unitOfWork, list.via.target, parent)).filter(
    ({ rule }) => !rule.except.includes(list.name),
  );
  return [
    ...own.map((lock) => ({ ...lock, through: list.name })),
    ...(await parentLocks(unitOfWork, list.via.target, parent)),
  ];
}

export function stateLabel(entity: Entity, name: string, visible: Row | undefined): string | null {
  const choice = entity.fields.get(name)?.values?.find(({ value }) => value === visible?.[name]);
  return choice?.label ?? null;
}

export async function lockReason(unitOfWork: UnitOfWork, { rule, entity, row }: Lock): Promise<Reason> {
  if (rule.ruleMessage) {
    const { variables } = unitOfWork.about(entity, row);
    return {
      code: rule.ruleMessage.code,
      message: await renderMessage(unitOfWork, rule.ruleMessage.message, variables),
    };
  }
  const state = [...fieldsRead(rule.condition)].find((field) => isState(field) && field.entity === entity);
  const [visible] = state
    ? await unitOfWork.selectVisible({ entity, ids: [row.id as string], fields: [state] })
    : [];
  const label = state && stateLabel(entity, state.name, visible);
  return {
    code: 'LOCKED',
    message: unitOfWork.caller.messages.locked({ entity: entity.label, state: label ?? null }),
  };
}

export function startsFrom(action: Action, row: Row): boolean {
  return !action.state || !action.from || action.from.includes(row[action.state.name] as string);
}

export async function guardReason(
  unitOfWork: UnitOfWork,
  action: Action,
  environment: Environment,
): Promise<Reason | null> {
  if (!action.guard || (await holds(action.guard, environment))) return null;
  if (!action.ruleMessage)
    return { code: 'RULE_BROKEN', message: unitOfWork.caller.messages.guard({ action: action.label }) };
  return {
    code: action.ruleMessage.code,
    message: await renderMessage(unitOfWork, action.ruleMessage.message, environment.variables),
  };
}
