import { getConnInfo } from '@hono/node-server/conninfo';
import type { Context } from 'hono';
import { canonicalAddress } from '../network-address.ts';
import type { Instance } from '../instance.ts';

const settingsOf = (c: Context): Instance['settings'] => (c.get('instance') as Instance).settings;
const firstOf = (header: string | undefined): string | undefined => header?.split(',')[0]!.trim();

/**
 * The caller's IP address. Only as many entries of X-Forwarded-For are believed as there are proxies, since the caller
 * writes the rest. Where the entry is no address, such as `unknown`, the caller counts as the nearest proxy.
 */
export function addressOf(c: Context): string {
  const peer = getConnInfo(c).remote.address ?? '';
  const hops = [...(c.req.header('x-forwarded-for')?.split(',') ?? []), peer];
  return canonicalAddress(hops.at(-1 - settingsOf(c).proxies) ?? hops[0]!) ?? canonicalAddress(peer) ?? '';
}

/** The host and port in the browser's address bar. A proxy may have put the server's own into Host. */
export function publicHost(c: Context): string {
  const { url, proxies } = settingsOf(c);
  if (url) return url.slice(url.indexOf('//') + 2);
  return (proxies > 0 && firstOf(c.req.header('x-forwarded-host'))) || (c.req.header('host') ?? '');
}

export const publicOrigin = (c: Context): string => `${cameOverTls(c) ? 'https' : 'http'}://${publicHost(c)}`;

export function isOwnOrigin(c: Context, origin: string): boolean {
  const { url } = settingsOf(c);
  return url ? origin === url : origin.replace(/^https?:\/\//, '') === publicHost(c);
}

/** The headers are trusted from any sender, since a false one only makes that sender's own cookie stricter. */
export function cameOverTls(c: Context): boolean {
  return [settingsOf(c).url, c.req.header('origin'), c.req.header('x-forwarded-proto')].some((sign) =>
    sign?.startsWith('https'),
  );
}
