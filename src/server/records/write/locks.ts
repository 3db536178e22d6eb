import type { Entity, Row } from '../../../core/definition/model.ts';
import { lockReason, ownLocks, parentLocks, type Lock } from '../access-checks.ts';
import type { WritePlan } from './plan.ts';
import type { RequestLocation, Transaction } from './transaction.ts';

export function canBeLocked(entity: Entity): boolean {
  return (
    entity.rules.some((rule) => rule.kind === 'lock') ||
    (entity.ownedBy !== null && canBeLocked(entity.ownedBy.via.target))
  );
}

export async function refuseAsLocked(
  transaction: Transaction,
  lock: Lock,
  place: RequestLocation,
  member: string | null,
): Promise<void> {
  const field = lock.through === null ? (lock.rule.field ?? member) : null;
  transaction.options.observer?.broken(lock.rule);
  transaction.refuse(place, field, await lockReason(transaction.unitOfWork, lock));
}

export async function refuseLockedParents(
  transaction: Transaction,
  entity: Entity,
  row: Row,
  place: RequestLocation,
): Promise<void> {
  for (const lock of await parentLocks(transaction.unitOfWork, entity, row))
    await refuseAsLocked(transaction, lock, place, null);
}

/**
 * Checks an edit against the locks on the record before the change. A deletion's own locks are checked in
 * `checkDeletion`.
 */
export async function refuseLocked(transaction: Transaction, plan: WritePlan): Promise<void> {
  const { unitOfWork } = transaction;
  const { entity, kind } = plan;
  if (!canBeLocked(entity)) return;
  const row = kind === 'create' ? plan.values : (await unitOfWork.unrestrictedRow(entity, plan.id))!;
  // In a nested write, the parent's own plan checks the locks on its lists.
  if (!plan.parent) await refuseLockedParents(transaction, entity, row, plan);
  if (kind !== 'update') return;
  const members = [
    ...plan.given.map((field) => field.name),
    ...plan.lines.map((line) => line.entity.ownedBy!.name),
  ];
  for (const lock of await ownLocks(unitOfWork, entity, row)) {
    const stopped = members.find((member) => !lock.rule.except.includes(member));
    if (stopped) await refuseAsLocked(transaction, lock, plan, stopped);
  }
}
