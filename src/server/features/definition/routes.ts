import { Hono } from 'hono';
import { z } from 'zod';
import type { AppliedEdit, ApplyRequest, RevisionText } from '../../../core/protocol/definition.ts';
import type { Finding } from '../../../core/protocol/plan.ts';
import { log } from '../../log.ts';
import { badRequest } from '../../records/read/filter.ts';
import { findFirstReply, withIdempotencyKey } from '../../records/write/idempotency.ts';
import { applyEdit, planEdit, readForEditing } from './definition-file.ts';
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

/**
 * An edit names the revision that it starts from, so it can never be applied twice. The key is therefore stored
 * afterwards, only so that a repeat is told of its success rather than of a conflict with itself.
 */
async function applyOnce(c: ApiContext, edit: ApplyRequest): Promise<AppliedEdit> {
  const { instance, records, actor } = c.var;
  const apply = (): Promise<AppliedEdit> => applyEdit(instance, edit, signedInUser(c).email);
  const key = idempotencyKey(c, edit);
  if (!key) return apply();
  const first = await records.read(actor, ({ connection }) => findFirstReply<AppliedEdit>(connection, key));
  if (first) return first.kept;
  const applied = await apply();
  const current = await instance.definitions.current();
  // The change stands even if its key cannot be stored.
  await current
    .write(actor, async (writer) =>
      withIdempotencyKey((await writer.reader()).connection, key, () => Promise.resolve(applied)),
    )
    .catch((error: unknown) => log.warn({ err: error }, 'The key of an applied change could not be stored'));
  return applied;
}

export const definitionRoutes = new Hono<Api>()
  .get('/definition', async (c) => json(c, await readForEditing(instanceForAdmin(c))))
  .post('/definition/plan', async (c) => {
    const instance = instanceForAdmin(c);
    const { source } = await readBodyAs(c, instance.settings.limits, PLAN_EDIT);
    return json(c, await planEdit(instance, source));
  })
  .post('/definition/apply', async (c) => {
    const instance = instanceForAdmin(c);
    const body = await readBodyAs(c, instance.settings.limits, APPLY_EDIT);
    const approved = { ...body.approved, findings: body.approved.findings as unknown as Finding[] };
    return json(c, await applyOnce(c, { ...body, approved }));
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
