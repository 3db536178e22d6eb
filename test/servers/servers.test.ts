import { createHash, randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer, request } from 'node:http';
import { join } from 'node:path';
import pg from 'pg';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { Ledger, LEDGER } from '../durability/ledger.ts';
import { ok, outcome, type Client } from '../support/client.ts';
import { ninefold } from '../support/command.ts';
import { hasPostgres, scratchFolder } from '../support/databases.ts';
import {
  deploy,
  emptyPlace,
  expectHealth,
  query,
  serveAt,
  type Deployment,
  type Served,
} from '../support/deployment.ts';
import { listen } from '../support/events.ts';
import { proxyTo } from '../support/proxy.ts';
import { hasS3, startS3 } from '../support/s3.ts';
import { resultOf, upload } from '../import-export/support.ts';
import { batch, column, itemsAt, PATIENTLY } from '../workflows/support.ts';

const MEGABYTE = 1024 * 1024;
const SOURCE = `${LEDGER.replace(
  'entities:',
  `entities:
  paper: { fields: { scan: file, tag: text, note: text } }
  job: { fields: { position: integer } }
  visit: { fields: { position: integer } }`,
)}
  paper:
    announce: { do: [{ call: hook }] }
  job:
    visit: { every: '* * * * * *', do: [{ create: visit, values: { position: position } }] }
calls:
  hook: { post: { env: HOOK } }
`;

const digestOf = (bytes: Uint8Array) => createHash('sha256').update(bytes).digest('hex');

async function downloaded({ url, headers }: Client, id: string) {
  return digestOf(new Uint8Array(await (await fetch(`${url}/api/files/${id}`, { headers })).arrayBuffer()));
}

describe.skipIf(!hasPostgres || !hasS3)('two servers on PostgreSQL and S3', () => {
  let app: Deployment, s3: Awaited<ReturnType<typeof startS3>>;
  const servers: Record<string, Served> = {};
  const folders = { a: '', b: '' };

  /** Server a's webhooks are never answered. */
  const posts = { a: [], b: [] };
  const receiver = createServer(({ url, headers }, response) => {
    posts[url.slice(1)].push(headers['webhook-id']);
    if (url === '/b') response.writeHead(204).end();
    else receiver.emit('held');
  });

  /** They have nothing in common but the database and the bucket. */
  async function start(name: string) {
    const env = {
      ...app.env,
      TMPDIR: scratchFolder(),
      PGAPPNAME: name,
      HOOK: `http://127.0.0.1:${receiver.address().port}/${name}`,
      NINEFOLD_MAX_DELIVERY_SECONDS: '1',
      NINEFOLD_MAX_READ_SECONDS: '100',
    };
    servers[name] = await serveAt({ folder: folders[name], env }, app.headers);
  }

  beforeAll(async () => {
    s3 = await startS3();
    await once(receiver.listen(0, '127.0.0.1'), 'listening');
    app = await deploy('PostgreSQL', SOURCE, s3.environment('shared'));
    for (const name of ['a', 'b']) writeFileSync(join((folders[name] = scratchFolder()), 'app.yaml'), SOURCE);
    await Promise.all(['a', 'b'].map(start));
  });
  afterAll(async () => {
    await Promise.all([...Object.values(servers).map((server) => server.stop('SIGKILL')), s3?.stop()]);
    receiver.close().closeAllConnections();
  });

  it('tell listeners of what the other wrote', async () => {
    const events = await listen(servers.b.admin);
    await events.until(`change paper ${(await servers.a.admin.create('paper')).id}`);
    events.close();
  });

  it('count wrong passwords together', async () => {
    const outcomes = [];
    for (const name of 'ababababab')
      outcomes.push(
        (await servers[name].anonymous.post('/auth/sign-in', { email: 'x@example.com', password: 'wrong' }))
          .status,
      );
    expect(outcomes).toEqual([...Array(8).fill(401), 429, 429]);
  });

  it('follow an edit in the browser, which a file that is behind does not undo', async () => {
    async function edit(reads: Served, applies: Served, old: string, fresh: string) {
      const { source, digest } = ok(await reads.admin.get('/definition'));
      const edited = { source: source.replace(old, fresh) };
      const approved = ok(await reads.admin.post('/definition/plan', edited));
      const body = { ...edited, digest, approved, allow_data_loss: true };
      expect(ok(await applies.admin.post('/definition/apply', body))).toMatchObject({
        applied: true,
        kept: null,
      });
      return edited.source;
    }
    const events = await listen(servers.b.admin);
    await edit(servers.b, servers.a, ', note: text', '');
    await events.until('app');
    events.close();

    await servers.b.stop();
    await start('b');
    expect(await servers.b.admin.create('paper')).not.toHaveProperty('note');

    const source = await edit(servers.a, servers.b, 'name: Test', 'name: Both');
    expect(source).not.toContain('note');
    expect(readFileSync(join(folders.b, 'app.yaml'), 'utf8')).toBe(source);
    expect(ok(await servers.a.admin.get('/definition'))).toEqual(
      ok(await servers.b.admin.get('/definition')),
    );
  });

  it("take each of a timer's ticks once, and finish the one whose server is killed", async () => {
    const positions = [0, 1, 2, 3];
    const began = Date.now();
    ok(
      await batch(
        servers.a.admin,
        ...positions.map((position) => ['POST', '/api/records/job', { position }]),
      ),
    );
    const visits = (server: Served) => column(server.admin, 'visit', 'position', { sort: 'created_at' });

    // A lock on the third job's next visit stops whichever server runs the tick.
    const holder = new pg.Client(app.env.NINEFOLD_DATABASE_URL);
    await holder.connect();
    await holder.query(`SELECT pg_advisory_lock(1);
      CREATE FUNCTION wait() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN PERFORM pg_advisory_xact_lock(1); RETURN NEW; END'`);
    await holder.query(
      'CREATE TRIGGER wait BEFORE INSERT ON visit FOR EACH ROW WHEN (NEW.position = 2) EXECUTE FUNCTION wait()',
    );
    const waiting = () =>
      query(
        app,
        "SELECT application_name FROM pg_stat_activity WHERE datname = current_database() AND wait_event = 'advisory'",
      );
    await expect.poll(waiting, PATIENTLY).toHaveLength(1);
    const [{ application_name: victim }] = await waiting();
    await servers[victim].stop('SIGKILL');
    await holder.end();

    const survivor = servers[victim === 'a' ? 'b' : 'a'];
    const before = await visits(survivor);
    expect(before.slice(-2)).toEqual([0, 1]);
    // In place of a minute's wait.
    await query(
      app,
      `UPDATE _marks SET value = (value::jsonb || '{"heardAt": 1}')::text WHERE name = 'progress of job.visit'`,
    );
    await expect
      .poll(async () => (await visits(survivor)).length, PATIENTLY)
      .toBeGreaterThanOrEqual(before.length + 6);
    const after = await visits(survivor);
    expect(after).toEqual(after.map((_, index) => index % positions.length));
    expect(after.length / positions.length).toBeLessThanOrEqual((Date.now() - began) / 1000 + 2);
    for (const { id } of await survivor.admin.list('job'))
      ok(await survivor.admin.delete(`/records/job/${id}`), 204);
    await start(victim);
  });

  it.each([0, 1000, 5 * MEGABYTE, 10 * MEGABYTE + 1])('share a file of %i bytes', async (size) => {
    const bytes = randomBytes(size);
    const scan = ok(await servers.a.admin.post('/files?name=scan.bin', bytes), 201);
    await servers.b.admin.create('paper', { scan });
    expect(await downloaded(servers.b.admin, scan.id)).toBe(digestOf(bytes));
    expect(await s3.objects('shared')).toContain(`shared/${scan.id}`);
    expect((await fetch(`${s3.url}/shared/${scan.id}`)).status).toBe(403);
    expect(existsSync(join(folders.a, 'data', 'files'))).toBe(false);
  });

  it('pass an upload on while it arrives, and leave nothing of one that breaks off', async () => {
    const before = await s3.objects('shared');
    const sending = request(`${servers.a.url}/api/files?name=long.bin`, {
      method: 'POST',
      headers: app.headers,
    });
    sending.on('error', () => undefined).write(randomBytes(6 * MEGABYTE));
    await expect.poll(s3.unfinishedUploads, PATIENTLY).toHaveLength(1);
    sending.destroy();
    await expect.poll(s3.unfinishedUploads, PATIENTLY).toEqual([]);
    expect(await s3.objects('shared')).toEqual(before);
  });

  it('import a file that the other was sent, until it is removed', async () => {
    const [a, b] = [servers.a.admin, servers.b.admin];
    const id = await upload(a, 'papers.csv', 'tag\nfirst\nsecond\n');
    await Promise.all([1, 2].map(() => resultOf(b, '/import/paper/preview', { upload: id })));
    expect(await resultOf(b, '/import/paper', { upload: id })).toMatchObject({ saved: true, created: 2 });
    ok(await b.delete(`/uploads/${id}`), 204);
    expect(outcome(await a.post('/import/paper', { upload: id }))).toBe('404 NOT_FOUND');
    expect(await s3.objects('shared')).not.toContain(`shared/${id}`);
  });

  it('lose no write and no webhook when one is killed, and back up from the bucket', async () => {
    const [a, b] = [servers.a, servers.b];
    const ledger = await Ledger.open(a.admin);
    const [doomed, lasting] = [ledger.keepWriting(a.admin), ledger.keepWriting(b.admin)];
    await doomed.nextOfEach();
    const killed = once(receiver, 'held').then(() => Promise.all([a.stop('SIGKILL'), doomed.stop()]));
    const { id } = await b.admin.create('paper');
    while (posts.a.length === 0) await b.admin.run('paper', id, 'announce');
    await killed;
    await lasting.nextOfEach();
    await lasting.stop();
    expect((await ledger.verify(b.admin, app)).length).toBeGreaterThan(0);

    const pending = async () => (await itemsAt(b.admin, '/deliveries', { status: 'pending' })).length;
    await expect.poll(pending, PATIENTLY).toBe(0);
    const sent = await query(app, "SELECT id FROM _outbox WHERE kind = 'webhook'");
    expect(new Set(posts.b).size).toBe(sent.length);
    expect(posts.b).toEqual(expect.arrayContaining(posts.a));

    const file = join(scratchFolder(), 'app.zip');
    const withoutBucket = { NINEFOLD_DATABASE_URL: app.env.NINEFOLD_DATABASE_URL };
    expect(await ninefold(['backup', folders.a, '--out', file], { env: withoutBucket })).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/none of the \d+ uploaded files was found\. Run the command with/),
    });
    expect((await ninefold(['backup', folders.a, '--out', file], app)).status).toBe(0);
    const copy = emptyPlace('SQLite', s3.environment('copy'));
    expect((await ninefold(['restore', copy.folder, '--from', file], copy)).status).toBe(0);
    const restored = await serveAt(copy, app.headers);
    onTestFinished(() => void restored.stop('SIGKILL'));
    await ledger.verify(restored.admin, copy);
    expect(existsSync(join(copy.folder, 'data', 'files'))).toBe(false);
  });

  it('say when the bucket refuses their key or is out of reach, and recover', async () => {
    const network = await proxyTo(app.env.NINEFOLD_S3_URL);
    const [wrong, server] = await Promise.all([
      app.serve({ NINEFOLD_S3_SECRET_ACCESS_KEY: 'wrong' }),
      app.serve({ NINEFOLD_S3_URL: network.url }),
    ]);
    onTestFinished(() => void (network.close(), wrong.stop('SIGKILL'), server.stop('SIGKILL')));
    const send = ({ admin }: Served) => admin.post('/files?name=a.txt', 'text');
    expect(await send(wrong)).toMatchObject({
      status: 503,
      body: { detail: 'The file store refused the request (SignatureDoesNotMatch).' },
    });

    const { id } = ok(await send(server), 201);
    network.cut();
    for (const reply of [await send(server), await server.admin.get(`/files/${id}`)])
      expect(reply).toMatchObject({
        status: 503,
        body: { detail: expect.stringContaining('cannot be reached') },
      });
    await server.admin.create('paper');
    await expectHealth(server, 200, { status: 'degraded', failing: ['files'] });
    network.mend();
    await expectHealth(server, 200, { status: 'ok' });
    expect((await server.admin.get(`/files/${id}`)).text).toBe('text');
  });
});
