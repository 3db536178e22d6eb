import { covers } from '../../../core/access/access.ts';
import {
  declaredFields,
  fieldOf,
  ownedLists,
  type Entity,
  type Grant,
  type List,
  type Row,
} from '../../../core/definition/model.ts';
import { usesVariable } from '../../../core/expression/expression.ts';
import { looksLikeId } from '../../../core/fields/ref.ts';
import { aboutLimit } from '../../../core/limits.ts';
import { badRequest } from '../../../core/protocol/problems.ts';
import type { LinePermissions, RecordPermissions } from '../../../core/protocol/records.ts';
import {
  grantsHolding,
  guardReason,
  lockReason,
  ownLocks,
  parentLocks,
  startsFrom,
  type Lock,
} from '../access-checks.ts';
import { UnitOfWork } from '../unit-of-work.ts';
import { mayReadPart } from './audiences.ts';
import { isOffered } from './hidden.ts';
import { requireReadable, type Reader } from './reader.ts';

/** A role's own grants on lines depend on each line, so here they count as possible. */
async function mayWriteLines(
  unitOfWork: UnitOfWork,
  { via }: List,
  parent: Row,
  permission: keyof LinePermissions,
): Promise<boolean> {
  const grants = unitOfWork.caller.access
    .grants(via.entity, permission)
    .filter((grant) => grant.inherited !== 'create');
  if (grants.some((grant) => !grant.inherited)) return true;
  return (await grantsHolding(unitOfWork, grants, { id: '', [via.name]: parent.id ?? null })).length > 0;
}

export async function availableActions(
  unitOfWork: UnitOfWork,
  entity: Entity,
  row: Row,
): Promise<RecordPermissions['actions']> {
  const actions: RecordPermissions['actions'] = [];
  for (const action of entity.actions.values()) {
    const grants = unitOfWork.caller.access.grants(entity, action.name);
    if (!startsFrom(action, row) || (await grantsHolding(unitOfWork, grants, row)).length === 0) continue;
    if (!(await isOffered(unitOfWork, action, row.id as string))) continue;
    const awaitsInput = action.guard && usesVariable(action.guard, (name) => name.startsWith('input.'));
    const reason = awaitsInput ? null : await guardReason(unitOfWork, action, unitOfWork.about(entity, row));
    actions.push({ name: action.name, blocked: reason?.message ?? null });
  }
  return actions;
}

/** The actions that the caller could take now on at least one of these records. */
export async function possibleActions(
  { caller, connection }: Reader,
  entity: Entity,
  { ids = [], each }: { ids?: string[]; each?: boolean },
): Promise<{ actions: string[]; each?: Record<string, RecordPermissions['actions']> }> {
  requireReadable(caller, entity);
  if (ids.length > caller.limits.pageRecords)
    throw badRequest('ids names too many records.', aboutLimit(caller.limits, 'pageRecords'));
  const unitOfWork = new UnitOfWork(caller, connection);
  const visible = await unitOfWork.selectVisible({
    entity,
    ids: ids.filter(looksLikeId),
    fields: [fieldOf(entity, 'id')],
  });
  const granted = [...entity.actions.keys()].filter((name) => caller.access.may(name, entity));
  const possible = new Set<string>();
  const byId: Record<string, RecordPermissions['actions']> = {};
  for (const row of await unitOfWork.selectUnrestricted({
    entity,
    ids: visible.map(({ id }) => id as string),
  })) {
    if (!each && possible.size === granted.length) break;
    const available = await availableActions(unitOfWork, entity, row);
    byId[row.id as string] = available;
    for (const { name, blocked } of available) if (blocked === null) possible.add(name);
  }
  return { actions: granted.filter((name) => possible.has(name)), ...(each && { each: byId }) };
}

/** What the caller may do to a record now. It reveals nothing that they could not learn by trying. */
export async function permissionsOf(reader: Reader, entity: Entity, id: string): Promise<RecordPermissions> {
  const { caller, connection } = reader;
  const { access } = caller;
  const unitOfWork = new UnitOfWork(caller, connection);
  await unitOfWork.visibleRow(entity, id);
  const row = (await unitOfWork.unrestrictedRow(entity, id))!;
  const locks = [
    ...(await ownLocks(unitOfWork, entity, row)),
    ...(await parentLocks(unitOfWork, entity, row)),
  ];

  const blocking: Lock[] = [];
  const unlocked = (member: string | null): boolean => {
    const lock = locks.find(
      ({ rule, through }) => member === null || through !== null || !rule.except.includes(member),
    );
    if (lock) blocking.push(lock);
    return !lock;
  };
  const updating = await grantsHolding(unitOfWork, access.grants(entity, 'update'), row);
  const update = declaredFields(entity)
    .filter(
      (field) =>
        access.mayWrite('update', field) &&
        updating.some((grant) => covers(grant, field.name)) &&
        unlocked(field.name),
    )
    .map((field) => field.name);
  const deleting =
    entity === caller.app.user ? [] : await grantsHolding(unitOfWork, access.grants(entity, 'delete'), row);
  const mayDelete = deleting.length > 0 && unlocked(null);

  const lines: RecordPermissions['lines'] = {};
  for (const list of ownedLists(entity).filter((owned) => access.mayRead(owned))) {
    const may = async (permission: keyof LinePermissions): Promise<boolean> =>
      (await mayWriteLines(unitOfWork, list, row, permission)) && unlocked(list.name);
    lines[list.name] = {
      create: await may('create'),
      update: await may('update'),
      delete: await may('delete'),
    };
  }
  const locked = blocking[0] ? (await lockReason(unitOfWork, blocking[0])).message : null;
  return {
    update,
    delete: mayDelete,
    locked,
    lines,
    actions: await availableActions(unitOfWork, entity, row),
    comments: await mayReadPart(reader, 'comments', entity, id),
    history: await mayReadPart(reader, 'history', entity, id),
  };
}

/** The caller's read grants that hold on any of these records. */
export async function readGrantsHolding(
  { caller, connection }: Reader,
  entity: Entity,
  ids: string[],
): Promise<Grant[]> {
  const unitOfWork = new UnitOfWork(caller, connection);
  const holding: Grant[] = [];
  for (const row of await unitOfWork.selectUnrestricted({ entity, ids }))
    holding.push(...(await grantsHolding(unitOfWork, caller.access.grants(entity, 'read'), row)));
  return holding;
}
