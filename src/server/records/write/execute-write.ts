import type { Field, Grant } from '../../../core/definition/model.ts';
import { isFile, isLinkList, isSequence } from '../../../core/fields/field-types.ts';
import { idsIn } from '../../../core/fields/ref.ts';
import { linkListsOf } from '../../db/link-index.ts';
import { fileIdsIn } from '../read/files.ts';
import { grantsBefore, requireGrantsAfter } from './authorise.ts';
import { filesFault } from './files.ts';
import { refuseLocked } from './locks.ts';
import { advanceTypedSequences, newRecord } from './new-record.ts';
import type { WriteOperation } from './operation.ts';
import { withLines, type WritePlan } from './plan.ts';
import { danglingRefs, noSuchTarget, withHiddenLinks } from './refs.ts';
import { checkDeletion, moveToTrash, type Member } from './trash.ts';
import { filledByTriggers } from './triggers.ts';

export interface PlannedRef {
  plan: WritePlan;
  field: Field;
  id: string;
}

/**
 * A caller can set a ref only to a record that they may read. If `later` is given, refs to records that do
 * not exist yet are added to it.
 */
async function checkRefs(
  { transaction }: WriteOperation,
  plans: WritePlan[],
  later?: PlannedRef[],
): Promise<void> {
  const uses = plans.flatMap((plan) =>
    plan.given.flatMap((field) =>
      field.target && Object.hasOwn(plan.values, field.name)
        ? idsIn(plan.values[field.name]).map((id) => ({ plan, field, id }))
        : [],
    ),
  );
  for (const use of await danglingRefs(transaction.unitOfWork, uses, 'caller')) {
    if (later) {
      later.push({ ...use, plan: { ...use.plan, values: {}, given: [], lines: [] } });
    } else if (Object.hasOwn(use.plan.values, use.field.name)) {
      delete use.plan.values[use.field.name];
      transaction.refuseValue(use.plan, use.field, noSuchTarget(use.field, transaction.caller.language));
    }
  }
}

/** A caller who saves a list of links changes only those that they see. */
async function keepHiddenLinks(
  { transaction }: WriteOperation,
  { entity, id, values, shown }: WritePlan,
): Promise<void> {
  for (const { name } of linkListsOf(entity).filter((ref) => Object.hasOwn(values, ref.name))) {
    const stored = (await transaction.unitOfWork.unrestrictedRow(entity, id))!;
    values[name] = withHiddenLinks(idsIn(values[name]), idsIn(stored[name]), idsIn(shown?.[name]));
  }
}

/** A caller can attach only their own upload, or a file that they may read. */
async function checkFiles({ transaction }: WriteOperation, plans: WritePlan[]): Promise<void> {
  const { unitOfWork } = transaction;
  for (const plan of plans) {
    for (const field of plan.given.filter(isFile)) {
      const [shown] =
        plan.kind === 'update'
          ? await unitOfWork.selectVisible({ entity: plan.entity, ids: [plan.id], fields: [field] })
          : [];
      const ids = fileIdsIn(plan.values[field.name]).filter(
        (id) => !fileIdsIn(shown?.[field.name]).includes(id),
      );
      const reason = await filesFault(unitOfWork, field, ids, 'caller');
      if (!reason) continue;
      delete plan.values[field.name];
      transaction.refuseValue(plan, field, reason);
    }
  }
}

async function preloadParents({ transaction }: WriteOperation, plans: WritePlan[]): Promise<void> {
  const via = plans[0]?.entity.ownedBy?.via;
  const ids = via ? plans.map((plan) => plan.values[via.name]).filter((id) => typeof id === 'string') : [];
  if (via) await transaction.unitOfWork.preloadUnrestricted(via.target, ids);
}

async function write(
  operation: WriteOperation,
  plan: WritePlan,
  toDelete: Member[] | undefined,
): Promise<void> {
  const { transaction } = operation;
  const { entity, id } = plan;
  if (toDelete) return moveToTrash(operation, toDelete, id, plan);
  const typedSequence = plan.given.some(isSequence);
  if (typedSequence) await advanceTypedSequences(transaction, plan.given, plan.values);
  if (plan.kind === 'update') return void (await operation.touch(entity, id, 'update', plan, plan.values));
  const later = filledByTriggers(entity);
  const row = await newRecord(transaction, plan, later);
  await transaction.redaction?.noteCreated(entity, row, plan.values);
  const written = await operation.create(entity, row, plan);
  written.typedSequence = typedSequence;
  if (later.size > 0) written.setBySteps = new Set(later);
}

/** Authorises plans and writes them. All checks on the state before the change are made before the first write. */
export async function executeWrite(
  operation: WriteOperation,
  roots: WritePlan[],
  later?: PlannedRef[],
): Promise<void> {
  const { transaction } = operation;
  const plans = roots.flatMap(withLines);
  await checkRefs(operation, plans, later);
  if (plans.some((plan) => plan.given.some(isFile))) await checkFiles(operation, plans);
  for (const plan of plans)
    if (plan.shown && plan.given.some(isLinkList)) await keepHiddenLinks(operation, plan);
  await preloadParents(operation, roots);

  const grants = new Map<WritePlan, Grant[]>();
  for (const plan of plans) {
    // An update that changes only lines is authorised by the lines' grants, which are their parent's unless
    // they have their own.
    if (plan.kind !== 'update' || plan.given.length > 0)
      grants.set(plan, await grantsBefore(transaction, plan));
  }
  const deletions = new Map<WritePlan, Member[]>();
  for (const plan of plans) {
    if (!operation.historical) await refuseLocked(transaction, plan);
    if (plan.kind === 'delete')
      deletions.set(plan, await checkDeletion(operation, plan.entity, plan.id, plan));
  }

  for (const plan of plans) await write(operation, plan, deletions.get(plan));
  for (const [plan, held] of grants) await requireGrantsAfter(transaction, plan, held);
}
