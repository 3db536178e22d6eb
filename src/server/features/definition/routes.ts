import { Hono } from 'hono';
import { z } from 'zod';
import type { RevisionText } from '../../../core/protocol/definition.ts';
import type { Finding } from '../../../core/protocol/plan.ts';
import { badRequest } from '../../records/read/filter.ts';
import type { Instance } from '../../instance.ts';
import { readBodyAs } from '../../http/body.ts';
import { requireAdmin, signedInUser, type Api, type ApiContext } from '../../http/context.ts';
import { idempotencyKey } from '../../http/idempotency-key.ts';
import { json } from '../record-api/read-routes.ts';

export const PLAN_EDIT = z.strictObject({ source: z.string() });
export const APPLY_EDIT = PLAN_EDIT.extend({
  digest: z.string(),
  approved: z.object({
    revision: z.int(),
    findings: z.array(z.looseObject({ kind: z.string(), subject: z.string(), count: z.number() })),
  }),
  allow_data_loss: z.boolean().optional(),
});

const instanceForAdmin = (c: ApiContext): Instance => requireAdmin(c, 'see and change the definition');

export const definitionRoutes = new Hono<Api>()
  .get('/definition', async (c) => json(c, await instanceForAdmin(c).editor.read()))
  .post('/definition/plan', async (c) => {
    const instance = instanceForAdmin(c);
    const { source } = await readBodyAs(c, instance.settings.limits, PLAN_EDIT);
    return json(c, await instance.editor.plan(source));
  })
  .post('/definition/apply', async (c) => {
    const instance = instanceForAdmin(c);
    const body = await readBodyAs(c, instance.settings.limits, APPLY_EDIT);
    const approved = { ...body.approved, findings: body.approved.findings as unknown as Finding[] };
    const edit = { ...body, approved };
    return json(c, await instance.editor.apply(edit, signedInUser(c).email, idempotencyKey(c, edit)));
  })
  .get('/definition/revisions', async (c) =>
    json(c, { items: await instanceForAdmin(c).changes.revisions() }),
  )
  .get('/definition/revisions/:number', async (c) => {
    const { changes } = instanceForAdmin(c);
    if (!/^\d{1,9}$/.test(c.req.param('number'))) throw badRequest('A revision is a number from 1.');
    const revision = Number(c.req.param('number'));
    return json(c, { revision, source: await changes.sourceOf(revision) } satisfies RevisionText);
  });
