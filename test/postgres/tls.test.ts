import { spawnSync } from 'node:child_process';
import { createPrivateKey } from 'node:crypto';
import { cpSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, describe, expect, inject, it, vi } from 'vitest';
import { DEFAULT_LIMITS } from '../../src/core/limits.ts';
import { openPostgres } from '../../src/server/db/postgres/database.ts';
import { connectionConfigs } from '../../src/server/db/postgres/tls.ts';
import { Sql } from '../../src/server/db/sql.ts';
import { selfSigned } from '../support/certificates.ts';
import { databaseEnvironment, hasPostgres, scratchFolder } from '../support/databases.ts';
import { startPostgres } from '../support/postgres.ts';
import { findPostgres } from '../support/programs.ts';

describe('an address without sslmode', () => {
  const tries = (url: string, environment = {}) =>
    connectionConfigs(url, { HOME: scratchFolder(), ...environment }).map(({ ssl }) =>
      ssl ? 'TLS' : 'plain',
    );

  it('connects with TLS alone off loopback, unless the operator says otherwise', () => {
    for (const host of [
      'db.example.com/shop',
      '10.0.0.5/shop',
      '[2001:db8::5]/shop',
      'localhost/shop?host=db',
    ])
      expect(tries(`postgres://user:password@${host}`), host).toEqual(['TLS']);
    expect(tries('postgres://db/shop?sslmode=disable')).toEqual(['plain']);
    expect(tries('postgres://db/shop?ssl=0')).toEqual(['plain']);
    expect(tries('postgres://db/shop', { PGSSLMODE: 'prefer' })).toEqual(['TLS', 'plain']);
  });

  it('needs none on loopback or a Unix socket', () => {
    for (const host of ['localhost', '127.0.0.1:5433', '[::1]'])
      expect(tries(`postgres://user@${host}/shop`), host).toEqual(['plain', 'TLS']);
    expect(tries('postgres://user@%2Frun%2Fpostgresql/shop')).toEqual(['plain']);
  });
});

const ENCRYPTED = 'SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()';

// The server's certificate names 127.0.0.1 and not localhost. Each database takes connections of another kind.
const HBA = `
local all all trust
hostnossl only_tls all 127.0.0.1/32 reject
hostssl only_plain all 127.0.0.1/32 reject
hostssl by_certificate all 127.0.0.1/32 cert
host all all 127.0.0.1/32 trust`;

describe.skipIf(!hasPostgres)('sslmode on PostgreSQL', () => {
  let server: Awaited<ReturnType<typeof startPostgres>>;
  let own, other, client;
  beforeAll(async () => {
    [own, other, client] = [selfSigned('server'), selfSigned('other'), selfSigned('ninefold')];
    const files = {
      'server.crt': own.cert,
      'server.key': own.key,
      'clients.crt': client.cert,
      'postgresql.auto.conf': "ssl = on\nssl_ca_file = 'clients.crt'",
      'pg_hba.conf': HBA,
    };
    server = await startPostgres(findPostgres()!, { files });
  });
  afterAll(() => server?.stop());
  afterEach(() => void vi.unstubAllEnvs());

  /** How the pool's connections are made, or why there are none. */
  async function connect(url: string, environment: Record<string, string> = {}) {
    for (const [name, value] of Object.entries({ HOME: scratchFolder(), ...environment }))
      vi.stubEnv(name, value);
    try {
      const database = await openPostgres(url, DEFAULT_LIMITS);
      const rows = await database
        .lookUp((connection) => connection.all(new Sql(ENCRYPTED)))
        .finally(() => database.close());
      return rows[0]![0] === 't' ? 'TLS' : 'plain';
    } catch (error) {
      return (error as Error).message;
    }
  }

  /** Expects the outcome of both Ninefold and psql. A pattern stands for a refusal, with Ninefold's message. */
  async function expectLikePsql(url: string, expected: string | RegExp, environment = {}) {
    const outcome = await connect(url, environment);
    if (typeof expected === 'string') expect(outcome, url).toBe(expected);
    else expect(outcome, url).toMatch(expected);
    const psql = join(findPostgres(['initdb', 'psql'])!, 'psql');
    const { stdout } = spawnSync(psql, ['-XAtw', '-c', ENCRYPTED, url], { encoding: 'utf8' });
    expect({ t: 'TLS', f: 'plain' }[stdout.trim()] ?? 'refused', `psql ${url}`).toBe(
      typeof expected === 'string' ? expected : 'refused',
    );
    vi.unstubAllEnvs();
  }

  it('reads each mode as psql does', async () => {
    const withoutTls = databaseEnvironment('PostgreSQL').NINEFOLD_DATABASE_URL;
    const [noTls, rejected] = [/does not support SSL.*sslmode=disable/, /pg_hba.conf rejects/];
    const databases = [`${server.url}either`, `${server.url}only_tls`, `${server.url}only_plain`, withoutTls];
    for (const [mode, ...expected] of [
      ['prefer', 'TLS', 'TLS', 'plain', 'plain'],
      ['allow', 'plain', 'TLS', 'plain', 'plain'],
      ['disable', 'plain', rejected, 'plain', 'plain'],
      ['require', 'TLS', 'TLS', rejected, noTls],
    ])
      for (const [index, url] of databases.entries())
        await expectLikePsql(`${url}?sslmode=${mode}`, expected[index]!);
    await expectLikePsql(`${server.url}either?ssl=true`, 'TLS');
    await expectLikePsql(
      `${server.url}either?sslmode=required`,
      /sslmode is one of disable, .*not "required"/,
    );
  });

  it('checks certificates as psql does', async () => {
    const [url, untrusted] = [`${server.url}either`, /certificate.*Add sslrootcert=FILE/];
    const misnamed = url.replace('127.0.0.1', 'localhost');
    for (const mode of ['require', 'verify-ca', 'verify-full']) {
      await expectLikePsql(`${url}?sslmode=${mode}&sslrootcert=${own.certFile}`, 'TLS');
      await expectLikePsql(`${url}?sslmode=${mode}&sslrootcert=${other.certFile}`, untrusted);
      await expectLikePsql(`${url}?sslmode=${mode}`, mode === 'require' ? 'TLS' : untrusted);
      await expectLikePsql(
        `${misnamed}?sslmode=${mode}&sslrootcert=${own.certFile}`,
        mode === 'verify-full' ? /Use a host name that the certificate has/ : 'TLS',
      );
    }
    await expectLikePsql(`${url}?sslmode=prefer&sslrootcert=${other.certFile}`, 'plain');
    await expectLikePsql(
      `${url}?sslmode=verify-ca&sslrootcert=${own.certFile}.gone`,
      /sslrootcert cannot be read/,
    );
    const guarded = `${server.url}by_certificate?sslmode=require`;
    await expectLikePsql(`${guarded}&sslcert=${client.certFile}&sslkey=${client.keyFile}`, 'TLS');
    const locked = createPrivateKey(client.key).export({
      type: 'pkcs8',
      format: 'pem',
      cipher: 'aes-256-cbc',
      passphrase: 'a+b',
    });
    writeFileSync(client.keyFile, locked);
    const withKey = `${guarded}&sslcert=${client.certFile}&sslkey=${client.keyFile}`;
    await expectLikePsql(`${withKey}&sslpassword=a+b`, 'TLS');
    await expectLikePsql(`${withKey}&sslpassword=wrong`, /Check the files of sslcert.*sslpassword/);
    await expectLikePsql(guarded, /requires a valid client certificate/);
    expect(await connect(`${url}?sslrootcert=system`)).toMatch(untrusted);
    expect(await connect(`${url}?sslrootcert=system&sslmode=require`)).toContain('needs sslmode=verify-full');
  });

  it("takes psql's variables and usual files, where the address is silent", async () => {
    const url = `${server.url}either`;
    await expectLikePsql(url, 'TLS', { PGSSLMODE: 'require' });
    await expectLikePsql(`${url}?sslmode=disable`, 'plain', { PGSSLMODE: 'require' });
    await expectLikePsql(url, 'TLS', { PGSSLMODE: 'verify-full', PGSSLROOTCERT: own.certFile });
    const HOME = scratchFolder();
    cpSync(other.certFile, join(HOME, '.postgresql/root.crt'));
    await expectLikePsql(`${url}?sslmode=require`, /certificate/, { HOME });
  });

  it('ignores the mode on a Unix socket, and creates a database through one', async () => {
    const place = `host=${server.socketFolder}&port=${new URL(server.url).port}`;
    await expectLikePsql(`postgres://ninefold@/by_socket?${place}&sslmode=verify-full`, 'plain');
  });

  it('names the real cause where TLS is not it', async () => {
    const message = await connect(`${inject('postgres')!.replace('ninefold@', 'nobody@')}shop`);
    expect(message).toMatch(/opened: role "nobody" does not exist\.$/);
  });
});
