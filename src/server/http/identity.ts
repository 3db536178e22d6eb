import { getConnInfo } from '@hono/node-server/conninfo';
import type { Context, MiddlewareHandler } from 'hono';
import { deleteCookie, getCookie, setCookie } from 'hono/cookie';
import { Refusal } from '../../core/protocol/problems.ts';
import { actorFor, ANONYMOUS } from '../records/actor.ts';
import { LIFETIME_SECONDS } from '../services/auth/secrets.ts';
import type { Credential } from '../services/auth/sign-ins.ts';
import type { Instance } from '../services/instance.ts';
import type { Api, ApiContext } from './context.ts';

const FORM_ENCODINGS = /^(text\/plain|application\/x-www-form-urlencoded|multipart\/form-data)/i;

/** Browsers share cookies between the ports of a host, and two apps on one machine must not sign each other out. */
function cookieName(c: Context): string {
  const port = /:(\d+)$/.exec(c.req.header('host') ?? '')?.[1];
  return port ? `ninefold_${port}` : 'ninefold';
}

export function rememberSignIn(c: Context, secret: string): void {
  const secure =
    c.req.header('origin')?.startsWith('https:') === true || c.req.header('x-forwarded-proto') === 'https';
  setCookie(c, cookieName(c), secret, {
    httpOnly: true,
    sameSite: 'Lax',
    secure,
    path: '/',
    maxAge: LIFETIME_SECONDS.sign_in,
  });
}

export function forgetSignIn(c: Context): void {
  deleteCookie(c, cookieName(c), { path: '/' });
}

export function addressOf(c: Context): string {
  return getConnInfo(c).remote.address ?? '';
}

function credentialOf(c: Context): Credential | null {
  const bearer = /^Bearer\s*(.*)$/i.exec(c.req.header('authorization') ?? '');
  if (bearer) return { kind: 'token', secret: bearer[1]!.trim() };
  const cookie = getCookie(c, cookieName(c));
  return cookie ? { kind: 'sign_in', secret: cookie } : null;
}

/** Whether another site's page could have made a browser send this. Programs send neither header, and no form. */
function isForeign(c: Context, hasCookie: boolean): boolean {
  const [site, origin] = [c.req.header('sec-fetch-site'), c.req.header('origin')];
  if (site) return site !== 'same-origin';
  if (origin) return origin.replace(/^https?:\/\//, '') !== c.req.header('host');
  return hasCookie && FORM_ENCODINGS.test(c.req.header('content-type') ?? '');
}

export function refuseForeignWrites(c: Context, credential: Credential | null = null): void {
  if (
    ['GET', 'HEAD'].includes(c.req.method) ||
    credential?.kind === 'token' ||
    !isForeign(c, credential !== null)
  )
    return;
  throw new Refusal('FORBIDDEN', "Without a token, a write must be JSON from the app's own pages.");
}

export function identify(instance: Instance): MiddlewareHandler<Api> {
  return async (c, next) => {
    const credential = credentialOf(c);
    refuseForeignWrites(c, credential);
    const { records, me } = await instance.signIns.identify(credential);
    if (!me && credential?.kind === 'token')
      throw new Refusal('UNAUTHENTICATED', 'The token is wrong, or no longer valid.');
    c.set('instance', instance);
    c.set('records', records);
    c.set('actor', me ? actorFor(me) : ANONYMOUS);
    c.set('credential', me && credential);
    await next();
  };
}

export async function countPublicWrites(c: ApiContext, writes: number): Promise<void> {
  if (c.var.actor.me || writes === 0) return;
  await c.var.instance.publicWrites.count(addressOf(c), writes, c.req.query('dry_run') === 'true');
}

/** Signing in has limits of its own. */
export const limitPublicWrites: MiddlewareHandler<Api> = async (c, next) => {
  if (!['GET', 'HEAD'].includes(c.req.method) && !c.req.path.startsWith('/api/auth/'))
    await countPublicWrites(c, 1);
  await next();
};
