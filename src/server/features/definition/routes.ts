import type { definitionRoutes } from '../../../core/protocol/definition.ts';
import type { Handlers } from '../../http/app-scope.ts';
import { badRequest, Refusal } from '../../../core/protocol/problems.ts';
import type { proposalRoutes } from '../../../core/protocol/proposals.ts';

export const definitionHandlers: Handlers<typeof definitionRoutes> = {
  'GET /definition': ({ services }) => services.editor.read(),
  // An admin who views the app as another admin is not shown that one's draft.
  'GET /definition/draft': async ({ services, me, viewing }) => ({
    draft: viewing ? null : await services.drafts.find(me.id),
  }),
  'PUT /definition/draft': ({ services, me, body }) => services.drafts.keep(me.id, body),
  'DELETE /definition/draft': ({ services, me }) => services.drafts.discard(me.id),
  'POST /definition/check': ({ services, actor, body }) => services.editor.check(body.source, actor.language),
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

export const proposalHandlers: Handlers<typeof proposalRoutes> = {
  'POST /definition/proposals': ({ services, me, body }) => services.proposals.propose(body, me),
  'GET /definition/proposals': async ({ services }) => ({ items: await services.proposals.list() }),
  'GET /definition/proposals/:id': ({ services, params }) => services.proposals.read(params.id),
  'POST /definition/proposals/:id/apply'({ services, credential, actor, params, body, idempotencyKey }) {
    if (credential.kind !== 'sign_in')
      throw new Refusal('FORBIDDEN', 'Only a person applies a proposal. An admin finds it in their inbox.');
    return services.proposals.apply(params.id, body, actor, idempotencyKey(body));
  },
  'DELETE /definition/proposals/:id': ({ services, params }) => services.proposals.remove(params.id),
};
