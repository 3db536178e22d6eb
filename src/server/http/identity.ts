import type { Context, MiddlewareHandler } from 'hono';
import { deleteCookie, getCookie, setCookie } from 'hono/cookie';
import { ADMIN } from '../../core/definition/names.ts';
import type { Viewing } from '../../core/protocol/viewings.ts';
import { DRAFT_HEADER, VIEWING_HEADER } from '../../core/protocol/constants.ts';
import { Refusal } from '../../core/protocol/problems.ts';
import { localized } from '../../core/messages/topics.ts';
import { actorFor, ANONYMOUS } from '../records/actor.ts';
import type { AccessOrigin } from '../features/access-log/service.ts';
import { LIFETIME_SECONDS, type Credential, type Identity } from '../features/auth/service.ts';
import type { Instance } from '../instance.ts';
import type { Api, ApiContext } from './context.ts';
import { replyLanguage } from './language.ts';
import { addressOf, cameOverTls, isOwnOrigin, publicHost } from './proxy.ts';

const FORM_ENCODINGS = /^(text\/plain|application\/x-www-form-urlencoded|multipart\/form-data)/i;

const SIGN_OUT = 'POST /api/auth/sign-out';
const EVENTS = 'GET /api/events';
const END_VIEWING = 'DELETE /api/viewings/current';

/** Browsers share cookies between the ports of a host, and two apps on one machine must not sign each other out. */
export function cookieName(c: Context): string {
  const port = /:(\d+)$/.exec(publicHost(c))?.[1];
  return port ? `ninefold_${port}` : 'ninefold';
}

const viewingCookieName = (c: Context): string => `${cookieName(c)}_viewing`;

export function remember(c: Context, name: string, value: string, maxAge?: number): void {
  setCookie(c, name, value, { httpOnly: true, sameSite: 'Lax', secure: cameOverTls(c), path: '/', maxAge });
}

export function rememberSignIn(c: Context, secret: string): void {
  remember(c, cookieName(c), secret, LIFETIME_SECONDS.sign_in);
}

export function forgetSignIn(c: Context): void {
  deleteCookie(c, cookieName(c), { path: '/' });
}

/** The cookie outlasts the viewing, or a page that still looks read-only would begin to write as the admin. */
export function rememberViewing(c: Context, id: string): void {
  remember(c, viewingCookieName(c), id);
}

export function forgetViewing(c: Context): void {
  if (getCookie(c, viewingCookieName(c))) deleteCookie(c, viewingCookieName(c), { path: '/' });
}

/** For the access log, which must not be filled with whatever a caller puts in a header. */
export function accessOriginOf(c: ApiContext): AccessOrigin {
  const userAgent = c.req.header('user-agent')?.slice(0, 300);
  return { by: c.var.actor.me, address: addressOf(c).slice(0, 64), userAgent, language: c.var.language };
}

export function credentialOf(c: Context): Credential | null {
  const bearer = /^Bearer\s*(.*)$/i.exec(c.req.header('authorization') ?? '');
  if (bearer) return { kind: 'token', secret: bearer[1]!.trim() };
  const cookie = getCookie(c, cookieName(c));
  return cookie ? { kind: 'sign_in', secret: cookie } : null;
}

/** Whether another site's page could have made a browser send this. Programs send neither header, and no form. */
function isForeign(c: Context, hasCookie: boolean): boolean {
  const [site, origin] = [c.req.header('sec-fetch-site'), c.req.header('origin')];
  if (site) return site !== 'same-origin';
  if (origin) return !isOwnOrigin(c, origin);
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

const requestOf = (c: Context): string => `${c.req.method} ${c.req.path}`;

/** Refuses writes during a viewing. It runs before any route, so that no route can forget it. */
async function keepReadOnly(c: Context, instance: Instance, viewing: Viewing): Promise<void> {
  if (requestOf(c) === SIGN_OUT) {
    forgetViewing(c);
    return instance.viewings.end(viewing);
  }
  const isRead = ['GET', 'HEAD'].includes(c.req.method) && !c.req.path.startsWith('/api/auth/');
  if (isRead || requestOf(c) === END_VIEWING) return;
  throw new Refusal(
    'FORBIDDEN',
    localized((messages) => messages.viewingAs({ name: viewing.person.name })),
  );
}

/** With a viewing, `me` is the person that the app is viewed as. */
async function identityOf(
  c: Context,
  instance: Instance,
  own: Credential | null,
): Promise<Identity & { credential: Credential | null }> {
  const id =
    c.req.header(VIEWING_HEADER) ?? (own?.kind === 'token' ? undefined : getCookie(c, viewingCookieName(c)));
  if (own && id !== undefined) {
    const credential = { ...own, viewing: id };
    const identity = await instance.signIns.identify(credential);
    if (identity.viewing) return { ...identity, credential };
  }
  const identity = await instance.signIns.identify(own);
  if (id === undefined) return { ...identity, credential: own };
  c.set('language', replyLanguage(c, identity.language));
  // A request that was meant for a viewing which has ended must not run as the admin. A browser leaves that
  // state by requesting the app.
  const startsAfresh = own?.kind === 'sign_in' && ['GET /api/app', SIGN_OUT].includes(requestOf(c));
  if (identity.me && !startsAfresh && requestOf(c) !== END_VIEWING)
    throw new Refusal(
      'FORBIDDEN',
      localized((messages) => messages.viewingEnded),
    );
  forgetViewing(c);
  return { ...identity, credential: own };
}

/** Puts the records under an admin's draft in place of the applied ones, where the request is for that. */
async function underDraft(c: Context, instance: Instance, identity: Identity): Promise<Partial<Identity>> {
  const { me, viewing } = identity;
  if (c.req.header(DRAFT_HEADER) === 'true') {
    if (viewing || !me?.roles.includes(ADMIN) || c.req.method !== 'GET' || requestOf(c) === EVENTS)
      throw new Refusal('FORBIDDEN', `${DRAFT_HEADER} is for an admin's own reads of records.`);
    return instance.drafts.tryAs(me.id, me);
  }
  if (!viewing?.draft || [SIGN_OUT, END_VIEWING].includes(requestOf(c))) return {};
  if (requestOf(c) === EVENTS) throw new Refusal('FORBIDDEN', 'A draft has no live updates.');
  try {
    return await instance.drafts.tryAs(viewing.admin.id, me!, viewing.roles);
  } catch (error) {
    // The draft has been given a fault since, and no page could be shown from which to end the viewing.
    if (error instanceof Refusal && error.code === 'INVALID') await instance.viewings.end(viewing);
    throw error;
  }
}

export function identify(instance: Instance): MiddlewareHandler<Api> {
  return async (c, next) => {
    c.set('instance', instance);
    const own = credentialOf(c);
    refuseForeignWrites(c, own);
    const identity = await identityOf(c, instance, own);
    const { viewing, credential, language: chosen } = identity;
    const language = replyLanguage(c, chosen);
    c.set('language', language);
    if (viewing) await keepReadOnly(c, instance, viewing);
    const { records, me } = { ...identity, ...(await underDraft(c, instance, identity)) };
    if (!me && credential?.kind === 'token')
      throw new Refusal('UNAUTHENTICATED', 'The token is wrong, or no longer valid.');
    c.set('records', records);
    c.set('actor', me ? actorFor(me, language) : { ...ANONYMOUS, language });
    c.set('credential', me && credential);
    c.set('viewing', viewing ?? null);
    if (!me && isLimitedWrite(c)) await countPublicWrites(c, 1);
    await next();
  };
}

export async function countPublicWrites(c: ApiContext, writes: number): Promise<void> {
  if (c.var.actor.me || writes === 0) return;
  await c.var.instance.publicWrites.count(
    addressOf(c),
    writes,
    c.req.query('dry_run') === 'true',
    c.var.language,
  );
}

/** Signing in has limits of its own. */
const isLimitedWrite = (c: Context): boolean =>
  !['GET', 'HEAD'].includes(c.req.method) && !c.req.path.startsWith('/api/auth/');
