import { covers } from '../../../core/access/access.ts';
import {
  declaredFields,
  ownedLists,
  type Entity,
  type Grant,
  type List,
  type Row,
} from '../../../core/definition/model.ts';
import { usesVariable } from '../../../core/expression/expression.ts';
import { toFieldValue } from '../../../core/expression/values.ts';
import type { LinePermissions, RecordDefaults, RecordPermissions } from '../../../core/protocol/records.ts';
import { evaluateForCaller, HIDDEN } from '../messages.ts';
import {
  grantsHolding,
  guardReason,
  lockReason,
  ownLocks,
  parentLocks,
  startsFrom,
  type Lock,
} from '../verdicts.ts';
import { Workspace } from '../workspace.ts';
import { mayReadPart } from './audiences.ts';
import { titlesOf } from './fetch.ts';
import type { Reader } from './reader.ts';

/** A role's own grants on lines depend on each line, so here they count as possible. */
async function mayWriteLines(
  workspace: Workspace,
  { via }: List,
  parent: Row,
  permission: keyof LinePermissions,
): Promise<boolean> {
  const grants = workspace.caller.access
    .grants(via.entity, permission)
    .filter((grant) => grant.inherited !== 'create');
  if (grants.some((grant) => !grant.inherited)) return true;
  return (await grantsHolding(workspace, grants, { id: '', [via.name]: parent.id ?? null })).length > 0;
}

export async function availableActions(
  workspace: Workspace,
  entity: Entity,
  row: Row,
): Promise<RecordPermissions['actions']> {
  const actions: RecordPermissions['actions'] = [];
  for (const action of entity.actions.values()) {
    const grants = workspace.caller.access.grants(entity, action.name);
    if (!startsFrom(action, row) || (await grantsHolding(workspace, grants, row)).length === 0) continue;
    const awaitsInput = action.guard && usesVariable(action.guard, (name) => name.startsWith('input.'));
    const reason = awaitsInput ? null : await guardReason(workspace, action, workspace.about(entity, row));
    actions.push({ name: action.name, blocked: reason?.message ?? null });
  }
  return actions;
}

/** What the caller could do to a record now: nothing that they could not learn by trying. */
export async function permissionsOf(reader: Reader, entity: Entity, id: string): Promise<RecordPermissions> {
  const { caller, connection } = reader;
  const { access } = caller;
  const workspace = new Workspace(caller, connection);
  await workspace.visibleRow(entity, id);
  const row = (await workspace.unrestrictedRow(entity, id))!;
  const locks = [...(await ownLocks(workspace, entity, row)), ...(await parentLocks(workspace, entity, row))];

  const felt: Lock[] = [];
  const unlocked = (member: string | null): boolean => {
    const lock = locks.find(
      ({ rule, through }) => member === null || through !== null || !rule.except.includes(member),
    );
    if (lock) felt.push(lock);
    return !lock;
  };
  const updating = await grantsHolding(workspace, access.grants(entity, 'update'), row);
  const update = declaredFields(entity)
    .filter(
      (field) =>
        access.mayWrite('update', field) &&
        updating.some((grant) => covers(grant, field.name)) &&
        unlocked(field.name),
    )
    .map((field) => field.name);
  const deleting =
    entity === caller.app.user ? [] : await grantsHolding(workspace, access.grants(entity, 'delete'), row);
  const mayDelete = deleting.length > 0 && unlocked(null);

  const lines: RecordPermissions['lines'] = {};
  for (const list of ownedLists(entity).filter((owned) => access.mayRead(owned))) {
    const may = async (permission: keyof LinePermissions): Promise<boolean> =>
      (await mayWriteLines(workspace, list, row, permission)) && unlocked(list.name);
    lines[list.name] = {
      create: await may('create'),
      update: await may('update'),
      delete: await may('delete'),
    };
  }
  const locked = felt[0] ? (await lockReason(workspace, felt[0])).message : null;
  return {
    update,
    delete: mayDelete,
    locked,
    lines,
    actions: await availableActions(workspace, entity, row),
    comments: await mayReadPart(reader, 'comments', entity, id),
    history: await mayReadPart(reader, 'history', entity, id),
  };
}

/** What a new record would start with, as far as that is known before it is filled in and the caller may read it. */
export async function defaultsOf(reader: Reader, entity: Entity): Promise<RecordDefaults> {
  const { caller, connection } = reader;
  if (!caller.access.may('create', entity))
    throw caller.forbidden(caller.messages.mayNotAny({ verb: 'create', plural: entity.plural }));
  const workspace = new Workspace(caller, connection);
  const defaults: RecordDefaults = { values: {}, titles: {} };
  for (const field of declaredFields(entity)) {
    if (!caller.access.mayRead(field) && !caller.access.mayWrite('create', field)) continue;
    if (field.default !== undefined) defaults.values[field.name] = field.default;
    if (!field.initial || usesVariable(field.initial, (name) => name === 'self')) continue;
    const initial = await evaluateForCaller(workspace, field.initial, {});
    if (initial === HIDDEN || initial === null) continue;
    const value = (defaults.values[field.name] = toFieldValue(initial, field)) as string;
    if (field.target)
      defaults.titles[field.name] = (await titlesOf(reader, field.target, [value]))[value] ?? null;
  }
  return defaults;
}

/** The caller's read grants that hold on any of these records. */
export async function readGrantsHolding(
  { caller, connection }: Reader,
  entity: Entity,
  ids: string[],
): Promise<Grant[]> {
  const workspace = new Workspace(caller, connection);
  const holding: Grant[] = [];
  for (const row of await workspace.selectUnrestricted({ entity, ids }))
    holding.push(...(await grantsHolding(workspace, caller.access.grants(entity, 'read'), row)));
  return holding;
}
