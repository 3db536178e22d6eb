import { chmodSync, closeSync, existsSync, mkdirSync, openSync, readdirSync, rmSync } from 'node:fs';
import { statSync, truncateSync, writeFileSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { definition, load, startApp } from '../support/app.ts';
import { ok } from '../support/client.ts';
import { ninefold } from '../support/command.ts';
import { onBothDatabases, scratchFolder } from '../support/databases.ts';
import { emptyPlace, query, serveAt, sqliteFileOf, withInstance, type Place } from '../support/deployment.ts';

const SOURCE = definition(`
entities:
  order:
    fields: { title: text, number: sequence, scan: file }
`);
const PAGE = 4096;

const backUp = (place: Place, kept = 7) =>
  withInstance(place, async ({ backups }) => (await backups.onSchedule(kept, AbortSignal.any([]))).path);

/** An app with one order in its backup, and then another order and a deactivated person. */
async function appWithBackup() {
  const app = await startApp('SQLite', SOURCE);
  const place = { folder: app.instance.folder, env: {} };
  writeFileSync(join(place.folder, 'app.yaml'), SOURCE);
  const leaver = await app.person([]);
  await app.admin.create('order', { title: 'Kept' });
  const backup = await backUp(place);
  await app.admin.create('order', { title: 'Later' });
  await app.admin.update('user', leaver.id, { active: false });
  await app.stop();
  return { ...place, backup, headers: app.admin.headers };
}

function overwrite(place: Place, position: number, length: number) {
  const file = openSync(sqliteFileOf(place), 'r+');
  writeSync(file, Buffer.alloc(length, 0xa5), 0, length, position);
  closeSync(file);
}

async function damagePageOf(place: Place, name: string) {
  const [{ rootpage }] = await query(place, `SELECT rootpage FROM sqlite_schema WHERE name = '${name}'`);
  overwrite(place, (rootpage - 1) * PAGE, PAGE);
}

function expectRefusal({ status, stderr }: { status: number | null; stderr: string }, ...parts: string[]) {
  expect(status).toBe(1);
  for (const part of parts) expect(stderr).toContain(part);
  expect(stderr).not.toMatch(/^\s+at /m);
}

describe('a damaged SQLite file', () => {
  it.each<[string, (place: Place) => unknown]>([
    ['no bytes', (place) => truncateSync(sqliteFileOf(place))],
    ['half of its bytes', (place) => truncateSync(sqliteFileOf(place), 20 * PAGE)],
    ['no header', (place) => overwrite(place, 0, 100)],
    ['unreadable definitions', (place) => damagePageOf(place, '_definitions')],
  ])('with %s is not served, and is replaced by a restore', async (_, damage) => {
    const app = await appWithBackup();
    await damage(app);
    const restore = ['restore', app.folder, '--from', app.backup];
    expectRefusal(
      await ninefold(['serve', app.folder, '--port', '0']),
      'The database is damaged',
      `ninefold ${restore.join(' ')} --replace`,
    );
    const { status, stderr } = await ninefold([...restore, '--replace']);
    expect([status, stderr]).toEqual([0, expect.stringContaining('Deactivate again whoever has left')]);
    expect(await query(app, 'SELECT title FROM "order"')).toEqual([{ title: 'Kept' }]);
  });

  it('with a bad page fails its health, is not backed up, and is replaced with what was taken away since', async () => {
    const app = await appWithBackup();
    await damagePageOf(app, 'order');
    const stale = await serveAt(app, app.headers);
    onTestFinished(() => void stale.stop('SIGKILL'));
    const damaged = { status: 503, body: { detail: expect.stringContaining('restore a backup') } };
    expect(await stale.anonymous.get('/health')).toMatchObject(damaged);
    expect(await stale.admin.get('/records/order')).toMatchObject(damaged);

    const out = join(scratchFolder(), 'app.zip');
    expectRefusal(await ninefold(['backup', app.folder, '--out', out]), 'is damaged', app.backup);
    await expect(backUp(app, 1)).rejects.toThrow('The database is damaged');
    expect([existsSync(out), existsSync(app.backup)]).toEqual([false, true]);

    const restore = ['restore', app.folder, '--from', app.backup, '--json'];
    expectRefusal(await ninefold(restore), 'Add --replace');
    const { replaced } = JSON.parse((await ninefold([...restore, '--replace'])).stdout);
    expect(statSync(replaced).size).toBeGreaterThan(0);
    // The server that still has the old file must not take writes that nobody would see again.
    expect(await stale.admin.post('/records/order')).toMatchObject({
      status: 503,
      body: { detail: expect.stringContaining('Start the server again') },
    });
    await stale.stop();

    const server = await serveAt(app, app.headers);
    onTestFinished(() => void server.stop('SIGKILL'));
    expect(ok(await server.anonymous.get('/health'))).toEqual({ status: 'ok' });
    expect(await server.admin.list('order')).toMatchObject([{ title: 'Kept' }]);
    expect(await server.admin.list('user')).toMatchObject([{ active: true }, { active: false }]);
    expect((await server.admin.create('order')).number).toBe('3');
  });

  it('with a bad index still gives its records to a backup by hand', async () => {
    const app = await appWithBackup();
    await damagePageOf(app, '_notices_by_user');
    const [out, copy] = [join(scratchFolder(), 'app.zip'), emptyPlace('SQLite')];
    expect(await ninefold(['backup', app.folder, '--out', out])).toMatchObject({
      status: 0,
      stderr: expect.stringContaining('The database is damaged'),
    });
    await withInstance(copy, ({ backups }) => backups.restore(out, false));
    expect(await query(copy, 'SELECT title FROM "order"')).toHaveLength(2);
  });

  it('is found by a check in a child process when it is large', async () => {
    const app = await appWithBackup();
    await query(app, "INSERT INTO _marks VALUES ('filling', hex(zeroblob(3000000)))");
    await withInstance(app, async ({ health }) => expect(await health.report()).toEqual({ status: 'ok' }));
    overwrite(app, statSync(sqliteFileOf(app)).size - 200 * PAGE, PAGE);
    await expect(withInstance(app, ({ health }) => health.report())).rejects.toThrow('is damaged');
  });
});

onBothDatabases('a database that is gone', (kind) => {
  it('is not begun anew beside its backups, and a new one never pushes them out', async () => {
    const old = await appWithBackup();
    rmSync(sqliteFileOf(old));
    const place = { ...emptyPlace(kind), folder: old.folder };
    expectRefusal(
      await ninefold(['serve', place.folder, '--port', '0'], place),
      `ninefold restore ${place.folder} --from ${old.backup}`,
    );

    await withInstance(place, ({ definitions }) => definitions.beginIfEmpty(load(SOURCE)));
    const [first, second] = [await backUp(place, 1), await backUp(place, 1)];
    expect([old.backup, first, second].map(existsSync)).toEqual([true, false, true]);
  });
});

describe.skipIf(process.platform === 'win32')('what lies in data/', () => {
  const openToOthers = (folder: string) =>
    readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter(
      (name) => statSync(join(folder, name)).isFile() && statSync(join(folder, name)).mode & 0o077,
    );

  it('is private, also in a folder that was there before', async () => {
    const place = emptyPlace('SQLite');
    mkdirSync(join(place.folder, 'data', 'files'), { recursive: true, mode: 0o755 });
    await withInstance(place, async ({ definitions, backups, files }) => {
      await definitions.beginIfEmpty(load(SOURCE));
      await files.store.put('scan', [Buffer.from('text')]);
      await backups.onSchedule(1, AbortSignal.any([]));
      expect(existsSync(`${sqliteFileOf(place)}-wal`)).toBe(true);
      expect(openToOthers(join(place.folder, 'data'))).toEqual([]);
    });
  });

  it.each([
    [0o644, 0o600],
    [0o640, 0o640],
  ])('goes from mode %i to %i', async (before, after) => {
    const place = emptyPlace('SQLite');
    await withInstance(place, async () => chmodSync(sqliteFileOf(place), before));
    await withInstance(place, async () => expect(statSync(sqliteFileOf(place)).mode & 0o777).toBe(after));
  });

  it("is flushed past the disk's own cache where the system needs to be told", async () => {
    await withInstance(emptyPlace('SQLite'), async ({ database }) =>
      expect(database.writing.driver.pragma('fullfsync', { simple: true })).toBe(1n),
    );
  });
});
