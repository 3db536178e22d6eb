import { Hono } from 'hono';
import { Refusal } from '../../core/protocol/problems.ts';
import type { Instance } from '../instance.ts';
import { clientFiles } from './client-files.ts';
import type { Api } from './context.ts';
import { identify } from './identity.ts';
import { METRICS_PATH, serveMetrics } from './metrics.ts';
import { problemResponse } from './problems.ts';
import { logRequests } from './request-log.ts';
import { accessLogRoutes } from '../features/access-log/routes.ts';
import { appRoutes } from '../features/app/routes.ts';
import { authRoutes } from '../features/auth/routes.ts';
import { definitionRoutes } from '../features/definition/routes.ts';
import { eventRoutes } from '../features/live/routes.ts';
import { fileRoutes } from '../features/files/routes.ts';
import { handbookRoutes } from '../features/handbook/routes.ts';
import { mcpRoutes } from './mcp/routes.ts';
import { readRoutes } from '../features/record-api/read-routes.ts';
import { togetherRoutes } from '../features/comments/routes.ts';
import { transferRoutes } from '../features/import-export/routes.ts';
import { writeRoutes } from '../features/record-api/write-routes.ts';
import { callRoutes } from '../features/calls/routes.ts';
import { jobRoutes } from '../features/jobs/routes.ts';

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
  const web: Hono = site(
    api
      .route('/', appRoutes)
      .route('/auth', authRoutes)
      .route('/', accessLogRoutes)
      .route('/', readRoutes)
      .route('/', writeRoutes)
      .route('/', transferRoutes)
      .route('/', eventRoutes)
      .route('/', fileRoutes)
      .route('/', togetherRoutes)
      .route('/', definitionRoutes)
      .route('/', handbookRoutes)
      .route('/', callRoutes)
      .route(
        '/',
        mcpRoutes((...request) => web.fetch(...request)),
      )
      .route('/', jobRoutes),
    // With the database down, the page still loads and says so.
    () =>
      instance.definitions.current().then(
        ({ app }) => app.locale,
        () => 'en',
      ),
  );
  return web;
}
