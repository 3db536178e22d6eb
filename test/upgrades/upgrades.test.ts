import { once } from 'node:events';
import { copyFileSync, readdirSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { TOTP } from 'otpauth';
import { Webhook } from 'standardwebhooks';
import { describe, expect, it, onTestFinished } from 'vitest';
import { STORAGE_VERSION, systemTablesAt } from '../../src/server/db/system-tables.ts';
import { writeArchive } from '../../src/server/features/backup/archive.ts';
import { Client, ok, outcome } from '../support/client.ts';
import { ninefold } from '../support/command.ts';
import { onBothDatabases, scratchFolder, type DatabaseKind } from '../support/databases.ts';
import { emptyPlace, query, serveAt, withInstance, type Place } from '../support/deployment.ts';
import { itemsAt, PATIENTLY } from '../workflows/support.ts';
import { columnsAt, columnsIn, newPlace } from './layout.ts';
import { aboutOf, read, RELEASES, unpack } from './unpack.ts';

const VERSIONS = readdirSync(RELEASES);

/** Serves the data, which must give the answers that it gave on `madeOn` at the time, and then go on working. */
async function expectWhole(place: Place, version: string, madeOn: DatabaseKind) {
  const { callers, signIn, secondFactor, repeated, trashed, nextNumber } = aboutOf(version, madeOn);
  const answers = read(version, `${madeOn.toLowerCase()}-answers.jsonl`)
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  const posts = [];
  const receiver = createServer(async (request, response) => {
    posts.push({ body: await text(request), headers: request.headers });
    response.end();
  });
  await once(receiver.listen(0, '127.0.0.1'), 'listening');
  const server = await serveAt(place, callers.admin, {
    RECEIVER: `http://127.0.0.1:${receiver.address().port}`,
  });
  onTestFinished(() => void (server.stop('SIGKILL'), receiver.close()));
  const { admin, anonymous, url } = server;

  // A later release may say more, but nothing else.
  for (const { caller, path, ...expected } of answers) {
    const { status, body, text } = await new Client(url, callers[caller]).get(path);
    expect({ status, body: body ?? text }, `${caller}: ${path}`).toMatchObject(expected);
  }

  ok(await anonymous.post('/auth/sign-in', signIn));
  const { email, recoveryCode } = secondFactor;
  const signInWith = async (code?: string) =>
    outcome(await anonymous.post('/auth/sign-in', { ...signIn, email, code }));
  expect(await signInWith()).toBe('422 REQUIRED@code');
  // A code must be later than the last that was used, which on a clock that is behind none is.
  const code = new TOTP({ secret: secondFactor.secret }).generate({ timestamp: Date.now() + 30_000 });
  if (Date.now() > secondFactor.usedAt) expect(await signInWith(code)).toBe('200');
  expect(await signInWith(recoveryCode)).toBe('200');
  const customers = await admin.list('customer');
  const again = await admin.post(repeated.path, repeated.body, { 'idempotency-key': repeated.key });
  expect(ok(again, 201).id).toBe(customers[0].id);
  expect((await admin.create('order', { title: 'Afterwards' })).number).toBe(nextNumber);
  expect(await admin.list('order', { search: 'afterwards' })).toHaveLength(1);
  ok(await admin.post(`/records/order/${trashed}/restore`));
  expect((await admin.read('order', trashed)).lines).toHaveLength(1);

  const [delivery] = await itemsAt(admin, '/deliveries');
  ok(await admin.post(`/deliveries/${delivery.id}/retry`), 204);
  await expect.poll(() => posts.length, PATIENTLY).toBeGreaterThan(0);
  const [{ secret }] = await itemsAt(admin, '/webhooks');
  expect(new Webhook(secret).verify(posts[0].body, posts[0].headers)).toEqual({ number: 'O-0001' });

  const { source, digest } = ok(await admin.get('/definition'));
  const edit = {
    source: source.replace('title: { type: text, was: subject }', 'heading: { type: text, was: title }'),
  };
  const approved = ok(await admin.post('/definition/plan', edit));
  expect(ok(await admin.post('/definition/apply', { ...edit, digest, approved })).applied).toBe(true);
  expect((await admin.read('order', trashed)).heading).toBe('Mistake');
}

describe.each(VERSIONS)('what release %s wrote', (version) => {
  onBothDatabases('is whole', (kind) => {
    it('as a database', async () => expectWhole(await unpack(version, kind), version, kind));

    it('as a backup', async () => {
      const place = emptyPlace(kind);
      await withInstance(place, ({ backups }) =>
        backups.restore(join(RELEASES, version, 'backup.zip'), false),
      );
      copyFileSync(join(RELEASES, version, 'app.yaml'), join(place.folder, 'app.yaml'));
      await expectWhole(place, version, 'SQLite');
    });
  });
});

onBothDatabases('the storage version', (kind) => {
  const LATER =
    /was written by a later Ninefold \(storage version \d+; this one reads \d+\)\. Upgrade Ninefold\.\n$/;

  it.each(VERSIONS)('of release %s is what its migrations still make', (version) => {
    const { storageVersion, layout } = aboutOf(version, kind);
    for (const [table, { columns }] of Object.entries(systemTablesAt(storageVersion)))
      expect(Object.keys(columns), `${table}: a released migration is never edited`).toEqual(
        columnsIn(layout, table),
      );
  });

  it.each(VERSIONS)('of release %s migrates to the tables of a new database', async (version) => {
    const place = await unpack(version, kind);
    await withInstance(place, ({ definitions }) => definitions.completeIndexes());
    const fresh = await newPlace(kind, read(version, 'app.yaml'));
    expect(await columnsAt(place), 'The tables have changed without a migration.').toEqual(
      await columnsAt(fresh),
    );
  });

  it('of a later release is refused, in a database and in a backup', async () => {
    const place = await unpack(VERSIONS[0]!, kind);
    const file = join(scratchFolder(), 'later.zip');
    await writeArchive(
      file,
      { storage_version: STORAGE_VERSION + 1, revision: 1, made_at: '', with_files: true },
      [],
    );
    await expect(withInstance(place, ({ backups }) => backups.restore(file, true))).rejects.toThrow(
      'a later Ninefold',
    );

    await query(place, `UPDATE _ninefold SET storage_version = ${STORAGE_VERSION + 1}`);
    expect(await ninefold(['serve', place.folder, '--port', '0'], place)).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(LATER),
    });
  });
});
