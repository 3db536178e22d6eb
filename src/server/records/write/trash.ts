import {
  declaredFields,
  fieldOf,
  isRef,
  isStored,
  ownedLists,
  type Entity,
  type Row,
} from '../../../core/definition/model.ts';
import { inSentence } from '../../../core/definition/names.ts';
import { RecordValue } from '../../../core/expression/values.ts';
import { looksLikeId } from '../../../core/fields/ref.ts';
import { Refusal } from '../../../core/protocol/problems.ts';
import { notFound } from '../read/reader.ts';
import { grantsHolding, ownLocks } from '../verdicts.ts';
import type { Workspace } from '../workspace.ts';
import { refuseAsLocked, refuseLockedParents } from './locks.ts';
import type { Operation } from './operation.ts';
import { danglingRefs } from './refs.ts';
import { judgeCheck } from './rules.ts';
import type { Place, Transaction } from './transaction.ts';

export interface Member {
  entity: Entity;
  row: Row;
}

/** The records with their lines, parents first: those that are live, or those that went to the trash with one record. */
async function withTheirLines(
  workspace: Workspace,
  entity: Entity,
  rows: Row[],
  deletedWith?: string,
): Promise<Member[]> {
  let members = rows.map((row) => ({ entity, row }));
  for (const { via } of rows.length > 0 ? ownedLists(entity) : []) {
    const referringTo = { ref: via, ids: rows.map((row) => row.id as string) };
    const lines = await workspace.select({
      entity: via.entity,
      referringTo,
      trash: deletedWith ? { deletedWith } : undefined,
    });
    members = members.concat(await withTheirLines(workspace, via.entity, lines, deletedWith));
  }
  return members;
}

/** Finds what a deletion takes with it, and judges all of it by its locks and `on: delete` checks while it is still there. */
export async function judgeDeletion(
  { transaction, historical }: Operation,
  entity: Entity,
  id: string,
  place: Place,
): Promise<Member[]> {
  const { workspace } = transaction;
  const members = await withTheirLines(workspace, entity, [(await workspace.row(entity, id))!]);
  for (const { entity, row } of historical ? [] : members) {
    const at = row.id === id && place.path === '' ? place : { ...place, path: null };
    for (const lock of await ownLocks(workspace, entity, row))
      await refuseAsLocked(transaction, lock, at, null);
    const self = RecordValue.of(entity, row);
    const old = transaction.written.get(self.id)?.old;
    for (const rule of entity.rules) {
      if (rule.kind !== 'check' || !rule.on.includes('delete')) continue;
      await judgeCheck(transaction, rule, at, { self, old: old ? RecordValue.of(entity, old) : self });
    }
  }
  return members;
}

export async function moveToTrash(
  operation: Operation,
  members: Member[],
  rootId: string,
  { request }: Place,
): Promise<void> {
  for (const { entity, row } of members)
    await operation.touch(entity, row.id as string, 'delete', { path: null, request });
  for (const { entity, row } of members)
    await operation.transaction.workspace.setDeletion(entity, row.id as string, rootId);
}

export async function requireUnused({ workspace, caller }: Transaction, members: Member[]): Promise<void> {
  for (const entity of new Set(members.map((member) => member.entity))) {
    const ids = members.filter((member) => member.entity === entity).map(({ row }) => row.id as string);
    for (const ref of entity.referrers.filter((referrer) => referrer !== referrer.entity.ownedBy?.via)) {
      const query = {
        entity: ref.entity,
        referringTo: { ref, ids },
        fields: [fieldOf(ref.entity, 'id')],
        limit: 1,
      };
      if ((await workspace.select(query)).length === 0) continue;
      const users = caller.access.may('read', ref.entity) ? inSentence(ref.entity.plural) : 'other records';
      throw new Refusal(
        'IN_USE',
        `This ${inSentence(entity.label)} cannot be deleted, because ${users} refer to it.`,
      );
    }
  }
}

export async function restoreRecord(
  operation: Operation,
  entity: Entity,
  id: string,
  place: Place,
): Promise<void> {
  const { transaction } = operation;
  const { workspace, caller } = transaction;
  const [row] = await workspace.select({ entity, ids: looksLikeId(id) ? [id] : [], trash: 'only' });
  if (!row) {
    await workspace.visibleRow(entity, id);
    throw new Refusal('WRONG_STATE', `This ${inSentence(entity.label)} is not in the trash.`);
  }
  const grants = caller.access.grants(entity, 'delete');
  const ofParent = await grantsHolding(
    workspace,
    grants.filter((grant) => grant.inherited),
    row,
  );
  await refuseLockedParents(transaction, entity, row, place);

  // Grants may read the record's lines, which no expression sees in the trash. So it comes back first, and a refusal undoes that.
  const members = await withTheirLines(workspace, entity, [row], id);
  await operation.touchParent(entity, row, place);
  for (const member of members) await workspace.setDeletion(member.entity, member.row.id as string, null);
  if ((await workspace.selectVisible({ entity, ids: [id], fields: [] })).length === 0)
    throw notFound(caller, entity);
  if (
    (await grantsHolding(workspace, [...ofParent, ...grants.filter((grant) => !grant.inherited)], row))
      .length === 0
  ) {
    throw caller.forbidden(`You may not restore this ${inSentence(entity.label)}.`);
  }

  const placeOf = (member: Row): Place => (member === row ? place : { ...place, path: null });
  for (const member of members)
    await operation.touch(member.entity, member.row.id as string, 'restore', placeOf(member.row));
  const uses = members.flatMap(({ entity, row }) =>
    declaredFields(entity)
      .filter((field) => isRef(field) && isStored(field) && row[field.name] !== null)
      .map((field) => ({ field, id: row[field.name] as string, row })),
  );
  for (const use of await danglingRefs(workspace, uses, 'authority')) {
    const message = `The ${inSentence(use.field.target!.label)} that it refers to is in the trash. Restore that first.`;
    transaction.refuse(placeOf(use.row), caller.access.mayRead(use.field) ? use.field.name : null, {
      code: 'BAD_VALUE',
      message,
    });
  }
}
