import { Hono } from 'hono';
import { Refusal } from '../../core/protocol/problems.ts';
import type { Instance } from '../instance.ts';
import { clientFiles } from './client-files.ts';
import type { Api } from './context.ts';
import { identify } from './identity.ts';
import { METRICS_PATH, serveMetrics } from './metrics.ts';
import { problemResponse } from './problems.ts';
import { logRequests } from './request-log.ts';
import { admitCaller } from './app-scope.ts';
import { HANDLERS } from './handlers.ts';
import { mcpHandlers } from './mcp/routes.ts';
import { serveRoutes } from './router.ts';

/** An API under `/api`, with the web client, the log and the error replies around it. */
export function site<E extends object>(api: Hono<E>, locale = () => Promise.resolve('en')): Hono {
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
    .route('/', clientFiles(locale))
    .onError(problemResponse);
}

/** A process that serves an app also runs its timers, and sends its mail and webhooks. */
export function webApp(instance: Instance): Hono {
  instance.startBackgroundWork();
  const api = new Hono<Api>().use(identify(instance));
  serveRoutes(api, { ...HANDLERS, ...mcpHandlers((...request) => web.fetch(...request)) }, admitCaller);
  api.all('/mcp', (c) => c.body(null, 405, { Allow: 'POST' }));
  // With the database down, the page still loads and says so.
  const web: Hono = site(api, () =>
    instance.definitions.current().then(
      ({ app }) => app.locale,
      () => 'en',
    ),
  );
  return web;
}
