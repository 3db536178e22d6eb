import type { definitionRoutes } from '../../../core/protocol/definition.ts';
import type { Handlers } from '../../http/app-scope.ts';
import { badRequest } from '../../../core/protocol/problems.ts';

export const definitionHandlers: Handlers<typeof definitionRoutes> = {
  'GET /definition': ({ services }) => services.editor.read(),
  'POST /definition/plan': ({ services, actor, body }) => services.editor.plan(body.source, actor.language),
  'POST /definition/preview': ({ services, actor, body }) => services.editor.preview(body, actor),
  'POST /definition/apply': ({ services, actor, body, idempotencyKey }) =>
    services.editor.apply(body, actor, idempotencyKey(body)),
  'GET /definition/revisions': async ({ services, app, actor, query }) => ({
    items: await services.changes.revisions(query.reworded ? (actor.language ?? app.locale) : undefined),
  }),
  async 'GET /definition/revisions/:number'({ services, params }) {
    if (!/^\d{1,9}$/.test(params.number)) throw badRequest('A revision is a number from 1.');
    const revision = Number(params.number);
    return { revision, source: await services.changes.sourceOf(revision) };
  },
};
