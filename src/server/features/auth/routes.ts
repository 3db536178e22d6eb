import { Hono } from 'hono';
import { z } from 'zod';
import { isStorableText } from '../../../core/fields/text.ts';
import type { Me } from '../../../core/protocol/app-view.ts';
import type { SignedIn } from '../../../core/protocol/auth.ts';
import type { SignIn } from './admission.ts';
import { readBodyAs } from '../../http/body.ts';
import { requireAdmin, signedInUser, type Api, type ApiContext } from '../../http/context.ts';
import { idempotencyKey } from '../../http/idempotency-key.ts';
import { forgetSignIn, rememberSignIn, sourceOf } from '../../http/identity.ts';
import { oidcRoutes } from './oidc-routes.ts';

const text = z.string();

export const AUTH_BODIES = {
  signIn: z.strictObject({ email: text, password: text, code: text.optional() }),
  secondStep: z.strictObject({ token: text, code: text }),
  firstAdmin: z.strictObject({ token: text, name: text, email: text, password: text }),
  forgotten: z.strictObject({ email: text }),
  checkLink: z.strictObject({ token: text }),
  useLink: z.strictObject({ token: text, password: text, code: text.optional() }),
  ownPassword: z.strictObject({ current: text, password: text }),
  secondFactor: z.strictObject({ current: text }),
  code: z.strictObject({ code: text }),
  token: z.strictObject({ name: text.trim().min(1).max(100).refine(isStorableText) }),
  password: z.strictObject({ password: text }),
  newLink: z.strictObject({ mail: z.boolean().default(false) }),
};

const body = <T>(c: ApiContext, schema: z.ZodType<T>): Promise<T> =>
  readBodyAs(c, c.var.records.limits, schema);

const codeOf = async (c: ApiContext): Promise<string> => (await body(c, AUTH_BODIES.code)).code;

const done = (c: ApiContext): Response => c.body(null, 204);

function signedIn(c: ApiContext, { me, secret }: SignIn): Response {
  rememberSignIn(c, secret);
  return c.json({ me } satisfies SignedIn);
}

const forAnyone = new Hono<Api>()
  .post('/sign-in', async (c) =>
    signedIn(c, await c.var.instance.signIns.signIn(await body(c, AUTH_BODIES.signIn), sourceOf(c))),
  )
  .post('/second-step', async (c) => {
    const given = await body(c, AUTH_BODIES.secondStep);
    return signedIn(c, await c.var.instance.providerSignIns.secondStep(given, sourceOf(c)));
  })
  .post('/sign-out', async (c) => {
    const { credential, instance, viewing } = c.var;
    if (credential?.kind === 'sign_in')
      await instance.signIns.signOut(viewing?.admin ?? signedInUser(c), credential, sourceOf(c));
    forgetSignIn(c);
    return done(c);
  })
  .post('/first-admin', async (c) => {
    const { token, password, ...person } = await body(c, AUTH_BODIES.firstAdmin);
    return signedIn(c, await c.var.instance.accounts.createFirstAdmin(token, person, password, sourceOf(c)));
  })
  .post('/forgotten-password', async (c) => {
    const { email } = await body(c, AUTH_BODIES.forgotten);
    await c.var.instance.passwordLinks.request(email, sourceOf(c), idempotencyKey(c, email));
    return done(c);
  })
  .post('/check-link', async (c) => {
    const { token } = await body(c, AUTH_BODIES.checkLink);
    return c.json(await c.var.instance.passwordLinks.check(token, sourceOf(c)));
  })
  .post('/use-link', async (c) =>
    signedIn(c, await c.var.instance.passwordLinks.use(await body(c, AUTH_BODIES.useLink), sourceOf(c))),
  );

const forUsers = new Hono<Api>()
  .get('/account', async (c) => c.json(await c.var.instance.accounts.describe(signedInUser(c).id)))
  .put('/password', async (c) => {
    const [me, passwords] = [signedInUser(c), await body(c, AUTH_BODIES.ownPassword)];
    await c.var.instance.signIns.changePassword(me, passwords, c.var.credential!, sourceOf(c));
    return done(c);
  })
  .post('/second-factor', async (c) => {
    const [me, { current }] = [signedInUser(c), await body(c, AUTH_BODIES.secondFactor)];
    return c.json(await c.var.instance.secondFactors.begin(me, current, sourceOf(c)));
  })
  .post('/second-factor/confirm', async (c) => {
    const { instance, credential } = c.var;
    return c.json(
      await instance.secondFactors.confirm(signedInUser(c), await codeOf(c), credential!, sourceOf(c)),
    );
  })
  .post('/second-factor/recovery-codes', async (c) =>
    c.json(
      await c.var.instance.secondFactors.renewRecoveryCodes(signedInUser(c), await codeOf(c), sourceOf(c)),
    ),
  )
  .post('/second-factor/remove', async (c) => {
    await c.var.instance.secondFactors.removeOwn(signedInUser(c), await codeOf(c), sourceOf(c));
    return done(c);
  })
  .get('/sign-ins', async (c) =>
    c.json({ items: await c.var.instance.signIns.list(signedInUser(c), c.var.credential!) }),
  )
  .delete('/sign-ins', async (c) => {
    await c.var.instance.signIns.revokeOthers(signedInUser(c), c.var.credential!, sourceOf(c));
    return done(c);
  })
  .delete('/sign-ins/:id', async (c) => {
    await c.var.instance.signIns.revoke(signedInUser(c), c.req.param('id'), sourceOf(c));
    return done(c);
  })
  .get('/tokens', async (c) => c.json({ items: await c.var.instance.tokens.list(signedInUser(c)) }))
  .post('/tokens', async (c) => {
    const [me, { name }] = [signedInUser(c), await body(c, AUTH_BODIES.token)];
    return c.json(
      await c.var.instance.tokens.create(me, name, sourceOf(c), {
        credential: c.var.credential!,
        key: idempotencyKey(c, name),
      }),
      201,
    );
  })
  .delete('/tokens/:id', async (c) => {
    await c.var.instance.tokens.revoke(signedInUser(c), c.req.param('id'), sourceOf(c), idempotencyKey(c));
    return done(c);
  });

/** The user whom the path names, for an admin. */
const managedUser = (c: ApiContext, deed: string): Promise<Me> =>
  requireAdmin(c, deed).accounts.withId(c.req.param('id')!);

const forAdmins = new Hono<Api>()
  .get('/:id', async (c) =>
    c.json(await requireAdmin(c, "see someone's account").accounts.describe(c.req.param('id'))),
  )
  .put('/:id/password', async (c) => {
    const { accounts } = requireAdmin(c, "set someone's password");
    const { password } = await body(c, AUTH_BODIES.password);
    await accounts.setPassword(c.var.actor, c.req.param('id'), password, sourceOf(c));
    return done(c);
  })
  .post('/:id/link', async (c) => {
    const { passwordLinks } = requireAdmin(c, 'invite someone, or reset their password');
    const { mail } = await body(c, AUTH_BODIES.newLink);
    return c.json(
      await passwordLinks.create(c.req.param('id'), mail, sourceOf(c), idempotencyKey(c, mail)),
      201,
    );
  })
  .get('/:id/sign-ins', async (c) => {
    const user = await managedUser(c, "see someone's sign-ins");
    return c.json({ items: await c.var.instance.signIns.list(user, c.var.credential!) });
  })
  .delete('/:id/sign-ins', async (c) => {
    const user = await managedUser(c, 'sign someone out');
    await c.var.instance.signIns.revokeOthers(user, c.var.credential!, sourceOf(c));
    return done(c);
  })
  .get('/:id/tokens', async (c) =>
    c.json({ items: await c.var.instance.tokens.list(await managedUser(c, "see someone's tokens")) }),
  )
  .delete('/:id/tokens', async (c) => {
    await c.var.instance.tokens.revokeAll(await managedUser(c, "revoke someone's tokens"), sourceOf(c));
    return done(c);
  })
  .delete('/:id/tokens/:token', async (c) => {
    const user = await managedUser(c, "revoke someone's tokens");
    await c.var.instance.tokens.revoke(user, c.req.param('token'), sourceOf(c), idempotencyKey(c));
    return done(c);
  })
  .delete('/:id/second-factor', async (c) => {
    await requireAdmin(c, "remove someone's second factor").secondFactors.removeFor(
      c.req.param('id'),
      sourceOf(c),
    );
    return done(c);
  })
  .delete('/:id/provider-link', async (c) => {
    await requireAdmin(c, 'unlink someone from the provider').accounts.unlinkProvider(
      c.req.param('id'),
      sourceOf(c),
    );
    return done(c);
  });

export const authRoutes = new Hono<Api>()
  .route('/', forAnyone)
  .route('/', forUsers)
  .route('/users', forAdmins)
  .route('/oidc', oidcRoutes);
