import { randomUUID } from 'node:crypto';
import type { ServerResponse } from 'node:http';
import type { HttpBindings } from '@hono/node-server';
import type { Context } from 'hono';

const REQUEST_ID = 'x-request-id';

/** What every reply has unless its route says otherwise. Set on Node's own response, they cost a fraction of Hono's. */
export function setReplyHeaders(response: ServerResponse): void {
  response
    .setHeader('content-security-policy', "default-src 'none'; frame-ancestors 'none'")
    .setHeader('x-content-type-options', 'nosniff')
    .setHeader('referrer-policy', 'same-origin')
    .setHeader('cache-control', 'no-store')
    .setHeader(REQUEST_ID, randomUUID());
}

export function requestIdOf(c: Context): string {
  return (c.env as HttpBindings).outgoing.getHeader(REQUEST_ID) as string;
}
