import {
  declaredFields,
  fieldOf,
  isStored,
  type Entity,
  type Ref,
  type Row,
} from '../../../core/definition/model.ts';
import { RecordValue } from '../../../core/expression/values.ts';
import { isEmpty, parseFieldValue, requiredMessage } from '../../../core/fields/field-types.ts';
import { idsIn, looksLikeId } from '../../../core/fields/ref.ts';
import { Refusal } from '../../../core/protocol/problems.ts';
import { notFound } from '../read/reader.ts';
import { grantsHolding, ownLocks } from '../access-checks.ts';
import type { UnitOfWork } from '../unit-of-work.ts';
import { refuseAsLocked, refuseLockedParents } from './locks.ts';
import type { WriteOperation } from './operation.ts';
import { danglingRefs, refUsesIn } from './refs.ts';
import type { RequestLocation, Transaction } from './transaction.ts';
import { testCheckRule } from './rule-checks.ts';

export interface Member {
  entity: Entity;
  row: Row;
}

const idsOf = (members: Member[], entity: Entity): string[] =>
  members.filter((member) => member.entity === entity).map(({ row }) => row.id as string);

/** Each ref that points at any of the members' entities, with the ids that it could point at. */
function referrersOf(members: Member[]): { ref: Ref; ids: string[] }[] {
  return [...new Set(members.map(({ entity }) => entity))].flatMap((entity) =>
    entity.referrers.map((ref) => ({ ref, ids: idsOf(members, entity) })),
  );
}

/** A record and all that are deleted along with it or, for one in the trash, all that were. */
async function withDependents(unitOfWork: UnitOfWork, root: Member, inTrash: boolean): Promise<Member[]> {
  const found = new Map([[root.row.id, root]]);
  const trash = inTrash ? { deletedWith: root.row.id as string } : undefined;
  for (let level = [root]; level.length > 0;) {
    const links = referrersOf(level).filter(({ ref }) => inTrash || ref.onDelete === 'cascade');
    level = [];
    for (const referringTo of links) {
      const { entity } = referringTo.ref;
      for (const row of await unitOfWork.selectUnrestricted({ entity, referringTo, trash })) {
        if (!found.has(row.id)) found.set(row.id, level[level.push({ entity, row }) - 1]!);
      }
    }
  }
  return [...found.values()];
}

/** Locks stop what a caller's deletion would do to other records too, but never a step. */
const obeysLocks = ({ historical, running }: WriteOperation): boolean => !historical && !running;

/**
 * Finds the records that are deleted along with this one, and checks their locks and `on: delete` checks
 * before any is deleted.
 */
export async function checkDeletion(
  operation: WriteOperation,
  entity: Entity,
  id: string,
  place: RequestLocation,
): Promise<Member[]> {
  const { transaction } = operation;
  const { unitOfWork } = transaction;
  const members = await withDependents(
    unitOfWork,
    { entity, row: (await unitOfWork.unrestrictedRow(entity, id))! },
    false,
  );
  const toDelete = new Set(members.map(({ row }) => row.id));
  for (const { entity, row } of operation.historical ? [] : members) {
    const at = row.id === id && place.path === '' ? place : { ...place, path: null };
    if (obeysLocks(operation)) {
      for (const lock of await ownLocks(unitOfWork, entity, row))
        await refuseAsLocked(transaction, lock, at, null);
      if (row.id !== id && !toDelete.has(row[entity.ownedBy?.via.name ?? 'id']))
        await refuseLockedParents(transaction, entity, row, at);
    }
    const self = RecordValue.of(entity, row);
    const old = transaction.written.get(self.id)?.old;
    for (const rule of entity.rules) {
      if (rule.kind !== 'check' || !rule.on.includes('delete')) continue;
      await testCheckRule(transaction, rule, at, { self, old: old ? RecordValue.of(entity, old) : self });
    }
  }
  return members;
}

export async function moveToTrash(
  operation: WriteOperation,
  members: Member[],
  rootId: string,
  { request }: RequestLocation,
): Promise<void> {
  const { transaction } = operation;
  const { unitOfWork } = transaction;
  const place = { path: null, request };
  for (const { entity, row } of members) await operation.touch(entity, row.id as string, 'delete', place);
  for (const { entity, row } of members) await unitOfWork.setDeletion(entity, row.id as string, rootId);
  transaction.deletions.push({ members, request });

  for (const referringTo of referrersOf(members).filter(({ ref }) => ref.onDelete === 'clear')) {
    const { entity, name, multiple } = referringTo.ref;
    const gone = new Set(referringTo.ids);
    for (const row of await unitOfWork.selectUnrestricted({ entity, referringTo })) {
      if (obeysLocks(operation)) {
        const locks = (await ownLocks(unitOfWork, entity, row)).filter(
          ({ rule }) => !rule.except.includes(name),
        );
        for (const lock of locks) await refuseAsLocked(transaction, lock, place, null);
        await refuseLockedParents(transaction, entity, row, place);
      }
      const rest = multiple ? idsIn(row[name]).filter((id) => !gone.has(id)) : null;
      await operation.touch(entity, row.id as string, 'update', place, { [name]: rest });
    }
  }
}

/**
 * Refuses a deletion if other records still refer to it. It runs at the end, so that a batch may delete a
 * record and its referrers in any order.
 */
export async function requireUnused({ unitOfWork, caller, deletions, written }: Transaction): Promise<void> {
  for (const { members, request } of deletions.splice(0)) {
    const gone = members.filter(({ row }) => written.get(row.id as string)?.deleted !== false);
    for (const referringTo of referrersOf(gone).filter(({ ref }) => ref.onDelete === 'restrict')) {
      const { entity, target } = referringTo.ref;
      if (
        (
          await unitOfWork.selectUnrestricted({
            entity,
            referringTo,
            fields: [fieldOf(entity, 'id')],
            limit: 1,
          })
        ).length === 0
      )
        continue;
      const users = caller.access.may('read', entity) ? entity.plural : null;
      throw Object.assign(new Refusal('IN_USE', caller.messages.inUse({ entity: target.label, users })), {
        request,
      });
    }
  }
}

/** A definition may have changed while a record lay in the trash, where it was not held to the new constraints. */
function refuseInvalidValues(
  transaction: Transaction,
  { entity, row }: Member,
  place: RequestLocation,
): void {
  for (const field of declaredFields(entity).filter(isStored)) {
    const parsed = parseFieldValue(field, row[field.name], transaction.caller.language);
    if (parsed.ok && !(field.required && isEmpty(parsed.value))) continue;
    const code = parsed.ok ? 'REQUIRED' : 'BAD_VALUE';
    const lead = transaction.caller.messages.outgrown({ entity: entity.label });
    const mayRead = transaction.caller.access.mayRead(field);
    const message = mayRead
      ? `${lead} ${parsed.ok ? requiredMessage(field, transaction.caller.language) : parsed.message}`
      : lead;
    transaction.refuse(place, mayRead ? field.name : null, { code, message });
  }
}

export async function restoreRecord(
  operation: WriteOperation,
  entity: Entity,
  id: string,
  place: RequestLocation,
): Promise<void> {
  const { transaction } = operation;
  const { unitOfWork, caller } = transaction;
  const [row] = await unitOfWork.selectUnrestricted({
    entity,
    ids: looksLikeId(id) ? [id] : [],
    trash: 'only',
  });
  if (!row) {
    await unitOfWork.visibleRow(entity, id);
    throw new Refusal('WRONG_STATE', caller.messages.notInTrash({ entity: entity.label }));
  }
  const grants = caller.access.grants(entity, 'delete');
  const ofParent = await grantsHolding(
    unitOfWork,
    grants.filter((grant) => grant.inherited),
    row,
  );
  const members = await withDependents(unitOfWork, { entity, row }, true);
  const returning = new Set(members.map((member) => member.row.id));
  const placeOf = (member: Row): RequestLocation => (member === row ? place : { ...place, path: null });
  for (const member of members.filter(
    (one) => !returning.has(one.row[one.entity.ownedBy?.via.name ?? 'id']),
  )) {
    await refuseLockedParents(transaction, member.entity, member.row, placeOf(member.row));
    await operation.touchParent(member.entity, member.row, place);
  }

  // Grants may read the record's lines, which no expression sees in the trash. So it comes back first, and a refusal undoes that.
  for (const member of members) await unitOfWork.setDeletion(member.entity, member.row.id as string, null);
  if ((await unitOfWork.selectVisible({ entity, ids: [id], fields: [] })).length === 0)
    throw notFound(caller, entity);
  if (
    (await grantsHolding(unitOfWork, [...ofParent, ...grants.filter((grant) => !grant.inherited)], row))
      .length === 0
  ) {
    throw caller.forbidden(caller.messages.mayNot({ verb: 'restore', entity: entity.label }));
  }

  for (const member of members)
    await operation.touch(member.entity, member.row.id as string, 'restore', placeOf(member.row));
  for (const member of members) refuseInvalidValues(transaction, member, placeOf(member.row));
  await settleDeletedTargets(operation, members, placeOf);
}

/**
 * A target may have been deleted while the record lay in the trash. A list with `on_delete: clear` loses that link now,
 * as it would have then. Any other ref keeps the record from coming back.
 */
async function settleDeletedTargets(
  operation: WriteOperation,
  members: Member[],
  placeOf: (member: Row) => RequestLocation,
): Promise<void> {
  const { transaction } = operation;
  const { unitOfWork, caller } = transaction;
  const uses = members.flatMap(({ entity, row }) =>
    declaredFields(entity)
      .filter(isStored)
      .flatMap((field) => refUsesIn(field, row[field.name]).map((use) => ({ ...use, row }))),
  );
  const dangling = await danglingRefs(unitOfWork, uses, 'unrestricted');
  // The entry for a restoring lists no changes, so these get one of their own.
  if (dangling.length > 0) operation.writeHistory();
  for (const { field, id: target, row } of dangling) {
    const [{ entity, name }, id] = [field, row.id as string];
    if (field.multiple && field.onDelete === 'clear') {
      const listed = idsIn((await unitOfWork.unrestrictedRow(entity, id))![name]);
      await operation.touch(entity, id, 'update', placeOf(row), {
        [name]: listed.filter((one) => one !== target),
      });
    } else if (!field.multiple || !transaction.isFaulty(id, field)) {
      const reason = {
        code: 'BAD_VALUE',
        message: caller.messages.targetInTrash({ target: field.target!.label }),
      };
      if (caller.access.mayRead(field)) transaction.refuseValue({ ...placeOf(row), id }, field, reason);
      else transaction.refuse(placeOf(row), null, reason);
    }
  }
}
