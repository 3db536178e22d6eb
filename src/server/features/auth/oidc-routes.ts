import { Hono } from 'hono';
import { deleteCookie } from 'hono/cookie';
import {
  pathWithinApp,
  SECOND_STEP_PATH,
  SIGN_IN_PATH,
  type ProviderRefusal,
} from '../../../core/protocol/auth.ts';
import type { Api, ApiContext } from '../../http/context.ts';
import { cookieName, remember, rememberSignIn, sourceOf } from '../../http/identity.ts';

const SECONDS_AT_PROVIDER = 15 * 60;

const visitCookieName = (c: ApiContext): string => `${cookieName(c)}_oidc`;

const turnedDown = (c: ApiContext, refused: ProviderRefusal, next: string): Response =>
  c.redirect(`${SIGN_IN_PATH}?${new URLSearchParams({ refused, next }).toString()}`);

/** These two are pages for a browser to pass through, so they answer with redirects. */
export const oidcRoutes = new Hono<Api>()
  .get('/', async (c) => {
    const next = pathWithinApp(c.req.query('next'));
    const begun = await c.var.instance.providerSignIns.begin();
    if ('refused' in begun) return turnedDown(c, begun.refused, next);
    const { state, nonce, verifier } = begun.checks;
    remember(c, visitCookieName(c), [state, nonce, verifier, next].join(' '), SECONDS_AT_PROVIDER);
    return c.redirect(begun.url);
  })
  .get('/callback', async (c) => {
    const [state, nonce, verifier, path] =
      deleteCookie(c, visitCookieName(c), { path: '/' })?.split(' ') ?? [];
    const checks = state && nonce && verifier ? { state, nonce, verifier } : null;
    const next = pathWithinApp(path);
    const source = { ...sourceOf(c), by: null };
    const answer = await c.var.instance.providerSignIns.finish(new URL(c.req.url).search, checks, source);
    if ('refused' in answer) return turnedDown(c, answer.refused, next);
    if ('secondStep' in answer)
      return c.redirect(
        `${SECOND_STEP_PATH}?${new URLSearchParams({ next }).toString()}#${answer.secondStep}`,
      );
    rememberSignIn(c, answer.secret);
    return c.redirect(next);
  });
