import type { viewingRoutes } from '../../../core/protocol/viewings.ts';
import type { Handlers } from '../../http/app-scope.ts';
import { forgetViewing, rememberViewing } from '../../http/identity.ts';
import { addressOf } from '../../http/proxy.ts';

export const viewingHandlers: Handlers<typeof viewingRoutes> = {
  'GET /viewings': ({ services, query, pageOfLog }) =>
    pageOfLog(query, (page) => services.viewings.list(page)),
  async 'POST /viewings'({ c, services, me, credential, body: { user }, idempotencyKey }) {
    const viewing = await services.viewings.begin(me, user, addressOf(c), idempotencyKey(user));
    if (credential.kind === 'sign_in') rememberViewing(c, viewing.id);
    return viewing;
  },
  async 'DELETE /viewings/current'({ c, services, viewing }) {
    if (viewing) await services.viewings.end(viewing);
    forgetViewing(c);
  },
};
