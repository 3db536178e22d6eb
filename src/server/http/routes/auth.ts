import { Hono } from 'hono';
import { z } from 'zod';
import { isStorableText } from '../../../core/fields/text.ts';
import type { SignedIn } from '../../../core/protocol/auth.ts';
import type { SignIn } from '../../services/auth/sign-ins.ts';
import { readBodyAs } from '../body.ts';
import { signedInUser, type Api, type ApiContext } from '../context.ts';
import { addressOf, forgetSignIn, rememberSignIn } from '../identity.ts';

const text = z.string();

export const AUTH_BODIES = {
  signIn: z.strictObject({ email: text, password: text }),
  firstAdmin: z.strictObject({ token: text, name: text, email: text, password: text }),
  ownPassword: z.strictObject({ current: text, password: text }),
  password: z.strictObject({ password: text }),
  token: z.strictObject({ name: text.trim().min(1).max(100).refine(isStorableText) }),
};

const body = <T>(c: ApiContext, schema: z.ZodType<T>): Promise<T> =>
  readBodyAs(c, c.var.records.limits, schema);

function signedIn(c: ApiContext, { me, secret }: SignIn): Response {
  rememberSignIn(c, secret);
  return c.json({ me } satisfies SignedIn);
}

export const authRoutes = new Hono<Api>()
  .post('/sign-in', async (c) => {
    const { email, password } = await body(c, AUTH_BODIES.signIn);
    return signedIn(c, await c.var.instance.signIns.signIn(email, password, addressOf(c)));
  })
  .post('/sign-out', async (c) => {
    const { credential, instance } = c.var;
    if (credential?.kind === 'sign_in') await instance.signIns.signOut(credential.secret);
    forgetSignIn(c);
    return c.body(null, 204);
  })
  .post('/first-admin', async (c) => {
    const { token, password, ...person } = await body(c, AUTH_BODIES.firstAdmin);
    return signedIn(c, await c.var.instance.accounts.createFirstAdmin(token, person, password));
  })
  .put('/password', async (c) => {
    const me = signedInUser(c);
    await c.var.instance.signIns.changePassword(
      me,
      await body(c, AUTH_BODIES.ownPassword),
      addressOf(c),
      c.var.credential!,
    );
    return c.body(null, 204);
  })
  .put('/users/:id/password', async (c) => {
    signedInUser(c);
    const { password } = await body(c, AUTH_BODIES.password);
    await c.var.instance.accounts.setPassword(c.var.actor, c.req.param('id'), password);
    return c.body(null, 204);
  })
  .get('/tokens', async (c) => c.json({ items: await c.var.instance.tokens.list(signedInUser(c)) }))
  .post('/tokens', async (c) => {
    const me = signedInUser(c);
    return c.json(await c.var.instance.tokens.create(me, (await body(c, AUTH_BODIES.token)).name), 201);
  })
  .delete('/tokens/:id', async (c) => {
    await c.var.instance.tokens.revoke(signedInUser(c), c.req.param('id'));
    return c.body(null, 204);
  });
