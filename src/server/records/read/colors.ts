import { readableColors } from '../../../core/access/display.ts';
import { fieldOf, type Entity } from '../../../core/definition/model.ts';
import { isListing } from '../../../core/definition/screens.ts';
import { isUnsavedName, loadUnsavedConditions } from '../../../core/definition/unsaved-conditions.ts';
import type { Expression } from '../../../core/expression/expression.ts';
import { badRequest } from '../../../core/protocol/problems.ts';
import type { RecordJson } from '../../../core/protocol/records.ts';
import { selectRecords } from '../../db/entities/select.ts';
import type { Caller } from '../actor.ts';
import type { Reader } from './reader.ts';

function conditionsNamed(caller: Caller, entity: Entity, name: string): Expression[] | null {
  const { app, access } = caller;
  if (access.isAdmin && isUnsavedName(name)) return loadUnsavedConditions(caller, entity, name);
  const screen = app.screens.filter(isListing).find((one) => one.name === name && one.entity === entity);
  return screen ? readableColors(access, screen).map(({ when }) => when) : null;
}

/** Tells each record of a page which of a screen's colours hold for it in the caller's view. */
export async function addColors(
  { caller, connection }: Reader,
  entity: Entity,
  records: RecordJson[],
  name: string,
): Promise<void> {
  const extras = conditionsNamed(caller, entity, name);
  if (!extras) throw badRequest(`colors must name a screen of ${entity.name}.`);
  const query = { entity, ids: records.map(({ id }) => id), fields: [fieldOf(entity, 'id')], extras };
  const found = await selectRecords(connection, caller.view, query);
  const results = new Map(found.map((one) => [one.row.id, one.extras]));
  for (const record of records)
    record._colors = results.get(record.id)?.flatMap((holds, position) => (holds === true ? position : []));
}
