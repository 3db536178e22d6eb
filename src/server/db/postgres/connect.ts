import pg from 'pg';
import { CREATE_VERSION_TABLE } from '../system-tables.ts';
import type { Sql } from '../sql.ts';
import { codeOf } from './connection.ts';
import { CREATE_FUNCTIONS } from './functions.ts';
import { revokeEarlierDefaults, withPrivateObjects } from './privileges.ts';
import { numbered } from './statements.ts';
import { connectionConfigs, offersNoTls, tlsRemedy, type ConnectionConfig } from './tls.ts';

export const WAIT_MS = 10_000;

const OLDEST_VERSION = 14;
const [NO_SUCH_DATABASE, DATABASE_EXISTS] = ['3D000', ['42P04', '23505']] as const;

async function connect(config: ConnectionConfig): Promise<pg.Client> {
  const client = new pg.Client({ ...config, connectionTimeoutMillis: WAIT_MS });
  client.on('error', () => undefined);
  await client.connect();
  return client;
}

async function createDatabase(config: ConnectionConfig): Promise<void> {
  const name = new pg.Client(config).database!;
  const connectionString = config.connectionString.replace(/^(\w+:\/\/[^/?]*)[^?]*/, '$1/postgres');
  const client = await connect({ ...config, connectionString });
  try {
    await client.query(`CREATE DATABASE ${client.escapeIdentifier(name)} ENCODING 'UTF8' TEMPLATE template0`);
  } catch (error) {
    if (!DATABASE_EXISTS.some((code) => code === codeOf(error))) throw error;
  } finally {
    await client.end();
  }
}

function connectOrCreate(config: ConnectionConfig): Promise<pg.Client> {
  return connect(config).catch(async (error: unknown) => {
    if (codeOf(error) !== NO_SUCH_DATABASE) throw error;
    await createDatabase(config);
    return connect(config);
  });
}

/** Tries each configuration in turn, as long as the failure comes from the server or its certificate. */
async function connectWithFallback(
  configs: ConnectionConfig[],
): Promise<{ client: pg.Client; config: ConnectionConfig }> {
  const failures: Error[] = [];
  for (const config of configs) {
    try {
      return { client: await connectOrCreate(config), config };
    } catch (error) {
      if (codeOf(error) === '' && !tlsRemedy(error)) throw error;
      failures.push(error as Error);
    }
  }
  // If a connection without TLS was tried too, the server's lack of TLS is not the cause.
  const causes = failures.filter((error) => configs.length === 1 || !offersNoTls(error));
  const reasons = causes.map((error) => [error.message.trim(), tlsRemedy(error)].filter(Boolean).join('. '));
  throw new Error([...new Set(reasons)].join('; '), { cause: causes.at(-1) });
}

async function prepare(client: pg.Client): Promise<void> {
  const { rows } = await client.query<{ fit: boolean }>(
    `SELECT current_setting('server_version_num')::int >= ${OLDEST_VERSION}0000 AND current_setting('server_encoding') = 'UTF8'
       AND EXISTS (SELECT FROM pg_collation WHERE collname = 'und-x-icu') AS fit`,
  );
  if (!rows[0]?.fit)
    throw new Error(
      `Ninefold needs PostgreSQL ${OLDEST_VERSION} or later, built with ICU, and a UTF8 database`,
    );
  const session = {
    all: async ({ text, parameters }: Sql): Promise<unknown[][]> =>
      (await client.query<unknown[]>({ text: numbered(text), values: parameters, rowMode: 'array' })).rows,
  };
  await client.query(`BEGIN; SET LOCAL jit = off; SELECT pg_advisory_xact_lock(hashtext('ninefold'))`);
  await withPrivateObjects(session, async () => {
    await client.query(`${CREATE_VERSION_TABLE}; ${CREATE_FUNCTIONS}`);
    await revokeEarlierDefaults(session);
  });
  await client.query('COMMIT');
}

/** Creates the database if need be, and readies it for Ninefold. Gives the way of connecting that worked, for all later connections. */
export async function prepareDatabase(url: string): Promise<ConnectionConfig> {
  if (!/^postgres(ql)?:\/\//.test(url)) throw new Error('its address must start with postgres://');
  const { client, config } = await connectWithFallback(connectionConfigs(url, process.env));
  try {
    await prepare(client);
    return config;
  } finally {
    await client.end();
  }
}
