import { once } from 'node:events';
import { rmSync } from 'node:fs';
import { request } from 'node:http';
import { connect } from 'node:net';
import { expect, it, onTestFinished } from 'vitest';
import { onBothDatabases } from '../support/databases.ts';
import { deploy, sqliteFileOf } from '../support/deployment.ts';
import { listen } from '../support/events.ts';
import { allRecords } from '../import-export/support.ts';
import { PATIENTLY } from '../workflows/support.ts';
import { LEDGER } from './ledger.ts';

onBothDatabases('a server', (kind) => {
  it('finishes the requests under way when it is told to stop, and takes no more', async () => {
    const app = await deploy(kind, LEDGER);
    let server = await app.serve();
    onTestFinished(() => void server.stop('SIGKILL'));
    const { admin, url } = server;
    const events = await listen(admin);
    const unused = connect(Number(new URL(url).port), '127.0.0.1').on('error', () => undefined);
    await once(unused.resume(), 'connect');
    // On SQLite, an export leaves a child process that has the database open.
    await allRecords(admin, 'order');
    const slow = request(`${url}/api/records/order`, {
      method: 'POST',
      headers: { ...app.headers, 'content-type': 'application/json', expect: '100-continue' },
    });
    await once(slow, 'continue');
    slow.write('{"tag": ');

    const ended = server.stop('SIGTERM');
    await expect
      .poll(() => admin.get('/health').catch(({ cause }) => cause.code), PATIENTLY)
      .toBe('ECONNREFUSED');
    await expect.poll(() => unused.closed && events.stream.ended, PATIENTLY).toBe(true);
    const [response] = await once(slow.end('"late"}'), 'response');
    expect(response.resume().statusCode).toBe(201);
    expect((await ended).status).toBe(0);
    // After a clean stop, a copy of the one file is whole.
    if (kind === 'SQLite') rmSync(`${sqliteFileOf(app)}-wal`, { force: true });
    server = await app.serve();
    expect(await server.admin.list('order')).toMatchObject([{ tag: 'late' }]);
  });
});
