import { covers } from '../../../core/access/access.ts';
import type { Field, Grant, Row } from '../../../core/definition/model.ts';
import { fieldsRead } from '../../../core/expression/expression.ts';
import { invalid, type Refusal } from '../../../core/protocol/problems.ts';
import { grantsHolding } from '../access-checks.ts';
import type { WritePlan } from './plan.ts';
import type { Transaction } from './transaction.ts';

/** The given fields that need a grant. A line's ref to its owner is covered by the grants on the parent. */
function needingGrant({ entity, given }: WritePlan): Field[] {
  return entity.ownedBy ? given.filter((field) => field !== entity.ownedBy?.via) : given;
}

/**
 * A field needs a single grant that both covers it and holds on this record. Two grants cannot each supply
 * one half.
 */
function grantRefusal(
  { caller }: Transaction,
  plan: WritePlan,
  grants: Grant[],
  otherwise: () => string,
): Refusal | null {
  const uncovered = needingGrant(plan).filter((field) => !grants.some((grant) => covers(grant, field.name)));
  if (grants.length > 0 && uncovered.length === 0) return null;
  const names = uncovered.map((field) => (caller.access.mayRead(field) ? field.label : field.name));
  const message =
    grants.length === 0
      ? otherwise()
      : caller.messages.mayNotSet({ fields: names, entity: plan.entity.label });
  return Object.assign(caller.forbidden(message), { request: plan.request });
}

/**
 * The grants that allow the plan before it is written. A new record has no state to test yet, so only the
 * grants from its parent are tested.
 */
export async function grantsBefore(transaction: Transaction, plan: WritePlan): Promise<Grant[]> {
  const { unitOfWork, caller } = transaction;
  const { entity, kind } = plan;
  const candidates = caller.access.grants(entity, kind);
  let grants: Grant[];
  if (kind !== 'create') {
    grants = await grantsHolding(
      unitOfWork,
      candidates,
      (await unitOfWork.unrestrictedRow(entity, plan.id))!,
    );
  } else if (plan.parent?.kind === 'create') {
    grants = candidates.filter((grant) => grant.inherited !== 'update');
  } else {
    const ofParent = candidates.filter((grant) => grant.inherited === 'update');
    const parentKnown = entity.ownedBy && Object.hasOwn(plan.values, entity.ownedBy.via.name);
    const holding = parentKnown
      ? await grantsHolding(unitOfWork, ofParent, { ...plan.values, id: plan.id })
      : ofParent;
    grants = [...candidates.filter((grant) => !grant.inherited), ...holding];
  }
  const refusal = grantRefusal(transaction, plan, grants, () =>
    caller.messages.mayNot({ verb: kind, entity: entity.label }),
  );
  if (refusal) throw refusal;
  return grants;
}

/** `where` must hold after a create and an update too, and a parent's after any change to its lines. */
export async function requireGrantsAfter(
  transaction: Transaction,
  plan: WritePlan,
  before: Grant[],
): Promise<void> {
  const settled = (grant: Grant): boolean => !grant.where || (plan.kind === 'delete' && !grant.inherited);
  const { observer } = transaction.options;
  if (before.every(settled)) return observer?.granted(before);
  const row = (await transaction.unitOfWork.unrestrictedRow(plan.entity, plan.id)) as Row;
  const open = before.filter((grant) => !settled(grant));
  const grants = [...before.filter(settled), ...(await grantsHolding(transaction.unitOfWork, open, row))];
  const otherwise = (): string =>
    transaction.caller.messages.mayNotSo({ verb: plan.kind, entity: plan.entity.label });
  const refusal = grantRefusal(transaction, plan, grants, otherwise);
  if (!refusal) return observer?.granted(grants);

  // If a grant fails because it reads a value that was refused, that value is reported, and not a lack of
  // permission.
  const read = new Set(open.flatMap((grant) => [...fieldsRead(grant.where!)]));
  const blamesValue = [...transaction.faulty.values()].some((fields) =>
    [...fields].some((field) => read.has(field)),
  );
  throw blamesValue ? invalid(transaction.violations) : refusal;
}
