import type { authRoutes, SignedIn } from '../../../core/protocol/auth.ts';
import type { Handlers } from '../../http/app-scope.ts';
import { deleteCookie } from 'hono/cookie';
import {
  pathWithinApp,
  SECOND_STEP_PATH,
  SIGN_IN_PATH,
  type ProviderRefusal,
} from '../../../core/protocol/constants.ts';
import { cookieName, forgetSignIn, remember, rememberSignIn } from '../../http/identity.ts';
import type { HttpContext } from '../../http/router.ts';
import type { SignIn } from './admission.ts';

const SECONDS_AT_PROVIDER = 15 * 60;

const visitCookieName = (c: HttpContext): string => `${cookieName(c)}_oidc`;

const turnedDown = (c: HttpContext, refused: ProviderRefusal, next: string): Response =>
  c.redirect(`${SIGN_IN_PATH}?${new URLSearchParams({ refused, next }).toString()}`);

function signedIn(c: HttpContext, { me, secret }: SignIn): SignedIn {
  rememberSignIn(c, secret);
  return { me };
}

export const authHandlers: Handlers<typeof authRoutes> = {
  'POST /auth/sign-in': async ({ c, services, body, source }) =>
    signedIn(c, await services.signIns.signIn(body, source)),
  async 'POST /auth/sign-out'({ c, services, me, viewing, credential, source }) {
    if (me && credential?.kind === 'sign_in')
      await services.signIns.signOut(viewing?.admin ?? me, credential, source);
    forgetSignIn(c);
  },
  'POST /auth/first-admin': async ({ c, services, body: { token, password, ...person }, source }) =>
    signedIn(c, await services.accounts.createFirstAdmin(token, person, password, source)),
  'POST /auth/forgotten-password': ({ services, body: { email }, source, idempotencyKey }) =>
    services.passwordLinks.request(email, source, idempotencyKey(email)),
  'POST /auth/check-link': ({ services, body, source }) => services.passwordLinks.check(body.token, source),
  'POST /auth/use-link': async ({ c, services, body, source }) =>
    signedIn(c, await services.passwordLinks.use(body, source)),

  async 'GET /auth/oidc'({ c, services, query }) {
    const next = pathWithinApp(query.next);
    const begun = await services.providerSignIns.begin();
    if ('refused' in begun) return turnedDown(c, begun.refused, next);
    const { state, nonce, verifier } = begun.checks;
    remember(c, visitCookieName(c), [state, nonce, verifier, next].join(' '), SECONDS_AT_PROVIDER);
    return c.redirect(begun.url);
  },
  async 'GET /auth/oidc/callback'({ c, services, source }) {
    const [state, nonce, verifier, path] =
      deleteCookie(c, visitCookieName(c), { path: '/' })?.split(' ') ?? [];
    const checks = state && nonce && verifier ? { state, nonce, verifier } : null;
    const next = pathWithinApp(path);
    const answer = await services.providerSignIns.finish(new URL(c.req.url).search, checks, {
      ...source,
      by: null,
    });
    if ('refused' in answer) return turnedDown(c, answer.refused, next);
    if ('secondStep' in answer)
      return c.redirect(
        `${SECOND_STEP_PATH}?${new URLSearchParams({ next }).toString()}#${answer.secondStep}`,
      );
    rememberSignIn(c, answer.secret);
    return c.redirect(next);
  },
  'POST /auth/second-step': async ({ c, services, body, source }) =>
    signedIn(c, await services.providerSignIns.secondStep(body, source)),

  'GET /auth/account': ({ services, me }) => services.accounts.describe(me.id),
  'PUT /auth/password': ({ services, me, body, credential, source }) =>
    services.signIns.changePassword(me, body, credential, source),
  'POST /auth/second-factor': ({ services, me, body, source }) =>
    services.secondFactors.begin(me, body.current, source),
  'POST /auth/second-factor/confirm': ({ services, me, body, credential, source }) =>
    services.secondFactors.confirm(me, body.code, credential, source),
  'POST /auth/second-factor/recovery-codes': ({ services, me, body, source }) =>
    services.secondFactors.renewRecoveryCodes(me, body.code, source),
  'POST /auth/second-factor/remove': ({ services, me, body, source }) =>
    services.secondFactors.removeOwn(me, body.code, source),
  'GET /auth/sign-ins': async ({ services, me, credential }) => ({
    items: await services.signIns.list(me, credential),
  }),
  'DELETE /auth/sign-ins': ({ services, me, credential, source }) =>
    services.signIns.revokeOthers(me, credential, source),
  'DELETE /auth/sign-ins/:id': ({ services, me, params, source }) =>
    services.signIns.revoke(me, params.id, source),
  'GET /auth/tokens': async ({ services, me }) => ({ items: await services.tokens.list(me) }),
  'POST /auth/tokens': ({ services, me, body: { name }, credential, source, idempotencyKey }) =>
    services.tokens.create(me, name, source, { credential, key: idempotencyKey(name) }),
  'DELETE /auth/tokens/:id': ({ services, me, params, source, idempotencyKey }) =>
    services.tokens.revoke(me, params.id, source, idempotencyKey()),

  'GET /auth/users/:id': ({ services, params }) => services.accounts.describe(params.id),
  'PUT /auth/users/:id/password': ({ services, actor, params, body, source }) =>
    services.accounts.setPassword(actor, params.id, body.password, source),
  'POST /auth/users/:id/link': ({ services, params, body: { mail }, source, idempotencyKey }) =>
    services.passwordLinks.create(params.id, mail, source, idempotencyKey(mail)),
  'GET /auth/users/:id/sign-ins': async ({ services: { signIns, accounts }, params, credential }) => ({
    items: await signIns.list(await accounts.withId(params.id), credential),
  }),
  'DELETE /auth/users/:id/sign-ins': async ({
    services: { signIns, accounts },
    params,
    credential,
    source,
  }) => signIns.revokeOthers(await accounts.withId(params.id), credential, source),
  'GET /auth/users/:id/tokens': async ({ services: { tokens, accounts }, params }) => ({
    items: await tokens.list(await accounts.withId(params.id)),
  }),
  'DELETE /auth/users/:id/tokens': async ({ services: { tokens, accounts }, params, source }) =>
    tokens.revokeAll(await accounts.withId(params.id), source),
  'DELETE /auth/users/:id/tokens/:token': async ({ services, params, source, idempotencyKey }) =>
    services.tokens.revoke(await services.accounts.withId(params.id), params.token, source, idempotencyKey()),
  'DELETE /auth/users/:id/second-factor': ({ services, params, source }) =>
    services.secondFactors.removeFor(params.id, source),
  'DELETE /auth/users/:id/provider-link': ({ services, params, source }) =>
    services.accounts.unlinkProvider(params.id, source),
};
