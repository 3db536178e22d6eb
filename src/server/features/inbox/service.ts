import { whereAny } from '../../../core/access/access.ts';
import { usualColumns } from '../../../core/access/columns.ts';
import {
  fieldOf,
  isForPeople,
  type Action,
  type Entity,
  type Grant,
} from '../../../core/definition/model.ts';
import { and, or } from '../../../core/expression/build.ts';
import type { Inbox } from '../../../core/protocol/inbox.ts';
import type { Caller } from '../../records/actor.ts';
import { grantsHolding } from '../../records/access-checks.ts';
import { UnitOfWork } from '../../records/unit-of-work.ts';
import { readyFor } from '../../records/read/ready.ts';
import { fetchPage } from '../../records/read/fetch.ts';
import { availableActions } from '../../records/read/permissions.ts';
import type { Reader } from '../../records/read/reader.ts';
import { projectionOf } from '../../records/read/projection.ts';

const SHOWN = 50;

/**
 * The grants that make an action this caller's task. An admin may run everything, but gets an action in the
 * inbox only if no role has it.
 */
function taskGrants({ app, access }: Caller, { entity, name }: Action): Grant[] {
  const isAnyonesJob = [...app.roles.values()].some((role) =>
    role.grants.some((grant) => grant.written && grant.entity === entity && grant.can.has(name)),
  );
  return access.grants(entity, name).filter((grant) => grant.written !== null || !isAnyonesJob);
}

async function waitingIn(reader: Reader, entity: Entity): Promise<Inbox['groups']> {
  const { caller, connection } = reader;
  const tasks = [...entity.actions.values()]
    .filter((action) => action.awaited && isForPeople(action))
    .map((action) => ({ action, grants: taskGrants(caller, action) }))
    .filter(({ grants }) => grants.length > 0);
  if (tasks.length === 0 || !caller.access.may('read', entity)) return [];

  const offered = [or(tasks.map(({ action, grants }) => and([whereAny(grants), ...readyFor(action)])))];
  const fields = [
    'version',
    'updated_at',
    ...usualColumns(caller.app, entity, caller.access).map(({ path }) => path),
  ];
  const sort = [{ path: [fieldOf(entity, 'updated_at')], descending: false }];
  const { fetched, isCut } = await fetchPage(
    reader,
    projectionOf(caller, entity, { fields }),
    { offered, sort, limit: SHOWN + 1 },
    true,
  );

  const unitOfWork = new UnitOfWork(caller, connection);
  // The whole rows are needed to judge the actions, and they may be much larger than the columns that are shown.
  const ids = fetched.map(({ record }) => record.id);
  const inHand = await unitOfWork.preloadPageUnrestricted({ entity, ids, sort });
  const found = fetched.filter(({ record }) => inHand.has(record.id)).slice(0, SHOWN);
  const items: Inbox['groups'][number]['items'] = [];
  for (const { record } of found) {
    const row = (await unitOfWork.unrestrictedRow(entity, record.id))!;
    const open = await availableActions(unitOfWork, entity, row);
    const actions: string[] = [];
    for (const { action, grants } of tasks) {
      const canRun = open.some(({ name, blocked }) => name === action.name && blocked === null);
      if (canRun && (await grantsHolding(unitOfWork, grants, row)).length > 0) actions.push(action.name);
    }
    if (actions.length > 0) items.push({ record, actions });
  }
  return items.length > 0
    ? [{ entity: entity.name, items, more: isCut || found.length < fetched.length }]
    : [];
}

/** The readable records on which the caller could now run an action that they wait for. */
export async function inboxOf(reader: Reader): Promise<Inbox> {
  const groups: Inbox['groups'] = [];
  for (const entity of reader.caller.app.entities.values()) groups.push(...(await waitingIn(reader, entity)));
  return { groups };
}
