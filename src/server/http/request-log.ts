import type { Context, MiddlewareHandler } from 'hono';
import { matchedRoutes } from 'hono/route';
import { log } from '../log.ts';
import type { ApiContext } from './context.ts';
import { countRequest } from './metrics.ts';
import { addressOf } from './proxy.ts';
import { requestIdOf } from './reply-headers.ts';

declare module 'hono' {
  interface ContextVariableMap {
    requestId: string;
  }
}

/** The pattern, such as `/api/records/:entity`. The address itself is the caller's text, and may hold anything. */
function routeOf(c: Context): string {
  return matchedRoutes(c).find(({ method, handler }) => method !== 'ALL' || handler.length < 2)?.path ?? '/*';
}

/** Gives each request a line in the log, and its place in the metrics. */
export const logRequests: MiddlewareHandler = async (c: ApiContext, next) => {
  const start = performance.now();
  const id = requestIdOf(c);
  c.set('requestId', id);
  await next();
  const ms = performance.now() - start;
  const [{ method }, { status }, route] = [c.req, c.res, routeOf(c)];
  countRequest(method, route, status, ms);
  if (!log.isLevelEnabled('info')) return;
  log.info(
    {
      request_id: id,
      method,
      route,
      // Only a request that succeeded is known to have named an entity.
      entity: status < 400 ? c.req.param('entity') : undefined,
      status,
      code: (c.error as { code?: unknown } | undefined)?.code,
      ms: Math.round(ms * 10) / 10,
      user: c.get('viewing')?.admin.id ?? c.get('actor')?.me?.id,
      address: c.get('instance') && addressOf(c),
    },
    'request',
  );
};
