import type { viewingRoutes } from '../../../core/protocol/viewings.ts';
import type { Handlers } from '../../http/app-scope.ts';
import { forgetViewing, rememberViewing } from '../../http/identity.ts';
import { addressOf } from '../../http/proxy.ts';

export const viewingHandlers: Handlers<typeof viewingRoutes> = {
  'GET /viewings': ({ services, query, pageOfLog }) =>
    pageOfLog(query, (page) => services.viewings.list(page)),
  async 'POST /viewings'({ c, services, me, credential, body, idempotencyKey }) {
    // A draft that cannot be tried is refused before the viewing begins.
    if (body.draft) await services.drafts.tryAs(me.id, me, body.roles);
    const asked = body.draft ? body : body.user;
    const viewing = await services.viewings.begin(me, body, addressOf(c), idempotencyKey(asked));
    if (credential.kind === 'sign_in') rememberViewing(c, viewing.id);
    return viewing;
  },
  async 'DELETE /viewings/current'({ c, services, viewing }) {
    if (viewing) await services.viewings.end(viewing);
    forgetViewing(c);
  },
};
