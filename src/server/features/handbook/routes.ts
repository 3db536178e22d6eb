import { Hono } from 'hono';
import { z } from 'zod';
import { PUBLIC } from '../../../core/definition/names.ts';
import { handbookOf } from '../../../core/handbook/handbook.ts';
import { badRequest } from '../../records/read/filter.ts';
import { explain } from '../explain/service.ts';
import { readBodyAs } from '../../http/body.ts';
import { entityOf, requireAdmin, signedInUser, type Api } from '../../http/context.ts';
import { idempotencyKey } from '../../http/idempotency-key.ts';
import { forgetViewing, rememberViewing } from '../../http/identity.ts';
import { pageOfLog } from '../../http/paging.ts';
import { PAGE, readParameters, type Parameters } from '../../http/parameters.ts';
import { addressOf } from '../../http/proxy.ts';
import { json } from '../record-api/read-routes.ts';
import { requireUser } from '../users/service.ts';

export const WHY = {
  user: { kind: 'text', description: `The id of a user, or ${PUBLIC} for someone who is not signed in.` },
} as const satisfies Parameters;
export const NEW_VIEWING = z.strictObject({ user: z.string() });

export const handbookRoutes = new Hono<Api>()
  .get('/handbook', (c) => {
    requireAdmin(c, 'read the handbook');
    return json(c, handbookOf(c.var.records.app, c.var.records.limits));
  })
  .get('/records/:entity/:id/why', async (c) => {
    requireAdmin(c, 'ask what others may do');
    const { records } = c.var;
    const { user } = readParameters(c.req.url, WHY);
    if (!user) throw badRequest(`user is the id of a user, or ${PUBLIC}.`);
    const person =
      user === PUBLIC
        ? null
        : await records.read(c.var.actor, ({ connection }) => requireUser(records, connection, user));
    return json(c, await explain(records, person, entityOf(c), c.req.param('id')));
  })
  .get('/viewings', async (c) => {
    requireAdmin(c, 'read this log');
    const page = readParameters(c.req.url, PAGE);
    return json(c, await pageOfLog(c, page, (request) => c.var.instance.viewings.list(request)));
  })
  .post('/viewings', async (c) => {
    requireAdmin(c, 'view the app as someone else');
    const { instance, records, credential } = c.var;
    const { user } = await readBodyAs(c, records.limits, NEW_VIEWING);
    const viewing = await instance.viewings.begin(
      signedInUser(c),
      user,
      addressOf(c),
      idempotencyKey(c, user),
    );
    if (credential?.kind === 'sign_in') rememberViewing(c, viewing.id);
    return json(c, viewing, 201);
  })
  .delete('/viewings/current', async (c) => {
    if (c.var.viewing) await c.var.instance.viewings.end(c.var.viewing);
    forgetViewing(c);
    return c.body(null, 204);
  });
