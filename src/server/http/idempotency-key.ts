import { hash } from 'node:crypto';
import { GUEST_HEADER, IDEMPOTENCY_HEADER } from '../../core/protocol/constants.ts';
import { networkOf } from '../network-address.ts';
import { badRequest } from '../../core/protocol/problems.ts';
import type { IdempotencyKey } from '../records/write/idempotency.ts';
import type { ApiContext } from './context.ts';
import { addressOf } from './proxy.ts';

const digest = (value: unknown): string => hash('sha256', JSON.stringify(value));

function headerOf(c: ApiContext, name: string): string | undefined {
  const value = c.req.header(name);
  if (value === undefined || /^.{1,255}$/.test(value)) return value;
  throw badRequest(`The header ${name} has from 1 to 255 characters.`);
}

/** The request's key, if it has one. A repeat must give the same `asked`, which must hold no password. */
export function idempotencyKeyFor(c: ApiContext, asked: unknown): IdempotencyKey | undefined {
  const key = headerOf(c, IDEMPOTENCY_HEADER);
  if (key === undefined) return undefined;
  const request = digest(asked);
  const { me } = c.var.actor;
  if (me) return { id: digest([me.id, key]), request };
  // Many guests can share an address, so there the same key with another request is taken to be another guest's.
  const guest = headerOf(c, GUEST_HEADER) ?? [networkOf(addressOf(c)), request];
  return { id: digest([null, guest, key]), request, formerId: digest([null, key]) };
}

/** The key of a request that its method, its path and `body` describe fully. */
export function idempotencyKey(c: ApiContext, body?: unknown): IdempotencyKey | undefined {
  return idempotencyKeyFor(c, [c.req.method, c.req.path, body]);
}
