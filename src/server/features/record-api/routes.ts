import {
  BatchedQuery,
  type batchRoutes,
  type RecordJson,
  type recordRoutes,
} from '../../../core/protocol/records.ts';
import type { AppRequest, AppScope, Handlers } from '../../http/app-scope.ts';
import { tooLarge } from '../../../core/limits.ts';
import { readQuery } from '../../http/query.ts';
import type { HttpContext } from '../../http/router.ts';
import {
  aggregateRecords,
  defaultsOf,
  getRecord,
  hiddenIn,
  historyOf,
  listRecords,
  performWrites,
  permissionsOf,
  possibleActions,
  type WriteRequest,
  type WriteResponse,
} from './service.ts';
import { furtherWrites } from './write-size.ts';

function withVersionTag(c: HttpContext, record: RecordJson): RecordJson {
  if (typeof record.version === 'number') c.header('ETag', `"${record.version}"`);
  return record;
}

function writeAll(
  scope: AppScope,
  requests: WriteRequest[],
  options: { dryRun?: boolean; confirm?: boolean; batch: boolean },
): Promise<WriteResponse[]> {
  // The query is left out of the key: it only shapes the reply, or accepts the warnings of an earlier try.
  const key = scope.idempotencyKeyFor(
    requests.map(({ method, path, body, ifMatch }) => [method, path, body, ifMatch]),
  );
  return scope.withRecords(performWrites, scope.actor, requests, { ...options, key });
}

/** Gives the record as it stands afterwards, unless it was deleted. */
async function writeOne(request: AppRequest<'POST /records/:entity'>): Promise<RecordJson | null> {
  const { c, query, body } = request;
  await request.countPublicWrites(furtherWrites([body], request.limits));
  const write = {
    method: c.req.method,
    path: c.req.path,
    body,
    ifMatch: c.req.header('if-match'),
    projectionOptions: query,
  };
  const [response] = await writeAll(request, [write], {
    dryRun: query.dry_run,
    confirm: query.confirm,
    batch: false,
  });
  return response!.body && withVersionTag(c, response!.body);
}

const changeOne = async (request: AppRequest<'POST /records/:entity'>): Promise<RecordJson> =>
  (await writeOne(request))!;

export const recordHandlers: Handlers<typeof recordRoutes & typeof batchRoutes> = {
  'GET /records/:entity': ({ entity, query, read }) => read(listRecords, entity, query),
  'GET /records/:entity/:id': async ({ c, entity, params, query, read }) =>
    withVersionTag(c, await read(getRecord, entity, params.id, query)),
  'GET /records/:entity/:id/history': ({ entity, params, query, read }) =>
    read(historyOf, entity, params.id, query),
  'GET /records/:entity/:id/permissions': ({ entity, params, read }) =>
    read(permissionsOf, entity, params.id),
  'GET /actions/:entity': ({ entity, query, read }) => read(possibleActions, entity, query),
  'GET /aggregate/:entity': ({ entity, query, read }) => read(aggregateRecords, entity, query),
  'GET /defaults/:entity': ({ entity, query, read }) => read(defaultsOf, entity, query),
  'GET /hidden/:entity': ({ entity, query, read }) => read(hiddenIn, entity, query),
  async 'POST /records/:entity'(request) {
    const record = await changeOne(request);
    if (!request.query.dry_run)
      request.c.header('Location', `/api/records/${request.entity.name}/${record.id}`);
    return record;
  },
  'PATCH /records/:entity/:id': changeOne,
  'DELETE /records/:entity/:id': writeOne,
  'POST /records/:entity/:id/restore': changeOne,
  'POST /records/:entity/:id/actions/:action': changeOne,
  'POST /batch': {
    measure({ limits }, { requests }) {
      if (Array.isArray(requests) && requests.length > limits.batchRequests)
        throw tooLarge(limits, 'batchRequests');
    },
    async handle(request) {
      const { dry_run: dryRun, ...shared } = request.query;
      const given = request.body.requests;
      await request.countPublicWrites(
        furtherWrites(
          given.map(({ body }) => body ?? {}),
          request.limits,
        ),
      );
      const writes = given.map(({ method, path, body, if_match }) => ({
        method,
        path: path.replace(/\?.*/s, ''),
        body: body ?? {},
        ifMatch: if_match,
        projectionOptions: { ...shared, ...readQuery(path, BatchedQuery) },
      }));
      // Rules judge the batch as a whole, so it is confirmed as a whole.
      const confirm = writes.some(({ projectionOptions }) => projectionOptions.confirm);
      return { responses: await writeAll(request, writes, { dryRun, confirm, batch: true }) };
    },
  },
};
