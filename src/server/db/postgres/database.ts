import pg from 'pg';
import { Overflow } from '../../../core/expression/values.ts';
import { aboutLimit, type Limits } from '../../../core/limits.ts';
import { Refusal } from '../../../core/protocol/problems.ts';
import { DatabaseUnusable, type Connection, type Database, type Work } from '../database.ts';
import { identifier, join, Sql, sql } from '../sql.ts';
import { CREATE_VERSION_TABLE } from '../system-tables.ts';
import { postgresDialect } from './dialect.ts';
import { CREATE_FUNCTIONS } from './functions.ts';

const OLDEST_VERSION = 14;
const ATTEMPTS = 4;
const WAIT_MS = 10_000;

const CONFLICT = ['40001', '40P01'];
const OUT_OF_RANGE = ['22003', '22008', '22015'];
const [TIMED_OUT, NO_SUCH_DATABASE, DATABASE_EXISTS] = ['57014', '3D000', ['42P04', '23505']] as const;

// Every value arrives as text, and the dialect decodes it: the driver would turn dates into local `Date`s.
const AS_TEXT = { getTypeParser: () => (text: string) => text } as pg.CustomTypesConfig;

const codeOf = (error: unknown): string => (error instanceof pg.DatabaseError ? (error.code ?? '') : '');
const unreachable = (cause: unknown): Refusal =>
  Object.assign(new Refusal('BUSY', 'The database cannot be reached. Try again in a moment.'), { cause });

function connectionOf(client: pg.PoolClient, limits: Limits): Connection {
  const all = async ({ text, parameters }: Sql): Promise<unknown[][]> => {
    let position = 0;
    const query = {
      text: text.replaceAll('?', () => `$${++position}`),
      values: parameters,
      rowMode: 'array' as const,
    };
    try {
      return (await client.query<unknown[]>(query)).rows;
    } catch (error) {
      const code = codeOf(error);
      if (OUT_OF_RANGE.includes(code)) throw new Overflow();
      if (code === TIMED_OUT)
        throw new Refusal('BUSY', `The read took too many seconds. ${aboutLimit(limits, 'readSeconds')}`);
      throw code === '' || /^(08|53|57)/.test(code) ? unreachable(error) : error;
    }
  };
  return {
    dialect: postgresDialect,
    all,
    run: async (statement) => void (await all(statement)),
    async insert(table, columns, rows) {
      const lists = columns.map(({ type }, index) => {
        const values = rows.map((row) => row[index]?.toString() ?? null);
        return sql`${values}::${new Sql(type.replace(/ COLLATE.*/, ''))}[]`;
      });
      const names = join(columns.map((column) => identifier(column.name)));
      await all(sql`INSERT INTO ${identifier(table)} (${names}) SELECT * FROM unnest(${join(lists)})`);
    },
  };
}

class PostgresDatabase implements Database {
  private readonly pool: pg.Pool;
  private readonly prepared = new WeakSet<pg.PoolClient>();

  constructor(
    url: string,
    private readonly limits: Limits,
  ) {
    this.pool = new pg.Pool({ connectionString: url, types: AS_TEXT, connectionTimeoutMillis: WAIT_MS });
    // A lost connection shows in the next query; unheard, it would end the process.
    this.pool.on('error', () => undefined).on('connect', (client) => client.on('error', () => undefined));
  }

  async lookUp<T>(work: Work<T>): Promise<T> {
    const client = await this.pool.connect().catch((error: unknown) => Promise.reject(unreachable(error)));
    const connection = connectionOf(client, this.limits);
    try {
      if (!this.prepared.has(client)) {
        const timeout = Math.ceil(this.limits.readSeconds * 1000);
        await connection.run(
          new Sql(
            `SET TimeZone = 'UTC'; SET DateStyle = 'ISO, YMD'; SET jit = off; SET statement_timeout = ${timeout}`,
          ),
        );
        this.prepared.add(client);
      }
      return await work(connection);
    } finally {
      client.release();
    }
  }

  read<T>(work: Work<T>): Promise<T> {
    return this.transact(sql`BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY`, work);
  }

  /**
   * Writes share a lock, which is taken before their snapshot. One that lost a conflict takes it for itself alone,
   * so under any contention it succeeds at its second attempt.
   */
  async write<T>(work: Work<T>, options?: { alone?: boolean }): Promise<T> {
    for (let attempt = 1; ; attempt++) {
      const mode = options?.alone || attempt > 1 ? sql`EXCLUSIVE` : sql`ROW SHARE`;
      const patience = options?.alone ? sql`; SET LOCAL statement_timeout = 0` : sql``;
      try {
        return await this.transact(
          sql`BEGIN ISOLATION LEVEL SERIALIZABLE${patience}; LOCK TABLE _ninefold IN ${mode} MODE`,
          work,
        );
      } catch (error) {
        if (!CONFLICT.includes(codeOf(error))) throw error;
        if (options?.alone || attempt === ATTEMPTS)
          throw new Refusal('BUSY', 'Other writes kept getting in the way. Try again.');
      }
    }
  }

  rehearse<T>(work: Work<T>): Promise<T> {
    return this.transact(
      sql`BEGIN ISOLATION LEVEL REPEATABLE READ; SET LOCAL statement_timeout = 0`,
      work,
      sql`ROLLBACK`,
    );
  }

  analyse(): Promise<void> {
    return this.transact(sql`BEGIN; SET LOCAL statement_timeout = 0`, (connection) =>
      connection.run(sql`ANALYZE`),
    );
  }

  close(): Promise<void> {
    return this.pool.end();
  }

  private transact<T>(begin: Sql, work: Work<T>, end = sql`COMMIT`): Promise<T> {
    return this.lookUp(async (connection) => {
      try {
        await connection.run(begin).catch((error: unknown) => {
          const waitedTooLong = error instanceof Refusal && !error.cause;
          throw waitedTooLong
            ? new Refusal('BUSY', 'The database is busy with a long write. Try again in a moment.')
            : error;
        });
        const result = await work(connection);
        await connection.run(end);
        return result;
      } catch (error) {
        await connection.run(sql`ROLLBACK`).catch(() => undefined);
        throw error;
      }
    });
  }
}

async function withClient(url: string, work: (client: pg.Client) => Promise<void>): Promise<void> {
  const client = new pg.Client({ connectionString: url, connectionTimeoutMillis: WAIT_MS });
  await client.connect();
  try {
    await work(client);
  } finally {
    await client.end();
  }
}

async function createDatabase(url: string): Promise<void> {
  const maintenance = new URL(url);
  const name = decodeURIComponent(maintenance.pathname.slice(1));
  maintenance.pathname = '/postgres';
  await withClient(maintenance.href, async (client) => {
    await client
      .query(`CREATE DATABASE ${client.escapeIdentifier(name)} ENCODING 'UTF8' TEMPLATE template0`)
      .catch((error: unknown) => {
        if (!DATABASE_EXISTS.some((code) => code === codeOf(error))) throw error;
      });
  });
}

async function prepareDatabase(client: pg.Client): Promise<void> {
  const { rows } = await client.query<{ fit: boolean }>(
    `SELECT current_setting('server_version_num')::int >= ${OLDEST_VERSION}0000 AND current_setting('server_encoding') = 'UTF8'
       AND EXISTS (SELECT FROM pg_collation WHERE collname = 'und-x-icu') AS fit`,
  );
  if (!rows[0]?.fit)
    throw new Error(
      `Ninefold needs PostgreSQL ${OLDEST_VERSION} or later, built with ICU, and a UTF8 database`,
    );
  await client.query(
    `SELECT pg_advisory_xact_lock(hashtext('ninefold')); ${CREATE_VERSION_TABLE}; ${CREATE_FUNCTIONS}`,
  );
}

export async function openPostgres(url: string, limits: Limits): Promise<Database> {
  try {
    if (!/^postgres(ql)?:\/\//.test(url)) throw new Error('its address must start with postgres://');
    await withClient(url, prepareDatabase).catch(async (error: unknown) => {
      if (codeOf(error) !== NO_SUCH_DATABASE) throw error;
      await createDatabase(url);
      await withClient(url, prepareDatabase);
    });
  } catch (error) {
    const { message, code } = error as NodeJS.ErrnoException;
    throw new DatabaseUnusable(
      `The database of NINEFOLD_DATABASE_URL cannot be opened: ${message || code}.`,
      { cause: error },
    );
  }
  return new PostgresDatabase(url, limits);
}
