import { existsSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import type { ConnectionOptions } from 'node:tls';
import pg from 'pg';
import { isLoopback } from '../../network-address.ts';

/*
 * The driver interprets `sslmode` and related parameters differently from psql, so they are removed from the
 * URL and handled here.
 */

/** For each mode, whether a connection uses TLS, in the order of trying. */
const ATTEMPTS = {
  disable: [false],
  allow: [false, true],
  prefer: [true, false],
  require: [true],
  'verify-ca': [true],
  'verify-full': [true],
};

type Mode = keyof typeof ATTEMPTS;
type Parameters = Record<string, string | undefined>;

/** What the driver's own `ssl` parameter means. psql knows only `true`. */
const MODE_OF_SSL: Parameters = {
  true: 'require',
  1: 'require',
  'no-verify': 'require',
  false: 'disable',
  0: 'disable',
};

/** Where psql looks for each file, below `~/.postgresql`, when no parameter or variable names it. */
const USUAL_FILES = {
  sslrootcert: 'root.crt',
  sslcrl: 'root.crl',
  sslcert: 'postgresql.crt',
  sslkey: 'postgresql.key',
};

export type ConnectionConfig = pg.ClientConfig & { connectionString: string; ssl: ConnectionOptions | false };

function splitAddress(url: string): { connectionString: string; parameters: Parameters } {
  const [, base, query = ''] = /^([^?]*)\??(.*)$/s.exec(url)!;
  const pairs = query.split('&').filter(Boolean);
  const others = pairs.filter((pair) => !pair.startsWith('ssl'));
  // To psql a plus sign is no space.
  const ofTls = new URLSearchParams(
    pairs
      .filter((pair) => pair.startsWith('ssl'))
      .join('&')
      .replaceAll('+', '%2B'),
  );
  return {
    connectionString: others.length > 0 ? `${base}?${others.join('&')}` : base!,
    parameters: Object.fromEntries(ofTls),
  };
}

function modeOf(host: string, parameters: Parameters, environment: NodeJS.ProcessEnv): Mode {
  const { sslmode, ssl, sslrootcert = environment.PGSSLROOTCERT } = parameters;
  if (ssl !== undefined && !Object.hasOwn(MODE_OF_SSL, ssl))
    throw new Error(`ssl=${ssl} means nothing. Use sslmode, as psql does`);
  const stated = sslmode ?? (ssl && MODE_OF_SSL[ssl]) ?? (environment.PGSSLMODE || undefined);
  const usual = isLoopback(host) && Object.keys(parameters).length === 0 ? 'allow' : 'require';
  const mode =
    stated === 'no-verify' ? 'require' : (stated ?? (sslrootcert === 'system' ? 'verify-full' : usual));
  if (!Object.hasOwn(ATTEMPTS, mode))
    throw new Error(`sslmode is one of ${Object.keys(ATTEMPTS).join(', ')}, not "${mode}"`);
  if (sslrootcert === 'system' && mode !== 'verify-full')
    throw new Error(
      'sslrootcert=system needs sslmode=verify-full, since anyone can get a public certificate',
    );
  return mode as Mode;
}

function tlsOptions(mode: Mode, parameters: Parameters, environment: NodeJS.ProcessEnv): ConnectionOptions {
  function read(name: keyof typeof USUAL_FILES): Buffer | undefined {
    const named = parameters[name] || environment[`PG${name.toUpperCase()}`];
    const path = named || join(environment.HOME ?? homedir(), '.postgresql', USUAL_FILES[name]);
    if (named === 'system' || (!named && !existsSync(path))) return undefined;
    try {
      return readFileSync(path);
    } catch (error) {
      throw new Error(`the file of ${name} cannot be read (${(error as Error).message})`, { cause: error });
    }
  }
  const [ca, cert] = [read('sslrootcert'), read('sslcert')];
  return {
    ...(cert && { cert, key: read('sslkey'), passphrase: parameters.sslpassword }),
    ...(ca && { ca, crl: read('sslcrl') }),
    // With a root certificate, every mode checks against it. Without one, `verify-*` trusts the public authorities,
    // whose signature proves nothing unless the name is checked too.
    rejectUnauthorized: ca !== undefined || mode.startsWith('verify'),
    ...(ca && mode !== 'verify-full' && { checkServerIdentity: () => undefined }),
  };
}

/**
 * The configurations to try for a URL, in order. They follow psql, except when no mode is given: TLS is then
 * required for a remote host, and used on loopback only if the server insists.
 */
export function connectionConfigs(url: string, environment: NodeJS.ProcessEnv): ConnectionConfig[] {
  const { connectionString, parameters } = splitAddress(url);
  // The driver knows which host an address means, with its `host` parameter and PGHOST.
  const { host } = new pg.Client({ connectionString, ssl: true });
  const mode = modeOf(host, parameters, environment);
  const isUnixSocket = host.startsWith('/');
  const sslnegotiation = parameters.sslnegotiation as pg.ClientConfig['sslnegotiation'];
  return (isUnixSocket ? [false] : ATTEMPTS[mode]).map((usesTls) => ({
    connectionString,
    ssl: usesTls && tlsOptions(mode, parameters, environment),
    sslnegotiation,
  }));
}

export const offersNoTls = (error: unknown): boolean =>
  error instanceof Error && error.message.includes('does not support SSL');

/** What the operator can do about a connection that failed over TLS, or null if it failed otherwise. */
export function tlsRemedy(error: unknown): string | null {
  const { code = '' } = error as NodeJS.ErrnoException;
  if (offersNoTls(error))
    return 'Turn TLS on there or, if you trust the network in between, add sslmode=disable to the address';
  if (code === 'ERR_TLS_CERT_ALTNAME_INVALID')
    return 'Use a host name that the certificate has, or sslmode=verify-ca with sslrootcert';
  if (/CERT_(HAS_EXPIRED|NOT_YET_VALID|REVOKED)/.test(code)) return "Renew the server's certificate";
  if (/^ERR_O?SSL_/.test(code)) return 'Check the files of sslcert, sslkey and sslrootcert, and sslpassword';
  if (/CERT|UNABLE_TO_|_CA$/.test(code))
    return "Add sslrootcert=FILE to the address, with the certificate of the authority that signed the server's";
  return null;
}
