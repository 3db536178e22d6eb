import type { explainRoutes } from '../../../core/protocol/explain.ts';
import type { Handlers } from '../../http/app-scope.ts';
import { PUBLIC } from '../../../core/definition/names.ts';
import { explain, personWithId } from './service.ts';

export const explainHandlers: Handlers<typeof explainRoutes> = {
  async 'GET /records/:entity/:id/why'(request) {
    const { query, params, withRecords } = request;
    const person = query.user === PUBLIC ? null : await withRecords(personWithId, query.user);
    return withRecords(explain, person, request.entity, params.id, request.actor.language);
  },
};
