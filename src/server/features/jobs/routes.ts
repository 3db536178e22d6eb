import { Hono } from 'hono';
import { z } from 'zod';
import { looksLikeId } from '../../../core/fields/ref.ts';
import { DELIVERY_STATUSES, type NoticePage } from '../../../core/protocol/jobs.ts';
import { badRequest } from '../../records/read/filter.ts';
import type { Jobs } from './service.ts';
import { readBodyAs } from '../../http/body.ts';
import { requireAdmin, signedInUser, type Api, type ApiContext } from '../../http/context.ts';
import { idempotencyKey } from '../../http/idempotency-key.ts';
import { pageOfLog } from '../../http/paging.ts';
import { PAGE, readParameters, type Parameters } from '../../http/parameters.ts';
import { json } from '../record-api/read-routes.ts';

export const DELIVERIES = {
  ...PAGE,
  status: { kind: 'text', description: DELIVERY_STATUSES.join(', ') },
} as const satisfies Parameters;
export const TIMER_RUNS = {
  ...PAGE,
  timer: { kind: 'text', description: 'entity.action' },
} as const satisfies Parameters;
export const MARK_READ = z.strictObject({
  ids: z.array(z.string().refine(looksLikeId)).max(1000).optional(),
});

const jobsForAdmin = (c: ApiContext): Jobs => requireAdmin(c, 'see deliveries and timers').jobs;

export const jobRoutes = new Hono<Api>()
  .get('/notices', async (c) => {
    const [me, { records }, { notices }] = [signedInUser(c), c.var, c.var.instance];
    const page = await pageOfLog(c, readParameters(c.req.url, PAGE), (request) =>
      notices.list(records, me, request),
    );
    return json(c, { ...page, unread: await notices.countUnread(records, me) } satisfies NoticePage);
  })
  .post('/notices/read', async (c) => {
    const me = signedInUser(c);
    await c.var.instance.notices.markRead(me, (await readBodyAs(c, c.var.records.limits, MARK_READ)).ids);
    return c.body(null, 204);
  })
  .get('/deliveries', async (c) => {
    const { outbox } = jobsForAdmin(c);
    const { status, ...page } = readParameters(c.req.url, DELIVERIES);
    if (status && !DELIVERY_STATUSES.some((known) => known === status))
      throw badRequest(`status is one of ${DELIVERY_STATUSES.join(', ')}.`);
    return json(c, await pageOfLog(c, page, (request) => outbox.list(status, request)));
  })
  .post('/deliveries/:id/retry', async (c) => {
    await jobsForAdmin(c).outbox.retry(c.req.param('id'), idempotencyKey(c));
    return c.body(null, 204);
  })
  .get('/webhooks', async (c) =>
    json(c, { items: await jobsForAdmin(c).webhooks.describe(c.var.records.app) }),
  )
  .get('/timers', (c) => json(c, { items: jobsForAdmin(c).timers.describe(c.var.records.app) }))
  .post('/timers/:name/run', async (c) =>
    json(c, await jobsForAdmin(c).timers.runNow(c.var.records, c.req.param('name'), idempotencyKey(c))),
  )
  .get('/timer-runs', async (c) => {
    const { timers } = jobsForAdmin(c);
    const { timer, ...page } = readParameters(c.req.url, TIMER_RUNS);
    if (timer && !/^\w+\.\w+$/.test(timer)) throw badRequest('timer is spelt entity.action.');
    return json(c, await pageOfLog(c, page, (request) => timers.runs(timer, request)));
  });
