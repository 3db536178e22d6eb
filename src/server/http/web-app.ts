import { Hono, type Context } from 'hono';
import { findLanguage, languageOf } from '../../core/messages/languages.ts';
import { Refusal } from '../../core/protocol/problems.ts';
import type { Instance } from '../instance.ts';
import { clientFiles } from './client-files.ts';
import type { Api } from './context.ts';
import { credentialOf, identify } from './identity.ts';
import { replyLanguage } from './language.ts';
import { METRICS_PATH, serveMetrics } from './metrics.ts';
import { problemResponse } from './problems.ts';
import { logRequests } from './request-log.ts';
import { admitCaller } from './app-scope.ts';
import { HANDLERS } from './handlers.ts';
import { mcpHandlers } from './mcp/routes.ts';
import { serveRoutes } from './router.ts';

const browserLanguage = (c: Context): Promise<string> => Promise.resolve(languageOf(replyLanguage(c)));

/** The app's locale where it fits the reader's language, since a browser spells and speaks `en-GB` better than `en`. */
async function pageLanguage(c: Context, instance: Instance): Promise<string> {
  c.set('instance', instance);
  // With the database down, the page still loads and says so.
  const identity = await instance.signIns.identify(credentialOf(c)).catch(() => null);
  if (!identity) return browserLanguage(c);
  const language = identity.language ?? replyLanguage(c);
  const { locale } = identity.records.app;
  return language === undefined || language === findLanguage(locale) ? locale : language;
}

/** An API under `/api`, with the web client, the log and the error replies around it. */
export function site<E extends object>(api: Hono<E>, language = browserLanguage): Hono {
  return new Hono()
    .use(logRequests)
    .route('/api', api)
    .all('/api/*', (c) => {
      throw new Refusal(
        'NOT_FOUND',
        `There is no ${c.req.method} ${c.req.path.slice(0, 200)}. /api/openapi.json lists the calls.`,
      );
    })
    .get(METRICS_PATH, serveMetrics)
    .route('/', clientFiles(language))
    .onError(problemResponse);
}

/** A process that serves an app also runs its timers, and sends its mail and webhooks. */
export function webApp(instance: Instance): Hono {
  instance.startBackgroundWork();
  const api = new Hono<Api>().use(identify(instance));
  serveRoutes(api, { ...HANDLERS, ...mcpHandlers((...request) => web.fetch(...request)) }, admitCaller);
  api.all('/mcp', (c) => c.body(null, 405, { Allow: 'POST' }));
  const web: Hono = site(api, (c) => pageLanguage(c, instance));
  return web;
}
