import { afterAll, beforeAll, expect, it } from 'vitest';
import { useApp } from '../support/app.ts';
import { Client, ok, outcome } from '../support/client.ts';
import { onBothDatabases } from '../support/databases.ts';
import { startMailbox } from '../support/mailbox.ts';
import {
  browserAfter,
  enrol,
  HOUR_MS,
  later,
  signedIn,
  signIn,
  SMALL_APP,
  storedText,
  whoIs,
} from './support.ts';

const NEW_PASSWORD = 'a password of my own';

onBothDatabases('invitations and reset links', (kind) => {
  let mailbox: Awaited<ReturnType<typeof startMailbox>>;
  const environment = { NINEFOLD_URL: 'https://app.example', NINEFOLD_PROXIES: '1' };
  beforeAll(async () => void Object.assign(environment, (mailbox = await startMailbox()).environment));
  afterAll(() => mailbox.stop());
  const app = useApp(kind, SMALL_APP, environment);

  const tokenOf = (link: string) => link.split('#')[1]!;
  const linkFor = async ({ id }: Client, mail = false) =>
    ok(await app.admin.post(`/auth/users/${id}/link`, { mail }), 201);
  const check = (link: string, headers = {}) =>
    app.anonymous.post('/auth/check-link', { token: tokenOf(link) }, headers);
  const use = (link: string, more = {}) =>
    app.anonymous.post('/auth/use-link', { token: tokenOf(link), password: NEW_PASSWORD, ...more });
  const forget = (name: string, headers = {}) =>
    app.anonymous.post('/auth/forgotten-password', { email: `${name}@example.com` }, headers);

  it('lets an invited person choose a password, once, however many try at the same time', async () => {
    const person = await app.person(['employee'], 'ann');
    const { kind, link } = await linkFor(person);
    expect([kind, link]).toEqual([
      'invitation',
      expect.stringMatching(/^https:\/\/app.example\/-\/set-password#/),
    ]);
    expect(ok(await check(link))).toEqual({ kind, email: 'ann@example.com', needs_code: false });
    expect(
      outcome(await new Client(app.url, { cookie: `ninefold=${tokenOf(link)}` }).get('/auth/account')),
    ).toBe('401 UNAUTHENTICATED');
    expect(outcome(await use(link, { password: 'short' }))).toBe('422 BAD_VALUE@password');

    const replies = await Promise.all([use(link), use(link), use(link)]);
    expect(replies.map(outcome).sort()).toEqual(['200', '403 FORBIDDEN', '403 FORBIDDEN']);
    expect(
      await whoIs(
        browserAfter(
          app,
          replies.find(({ status }) => status === 200)!,
        ),
      ),
    ).toBe('ann');
    ok(await signIn(app, 'ann', { password: NEW_PASSWORD }));
    expect(outcome(await person.post(`/auth/users/${app.admin.id}/link`))).toBe('403 FORBIDDEN');
  });

  it('mails an invitation once the mail server is back, and never stores its secret', async () => {
    const person = await app.person(['employee'], 'mailed');
    mailbox.isDown = true;
    expect(await linkFor(person, true)).toMatchObject({ kind: 'invitation', link: null });
    const lastResult = async () => ok(await app.admin.get('/deliveries')).items[0].result;
    await expect.poll(lastResult, { timeout: 15_000 }).toContain('Try later');
    const whileWaiting = await storedText(app);
    mailbox.isDown = false;

    const { raw, link } = await mailbox.take('mailed@example.com');
    expect(raw).toMatch(/^Subject: .*: You are invited\r$/m);
    expect(whileWaiting + (await storedText(app))).not.toContain(tokenOf(link));
    expect(outcome(await check(`#${/set-password#(\w+)/.exec(whileWaiting)![1]}`))).toBe('403 FORBIDDEN');
    ok(await use(link));
  });

  it("resets a forgotten password at the app's own address, and ends the old sign-ins", async () => {
    const { browser } = await signedIn(app, 'forgetful');
    ok(await forget('forgetful', { 'x-forwarded-host': 'other.example' }), 204);
    const { link } = await mailbox.take('forgetful@example.com');
    expect(link).toMatch(/^https:\/\/app.example\/-\/set-password#[\w-]{43}$/);
    expect(await whoIs(browser)).toBe('forgetful');
    ok(await use(link));
    expect(await whoIs(browser)).toBeNull();
    expect(outcome(await signIn(app, 'forgetful'))).toBe('401 UNAUTHENTICATED');
  });

  it('answers and throttles alike whoever is named, and mails only an active user who has a password', async () => {
    await app.person(['employee'], 'never');
    await app.admin.update('user', (await signedIn(app, 'left')).person.id, { active: false });
    await signedIn(app, 'known');
    for (const name of ['known', 'never', 'left', 'nobody', 'a\0"']) {
      const from = { 'x-forwarded-for': `proxy's word for ${name.length}` };
      const replies = await Promise.all([1, 2, 3, 4].map(() => forget(name, from)));
      expect(replies.map(outcome).sort(), name).toEqual(['204', '204', '204', '429 RATE_LIMITED']);
    }
    const targets = ok(await app.admin.get('/deliveries')).items.map(({ target }) => target.split('@')[0]);
    expect(targets.filter((name) => ['known', 'never', 'left', 'nobody'].includes(name))).toEqual(
      Array(3).fill('known'),
    );
  });

  it('throttles an address that tries one dead link after another', async () => {
    const from = { 'x-forwarded-for': '192.0.2.7' };
    const statuses: number[] = [];
    for (let tries = 0; tries < 21; tries++) statuses.push((await check(`#${tries}`, from)).status);
    expect(statuses).toEqual([...Array(20).fill(403), 429]);
  });

  it('ends a link with a newer one, a new address, a new password, or deactivation', async () => {
    const person = await app.person(['employee']);
    const update = (values: object) => app.admin.update('user', person.id, values);
    for (const change of [
      () => linkFor(person),
      () => update({ email: 'moved@example.com' }),
      () => app.admin.send('PUT', `/auth/users/${person.id}/password`, { password: NEW_PASSWORD }),
      () => update({ active: false }).then(() => update({ active: true })),
    ]) {
      const { link } = await linkFor(person);
      ok(await check(link));
      await change();
      expect(outcome(await use(link)), String(change)).toBe('403 FORBIDDEN');
    }
  });

  it('is no way around a second factor', async () => {
    const { person, browser } = await signedIn(app, 'careful');
    const { codeIn } = await enrol(browser);
    const { link } = await linkFor(person);
    expect(ok(await check(link))).toMatchObject({ kind: 'reset', needs_code: true });
    expect(outcome(await use(link))).toBe('422 REQUIRED@code');
    expect(outcome(await use(link, { code: codeIn(9) }))).toBe('422 BAD_VALUE@code');
    expect(await whoIs(browser)).toBe('careful');
    expect(outcome(await signIn(app, 'careful', { password: NEW_PASSWORD }))).toBe('401 UNAUTHENTICATED');
    ok(await use(link, { code: codeIn(1) }));
    expect(outcome(await signIn(app, 'careful', { password: NEW_PASSWORD }))).toBe('422 REQUIRED@code');
  });

  it('lets a reset link expire after two hours, and an invitation after seven days', async () => {
    const links = [await linkFor((await signedIn(app, 'slow')).person), await linkFor(await app.person([]))];
    const after = (hours: number) =>
      later(hours * HOUR_MS, () => Promise.all(links.map(async ({ link }) => (await check(link)).status)));
    expect([await after(1.9), await after(2), await after(167), await after(168)]).toEqual([
      [200, 200],
      [403, 200],
      [403, 200],
      [403, 403],
    ]);
  });
});
