import { afterEach, beforeAll, expect, it, vi } from 'vitest';
import { definition, useApp } from '../support/app.ts';
import { Client, ok, outcome } from '../support/client.ts';
import { onBothDatabases } from '../support/databases.ts';
import { listen } from '../support/events.ts';

const NOTES = definition(`
entities:
  note:
    fields:
      text: text
      secret: text
      scan: file
      owner: { type: ref, to: user }
workflows:
  note:
    remind: { do: [{ notify: owner, message: Look }] }
roles:
  writer:
    grants:
      - { entity: note, can: [read, create, update, delete, remind], where: owner == me, except: [secret] }`);

const PASSWORD = 'correct horse battery';

onBothDatabases('viewing the app as another person', (kind) => {
  const app = useApp(kind, NOTES);
  let ann: Client, own, other;

  async function viewAs(person: Client, admin = app.admin) {
    const { id } = ok(await admin.post('/viewings', { user: person.id }), 201);
    return new Client(app.url, { ...admin.headers, 'ninefold-viewing': id });
  }

  async function noteWithScan(values) {
    const headers = { 'content-type': 'application/octet-stream' };
    const file = ok(await app.admin.post('/files?name=scan.txt', new Uint8Array([104, 105]), headers), 201);
    return app.admin.create('note', { ...values, secret: 'hush', scan: file.id });
  }

  beforeAll(async () => {
    ann = await app.person(['writer'], 'Ann');
    own = await noteWithScan({ text: 'Hers', owner: ann.id });
    other = await noteWithScan({ text: 'Not hers' });
    await app.admin.run('note', own.id, 'remind');
  });
  afterEach(() => void vi.useRealTimers());

  it('gives just what that person gets, downloads and files included', async () => {
    const viewer = await viewAs(ann);
    const paths = [
      ...[own, other].flatMap(({ id, scan }) => [
        `/records/note/${id}`,
        `/records/note/${id}/history`,
        `/files/${scan.id}`,
      ]),
      ...[
        '/records/note',
        '/export/note',
        '/aggregate/note',
        '/search?search=hers',
        '/notices',
        '/handbook',
        '/viewings',
      ],
    ];
    const seenBy = (who: Client) =>
      Promise.all(paths.map((path) => who.get(path).then(({ status, text }) => [status, text])));
    const seen = await seenBy(viewer);
    expect(seen).toEqual(await seenBy(ann));
    expect(seen.map(([status]) => status)).toEqual([
      200, 200, 200, 404, 404, 404, 200, 200, 200, 200, 200, 403, 403,
    ]);
    expect(seen.join()).not.toMatch(/hush|Not hers/);
    expect(ok(await viewer.get('/app'))).toEqual({
      ...ok(await ann.get('/app')),
      viewed_by: { name: 'Admin', until: expect.any(String) },
    });
  });

  it("refuses every write, and the person's account", async () => {
    const viewer = await viewAs(ann);
    const [token] = ok(await ann.get('/auth/tokens')).items;
    const path = `/records/note/${own.id}`;
    const attempts = [
      viewer.post('/records/note', { owner: ann.id }),
      viewer.patch(path, { text: 'Changed' }),
      viewer.delete(path),
      viewer.post(`${path}/actions/remind`),
      viewer.post(`${path}/comments`, { text: 'Hello' }),
      viewer.post('/batch', { requests: [{ method: 'DELETE', path: `/api${path}` }] }),
      viewer.post('/files?name=a.txt', 'a'),
      viewer.post('/notices/read'),
      viewer.post('/viewings', { user: ann.id }),
      viewer.get('/auth/tokens'),
      viewer.post('/auth/tokens', { name: 'Mine now' }),
      viewer.delete(`/auth/tokens/${token.id}`),
      viewer.send('PUT', '/auth/password', { current: PASSWORD, password: PASSWORD }),
    ];
    for (const reply of await Promise.all(attempts))
      expect(reply.body).toMatchObject({
        status: 403,
        detail: expect.stringContaining('viewing the app as Ann'),
      });
    expect(await ann.read('note', own.id)).toMatchObject({ text: 'Hers' });
    expect(ok(await ann.get('/notices')).unread).toBe(1);
  });

  it("streams that person's events, until the viewing ends", async () => {
    const viewer = await viewAs(ann);
    const events = await listen(viewer);
    for (const text of ['Once', 'Twice']) {
      await app.admin.update('note', other.id, { text });
      const { id } = await app.admin.create('note', { text, owner: ann.id });
      await expect.poll(() => events.stream.text, { timeout: 15_000 }).toContain(id);
    }
    expect(events.stream.text).not.toContain(other.id);
    ok(await viewer.delete('/viewings/current'), 204);
    await app.admin.create('note', { owner: ann.id });
    await expect.poll(() => events.stream.ended, { timeout: 15_000 }).toBe(true);
  });

  it('is for admins, is logged, and works only through its own entry in the log', async () => {
    const [boss, gone] = [await app.person(['admin'], 'Boss'), await app.person(['writer'])];
    const [viewer, ofGone] = [await viewAs(ann, boss), await viewAs(gone)];
    const [, entry] = ok(await app.admin.get('/viewings')).items;
    expect(entry).toMatchObject({
      admin: { id: boss.id, name: 'Boss' },
      person: { name: 'Ann' },
      address: '127.0.0.1',
    });
    await app.admin.update('user', gone.id, { active: false });

    const list = (who: Client, id: string) =>
      who.send('GET', '/records/note', undefined, { 'ninefold-viewing': id });
    const replies = [
      await ann.post('/viewings', { user: boss.id }),
      await app.anonymous.post('/viewings', { user: ann.id }),
      await boss.post('/viewings', { user: boss.id }),
      await boss.post('/viewings', { user: gone.id }),
      await boss.post('/viewings', { user: 'nobody' }),
      await list(boss, ann.id),
      await list(app.admin, entry.id),
      await list(app.anonymous, entry.id),
      await ofGone.get('/records/note'),
    ];
    expect(replies.map(({ status }) => status)).toEqual([403, 401, 422, 422, 404, 403, 403, 401, 403]);
    ok(await viewer.get('/records/note'));
    await app.admin.update('user', boss.id, { roles: ['writer'] });
    expect(outcome(await viewer.get('/records/note'))).toBe('403 FORBIDDEN');
  });

  it('follows a cookie in a browser, and never falls back to writing as the admin', async () => {
    await app.person(['admin'], 'Cleo', PASSWORD);
    const cookieOf = ({ headers }) => headers.getSetCookie()[0].split(';')[0];
    const signIn = cookieOf(
      await app.anonymous.post('/auth/sign-in', { email: 'cleo@example.com', password: PASSWORD }),
    );
    const begin = async () => {
      const reply = await new Client(app.url, { cookie: signIn }).post('/viewings', { user: ann.id });
      return new Client(app.url, { cookie: `${signIn}; ${cookieOf(reply)}` });
    };
    const browser = await begin();
    expect(ok(await browser.get('/app')).me.name).toBe('Ann');

    vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 61 * 60_000 });
    expect(outcome(await browser.delete(`/records/note/${own.id}`))).toBe('403 FORBIDDEN');
    const afresh = await browser.get('/app');
    expect([afresh.body.me.name, cookieOf(afresh)]).toEqual(['Cleo', expect.stringMatching(/_viewing=$/)]);

    ok(await (await begin()).post('/auth/sign-out'), 204);
    const [{ at, until }] = ok(await app.admin.get('/viewings')).items;
    expect(until).toBe(at);
    expect(ok(await new Client(app.url, { cookie: signIn }).get('/app')).me).toBeNull();
  });
});
