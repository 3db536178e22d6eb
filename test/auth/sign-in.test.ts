import { expect, it } from 'vitest';
import { Sql } from '../../src/server/db/sql.ts';
import { OPERATOR } from '../../src/server/records/actor.ts';
import { EXPENSES, useApp } from '../support/app.ts';
import { Client, ok, outcome } from '../support/client.ts';
import { onBothDatabases } from '../support/databases.ts';

const PASSWORD = 'correct horse battery';

onBothDatabases('signing in', (kind) => {
  const app = useApp(kind, EXPENSES);
  const attempt = (name, password = PASSWORD) =>
    app.anonymous.post('/auth/sign-in', { email: `${name}@example.com`, password });
  const withCookie = (reply) =>
    new Client(app.url, { cookie: reply.headers.get('set-cookie').split(';')[0] });
  const whoIs = async (client) => ok(await client.get('/app')).me?.name ?? null;

  async function signedIn(name) {
    const person = await app.person(['employee'], name, PASSWORD);
    return { person, browser: withCookie(await attempt(name)) };
  }

  it('gives a cookie that scripts and other sites cannot use, and that signing out revokes', async () => {
    await app.person(['employee'], 'ann', PASSWORD);
    const reply = await attempt(' ANN');
    expect(reply.headers.get('set-cookie')).toMatch(/HttpOnly.*SameSite=Lax/);
    const browser = withCookie(reply);
    expect(await whoIs(browser)).toBe('ann');
    ok(await browser.post('/auth/sign-out'), 204);
    expect(await whoIs(browser)).toBeNull();
    expect(outcome(await browser.get('/records/claim'))).toBe('401 UNAUTHENTICATED');
  });

  it('answers a wrong password, an unknown address and a user without a password alike', async () => {
    const replies = [
      await attempt('ann', 'wrong'),
      await attempt('nobody'),
      await attempt('admin', 'decoy'),
      await attempt('a\0"'),
    ];
    expect(new Set(replies.map(({ text }) => text)).size).toBe(1);
    expect(outcome(replies[0])).toBe('401 UNAUTHENTICATED');
    expect(outcome(await app.anonymous.post('/auth/sign-in', { email: ['a'] }))).toBe('400 BAD_REQUEST');
  });

  it('stores passwords as Argon2id, and no cookie or token as it is', async () => {
    const { person, browser } = await signedIn('stored');
    const records = await app.instance.definitions.current();
    const dump = async (table) =>
      String(
        await records.read(OPERATOR, ({ connection }) => connection.all(new Sql(`SELECT * FROM ${table}`))),
      );
    expect(await dump('_passwords')).toContain(`${person.id},$argon2id$`);
    expect(await dump('_secrets')).toContain(person.id);
    for (const secret of [browser.headers.cookie.split('=')[1], person.headers.authorization.split(' ')[1]])
      expect(await dump('_secrets')).not.toContain(secret);
  });

  it('throttles guessing, even when the guesses come at once, without locking others out', async () => {
    await app.person(['employee'], 'target', PASSWORD);
    const guesses = await Promise.all(
      Array.from({ length: 12 }, (_, index) => attempt('target', `guess ${index}`)),
    );
    expect(guesses.map(({ status }) => status).sort()).toEqual([
      ...Array(8).fill(401),
      ...Array(4).fill(429),
    ]);
    const right = await attempt('target');
    expect(outcome(right)).toBe('429 RATE_LIMITED');
    expect(Number(right.headers.get('retry-after'))).toBeGreaterThan(0);
    for (let times = 0; times < 10; times++) expect(outcome(await attempt('ann'))).toBe('200');
  });

  it("refuses a write that another site's page could have sent", async () => {
    const { browser } = await signedIn('victim');
    const post = async (headers) =>
      (await browser.post('/records/claim', '{"purpose": "x"}', headers)).status;
    for (const headers of [
      { origin: 'https://other.example' },
      { origin: 'null' },
      { 'sec-fetch-site': 'same-site' },
      { 'content-type': 'text/plain' },
    ]) {
      expect(await post(headers), JSON.stringify(headers)).toBe(403);
    }
    expect(await browser.list('claim')).toEqual([]);
    expect(await post({ origin: app.url })).toBe(201);
    expect(
      (
        await app.anonymous.post(
          '/auth/sign-in',
          { email: 'ann@example.com', password: PASSWORD },
          { origin: 'https://other.example' },
        )
      ).status,
    ).toBe(403);
  });

  it('makes, lists and revokes tokens, each for its own user', async () => {
    const [{ browser }, other] = [await signedIn('maker'), await app.person(['employee'])];
    const made = ok(await browser.post('/auth/tokens', { name: 'Script' }), 201);
    const program = new Client(app.url, { authorization: `Bearer ${made.token}` });
    expect(await whoIs(program)).toBe('maker');
    expect(ok(await browser.get('/auth/tokens')).items.at(-1)).toEqual({
      id: made.id,
      name: 'Script',
      created_at: made.created_at,
    });
    expect(outcome(await other.delete(`/auth/tokens/${made.id}`))).toBe('404 NOT_FOUND');
    ok(await browser.delete(`/auth/tokens/${made.id}`), 204);
    expect(outcome(await program.get('/app'))).toBe('401 UNAUTHENTICATED');
  });

  it('applies a new role and a deactivation at once', async () => {
    const { person, browser } = await signedIn('mover');
    await app.admin.update('user', person.id, { roles: ['finance'] });
    await browser.create('category', { name: 'Allowed now' });
    await app.admin.update('user', person.id, { active: false });
    for (const reply of [
      await browser.get('/records/claim'),
      await person.get('/records/claim'),
      await attempt('mover'),
    ])
      expect(reply.status).toBe(401);
    await app.admin.update('user', person.id, { active: true });
    expect(await whoIs(browser)).toBeNull();
  });

  it('changes a password, and ends the other sign-ins', async () => {
    const { person, browser } = await signedIn('changer');
    const elsewhere = withCookie(await attempt('changer'));
    const change = async (current, password) =>
      outcome(await browser.send('PUT', '/auth/password', { current, password }));
    expect(await change('wrong', 'a new password')).toBe('422 BAD_VALUE@current');
    expect(await change(PASSWORD, 'short')).toBe('422 BAD_VALUE@password');
    expect(await change(PASSWORD, 'a new password')).toBe('204');
    expect([await whoIs(browser), await whoIs(elsewhere)]).toEqual(['changer', null]);

    expect(
      outcome(await browser.send('PUT', `/auth/users/${app.admin.id}/password`, { password: 'taken over' })),
    ).toBe('403 FORBIDDEN');
    ok(await app.admin.send('PUT', `/auth/users/${person.id}/password`, { password: 'from the admin' }), 204);
    expect(await whoIs(browser)).toBeNull();
    expect([
      (await attempt('changer', 'a new password')).status,
      (await attempt('changer', 'from the admin')).status,
    ]).toEqual([401, 200]);
  });
});
