import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import pg from 'pg';
import { expect, it, onTestFinished, vi } from 'vitest';
import { log } from '../../src/server/log.ts';
import { readSettings } from '../../src/server/settings.ts';
import { definition } from '../support/app.ts';
import { Client, ok } from '../support/client.ts';
import { serving, start } from '../support/command.ts';
import { databaseEnvironment, onBothDatabases, scratchFolder } from '../support/databases.ts';

const SOURCE = definition(`
entities: { note: { fields: { name: text } } }
screens: { diary: { type: calendar, entity: note, from: created_at } }`);
const METRICS_TOKEN = 'secret-of-the-metrics';

async function runBehindItsBack(folder: string, url: string, statement: string) {
  if (!url) return new Sqlite(join(folder, 'data/app.sqlite')).exec(statement).close();
  const client = new pg.Client(url);
  await client.connect();
  await client.query(statement).finally(() => client.end());
}

onBothDatabases('a running server', (kind) => {
  it('logs and counts each request by its route, and names the cause of a 500, but no secret', async () => {
    const folder = scratchFolder();
    writeFileSync(join(folder, 'app.yaml'), SOURCE);
    const url = databaseEnvironment(kind).NINEFOLD_DATABASE_URL!.replace('@', ':secret-of-the-database@');
    const env = { NINEFOLD_DATABASE_URL: url, NINEFOLD_METRICS_TOKEN: METRICS_TOKEN };
    const server = await serving(['serve', folder], { env });
    onTestFinished(async () => void (await server.stop()));

    const link = /first-admin#(\S+)/.exec(server.output.stdout)![1]!;
    const person = { email: 'secret-address@example.com', password: 'secret-of-the-admin' };
    const stranger = new Client(server.url);
    const first = await stranger.post('/auth/first-admin', { token: link, name: 'Admin', ...person });
    const cookie = first.headers.getSetCookie()[0]!.split(';')[0]!;
    const { token } = ok(await new Client(server.url, { cookie }).post('/auth/tokens', { name: 'x' }), 201);
    const admin = new Client(server.url, { authorization: `Bearer ${token}` });
    await admin.create('note', { name: 'secret-value' });
    const listed = await admin.get('/records/note', {
      filter: "name == 'secret-filter'",
      search: 'secret-word',
    });
    const { path: feed } = ok(await admin.post('/feeds', { screen: 'diary' }), 201);
    const fed = await fetch(server.url + feed);
    expect(await fed.text()).toContain('SUMMARY:secret-value');
    const refused = await stranger.post('/auth/sign-in', { ...person, password: 'secret-guess' });
    for (const path of [
      '/records/secret-entity',
      '/records/note/secret-id',
      '/secret-path',
      '/records/note?filter=secret_name',
    ])
      await admin.get(path);
    await admin.post('/records/note', '{"secret-body');
    await fetch(`${server.url}/secret-page?secret-query`);
    await runBehindItsBack(folder, url, 'ALTER TABLE note RENAME TO lost');
    const failed = await admin.get('/records/note', { filter: "name == 'secret-filter'" });

    const scrape = (secret = '') =>
      fetch(`${server.url}/-/metrics`, { headers: { authorization: `Bearer ${secret}` } });
    expect([(await scrape()).status, (await scrape(token)).status]).toEqual([401, 401]);
    const metrics = await (await scrape(METRICS_TOKEN)).text();
    for (const [status, count] of [
      [200, 1],
      [404, 1],
      [500, 1],
    ])
      expect(metrics).toContain(
        `ninefold_http_request_duration_seconds_count{method="GET",route="/api/records/:entity",status="${status}"} ${count}\n`,
      );
    expect(metrics).toContain('process_resident_memory_bytes');

    const { stderr } = await server.stop();
    const lines = stderr
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
    const about = ({ headers }) =>
      lines.filter(({ request_id }) => request_id === headers.get('x-request-id'));
    expect(about(listed)).toMatchObject([
      {
        level: 'info',
        method: 'GET',
        route: '/api/records/:entity',
        entity: 'note',
        status: 200,
        user: first.body.me.id,
        address: '127.0.0.1',
      },
    ]);
    expect(about(fed)).toMatchObject([{ route: '/api/feeds/:secret/calendar.ics', status: 200 }]);
    expect(about(refused)).toMatchObject([{ route: '/api/auth/sign-in', code: 'UNAUTHENTICATED' }]);
    expect(failed.body).toMatchObject({ code: 'INTERNAL', request_id: failed.headers.get('x-request-id') });
    expect(about(failed)).toMatchObject([
      { level: 'error', err: { message: expect.stringContaining('note') } },
      { status: 500 },
    ]);
    expect(lines.at(-1), 'the last line is written at exit').toMatchObject({
      route: '/-/metrics',
      status: 200,
    });
    for (const secret of ['secret-', 'secret_', link, cookie.split('=')[1], token, feed.split('/')[3]])
      expect(stderr + metrics).not.toContain(secret);
  });
});

it('serves and stops while nobody reads its log', async () => {
  const folder = scratchFolder();
  writeFileSync(join(folder, 'app.yaml'), SOURCE);
  const { child, output } = start(['serve', folder, '--port', '0'], {});
  onTestFinished(() => void child.kill('SIGKILL'));
  child.stderr.pause();
  await once(child.stdout, 'data');
  const url = `${/http:\S+/.exec(output.stdout)![0]}/api/health`;
  for (let round = 0; round < 100; round++)
    await Promise.all(Array.from({ length: 20 }, async () => (await fetch(url)).text()));
  child.kill();
  expect(await once(child, 'exit')).toEqual([0, null]);
});

it('logs an error without the addresses, values and rows that it quotes', async () => {
  const write = vi.spyOn(process.stderr, 'write').mockReturnValue(true);
  onTestFinished(() => write.mockRestore());
  const cause = Object.assign(new Error('invalid input syntax for type numeric: "secret"'), {
    code: '22P02',
    detail: 'Failing row contains (secret)',
  });
  const err = new Error(
    'postgres://app:se@cret/secret@db.example:5432/app?password=secret and https://hooks.example/secret',
    { cause },
  );
  log.error({ err }, 'It failed');
  const written = () => write.mock.calls.join('');
  await expect
    .poll(written, { timeout: 15_000 })
    .toContain('postgres://db.example:5432 and https://hooks.example');
  expect(written()).toContain('22P02');
  expect(written()).not.toContain('cret');
});

it.each([
  ['NINEFOLD_URL', 'app.example.com'],
  ['NINEFOLD_URL', 'https://example.com/app'],
  ['NINEFOLD_LOG_LEVEL', 'loud'],
  ['NINEFOLD_METRICS_TOKEN', 'short'],
])('refuses %s=%s', (name, value) => {
  expect(() => readSettings({ [name]: value })).toThrow(name);
});
