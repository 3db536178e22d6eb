import { randomUUID } from 'node:crypto';
import type { ServerResponse } from 'node:http';
import type { HttpBindings } from '@hono/node-server';
import type { Context } from 'hono';

const REQUEST_ID = 'x-request-id';

/**
 * Sets the default headers of every reply. They are set on Node's response, which is much cheaper than
 * through Hono.
 */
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
