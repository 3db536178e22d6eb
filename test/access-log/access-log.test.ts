import { expect, it } from 'vitest';
import { browserAfter, enrol, logOf, signedIn, signIn, storedText } from '../auth/support.ts';
import { EXPENSES, useApp } from '../support/app.ts';
import { ok, outcome } from '../support/client.ts';
import { ninefold } from '../support/command.ts';
import { onBothDatabases } from '../support/databases.ts';

onBothDatabases('the access log', (kind) => {
  const app = useApp(kind, EXPENSES);

  it('logs what happens to an account, with who did it', async () => {
    const { id } = await app.admin.create('user', {
      name: 'Lee',
      email: 'lee@example.com',
      roles: ['employee'],
    });
    const { link } = ok(await app.admin.post(`/auth/users/${id}/link`), 201);
    const browser = browserAfter(
      app,
      await app.anonymous.post('/auth/use-link', { token: link.split('#')[1], password: 'chosen by Lee' }),
    );
    await signIn(app, 'lee');
    await browser.delete(
      `/auth/tokens/${ok(await browser.post('/auth/tokens', { name: 'Report' }), 201).id}`,
    );
    await browser.post('/auth/sign-out');
    ok(await app.admin.post('/viewings', { user: id }), 201);
    await app.admin.update('user', id, { name: 'Lee Park' });
    await app.admin.update('user', id, { roles: ['finance'], email: 'park@example.com', active: false });
    await signIn(app, 'park', { password: 'chosen by Lee' });
    await app.admin.update('user', id, { active: true });

    const entries = await logOf(app, { user: id });
    expect(entries.map(({ kind, by, detail }) => [kind, by?.name, detail])).toEqual([
      ['user_added', 'Admin', { email: 'lee@example.com', roles: ['employee'] }],
      ['invited', 'Admin', { mailed: false }],
      ['password_set', 'Lee', { method: 'link' }],
      ['sign_in', 'Lee', { method: 'link' }],
      ['sign_in_failed', undefined, { method: 'password', reason: 'wrong_password' }],
      ['token_created', 'Lee', { token: 'Report' }],
      ['token_revoked', 'Lee', { token: 'Report' }],
      ['sign_out', 'Lee', {}],
      ['viewing', 'Admin', { until: expect.any(String) }],
      ['roles_changed', 'Admin', { old_roles: ['employee'], roles: ['finance'] }],
      ['email_changed', 'Admin', { old_email: 'lee@example.com', email: 'park@example.com' }],
      ['deactivated', 'Admin', {}],
      ['sign_in_failed', undefined, { method: 'password', reason: 'deactivated' }],
      ['reactivated', 'Admin', {}],
    ]);
    expect(entries[3]).toMatchObject({ person: { id, name: 'Lee' }, address: '127.0.0.1' });
  });

  it('logs an import and a batch, but no dry run and no refused write', async () => {
    const { id } = await app.admin.create('user', { name: 'Imported', email: 'imported@example.com' });
    const path = `/records/user/${id}`;
    ok(await app.admin.patch(`${path}?dry_run=true`, { roles: ['admin'] }));
    expect((await app.admin.patch(path, { roles: ['admin'], email: 'admin@example.com' })).status).toBe(422);
    const { id: upload } = (
      await app.admin.post('/uploads?name=a.csv', 'email,roles\nimported@example.com,finance\n')
    ).body;
    ok(await app.admin.post('/import/user', { upload, match: 'email' }));
    ok(await app.admin.post('/batch', { requests: [{ method: 'PATCH', path, body: { roles: [] } }] }));
    expect((await logOf(app, { user: id })).map(({ detail }) => detail.roles)).toEqual([[], ['finance'], []]);
  });

  it('lets the command line remove a second factor and make a link, and logs both', async () => {
    const { person, browser } = await signedIn(app, 'locked');
    await enrol(browser);
    const { folder, settings } = app.instance;
    const env = { NINEFOLD_DATABASE_URL: settings.databaseUrl ?? '', NINEFOLD_URL: 'https://app.example' };
    const user = (command: string) =>
      ninefold(['user', command, folder, '--email', 'locked@example.com'], { env });
    expect(await user('remove-second-factor')).toMatchObject({ status: 0 });
    const [page, token] = (await user('link')).stdout.trim().split('#');
    expect(page).toBe('https://app.example/-/set-password');
    expect((await logOf(app, { user: person.id })).slice(-2)).toMatchObject([
      { kind: 'second_factor_removed', by: null },
      { kind: 'reset_requested', by: null },
    ]);
    ok(await app.anonymous.post('/auth/use-link', { token, password: 'a new beginning' }));
  });

  it('logs an unknown address, but not a password that was typed in its place', async () => {
    await signIn(app, 'nobody');
    await signIn(app, '', { email: 'my p@ssword.ok' });
    const [first, second] = await logOf(app, { kind: 'sign_in_failed', limit: '2' });
    expect([first.person, first.detail.email, second.detail.reason]).toEqual([
      null,
      'nobody@example.com',
      'no_account',
    ]);
    expect(await storedText(app)).not.toContain('p@ssword');
  });

  it('shows the log to admins alone, page by page', async () => {
    expect(outcome(await (await app.person(['finance'])).get('/access-log'))).toBe('403 FORBIDDEN');
    for (const query of ['kind=other', 'user=%00'])
      expect(outcome(await app.admin.get(`/access-log?${query}`))).toBe('400 BAD_REQUEST');
    const page = async (query: Record<string, string | number>) =>
      ok(await app.admin.get('/access-log', query));
    const first = await page({ limit: 2 });
    expect([...first.items, ...(await page({ limit: 2, after: first.next })).items]).toEqual(
      (await page({ limit: 4 })).items,
    );
  });
});
