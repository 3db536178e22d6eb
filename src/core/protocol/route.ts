import type { z } from 'zod';
import type { AppView, EntityView } from './app-view.ts';

/** Who may call a route. It is checked before the query and the body are read. */
export type RouteAccess =
  /** No sign-in is needed. */
  | 'anyone'
  /** The answer depends on what the caller's roles grant, and those of the public count too. */
  | 'grants'
  /** Anyone who is signed in. */
  | 'user'
  /** A user who sends an API token, and not a browser's cookie. */
  | 'token'
  /** Whoever holds the link that `serve` prints while there is no app. Once there is one, the route is gone. */
  | 'setup'
  /** Admins. The text ends the refusal "Only an admin may …". */
  | { admin: string };

/**
 * The declaration of a route, without its handler. Its name, such as `GET /views/:id`, gives the method and
 * the path.
 */
export interface Route {
  access: RouteAccess;
  /** OpenAPI's `operationId`. Programs rely on it, so it never changes. */
  id: string;
  summary: string | ((entity: EntityView) => string);
  /** Without one, the query is ignored. A strict one refuses unknown parameters. */
  query?: z.ZodObject;
  /** A JSON object, or the bytes of a file whose `name` is in the query. */
  body?: z.ZodType | 'file';
  /** A JSON reply. A route with no `reply`, `streams`, `media` or `status` answers 204. */
  reply?: z.ZodType;
  /** The result of a call that takes long, and answers with `StreamLine`s. */
  streams?: z.ZodType;
  /** The media types of a response that the handler makes itself, each with its schema if it is JSON. */
  media?: Record<string, z.ZodType | null>;
  status?: 201 | 302;
  /** Whether it honours Idempotency-Key. */
  idempotent?: boolean;
  /** Whether it honours If-Match. */
  conditional?: boolean;
  /** Leaves it out of the OpenAPI document of a caller who has no use for it. `access` does so too. */
  listed?: (app: AppView) => boolean;
  /** OpenAPI lists it once for each entity that passes, under that entity's name and with its schemas. */
  perEntity?: (entity: EntityView, app: AppView) => boolean;
}

export type Method = 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE';

/** Declares a feature's routes. `tag` is their heading in the API reference. */
export function defineRoutes<const Routes extends Record<`${Method} /${string}`, Route>>(
  tag: string,
  routes: Routes,
): { [Name in keyof Routes]: Routes[Name] & { tag: string } } {
  return Object.fromEntries(
    Object.entries<Route>(routes).map(([name, route]) => [name, { ...route, tag }]),
  ) as never;
}

type ParamNames<Path> = Path extends `${string}/:${infer Rest}`
  ? Rest extends `${infer Name}/${infer Tail}`
    ? Name | ParamNames<`/${Tail}`>
    : Rest
  : never;

/** `{ entity: string; id: string }` for `GET /records/:entity/:id`. */
export type PathParams<Name> = Record<ParamNames<Name>, string>;
