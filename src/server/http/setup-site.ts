import { Hono } from 'hono';
import { IDEMPOTENCY_HEADER } from '../../core/protocol/constants.ts';
import { Refusal } from '../../core/protocol/problems.ts';
import { setupHandlers } from '../features/setup/routes.ts';
import type { AppSetup } from '../features/setup/service.ts';
import { replyLanguage } from './language.ts';
import { serveRoutes } from './router.ts';
import { site, webApp } from './web-app.ts';

const CREATING = /\/api\/start\/(spreadsheets|blank|example)$/;
const OPEN_THE_LINK = 'Open the link that "ninefold serve" printed.';

function setupApi(starter: AppSetup): Hono {
  const api = new Hono();
  serveRoutes(api, setupHandlers, (c) => {
    const secret = c.req.header('authorization')?.replace(/^Bearer\s+/i, '') ?? '';
    if (!starter.accepts(secret)) throw new Refusal('UNAUTHENTICATED', OPEN_THE_LINK);
    return { starter, limits: starter.settings.limits, language: replyLanguage(c) };
  });
  return api.all('*', () => {
    throw new Refusal('NOT_FOUND', `There is no app here yet. ${OPEN_THE_LINK}`);
  });
}

/** Serves the setup routes until an app is created, and the app itself from then on. */
export function startSite(starter: AppSetup): Hono['fetch'] {
  const before = site(setupApi(starter));
  let after: Hono | undefined;
  return (request, ...rest) => {
    const { instance } = starter;
    // A client that lost the reply to creating the app gets it again.
    const isRepeat = CREATING.test(request.url) && starter.isRepeat(request.headers.get(IDEMPOTENCY_HEADER));
    return (instance && !isRepeat ? (after ??= webApp(instance)) : before).fetch(request, ...rest);
  };
}
