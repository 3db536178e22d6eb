import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { latestRevision } from '../../src/server/db/stores/definitions.ts';
import { Instance } from '../../src/server/instance.ts';
import { readSettings } from '../../src/server/settings.ts';
import { load, startApp } from '../support/app.ts';
import { ok, outcome } from '../support/client.ts';
import { ninefold } from '../support/command.ts';
import { hasPostgres, onBothDatabases, scratchFolder } from '../support/databases.ts';
import { deploy, emptyPlace, query, serveAt, withInstance, type Place } from '../support/deployment.ts';
import { KINDS_OF_WRITE, Ledger, LEDGER } from '../durability/ledger.ts';

const restoreInto = (place: Place, file: string) =>
  withInstance(place, ({ backups }) => backups.restore(file, false));

onBothDatabases('a backup', (kind) => {
  it('is of one moment while people write, files included', async () => {
    const app = await startApp(kind, LEDGER);
    onTestFinished(() => app.stop());
    const { folder, settings } = app.instance;
    const ledger = await Ledger.open(app.admin);
    const writers = ledger.keepWriting(app.admin);
    await writers.nextOfEach();
    const [before, file] = [ledger.acknowledged(), join(scratchFolder(), 'app.zip')];
    expect((await ninefold(['backup', folder, '--out', file], { env: settings.environment })).status).toBe(0);
    await writers.stop();

    const copy = emptyPlace('SQLite');
    await restoreInto(copy, file);
    const restored = await serveAt(copy, app.admin.headers);
    onTestFinished(() => void restored.stop('SIGKILL'));
    const later = await ledger.verify(restored.admin, copy, before);
    expect(later.length, 'writes that came after its moment').toBeGreaterThan(0);
  });

  it('starts again when the app is changed under it', async () => {
    const app = await startApp(kind, LEDGER);
    onTestFinished(() => app.stop());
    const { backups, changes, database } = app.instance;
    await app.admin.create('reading', { tag: '12' });
    const withRollback = database.withRollback.bind(database);
    const changed = LEDGER.replace('tag: text, position: integer', 'tag: integer, position: decimal');
    vi.spyOn(database, 'withRollback').mockImplementationOnce((work) =>
      withRollback(async (connection) => {
        await latestRevision(connection);
        await changes.apply(load(changed));
        return work(connection);
      }),
    );
    const [file, copy] = [join(scratchFolder(), 'app.zip'), emptyPlace('SQLite')];
    await backups.write(file);
    expect((await restoreInto(copy, file)).app.source).toBe(changed);
    expect(await query(copy, 'SELECT tag FROM reading')).toEqual([{ tag: 12 }]);
  });

  it('on a schedule is made by one of two servers, and only the newest are kept', async () => {
    const folder = join(scratchFolder(), 'backups');
    const app = await deploy(kind, LEDGER, {
      NINEFOLD_BACKUP_SCHEDULE: '0 3 * * *',
      NINEFOLD_BACKUP_KEEP: '2',
      NINEFOLD_BACKUP_FOLDER: folder,
    });
    const servers = await Promise.all([1, 2].map(() => Instance.open(app.folder, readSettings(app.env))));
    onTestFinished(async () => void (await Promise.all(servers.map((server) => server.close()))));
    async function at(time: string) {
      await Promise.all(
        servers.map(async ({ backupSchedule, definitions }) => {
          await backupSchedule.runDue(await definitions.current(), new Date(time));
          await backupSchedule.idle();
        }),
      );
      return readdirSync(folder)
        .filter((name) => name.startsWith('scheduled-'))
        .sort();
    }
    mkdirSync(folder);
    writeFileSync(join(folder, 'by-hand.zip'), '');

    expect(await at('2090-01-01T02:58+01:00')).toEqual([]);
    expect(await at('2090-01-01T02:59+01:00')).toEqual([]);
    writeFileSync(join(folder, 'scheduled-killed.zip.1.part'), '');
    const first = await at('2090-01-01T03:00+01:00');
    expect(first).toEqual([expect.stringMatching(/\.zip$/)]);
    expect(await at('2090-01-01T23:00+01:00')).toEqual(first);
    const second = await at('2090-01-05T12:00+01:00');
    expect(second).toEqual([first[0], expect.any(String)]);
    const third = await at('2090-01-06T03:00+01:00');
    expect(third).toEqual([second[1], expect.any(String)]);
    expect(readdirSync(folder)).toContain('by-hand.zip');
    expect((await restoreInto(emptyPlace('SQLite'), join(folder, third[1]))).app.source).toBe(LEDGER);
  });
});

describe('a restore', () => {
  /** What a new database makes for itself. Every other table that the database has must come through a backup. */
  const MADE_ANEW = /^(_feed$|_ix_)/;

  async function tablesOf(place: Place) {
    const listed = await query(
      place,
      "SELECT name FROM pragma_table_list WHERE type = 'table' AND name NOT LIKE 'sqlite%'",
    );
    return listed.map(({ name }) => name).filter((name) => !MADE_ANEW.test(name));
  }

  async function contentOf(place: Place, tables: string[]) {
    const rowsOf = async (table: string) =>
      (await query(place, `SELECT * FROM "${table}"`)).map((row) => JSON.stringify(row)).sort();
    return Object.fromEntries(await Promise.all(tables.map(async (table) => [table, await rowsOf(table)])));
  }

  it.skipIf(!hasPostgres)('brings back each row of each table, through PostgreSQL', async () => {
    const app = await startApp('SQLite', LEDGER);
    const ledger = await Ledger.open(app.admin);
    for (const kind of KINDS_OF_WRITE) await ledger.write(app.admin, kind);
    await app.stop();
    const original = { folder: app.instance.folder, env: {} };
    const tables = await tablesOf(original);
    // A table that nothing has written to gets more rows than a backup reads at once.
    for (const [table, rows] of Object.entries(await contentOf(original, tables))) {
      if (rows.length > 0) continue;
      const columns = await query(original, `PRAGMA table_info("${table}")`);
      const values = columns.map(({ name, type }) =>
        /^INT/i.test(type) ? 'n' : `'${name} "ß😀" ' || char(10, 65 + n % 50) || n`,
      );
      const numbers = 'WITH numbers (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < 2001)';
      await query(original, `${numbers} INSERT INTO "${table}" SELECT ${values.join()} FROM numbers`);
    }

    const [there, back, file] = [
      emptyPlace('PostgreSQL'),
      emptyPlace('SQLite'),
      join(scratchFolder(), 'app.zip'),
    ];
    for (const [from, to] of [
      [original, there],
      [there, back],
    ]) {
      await withInstance(from, ({ backups }) => backups.write(file));
      await restoreInto(to, file);
    }
    expect(await contentOf(back, tables)).toEqual(await contentOf(original, tables));
  });

  it('forgets an upload that no record had taken, since its bytes are not in the backup', async () => {
    const app = await startApp('SQLite', LEDGER);
    onTestFinished(() => app.stop());
    const scan = ok(await app.admin.post('/files?name=scan.txt', 'loose'), 201);
    const file = join(scratchFolder(), 'app.zip');
    await app.instance.backups.write(file);
    await app.instance.backups.restore(file, true);
    expect(outcome(await app.admin.post('/records/order', { scan }))).toBe('422 BAD_VALUE@scan');
  });
});

describe('the settings of storage', () => {
  const BUCKET = {
    NINEFOLD_S3_URL: 'http://127.0.0.1/b',
    NINEFOLD_S3_ACCESS_KEY_ID: 'a',
    NINEFOLD_S3_SECRET_ACCESS_KEY: 'b',
  };

  it.each([
    ['NINEFOLD_BACKUP_SCHEDULE', 'nightly'],
    ['NINEFOLD_BACKUP_SCHEDULE', '0 3 31 2 *'],
    ['NINEFOLD_BACKUP_KEEP', '0'],
    ['NINEFOLD_S3_URL', 's3://bucket'],
    ['NINEFOLD_S3_URL', ''],
    ['NINEFOLD_S3_SECRET_ACCESS_KEY', ''],
  ])('refuse %s=%s by name', (name, value) => {
    expect(() => readSettings({ ...BUCKET, NINEFOLD_BACKUP_SCHEDULE: '0 3 * * *', [name]: value })).toThrow(
      name,
    );
  });

  it('do not reach throwaway data', async () => {
    const settings = readSettings({
      ...BUCKET,
      NINEFOLD_BACKUP_SCHEDULE: '0 3 * * *',
      NINEFOLD_BACKUP_FOLDER: 'real',
    });
    const instance = await Instance.openThrowaway(scratchFolder(), settings);
    await instance.close();
    expect(instance.settings).toMatchObject({ s3: null, backupFolder: null, backupSchedule: null });
  });
});
