import type { z } from 'zod';
import type { PathParams } from '../../core/protocol/route.ts';
import type { RouteName, Routes } from '../../core/protocol/routes.ts';
import { apiUrl, request, responseTo, send, type RequestOptions } from './http.ts';

/* Calls to declared routes. The compiler checks them against the declarations, of which nothing reaches the bundle. */

/** A parameter that is null or empty is left out. */
export type QueryOf<Name extends RouteName> = Routes[Name] extends { query: infer Schema }
  ? { [Key in keyof z.input<Schema>]: z.input<Schema>[Key] | null }
  : never;

export type BodyOf<Name extends RouteName> = Routes[Name] extends { body: infer Schema }
  ? Schema extends 'file'
    ? Blob
    : z.input<Schema>
  : undefined;

export type ReplyOf<Name extends RouteName> = Routes[Name] extends { reply: infer Schema }
  ? z.output<Schema>
  : void;

export type ResultOf<Name extends RouteName> = Routes[Name] extends { streams: infer Schema }
  ? z.output<Schema>
  : never;

type UrlParts<Name extends RouteName> = { query?: QueryOf<Name> } & (Name extends `${string}/:${string}`
  ? { params: PathParams<Name> }
  : { params?: never });

export type CallOptions<Name extends RouteName> = Omit<RequestOptions, 'query' | 'body'> &
  UrlParts<Name> &
  (Record<string, unknown> extends BodyOf<Name>
    ? { body?: BodyOf<Name> }
    : BodyOf<Name> extends undefined
      ? { body?: never }
      : { body: BodyOf<Name> });

/** The options may be left out where none is needed. */
type CallArguments<Options> = object extends Options ? [options?: Options] : [options: Options];

type Unchecked = RequestOptions & { params?: Record<string, string> };

function resolve(
  name: RouteName,
  { params = {}, ...options }: Unchecked = {},
): [string, string, RequestOptions] {
  const [method, pattern] = name.split(' ') as [string, string];
  return [
    method,
    pattern.replace(/:(\w+)/g, (_, part: string) => encodeURIComponent(params[part]!)),
    options,
  ];
}

/**
 * For example, `call('GET /tiles/:name', { params: { name } })`. A write that meets warnings is repeated if the person
 * goes ahead.
 */
export function call<Name extends RouteName>(
  name: Name,
  ...[options]: CallArguments<CallOptions<Name>>
): Promise<ReplyOf<Name>> {
  return request(...resolve(name, options));
}

/** Like `call`, but leaves warnings to the caller. */
export function callWithoutAsking<Name extends RouteName>(
  name: Name,
  options: CallOptions<Name>,
): Promise<ReplyOf<Name>> {
  return send(...resolve(name, options));
}

/** For a route that answers with a file or a stream. */
export function callForResponse<Name extends RouteName>(
  name: Name,
  options: CallOptions<Name>,
): Promise<Response> {
  return responseTo(...resolve(name, options));
}

/** The path below `/api`, as a batch names its requests. */
export function pathOf<Name extends RouteName>(name: Name, params: PathParams<Name>): string {
  return resolve(name, { params })[1];
}

/** For a link, or for a request that `fetch` does not make. */
export function urlOf<Name extends RouteName>(
  name: Name,
  ...[address]: CallArguments<UrlParts<Name>>
): string {
  const [, path, { query }] = resolve(name, address);
  return apiUrl(path, query);
}
