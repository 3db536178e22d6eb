import { isDeepStrictEqual } from 'node:util';
import type { Access } from '../../../core/access/access.ts';
import { isForPeople, type Entity } from '../../../core/definition/model.ts';
import { badRequest, Refusal } from '../../../core/protocol/problems.ts';
import type { BatchReply, RecordJson } from '../../../core/protocol/records.ts';
import { suggest } from '../../../core/suggest.ts';
import type { Actor } from '../../records/actor.ts';
import { findForOneReply } from '../../records/read/list.ts';
import { mayReadPastValue } from '../../records/read/past-values.ts';
import type { Reader } from '../../records/read/reader.ts';
import type { ProjectionOptions } from '../../records/read/projection.ts';
import type { Records } from '../../records/records.ts';
import type { Body } from '../../../core/protocol/body.ts';
import type { WriteOptions, Writer } from '../../records/write/writer.ts';
import type { IdempotencyKey } from '../../records/write/idempotency.ts';

export { aggregateRecords } from '../../records/read/aggregate.ts';
export { defaultsOf } from '../../records/read/defaults.ts';
export { hiddenIn } from '../../records/read/hidden.ts';
export { historyOf } from '../../records/read/history.ts';
export { getRecord, listRecords } from '../../records/read/list.ts';
export { permissionsOf, possibleActions } from '../../records/read/permissions.ts';

/** A write as HTTP spells it, whether it came alone or in a batch. */
export interface WriteRequest {
  method: string;
  /** Without the query. */
  path: string;
  body: Body;
  ifMatch?: string;
  projectionOptions: ProjectionOptions;
}

export type WriteResponse = BatchReply['responses'][number];

interface Done {
  entity: Entity;
  id: string;
  status: 200 | 201 | 204;
}

const PATH = /^(?:\/api)?\/records\/([^/]+)(?:\/([^/]+)(?:\/(restore)|\/(actions)\/([^/]+))?)?$/;

function versionsOf(ifMatch: string | undefined): number[] | undefined {
  if (ifMatch === undefined || ifMatch.trim() === '*') return undefined;
  return ifMatch.split(',').map((tag) => {
    // A compressing proxy makes a tag weak, but it is the same version.
    const version = /^\s*(?:W\/)?"?(\d{1,15})"?\s*$/.exec(tag)?.[1];
    if (version === undefined) throw badRequest('If-Match must be a version in quotes, such as "3".');
    return Number(version);
  });
}

async function perform(
  records: Records,
  writer: Writer,
  { method, path, body, ifMatch }: WriteRequest,
  request?: number,
): Promise<Done> {
  const [, entityName, id, restore, actions, actionName = ''] = PATH.exec(path) ?? [];
  const form = `${method} ${restore ?? actions ?? (id ? 'one' : 'all')}`;
  if (
    !entityName ||
    !['POST all', 'PATCH one', 'DELETE one', 'POST restore', 'POST actions'].includes(form)
  ) {
    throw badRequest(`${method} ${path.slice(0, 200)} is not a write of records.`);
  }
  const { access, actor } = writer.caller;
  const entity = records.entity(actor, entityName);
  const options: WriteOptions = { request, versions: versionsOf(ifMatch) };
  if (!id) return { entity, id: await writer.create(entity, body, options), status: 201 };

  if (actions) {
    const action = [...entity.actions.values()].filter(isForPeople).find(({ name }) => name === actionName);
    const hint = action
      ? ''
      : suggest(
          actionName,
          [...entity.actions.keys()].filter((name) => access.may(name, entity)),
        );
    if (!action)
      throw new Refusal(
        'NOT_FOUND',
        `${entity.name} has no action "${actionName.slice(0, 100)}". ${hint ?? ''}`.trim(),
      );
    await writer.run(entity, id, action, body, options);
  } else if (restore) await writer.restore(entity, id, options);
  else if (method === 'PATCH') await writer.update(entity, id, body, options);
  else await writer.delete(entity, id, options);
  return { entity, id, status: method === 'DELETE' ? 204 : 200 };
}

/** Whether a reply that was given earlier holds nothing that has been hidden from the caller since. */
function isStillReadable(access: Access, entity: Entity, earlier: RecordJson, present: RecordJson): boolean {
  return Object.entries(earlier).every(([name, value]) => {
    if (name === '_skipped' || isDeepStrictEqual(value, present[name])) return true;
    const field = entity.fields.get(name);
    return field !== undefined && mayReadPastValue(access, field, present);
  });
}

/** All or nothing. Each answer is the record as it stands at the end, or its id alone if the caller may not read it. */
export function performWrites(
  records: Records,
  actor: Actor,
  requests: WriteRequest[],
  options: { dryRun?: boolean; confirm?: boolean; key?: IdempotencyKey; batch: boolean },
): Promise<WriteResponse[]> {
  const work = async (writer: Writer): Promise<WriteResponse[]> => {
    const done: Done[] = [];
    for (const [index, request] of requests.entries()) {
      try {
        done.push(await perform(records, writer, request, options.batch ? index : undefined));
      } catch (error) {
        if (error instanceof Refusal && options.batch) error.request = index;
        throw error;
      }
      // Later requests would only report errors that follow from this one.
      if (writer.violations.length > 0) break;
    }
    await writer.finish();
    const find = findForOneReply(await writer.reader());
    const responses: WriteResponse[] = [];
    for (const [index, { entity, id, status }] of done.entries()) {
      const body =
        status === 204 ? null : ((await find(entity, id, requests[index]!.projectionOptions)) ?? { id });
      const skipped = writer.skipped.flatMap(({ request = 0, ...one }) => (request === index ? [one] : []));
      responses.push({ status, body: body && skipped.length > 0 ? { ...body, _skipped: skipped } : body });
    }
    return responses;
  };

  const answerRepeat = async (reader: Reader, first: WriteResponse[]): Promise<WriteResponse[]> => {
    const { access } = reader.caller;
    const find = findForOneReply(reader);
    const responses: WriteResponse[] = [];
    for (const [index, { status, body }] of first.entries()) {
      // The write was done, so it is confirmed even if its entity has been renamed or removed since.
      const entity = records.app.entities.get(PATH.exec(requests[index]!.path)![1]!);
      if (body && entity && access.may('read', entity)) {
        const present = (await find(entity, body.id, requests[index]!.projectionOptions)) ?? { id: body.id };
        responses.push({ status, body: isStillReadable(access, entity, body, present) ? body : present });
      } else responses.push({ status, body: body && { id: body.id } });
    }
    return responses;
  };

  const { key, dryRun, confirm } = options;
  return records.write(
    actor,
    (writer) =>
      writer.withIdempotencyKey(dryRun ? undefined : key, () => work(writer), {
        keep: (responses) => responses,
        answer: async (first) => answerRepeat(await writer.reader(), first),
      }),
    { dryRun, confirm },
  );
}
