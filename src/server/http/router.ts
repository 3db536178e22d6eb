import type { Context, Env, Hono } from 'hono';
import type { z } from 'zod';
import type { Limits } from '../../core/limits.ts';
import type { Body } from '../../core/protocol/body.ts';
import type { Progress } from '../../core/protocol/progress.ts';
import type { PathParams, Route } from '../../core/protocol/route.ts';
import { ROUTES, type RouteName, type Routes } from '../../core/protocol/routes.ts';
import type { Incoming } from '../features/files/service.ts';
import { bodyAs, readBody } from './body.ts';
import { incomingFile } from './incoming-file.ts';
import { readQuery } from './query.ts';
import { withProgress } from './streamed.ts';

/** Hono's context, for headers and cookies. Its variables are left out, since they lead to the database. */
export type HttpContext = Context<{ Bindings: object; Variables: Record<never, never> }>;

/** What a handler is given: the request's parts, as the route's declaration describes them. */
export interface HandlerInput<Name extends RouteName> {
  c: HttpContext;
  params: PathParams<Name>;
  query: Routes[Name] extends { query: infer Query } ? z.output<Query> : undefined;
  body: Routes[Name] extends { body: infer Body }
    ? Body extends 'file'
      ? Incoming
      : z.output<Body>
    : undefined;
}

/** The work behind a streamed reply. */
export type Streamed<Result> = (report: (progress: Progress) => void) => Promise<Result>;

type HandlerOutput<Declared> = Declared extends { reply: infer Reply }
  ? z.output<Reply>
  : Declared extends { streams: infer Result }
    ? Streamed<z.output<Result>>
    : Declared extends { media: object } | { status: 302 }
      ? Response
      : unknown;

type Handle<Name extends RouteName, Scope> = (
  request: Scope & HandlerInput<Name>,
) => HandlerOutput<Routes[Name]> | Promise<HandlerOutput<Routes[Name]>>;

/** `Scope` is what the site gives every handler, such as the caller and the services. */
export type Handler<Name extends RouteName, Scope> =
  | Handle<Name, Scope>
  | {
      /** Refuses a caller before the query and the body are read. */
      authorize?: (scope: Scope) => Promise<void>;
      /** Refuses a body that is too large before it is validated. */
      measure?: (scope: Scope, body: Body) => void;
      handle: Handle<Name, Scope>;
    };

interface AnyHandler<Scope> {
  authorize?: (scope: Scope) => Promise<void>;
  measure?: (scope: Scope, body: Body) => void;
  handle: (request: Scope) => unknown;
}

function respond(c: Context, { reply, streams, media, status }: Route, output: unknown): Response {
  if (reply) return c.body(JSON.stringify(output), status ?? 200, { 'Content-Type': 'application/json' });
  if (streams) return withProgress(c, output as Streamed<unknown>);
  return media || status === 302 ? (output as Response) : c.body(null, 204);
}

/**
 * Serves each handler as its route is declared. A request is refused in this order: by `admit`, which checks who may
 * call the route and gives the handler's scope; for its query; for its body; and by the handler. Replies are not validated.
 */
export function serveRoutes<E extends Env, Scope extends { limits: Limits }>(
  api: Hono<E>,
  handlers: Partial<Record<RouteName, object>>,
  admit: (c: Context<E>, route: Route) => Scope,
): void {
  for (const [name, given] of Object.entries(handlers)) {
    const route: Route = ROUTES[name as RouteName];
    const [method, path] = name.split(' ') as [string, string];
    const { authorize, measure, handle } = (
      typeof given === 'function' ? { handle: given } : given
    ) as AnyHandler<Scope>;
    api.on(method, path, async (c) => {
      // A refused file is left unread, so its connection cannot be used again.
      if (route.body === 'file') c.header('Connection', 'close');
      const scope = admit(c, route);
      if (authorize) await authorize(scope);
      const query = route.query && readQuery(c.req.url, route.query);
      let body: unknown;
      if (route.body === 'file') body = incomingFile(c, query?.name as string | undefined);
      else if (route.body) {
        const json = await readBody(c, scope.limits);
        measure?.(scope, json);
        body = bodyAs(json, route.body);
      }
      return respond(c, route, await handle(Object.assign(scope, { c, params: c.req.param(), query, body })));
    });
  }
}
