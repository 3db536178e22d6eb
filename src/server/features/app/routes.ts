import { Hono } from 'hono';
import { describeApp } from '../../../core/access/app-view.ts';
import type { AppView } from '../../../core/protocol/app-view.ts';
import { formerNames } from './service.ts';
import type { Api, ApiContext } from '../../http/context.ts';
import { openApiDocument } from '../../http/openapi/document.ts';
import { json } from '../record-api/read-routes.ts';

async function appView(c: ApiContext): Promise<AppView> {
  const { records, actor, instance, viewing } = c.var;
  const { access } = records.caller(actor);
  const described = describeApp(records.app, access, actor.me !== null);
  return {
    ...described,
    // An invitation that does not arrive is looked for among the deliveries.
    has_jobs: described.has_jobs || (access.isAdmin && instance.passwordLinks.canMail),
    revision: records.revision,
    former_names: await formerNames(records, actor, described.entities),
    me: actor.me,
    ...(viewing && { viewed_by: { name: viewing.admin.name, until: viewing.until } }),
    needs_admin: actor.me === null && (await instance.accounts.needsAdmin()),
    sign_in: { provider: instance.settings.oidc?.label ?? null, mails_links: instance.passwordLinks.canMail },
  };
}

export const appRoutes = new Hono<Api>()
  .get('/health', async (c) => c.json(await c.var.instance.health.report()))
  .get('/app', async (c) => json(c, await appView(c)))
  .get('/openapi.json', async (c) => json(c, openApiDocument(await appView(c))));
