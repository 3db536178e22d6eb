import type { appRoutes, AppView } from '../../../core/protocol/app-view.ts';
import type { AppScope, Handlers } from '../../http/app-scope.ts';
import { describeApp } from '../../../core/access/app-view.ts';
import { languageOf } from '../../../core/messages/languages.ts';
import { openApiDocument } from '../../http/openapi/document.ts';
import { formerNames } from './service.ts';

async function appView({
  app,
  caller,
  actor,
  me,
  viewing,
  revision,
  services,
  withRecords,
}: AppScope): Promise<AppView> {
  const described = describeApp(app, caller.access, me !== null);
  const { canMail } = services.passwordLinks;
  return {
    ...described,
    // An admin looks for an invitation that did not arrive on the page of deliveries.
    has_jobs: described.has_jobs || (caller.access.isAdmin && canMail),
    revision,
    former_names: await withRecords(formerNames, actor, described.entities),
    me,
    language: languageOf(caller.language),
    ...(viewing && { viewed_by: { name: viewing.admin.name, until: viewing.until, draft: viewing.draft } }),
    needs_admin: me === null && (await services.accounts.needsAdmin()),
    sign_in: { provider: services.settings.oidc?.label ?? null, mails_links: canMail },
  };
}

export const appHandlers: Handlers<typeof appRoutes> = {
  'GET /app': appView,
  'GET /openapi.json': async (request) => openApiDocument(await appView(request), request.app.queries),
};
