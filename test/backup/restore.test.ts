import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { definition, startApp } from '../support/app.ts';
import { Client, ok } from '../support/client.ts';
import { ninefold, serving } from '../support/command.ts';
import { databaseEnvironment, hasPostgres, scratchFolder } from '../support/databases.ts';

const SOURCE = definition(`
entities:
  account:
    fields:
      name: text
      number: sequence
      balance: { type: decimal, scale: 4 }
      open: boolean
      since: date
      seen: datetime
      at: time
      tags: { type: choice, values: [a, b], multiple: true }
      parent: { type: ref, to: account }
      scan: file
`);

async function everything(admin: Client) {
  const accounts = await admin.list('account');
  const about = accounts.map(async ({ id, scan }) => [
    await admin.history('account', id),
    ok(await admin.get(`/records/account/${id}/comments`)),
    scan && (await admin.get(`/files/${scan.id}`)).text,
  ]);
  return [
    accounts,
    await Promise.all(about),
    ok(await admin.get('/trash/account')),
    await admin.list('user'),
  ];
}

describe('backup and restore', () => {
  it.skipIf(!hasPostgres)('carry an app whole from SQLite into PostgreSQL and back', async () => {
    const app = await startApp('SQLite', SOURCE);
    const { admin } = app;
    const scan = ok(await admin.post('/files?name=scan.txt', 'Größe\n\u0000'), 201);
    const first = await admin.create('account', {
      name: 'Line\nbreak \u2028 "😀"',
      balance: '-99999999999999.9999',
      open: false,
      since: '0001-01-01',
      seen: '2026-03-01T08:30:00.123Z',
      at: '23:59',
      tags: ['b'],
      scan,
    });
    const [second, third] = [
      await admin.create('account', { parent: first.id }),
      await admin.create('account'),
    ];
    await admin.update('account', first.id, { parent: second.id });
    ok(await admin.post(`/records/account/${first.id}/comments`, { text: 'Kept' }), 201);
    ok(await admin.delete(`/records/account/${third.id}`), 204);
    const whole = await everything(admin);
    const file = join(scratchFolder(), 'app.zip');
    expect((await ninefold(['backup', app.instance.folder, '--out', file])).status).toBe(0);
    await app.stop();

    for (const kind of ['PostgreSQL', 'SQLite'] as const) {
      const [folder, env] = [join(scratchFolder(), 'app'), databaseEnvironment(kind)];
      expect(await ninefold(['restore', folder, '--from', file], { env })).toMatchObject({ status: 0 });
      expect(readFileSync(join(folder, 'app.yaml'), 'utf8')).toBe(SOURCE);
      expect((await ninefold(['restore', folder, '--from', file], { env })).stderr).toContain('--replace');
      const server = await serving(['serve', folder], { env });
      const again = new Client(server.url, admin.headers);
      expect(await everything(again)).toEqual(whole);
      expect(ok(await again.post('/records/account?dry_run=true'), 201).number).toBe('4');
      await server.stop();
      expect((await ninefold(['backup', folder, '--out', file], { env })).status).toBe(0);
    }
  });

  it('refuse a file that is cut off or damaged, and change nothing', async () => {
    const app = await startApp('SQLite', SOURCE);
    const scan = ok(await app.admin.post('/files?name=scan.txt', 'original'), 201);
    await app.admin.create('account', { scan });
    const file = join(scratchFolder(), 'app.zip');
    await app.instance.backups.write(file);
    const bytes = readFileSync(file);
    const altered = Buffer.from(bytes.toString('latin1').replace('original', 'tampered'), 'latin1');
    for (const bad of [bytes.subarray(0, bytes.length - 30), altered, Buffer.from('text')]) {
      writeFileSync(file, bad);
      await expect(app.instance.backups.restore(file, true)).rejects.toThrow(
        'is not a whole Ninefold backup',
      );
    }
    expect((await app.admin.get(`/files/${scan.id}`)).text).toBe('original');
    await app.stop();
  });
});
