import type { SavedView, savedViewRoutes } from '../../../core/protocol/saved-views.ts';
import type { AppRequest, Handlers } from '../../http/app-scope.ts';
import { readableEntity } from './service.ts';

async function save(
  { services, me, actor, body, withRecords, idempotencyKey }: AppRequest<'POST /views'>,
  id?: string,
): Promise<SavedView> {
  await withRecords(readableEntity, actor, body.entity);
  return services.views.save(me, body, id, idempotencyKey(body));
}

export const savedViewHandlers: Handlers<typeof savedViewRoutes> = {
  async 'GET /views'({ services, me, actor, caller, query, withRecords }) {
    const entity = await withRecords(readableEntity, actor, query.entity ?? '');
    return { items: await services.views.list(me, entity, caller.access) };
  },
  'POST /views': (request) => save(request),
  'PUT /views/:id': (request) => save(request, request.params.id),
  'DELETE /views/:id': ({ services, me, params, idempotencyKey }) =>
    services.views.remove(me, params.id, idempotencyKey()),
};
