import { Hono } from 'hono';
import { z } from 'zod';
import { aboutLimit } from '../../../core/limits.ts';
import { Refusal } from '../../../core/protocol/problems.ts';
import type { BatchReply } from '../../../core/protocol/records.ts';
import { badRequest } from '../../records/read/filter.ts';
import { isBody, type Body } from '../../records/write/plan.ts';
import { readBody, readBodyAs } from '../body.ts';
import { entityOf, type Api, type ApiContext } from '../context.ts';
import { countPublicWrites } from '../identity.ts';
import { readParameters, SHAPE, WRITE } from '../parameters.ts';
import { performWrites } from '../write-requests.ts';
import { json, setVersionTag } from './reads.ts';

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

function idempotencyKey(c: ApiContext): string | undefined {
  const key = c.req.header('idempotency-key');
  if (key === undefined || /^.{1,255}$/.test(key)) return key;
  throw badRequest('An Idempotency-Key has from 1 to 255 characters.');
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
  const [response] = await performWrites(records, actor, [request], {
    dryRun: wishes.dry_run,
    confirm: wishes.confirm,
    key: idempotencyKey(c),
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
  const batch = await readBodyAs(c, records.limits, BATCH);
  if (batch.requests.length > records.limits.batchRequests) {
    throw new Refusal(
      'TOO_LARGE',
      `The batch has too many requests. ${aboutLimit(records.limits, 'batchRequests')}`,
    );
  }
  await countPublicWrites(c, Math.max(0, batch.requests.length - 1));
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
    key: idempotencyKey(c),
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
