import { once } from 'node:events';
import { request } from 'node:http';
import { expect, it, vi } from 'vitest';
import { sql } from '../../src/server/db/sql.ts';
import { useApp } from '../support/app.ts';
import { Client, ok, outcome } from '../support/client.ts';
import { ninefold } from '../support/command.ts';
import { onBothDatabases } from '../support/databases.ts';
import { logOf, PASSWORD, signedIn, SMALL_APP } from './support.ts';

const statusOf = async (client: Client) => (await client.get('/records/note')).status;

onBothDatabases('tokens', (kind) => {
  const app = useApp(kind, SMALL_APP);
  const setPassword = async (id: string) =>
    ok(await app.admin.send('PUT', `/auth/users/${id}/password`, { password: 'from the admin' }), 204);
  const linkFor = async (id: string) =>
    ok(await app.admin.post(`/auth/users/${id}/link`), 201).link.split('#')[1];
  const revokedOf = async (id: string) =>
    (await logOf(app, { user: id, kind: 'token_revoked' })).map(({ detail, by }) => [detail.token, by?.name]);

  async function tokenOf(owner: Client, name: string) {
    const { id, token } = ok(await owner.post('/auth/tokens', { name }), 201);
    return new Client(app.url, { authorization: `Bearer ${token}` }, id);
  }

  const NEW_PASSWORDS: Record<string, (id: string, browser: Client) => Promise<unknown>> = {
    'an admin': setPassword,
    'a link': async (id) =>
      ok(await app.anonymous.post('/auth/use-link', { token: await linkFor(id), password: 'a fresh start' })),
    oneself: async (_, browser) =>
      ok(await browser.send('PUT', '/auth/password', { current: PASSWORD, password: 'a fresh start' }), 204),
  };

  it.each(Object.keys(NEW_PASSWORDS))('end with a new password from %s', async (way) => {
    const { person, browser } = await signedIn(app, way.replace(' ', ''));
    expect(await statusOf(person)).toBe(200);
    await NEW_PASSWORDS[way]!(person.id, browser);
    expect([await statusOf(person), await statusOf(app.admin)]).toEqual([401, 200]);
    expect(await revokedOf(person.id)).toEqual([['test', expect.any(String)]]);
  });

  it('spare the one with which the password is changed, and all where the change is refused', async () => {
    const person = await app.person(['employee'], 'Changer', PASSWORD);
    const other = await tokenOf(person, 'Other');
    const change = (current: string) =>
      person.send('PUT', '/auth/password', { current, password: 'a fresh start' });
    expect([(await change('wrong')).status, await statusOf(other)]).toEqual([422, 200]);
    ok(await change(PASSWORD), 204);
    expect([await statusOf(person), await statusOf(other)]).toEqual([200, 401]);
  });

  const DEACTIVATIONS: Record<string, (id: string, email: string) => Promise<unknown>> = {
    edit: (id) => app.admin.update('user', id, { active: false }),
    batch: async (id) =>
      ok(
        await app.admin.post('/batch', {
          requests: [{ method: 'PATCH', path: `/records/user/${id}`, body: { active: false } }],
        }),
      ),
    async import(_, email) {
      const { body } = await app.admin.post('/uploads?name=a.csv', `email,active\n${email},false\n`);
      ok(await app.admin.post('/import/user', { upload: body.id, match: 'email' }));
    },
    // Release 0.1.0 left a deactivated person's tokens in the database.
    async earlier(id) {
      const records = await app.instance.definitions.current();
      await records.database.write((connection) =>
        connection.run(sql`UPDATE "user" SET active = false WHERE id = ${id}`),
      );
    },
  };

  it.each(Object.keys(DEACTIVATIONS))(
    'stay dead, like sign-ins and links, after a deactivation (%s)',
    async (way) => {
      const { person, browser } = await signedIn(app, way);
      const token = await linkFor(person.id);
      await DEACTIVATIONS[way]!(person.id, `${way}@example.com`);
      await app.admin.update('user', person.id, { active: true });
      expect([await statusOf(person), await statusOf(browser)]).toEqual([401, 401]);
      expect(outcome(await app.anonymous.post('/auth/check-link', { token }))).toBe('403 FORBIDDEN');
      expect(await revokedOf(person.id)).toEqual([['test', 'Admin']]);
    },
  );

  it('outlast a first password, a dry run, a refused deactivation and other changes to the person', async () => {
    const person = await app.person(['employee']);
    const path = `/records/user/${person.id}`;
    await setPassword(person.id);
    ok(await app.admin.patch(`${path}?dry_run=true`, { active: false }));
    expect((await app.admin.patch(path, { active: false, email: 'admin@example.com' })).status).toBe(422);
    ok(await app.admin.patch(path, { active: true, email: 'moved@example.com' }));
    expect(await statusOf(person)).toBe(200);
  });

  it('cannot be made by a request that began before a reset and ends after it', async () => {
    const person = await app.person(['employee'], 'Slow', PASSWORD);
    const identify = vi.spyOn(app.instance.signIns, 'identify');
    const headers = { ...person.headers, 'content-type': 'application/json' };
    const slow = request(`${app.url}/api/auth/tokens`, { method: 'POST', headers });
    slow.write('{"name":');
    await vi.waitFor(() => expect(identify).toHaveResolved(), 10_000);
    identify.mockRestore();
    await setPassword(person.id);
    const [reply] = await once(slow.end('"Late"}'), 'response');
    expect(reply.resume().statusCode).toBe(401);
    expect(ok(await app.admin.get(`/auth/users/${person.id}/tokens`)).items).toEqual([]);
  });

  it('are listed and revoked by an admin, and by nobody else', async () => {
    const [{ person, browser }, stranger] = [await signedIn(app, 'owner'), await app.person(['employee'])];
    const [report, sync] = [await tokenOf(person, 'Report'), await tokenOf(person, 'Sync')];
    const path = `/auth/users/${person.id}`;
    expect(ok(await app.admin.get(`${path}/tokens`)).items).toEqual(
      ['test', 'Report', 'Sync'].map((name) => ({
        id: expect.any(String),
        name,
        created_at: expect.any(String),
      })),
    );
    for (const route of [
      'GET tokens',
      'DELETE tokens',
      `DELETE tokens/${report.id}`,
      'GET sign-ins',
      'DELETE sign-ins',
    ]) {
      const [method, end] = route.split(' ') as [string, string];
      expect(outcome(await stranger.send(method, `${path}/${end}`)), route).toBe('403 FORBIDDEN');
      expect(outcome(await app.admin.send(method, `/auth/users/nobody/${end}`)), route).toBe('404 NOT_FOUND');
    }
    expect(outcome(await app.admin.delete(`/auth/users/${stranger.id}/tokens/${report.id}`))).toBe(
      '404 NOT_FOUND',
    );

    const everyone = () => Promise.all([report, sync, browser, stranger].map(statusOf));
    ok(await app.admin.delete(`${path}/tokens/${report.id}`), 204);
    expect(await everyone()).toEqual([401, 200, 200, 200]);
    ok(await app.admin.delete(`${path}/tokens`), 204);
    expect(await everyone()).toEqual([401, 401, 200, 200]);
    expect(await revokedOf(person.id)).toEqual(['Report', 'test', 'Sync'].map((name) => [name, 'Admin']));

    expect(ok(await app.admin.get(`${path}/sign-ins`)).items).toMatchObject([{ current: false }]);
    ok(await app.admin.delete(`${path}/sign-ins`), 204);
    expect(await everyone()).toEqual([401, 401, 401, 200]);
  });

  it('are listed and revoked on the command line', async () => {
    const person = await app.person(['employee'], 'Operated');
    const report = await tokenOf(person, 'Report\u001b[2J');
    const env = { NINEFOLD_DATABASE_URL: app.instance.settings.databaseUrl ?? '' };
    const user = (command: string, ...more: string[]) =>
      ninefold(['user', command, app.instance.folder, '--email', 'operated@example.com', ...more], { env });
    expect((await user('tokens')).stdout).toMatch(
      new RegExp(`UTC  test\n${report.id}  .* UTC  Report \\[2J\n$`),
    );
    expect(await user('revoke-token')).toMatchObject({ status: 2, stderr: expect.stringContaining('--all') });
    expect((await user('revoke-token', '--id', report.id)).stdout).toContain('Revoked 1 token');
    expect([await statusOf(report), await statusOf(person)]).toEqual([401, 200]);
    await user('revoke-token', '--all');
    expect(await statusOf(person)).toBe(401);
  });
});
