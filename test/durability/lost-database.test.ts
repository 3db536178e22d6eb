import { afterAll, afterEach, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { ok, type Reply } from '../support/client.ts';
import { hasPostgres } from '../support/databases.ts';
import { deploy, expectHealth, query, type Deployment, type Served } from '../support/deployment.ts';
import { listen } from '../support/events.ts';
import { proxyTo } from '../support/proxy.ts';
import { Ledger, LEDGER } from './ledger.ts';

const LOST = 'The database cannot be reached.';

function expectLost({ status, body }: Reply, advice = 'Try again in a moment.') {
  expect({ status, ...body }).toMatchObject({ status: 503, code: 'BUSY', detail: `${LOST} ${advice}` });
}

const WITH_TIMER = `${LEDGER}
  reading:
    count: { every: '0 0 1 1 *', do: [{ set: { position: position + 1 } }] }
`;

describe.skipIf(!hasPostgres)('a server that loses PostgreSQL', () => {
  let app: Deployment, server: Served, network: Awaited<ReturnType<typeof proxyTo>>;
  beforeAll(async () => {
    app = await deploy('PostgreSQL', WITH_TIMER);
    network = await proxyTo(app.env.NINEFOLD_DATABASE_URL!);
    server = await app.serve({ NINEFOLD_DATABASE_URL: network.url });
  });
  afterEach(() => void network.mend());
  afterAll(() => (network.close(), server.stop('SIGKILL')));

  const tagged = (tag: string) => server.admin.list('order', { filter: `tag == '${tag}'` });

  it('loses no write when the connections are cut, or ended by PostgreSQL, under load', async () => {
    const ledger = await Ledger.open(server.admin);
    const writers = ledger.keepWriting(server.admin, LOST);
    await writers.nextOfEach();
    network.cut();
    await expectHealth(server, 503, { code: 'BUSY' });
    network.mend();
    await writers.nextOfEach();
    await query(
      app,
      'SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()',
    );
    await writers.nextOfEach();
    await writers.stop();
    await expectHealth(server, 200, { status: 'ok' });
    expect((await ledger.verify(server.admin, app)).length).toBeGreaterThan(0);
  });

  it('says so while idle, ends event streams, and recovers', async () => {
    const { admin, anonymous } = server;
    const before = await listen(admin);
    network.cut();
    for (const reply of [anonymous.get('/health'), admin.get('/records/order'), admin.post('/records/order')])
      expectLost(await reply);
    await expect.poll(() => before.stream.ended, { timeout: 30_000 }).toBe(true);

    network.mend();
    await expectHealth(server, 200, { status: 'ok' });
    const after = await listen(admin);
    await after.until(`change order ${(await admin.create('order')).id}`);
    after.close();
  });

  it('saves nothing of a transaction that is cut in the middle', async () => {
    // At the history's values: the text of a prepared statement is not sent again.
    network.cutAt(/\[null,\\"cut/);
    expectLost(await server.admin.post('/records/order', { tag: 'cut', lines: [{ tag: 'cut' }] }));
    expect(await tagged('cut')).toEqual([]);
    expect(await server.admin.list('line', { filter: "tag == 'cut'" })).toEqual([]);
  });

  it.each([true, false])(
    'leaves a commit open whose answer is lost (delivered: %s), and a key settles it',
    async (delivers) => {
      const tag = `unsure ${delivers}`;
      const send = () => server.admin.post('/records/order', { tag }, { 'idempotency-key': tag });
      network.cutAt(/COMMIT/, { delivers, after: new RegExp(tag) });
      expectLost(await send(), 'The change may or may not have been saved.');
      expect(await tagged(tag)).toHaveLength(delivers ? 1 : 0);
      ok(await send(), 201);
      expect(await tagged(tag)).toHaveLength(1);
    },
  );

  it('does not take it for the refusal of a record by a timer', async () => {
    network.cutAt(/UPDATE "reading"/);
    expect(ok(await server.admin.post('/timers/reading.count/run'))).toMatchObject({
      refused: 0,
      finished_at: null,
    });
  });

  it('gives up on a database that has gone silent', async () => {
    const impatient = await app.serve({ NINEFOLD_DATABASE_URL: network.url, NINEFOLD_MAX_READ_SECONDS: '1' });
    onTestFinished(() => void impatient.stop('SIGKILL'));
    // Several connections are open then, so the request need not wait for a new one.
    await Promise.all([1, 2, 3, 4].map(() => impatient.admin.get('/records/account')));
    network.silence();
    expectLost(await impatient.anonymous.get('/health'));
    network.mend();
    await expectHealth(impatient, 200, { status: 'ok' });
  });
});
