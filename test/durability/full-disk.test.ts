import { execFileSync } from 'node:child_process';
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { ok, type Reply } from '../support/client.ts';
import { hasPostgres } from '../support/databases.ts';
import {
  deploy,
  expectHealth,
  query,
  sqliteFileOf,
  type Deployment,
  type Served,
} from '../support/deployment.ts';
import { findProgram } from '../support/programs.ts';
import { sendFile, streamed, upload } from '../import-export/support.ts';
import { noticesOf, PATIENTLY } from '../workflows/support.ts';
import { Ledger, LEDGER } from './ledger.ts';

const KILOBYTE = 1024;

/** To the process, a limit on the size of its files is a full disk. Anyone may lower and raise that of their own. */
const limitFiles = ({ pid }: Served, bytes: number | 'unlimited') =>
  execFileSync('prlimit', [`--pid=${pid}`, `--fsize=${bytes}:`]);

const filesIn = (folder: string) =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ name }) => name)
    .sort();

function expectFull({ status, body, headers }: Reply) {
  expect({ status, ...body }).toMatchObject({
    status: 503,
    code: 'BUSY',
    detail: expect.stringContaining('disk is full'),
  });
  expect(headers.has('retry-after')).toBe(true);
}

async function expectToOutlastFullDatabase(
  app: Deployment,
  server: Served,
  fill: () => unknown,
  clear: () => unknown,
) {
  const { admin } = server;
  const ledger = await Ledger.open(admin);
  const rows = await upload(admin, 'rows.csv', 'tag,position\nrefused,1\n');
  const writers = ledger.keepWriting(admin, 'disk is full');
  await writers.nextOfEach();

  await fill();
  expectFull(await admin.post('/records/order', { tag: 'refused' }));
  expect((await streamed(admin, '/import/reading', { upload: rows })).at(-1).problem).toMatchObject({
    status: 503,
  });
  expectFull(await admin.get('/health'));
  expect(await admin.list('account')).toHaveLength(3);

  await clear();
  await expectHealth(server, 200, { status: 'ok' });
  await writers.nextOfEach();
  await writers.stop();
  await ledger.verify(admin, app);
}

describe.skipIf(!findProgram('prlimit'))('a full disk', () => {
  let app: Deployment, server: Served;
  beforeAll(async () => void (server = await (app = await deploy('SQLite', LEDGER)).serve()));
  afterEach(() => void limitFiles(server, 'unlimited'));
  afterAll(() => server.stop('SIGKILL'));

  it('refuses writes to the database, serves reads, and recovers', () =>
    expectToOutlastFullDatabase(
      app,
      server,
      () => limitFiles(server, 0),
      () => limitFiles(server, 'unlimited'),
    ));

  it('leaves nothing of a write for which the room ran out halfway', async () => {
    limitFiles(server, statSync(`${sqliteFileOf(app)}-wal`).size + 100 * KILOBYTE);
    const rows = Array.from({ length: 900 }, () => ({ tag: 'x'.repeat(9000) }));
    const before = await query(app, 'SELECT count(*) FROM line');
    expectFull(await server.admin.post('/records/order', { lines: rows }));
    limitFiles(server, 'unlimited');
    expect(await query(app, 'SELECT count(*) FROM line')).toEqual(before);
    expect(await query(app, 'PRAGMA integrity_check')).toEqual([{ integrity_check: 'ok' }]);
    await expectHealth(server, 200, { status: 'ok' });
  });

  const BIG = `tag,position\n${'big,1\n'.repeat(100 * KILOBYTE)}`;
  it.each([
    ['files', () => server.admin.post('/files?name=big.csv', BIG), () => join(app.folder, 'data', 'files')],
    ['imports', () => sendFile(server.admin, 'big.csv', BIG), () => app.env.TMPDIR!],
  ])('refuses %s, keeps no part of one, and recovers', async (storage, send, folder) => {
    const before = filesIn(folder());
    limitFiles(server, 400 * KILOBYTE);
    expectFull(await send());
    expect(filesIn(folder())).toEqual(before);
    await expectHealth(server, 200, { status: 'degraded', failing: [storage] });
    limitFiles(server, 'unlimited');
    await expectHealth(server, 200, { status: 'ok' });
    ok(await send(), 201);
  });

  // PostgreSQL is another process, so only the backups meet the limit.
  it.skipIf(!hasPostgres)('fails backups in the open, keeps the older ones, and recovers', async () => {
    const app = await deploy('PostgreSQL', LEDGER);
    const server = await app.serve({ NINEFOLD_BACKUP_SCHEDULE: '* * * * * *', NINEFOLD_BACKUP_KEEP: '1' });
    onTestFinished(() => void server.stop('SIGKILL'));
    const { admin } = server;
    const backups = () => filesIn(app.folder).filter((name) => name !== 'app.yaml');
    await expect.poll(backups, PATIENTLY).toEqual([expect.stringMatching(/\.zip$/)]);

    limitFiles(server, KILOBYTE);
    await expectHealth(server, 200, { status: 'degraded', failing: ['backups'] });
    await expect
      .poll(() => noticesOf(admin), PATIENTLY)
      .toEqual(["The scheduled backup failed. The backup was not saved: the server's disk is full."]);
    await expect
      .poll(() => server.output.stderr, PATIENTLY)
      .toMatch(/"error".*EFBIG.*A scheduled backup failed/);
    await expect.poll(backups, PATIENTLY).toEqual([expect.stringMatching(/\.zip$/)]);
    const kept = backups().find((name) => name.endsWith('.zip'));

    const { source, digest } = ok(await admin.get('/definition'));
    const edit = { source: source.replace('name: Test', 'name: Other') };
    const approved = ok(await admin.post('/definition/plan', edit));
    expectFull(await admin.post('/definition/apply', { ...edit, digest, approved }));
    expect(ok(await admin.get('/app')).name).toBe('Test');

    limitFiles(server, 'unlimited');
    await expectHealth(server, 200, { status: 'ok' });
    expect(backups()).not.toContain(kept);
    ok(await admin.post('/definition/apply', { ...edit, digest, approved }));
  });
});

it.skipIf(!hasPostgres)(
  "PostgreSQL's error for a full disk refuses writes, and the server recovers",
  async () => {
    const app = await deploy('PostgreSQL', LEDGER);
    const server = await app.serve();
    onTestFinished(() => void server.stop('SIGKILL'));
    const trigger = (table: string) =>
      `CREATE TRIGGER no_room BEFORE INSERT ON ${table} FOR EACH ROW EXECUTE FUNCTION no_room();`;
    const fill = `CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE disk_full; END';
    ${['_history', '_marks'].map(trigger).join('')}`;
    const alone = (statements: string) => () => query(app, `BEGIN; LOCK _ninefold; ${statements}; COMMIT`);
    await expectToOutlastFullDatabase(app, server, alone(fill), alone('DROP FUNCTION no_room CASCADE'));
  },
);
