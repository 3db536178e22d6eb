import { whereAny } from '../../../core/access/access.ts';
import { usualColumns } from '../../../core/access/columns.ts';
import { shownTo } from '../../../core/access/display.ts';
import {
  fieldOf,
  isForPeople,
  type Action,
  type Entity,
  type Grant,
  type SortKey,
} from '../../../core/definition/model.ts';
import { and, field, literal, oneOf, or, self } from '../../../core/expression/build.ts';
import type { Expression } from '../../../core/expression/expression.ts';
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

/** Unlike grants and guards, a `show_when` is judged in the caller's view, so the records that meet it are found first. */
async function waitingFor(
  unitOfWork: UnitOfWork,
  action: Action,
  grants: Grant[],
  sort: SortKey[],
): Promise<Expression> {
  const { entity, showWhen } = action;
  const ready = and([whereAny(grants), ...readyFor(action)]);
  if (!showWhen) return ready;
  const rows = await unitOfWork.selectVisible({
    entity,
    fields: [fieldOf(entity, 'id')],
    offered: [ready],
    where: [shownTo(unitOfWork.caller.access, showWhen)],
    sort,
    limit: SHOWN + 1,
  });
  const id = field(self(entity), fieldOf(entity, 'id'));
  return oneOf(
    id,
    rows.map((row) => literal(row.id as string, id.type)),
  );
}

async function waitingIn(reader: Reader, entity: Entity): Promise<Inbox['groups']> {
  const { caller, connection } = reader;
  const tasks = [...entity.actions.values()]
    .filter((action) => action.awaited && isForPeople(action))
    .map((action) => ({ action, grants: taskGrants(caller, action) }))
    .filter(({ grants }) => grants.length > 0);
  if (tasks.length === 0 || !caller.access.may('read', entity)) return [];

  const unitOfWork = new UnitOfWork(caller, connection);
  const sort = [{ path: [fieldOf(entity, 'updated_at')], descending: false }];
  const ready: Expression[] = [];
  for (const { action, grants } of tasks) ready.push(await waitingFor(unitOfWork, action, grants, sort));
  const offered = [or(ready)];
  const fields = [
    'version',
    'updated_at',
    ...usualColumns(caller.app, entity, caller.access).map(({ path }) => path),
  ];
  const { fetched, isCut } = await fetchPage(
    reader,
    projectionOf(caller, entity, { fields }),
    { offered, sort, limit: SHOWN + 1 },
    true,
  );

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
