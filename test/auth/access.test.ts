import { expect, it } from 'vitest';
import { EXPENSES, useApp } from '../support/app.ts';
import { Client, ok, outcome } from '../support/client.ts';
import { onBothDatabases } from '../support/databases.ts';
import { listen } from '../support/events.ts';
import { browserAfter, signedIn, signIn, whoIs } from './support.ts';

/** Shorter than the streams' heartbeat, which would find the end of a sign-in by itself. */
const BEFORE_A_HEARTBEAT = { timeout: 12_000, interval: 20 };

onBothDatabases('access', (kind) => {
  const app = useApp(kind, EXPENSES);

  it("lists one's own sign-ins, and ends one or all the others", async () => {
    const { browser } = await signedIn(app, 'ann');
    const stranger = (await signedIn(app, 'stranger')).browser;
    const phone = browserAfter(app, await signIn(app, 'ann', {}, { 'user-agent': 'Phone' }));
    const tablet = browserAfter(app, await signIn(app, 'ann', {}, { 'user-agent': 'Tablet' }));
    const { items } = ok(await browser.get('/auth/sign-ins'));
    expect(items).toMatchObject([
      { user_agent: 'Tablet', current: false, address: '127.0.0.1' },
      { user_agent: 'Phone', current: false },
      { current: true },
    ]);
    const everyone = () => Promise.all([browser, phone, tablet, stranger].map(whoIs));
    expect(outcome(await stranger.delete(`/auth/sign-ins/${items[1].id}`))).toBe('404 NOT_FOUND');
    ok(await browser.delete(`/auth/sign-ins/${items[1].id}`), 204);
    expect(await everyone()).toEqual(['ann', null, 'ann', 'stranger']);
    ok(await browser.delete('/auth/sign-ins'), 204);
    expect(await everyone()).toEqual(['ann', null, null, 'stranger']);
  });

  const ENDINGS: Record<string, (person: Client, browser: Client) => [Client, () => Promise<unknown>]> = {
    'signing out': (_, browser) => [browser, () => browser.post('/auth/sign-out')],
    'a revoked sign-in': (person, browser) => [browser, () => person.delete('/auth/sign-ins')],
    'a revoked token': (person, browser) => [
      person,
      async () => browser.delete(`/auth/tokens/${ok(await browser.get('/auth/tokens')).items[0].id}`),
    ],
    'a new password': ({ id }, browser) => [
      browser,
      () => app.admin.send('PUT', `/auth/users/${id}/password`, { password: 'from the admin' }),
    ],
    deactivation: (person) => [person, () => app.admin.update('user', person.id, { active: false })],
  };

  it.each(Object.keys(ENDINGS))('closes an idle event stream on %s', async (ending) => {
    const { person, browser } = await signedIn(app, ending.replace(/\W/g, ''));
    const [caller, end] = ENDINGS[ending]!(person, browser);
    const { stream } = await listen(caller);
    await end();
    expect((await caller.get('/records/claim')).status).toBe(401);
    await expect.poll(() => stream.ended, BEFORE_A_HEARTBEAT).toBe(true);
  });

  it('closes the stream of a viewing when its admin loses the role', async () => {
    const [boss, person] = [await app.person(['admin']), await app.person(['employee'])];
    const { id } = ok(await boss.post('/viewings', { user: person.id }), 201);
    const { stream } = await listen(new Client(app.url, { ...boss.headers, 'ninefold-viewing': id }));
    await app.admin.update('user', boss.id, { roles: [] });
    await expect.poll(() => stream.ended, BEFORE_A_HEARTBEAT).toBe(true);
  });

  it('tells an open stream nothing more under a role that was taken away', async () => {
    const person = await app.person(['admin', 'employee']);
    const { until, stream, close } = await listen(person);
    const claim = await app.admin.create('claim', { purpose: 'Before' });
    await until(`change claim ${claim.id}`);
    await app.admin.update('user', person.id, { roles: ['employee'] });
    const hidden = await app.admin.create('claim', { purpose: 'After' });
    await until('app');
    await until(`change claim ${(await person.create('claim', { purpose: 'Own' })).id}`);
    expect(stream.text).not.toContain(hidden.id);
    close();
  });

  it('says that it cannot mail a link, and offers no provider, until those are set up', async () => {
    expect(ok(await app.anonymous.get('/app')).sign_in).toEqual({ provider: null, mails_links: false });
    for (const reply of [
      await app.anonymous.post('/auth/forgotten-password', { email: 'ann@example.com' }),
      await app.admin.post(`/auth/users/${app.admin.id}/link`, { mail: true }),
    ])
      expect([outcome(reply), reply.body.detail]).toEqual([
        '409 WRONG_STATE',
        expect.stringContaining('NINEFOLD_SMTP_URL'),
      ]);
    expect(outcome(await app.anonymous.get('/auth/oidc'))).toBe('404 NOT_FOUND');
  });
});
