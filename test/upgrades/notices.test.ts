import { hash } from 'node:crypto';
import { expect, it, onTestFinished } from 'vitest';
import { listen } from '../../src/server/http/listen.ts';
import { webApp } from '../../src/server/http/web-app.ts';
import { newId } from '../../src/server/records/ids.ts';
import { Instance } from '../../src/server/instance.ts';
import { readSettings } from '../../src/server/settings.ts';
import { load } from '../support/app.ts';
import { Client, ok } from '../support/client.ts';
import { onBothDatabases } from '../support/databases.ts';
import { query } from '../support/deployment.ts';
import { startMailbox } from '../support/mailbox.ts';
import { itemsAt, noticesOf, PATIENTLY } from '../workflows/support.ts';
import { aboutOf, read, unpack } from './unpack.ts';

const SOURCE = read('0.1.0', 'app.yaml');

onBothDatabases('the notices and keys of 0.1.0', (kind) => {
  it('follow their comments and their records, in the app and by mail', async () => {
    const place = await unpack('0.1.0', kind);
    const insert = (table: string, ...values: unknown[]) =>
      query(
        place,
        `INSERT INTO ${table} VALUES (${values.map((value) => (typeof value === 'string' ? `'${value}'` : String(value)))})`,
      );
    const [{ user_id: clerkId, record_id: order }] = await query(
      place,
      'SELECT user_id, record_id FROM _notices',
    );
    const [{ id: adminId }] = await query(place, `SELECT id FROM "user" WHERE name = 'Admin'`);
    const [{ id: other }] = await query(place, `SELECT id FROM "order" WHERE number = 'O-0003'`);

    const minute = (count: number) => `2026-12-27T10:0${count}:00.000Z`;
    /** A notice with its unsent mail, as 0.1.0 stored them. */
    async function notice(message: string, at: string, record: string | null) {
      await insert('_notices', newId(), clerkId, message, at, record && 'order', record, null);
      const link = record && `/r/order/${record}`;
      await insert(
        '_outbox',
        newId(),
        'mail',
        'clerk@example.com',
        message,
        link,
        'pending',
        1,
        at,
        '2020',
        null,
      );
    }
    const [edited, mentions] = [newId(), JSON.stringify([{ id: clerkId, name: 'Clerk' }])];
    await insert('_comments', edited, order, adminId, '@Clerk Polite', mentions, minute(1), minute(3));
    await notice('Someone mentioned you on Harbour cranes: @Clerk Rude', minute(1), order);
    await notice('Someone mentioned you on Harbour cranes: @Clerk Deleted', minute(4), order);
    await notice('O-0003 was sent.', minute(5), other);
    await notice('hidden was sent.', minute(6), null);
    await notice('Welcome aboard.', minute(7), null);

    const digest = (value: unknown) => hash('sha256', JSON.stringify(value));
    const guestWrite = digest([['POST', '/api/records/customer', { code: 'G' }, undefined]]);
    const reply = JSON.stringify([{ status: 201, body: { id: other } }]);
    await insert('_replies', digest([null, 'guest']), guestWrite, reply, new Date().toISOString());

    const mailbox = await startMailbox();
    const instance = await Instance.open(
      place.folder,
      readSettings({ ...place.env, ...mailbox.environment }),
    );
    const server = await listen(webApp(instance).fetch, '127.0.0.1', 0);
    onTestFinished(() =>
      server
        .close()
        .then(() => instance.close())
        .then(mailbox.stop),
    );
    const { callers } = aboutOf('0.1.0', kind);
    const [admin, clerk] = [new Client(server.url, callers.admin), new Client(server.url, callers.clerk)];

    const later = ['Someone mentioned you on Harbour cranes: @Clerk Polite', 'Welcome aboard.'];
    expect((await noticesOf(clerk)).sort()).toEqual(['O-0001 was sent.', ...later]);
    expect(ok(await clerk.get('/notices')).unread).toBe(3);
    const waiting = async () =>
      (await itemsAt(admin, '/deliveries', { status: 'pending' })).filter(({ kind }) => kind === 'mail');
    await expect.poll(waiting, PATIENTLY).toEqual([]);
    expect(mailbox.mails.map(({ raw }) => /^Subject: Test: (.*)/m.exec(raw)![1]).sort()).toEqual(later);
    const stored = [
      await query(place, 'SELECT * FROM _notices'),
      await query(place, 'SELECT * FROM _outbox'),
    ];
    expect(JSON.stringify(stored)).not.toMatch(/Rude|Deleted/);

    ok(await admin.delete(`/records/order/${order}/comments/${edited}`), 204);
    const changed = SOURCE.replace('except: [rate]', 'except: [rate, number]').replace(
      'roles:',
      'roles:\n  public: { grants: [{ entity: customer, can: [create] }] }',
    );
    expect((await instance.changes.apply(load(changed))).applied).toBe(true);
    expect((await noticesOf(clerk)).sort()).toEqual(['Welcome aboard.', 'hidden was sent.']);

    const asGuest = async (code: string) =>
      ok(
        await new Client(server.url).post('/records/customer', { code }, { 'idempotency-key': 'guest' }),
        201,
      ).id;
    expect(await asGuest('G')).toBe(other);
    expect(await asGuest('H')).not.toBe(other);
  });
});
