import { Hono } from 'hono';
import { z } from 'zod';
import { tooLarge } from '../../../core/limits.ts';
import type { BatchReply } from '../../../core/protocol/records.ts';
import type { IdempotencyKey } from '../../records/write/idempotency.ts';
import { isBody, type Body } from '../../records/write/plan.ts';
import { bodyAs, readBody } from '../../http/body.ts';
import { entityOf, type Api, type ApiContext } from '../../http/context.ts';
import { idempotencyKeyFor } from '../../http/idempotency-key.ts';
import { readParameters, SHAPE, WRITE } from '../../http/parameters.ts';
import { performWrites, type WriteRequest } from './service.ts';
import { admitWrites } from './write-size.ts';
import { json, setVersionTag } from './read-routes.ts';

const BATCH = z.strictObject({
  requests: z.array(
    z.strictObject({
      method: z.string().toUpperCase(),
      path: z.string(),
      body: z.custom<Body>(isBody, 'Expected an object').nullish(),
      if_match: z.string().optional(),
    }),
  ),
});

/** The query is left out: it only shapes the reply, or accepts the warnings of an earlier try. */
function keyOf(c: ApiContext, requests: WriteRequest[]): IdempotencyKey | undefined {
  return idempotencyKeyFor(
    c,
    requests.map(({ method, path, body, ifMatch }) => [method, path, body, ifMatch]),
  );
}

async function writeOne(c: ApiContext): Promise<Response> {
  const [records, actor] = [c.get('records'), c.get('actor')];
  const entity = entityOf(c);
  const wishes = readParameters(c.req.url, WRITE);
  const { method, path } = c.req;
  const request = {
    method,
    path,
    body: await readBody(c, records.limits),
    ifMatch: c.req.header('if-match'),
    wishes,
  };
  await admitWrites(c, [request.body]);
  const [response] = await performWrites(records, actor, [request], {
    dryRun: wishes.dry_run,
    confirm: wishes.confirm,
    key: keyOf(c, [request]),
    batch: false,
  });
  if (!response?.body) return c.body(null, 204);
  setVersionTag(c, response.body);
  if (response.status === 201 && !wishes.dry_run)
    c.header('Location', `/api/records/${entity.name}/${response.body.id}`);
  return json(c, response.body, response.status as 200 | 201);
}

async function writeBatch(c: ApiContext): Promise<Response> {
  const { records, actor } = c.var;
  const { dry_run: dryRun, ...wishes } = readParameters(c.req.url, WRITE);
  const given = await readBody(c, records.limits);
  if (Array.isArray(given.requests) && given.requests.length > records.limits.batchRequests)
    throw tooLarge(records.limits, 'batchRequests');
  const batch = bodyAs(given, BATCH);
  await admitWrites(
    c,
    batch.requests.map(({ body }) => body ?? {}),
  );
  const requests = batch.requests.map(({ method, path, body, if_match }) => ({
    method,
    path: path.replace(/\?.*/s, ''),
    body: body ?? {},
    ifMatch: if_match,
    wishes: { ...wishes, ...readParameters(path, { ...SHAPE, confirm: WRITE.confirm }) },
  }));
  // Rules judge the batch as a whole, so it is confirmed as a whole.
  const options = {
    dryRun,
    confirm: requests.some((request) => request.wishes.confirm),
    key: keyOf(c, requests),
    batch: true,
  };
  return json(c, { responses: await performWrites(records, actor, requests, options) } satisfies BatchReply);
}

export const writeRoutes = new Hono<Api>()
  .post('/records/:entity', writeOne)
  .patch('/records/:entity/:id', writeOne)
  .delete('/records/:entity/:id', writeOne)
  .post('/records/:entity/:id/restore', writeOne)
  .post('/records/:entity/:id/actions/:action', writeOne)
  .post('/batch', writeBatch);
