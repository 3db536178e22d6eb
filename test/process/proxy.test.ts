import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import type { IncomingMessage } from 'node:http';
import { request } from 'node:https';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { afterAll, beforeAll, describe, expect, it, vi } from 'vitest';
import { definition, startApp, type TestApp } from '../support/app.ts';
import { scratchFolder } from '../support/databases.ts';
import { freePort } from '../support/postgres.ts';
import { findProgram } from '../support/programs.ts';

const SOURCE = definition(`
entities:
  note: { fields: { name: text } }
roles:
  public: { grants: [{ entity: note, can: [create] }] }
`);
const DOCUMENTED = /```nginx\n(.*?)```/s.exec(
  readFileSync(new URL('../../docs/operations/deploying.md', import.meta.url), 'utf8'),
)![1]!;
const ANN = { email: 'ann@example.com', password: 'a long password' };

describe.skipIf(!findProgram('nginx')).each([
  ['NINEFOLD_URL', ''],
  ['X-Forwarded-Host', 'proxy_set_header X-Forwarded-Host $http_host;'],
])('behind nginx with TLS and a rewritten Host, told its address by %s', (_, forwarding) => {
  const folder = scratchFolder();
  let app: TestApp, nginx, origin: string, cookie: string;

  function send(method: string, path: string, headers = {}, body?: object, localAddress = '127.0.0.1') {
    const options = { method, localAddress, agent: false, ca: readFileSync(join(folder, 'certificate.pem')) };
    return new Promise<IncomingMessage>((resolve, reject) =>
      request(
        `${origin}/api${path}`,
        { ...options, headers: { 'content-type': 'application/json', ...headers } },
        resolve,
      )
        .on('error', reject)
        .end(JSON.stringify(body)),
    );
  }
  const statusOf = async (...given: Parameters<typeof send>) => (await send(...given)).resume().statusCode;
  const signIn = async () =>
    (await send('POST', '/auth/sign-in', { origin }, ANN)).resume().headers['set-cookie']![0]!;

  beforeAll(async () => {
    const port = await freePort();
    origin = `https://127.0.0.1:${port}`;
    app = await startApp('SQLite', SOURCE, {
      NINEFOLD_URL: forwarding ? '' : origin,
      NINEFOLD_PROXIES: '1',
      NINEFOLD_MAX_PUBLIC_WRITES: '1',
    });
    await app.person(['admin'], 'Ann', ANN.password);
    const certify =
      'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1';
    execFileSync('openssl', `${certify} -keyout key.pem -out certificate.pem`.split(' '), {
      cwd: folder,
      stdio: 'pipe',
    });
    const server = DOCUMENTED.replace('443', `127.0.0.1:${port}`)
      .replaceAll('/etc/ssl/app', folder)
      .replace('http://127.0.0.1:3000;', `${app.url}; ${forwarding}`);
    const temporary = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map(
      (name) => `${name}_temp_path ${name};`,
    );
    writeFileSync(
      join(folder, 'nginx.conf'),
      `daemon off; master_process off; pid pid; error_log stderr; events {} http { access_log off; ${temporary.join(' ')} ${server} }`,
    );
    nginx = spawn('nginx', ['-p', folder, '-c', 'nginx.conf', '-e', 'stderr'], { stdio: 'inherit' });
    await vi.waitFor(async () => expect(await statusOf('GET', '/health')).toBe(200), 30_000);
    cookie = (await signIn()).split(';')[0]!;
  });

  afterAll(async () => {
    if (nginx?.kill()) await once(nginx, 'exit');
    await app?.stop();
  });

  it('sets a Secure cookie, whose name does not depend on the server that answered', async () => {
    const [pair, ...attributes] = (await signIn()).split('; ');
    expect(pair!.split('=')[0]).toBe(`ninefold_${new URL(origin).port}`);
    expect(attributes).toEqual(expect.arrayContaining(['Secure', 'HttpOnly', 'SameSite=Lax']));
  });

  it('takes a write from its own pages alone', async () => {
    const write = (headers: object) => statusOf('POST', '/records/note', { cookie, ...headers }, {});
    expect(await write({ origin })).toBe(201);
    expect(await write({ origin, 'sec-fetch-site': 'same-origin' })).toBe(201);
    expect(await write({ origin: app.url })).toBe(403);
    expect(await write({ origin: 'https://other.example', 'x-forwarded-host': 'other.example' })).toBe(403);
    if (!forwarding) expect(await write({ origin: origin.replace('https', 'http') })).toBe(403);
  });

  it('tells callers apart by the address that the proxy saw, and by none that they claim', async () => {
    const write = (from: string, claimed: string) =>
      statusOf('POST', '/records/note', { 'x-forwarded-for': claimed }, {}, from);
    expect(await write('127.0.0.2', '127.0.0.8')).toBe(201);
    expect(await write('127.0.0.2', '127.0.0.9')).toBe(429);
    expect(await write('127.0.0.3', '127.0.0.2')).toBe(201);
  });

  it('passes each event on at once', async () => {
    const stream = await send('GET', '/events', { cookie });
    let heard = '';
    stream.on('data', (piece) => (heard += piece));
    await expect.poll(() => heard, { timeout: 15_000 }).toContain('event: ready');
    const { id } = await app.admin.create('note');
    await expect.poll(() => heard, { timeout: 15_000 }).toContain(id);
    stream.destroy();
  });

  it('passes the longest filter on', async () => {
    const reply = await send(
      'GET',
      `/records/note?filter=${encodeURIComponent(`name == '${'語'.repeat(3990)}'`)}`,
      { cookie },
    );
    expect(await text(reply)).toContain('"items":[]');
  });
});
