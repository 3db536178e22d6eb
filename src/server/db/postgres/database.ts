import pg from 'pg';
import { Overflow } from '../../../core/expression/values.ts';
import { aboutLimit, type Limits } from '../../../core/limits.ts';
import { Refusal } from '../../../core/protocol/problems.ts';
import { refusalWords, said } from '../../../core/words/topics.ts';
import { StorageFault } from '../../storage-fault.ts';
import {
  DatabaseUnusable,
  type Connection,
  type Database,
  type ReadOptions,
  type Work,
} from '../database.ts';
import { identifier, join, Sql, sql, tooComplex } from '../sql.ts';
import { CREATE_VERSION_TABLE } from '../system-tables.ts';
import { Turns } from '../turns.ts';
import { postgresDialect } from './dialect.ts';
import { CREATE_FUNCTIONS } from './functions.ts';

const OLDEST_VERSION = 14;
const ATTEMPTS = 4;
const WAIT_MS = 10_000;
/** How long after a statement's time limit a silent server counts as lost. */
const GRACE_MS = 2000;
/** PostgreSQL then notices within a minute that a server's machine is gone, and frees what that had locked. */
const KEEP_ALIVE =
  'SET tcp_keepalives_idle = 20; SET tcp_keepalives_interval = 10; SET tcp_keepalives_count = 3';
/** Neither one caller's slow reads nor writes that wait for an import can take all connections. */
const [CONNECTIONS, PER_CALLER, WRITERS] = [20, 6, 6];

const CONFLICT = ['40001', '40P01'];
const TOO_BIG = '54000';
const TOO_COMPLEX = ['54001', '54011', '54023'];
const OUT_OF_RANGE = ['22003', '22008', '22015'];
const [DISK_FULL, READ_ONLY] = ['53100', '25006'];
const [TIMED_OUT, NO_SUCH_DATABASE, DATABASE_EXISTS] = ['57014', '3D000', ['42P04', '23505']] as const;

// Every value arrives as text, and the dialect decodes it: the driver would turn dates into local `Date`s.
const AS_TEXT = { getTypeParser: () => (text: string) => text } as pg.CustomTypesConfig;

const codeOf = (error: unknown): string => (error instanceof pg.DatabaseError ? (error.code ?? '') : '');
const unreachable = (cause: unknown, advice: 'tryAgain' | 'maybeSaved' = 'tryAgain'): StorageFault =>
  new StorageFault(
    'database',
    said((words) => `${words.noDatabase} ${words[advice]}`),
    cause,
  );

/** A write's last statement. Unanswered, it may still have been carried out. */
const COMMIT_WRITE = sql`COMMIT`;

function explain(error: unknown, statement: Sql, limits: Limits): unknown {
  const code = codeOf(error);
  if (OUT_OF_RANGE.includes(code)) return new Overflow();
  if (TOO_COMPLEX.includes(code)) return tooComplex();
  if (code === TOO_BIG)
    return new Overflow('The record holds more than PostgreSQL can keep in one row or index.');
  if (code === TIMED_OUT)
    return new Refusal('BUSY', (locale) =>
      refusalWords(locale).slowRead(aboutLimit(limits, 'readSeconds', locale)),
    );
  if (code === DISK_FULL)
    return new StorageFault(
      'database',
      said((words) => `${words.diskFull} ${words.nothingSaved}`),
      error,
    );
  if (code === READ_ONLY)
    return new StorageFault(
      'database',
      said((words) => `${words.noWrites} ${words.nothingSaved}`),
      error,
    );
  if (code !== '' && !/^(08|53|57|58)/.test(code)) return error;
  return unreachable(error, statement === COMMIT_WRITE ? 'maybeSaved' : undefined);
}

/** After a fault of the storage it is `lost`: it takes no more statements, and the pool replaces it. */
function connectionOf(
  client: pg.PoolClient,
  limits: Limits,
  patient: boolean,
): Connection & { lost?: Error } {
  const all = async (statement: Sql): Promise<unknown[][]> => {
    if (connection.lost) throw connection.lost;
    let position = 0;
    const query = {
      text: statement.text.replaceAll('?', () => `$${++position}`),
      values: statement.parameters,
      rowMode: 'array' as const,
      query_timeout: patient ? 0 : Math.min(limits.readSeconds * 1000 + GRACE_MS, 2 ** 31 - 1),
    };
    try {
      return (await client.query<unknown[]>(query)).rows;
    } catch (error) {
      const explained = explain(error, statement, limits);
      if (explained instanceof StorageFault) connection.lost = explained;
      throw explained;
    }
  };
  const connection: Connection & { lost?: Error } = {
    dialect: postgresDialect,
    all,
    run: async (statement) => void (await all(statement)),
    async insert(table, columns, rows) {
      const lists = columns.map(({ type }, index) => {
        const values = rows.map((row) => (row[index] as string | bigint | null)?.toString() ?? null);
        return sql`${values}::${new Sql(type.replace(/ COLLATE.*/, ''))}[]`;
      });
      const names = join(columns.map((column) => identifier(column.name)));
      await all(sql`INSERT INTO ${identifier(table)} (${names}) SELECT * FROM unnest(${join(lists)})`);
    },
  };
  return connection;
}

class PostgresDatabase implements Database {
  private readonly pool: pg.Pool;
  private readonly readers = new Turns(
    PER_CALLER,
    WAIT_MS,
    said((words) => words.earlierReads),
  );
  private readonly writers = new Turns(
    WRITERS,
    WAIT_MS,
    said((words) => words.longWrite),
  );
  private readonly prepared = new WeakSet<pg.PoolClient>();

  constructor(
    url: string,
    private readonly limits: Limits,
  ) {
    this.pool = new pg.Pool({
      connectionString: url,
      max: CONNECTIONS,
      types: AS_TEXT,
      connectionTimeoutMillis: WAIT_MS,
      keepAlive: true,
      keepAliveInitialDelayMillis: WAIT_MS,
    });
    // A lost connection shows in the next query; unheard, it would end the process.
    this.pool.on('error', () => undefined).on('connect', (client) => client.on('error', () => undefined));
  }

  expectManyCallers(): void {
    // The database has its own processes.
  }

  lookUp<T>(work: Work<T>): Promise<T> {
    return this.borrow(work, false);
  }

  read<T>(work: Work<T>, { caller = '' }: ReadOptions = {}): Promise<T> {
    return this.readers.take(caller, () =>
      this.transact(sql`BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY`, work),
    );
  }

  /**
   * Writes share a lock, which is taken before their snapshot. One that lost a conflict takes it for itself alone,
   * so under any contention it succeeds at its second attempt.
   */
  write<T>(work: Work<T>, options?: { alone?: boolean }): Promise<T> {
    return this.writers.take('', () => this.writeInTurn(work, options));
  }

  private async writeInTurn<T>(work: Work<T>, options?: { alone?: boolean }): Promise<T> {
    for (let attempt = 1; ; attempt++) {
      const mode = options?.alone || attempt > 1 ? sql`EXCLUSIVE` : sql`ROW SHARE`;
      const patience = options?.alone ? sql`; SET LOCAL statement_timeout = 0` : sql``;
      try {
        return await this.transact(
          sql`BEGIN ISOLATION LEVEL SERIALIZABLE${patience}; LOCK TABLE _ninefold IN ${mode} MODE`,
          work,
          { end: COMMIT_WRITE, patient: options?.alone },
        );
      } catch (error) {
        if (!CONFLICT.includes(codeOf(error))) throw error;
        if (options?.alone || attempt === ATTEMPTS)
          throw new Refusal(
            'BUSY',
            said((words) => words.contested),
          );
      }
    }
  }

  rehearse<T>(work: Work<T>): Promise<T> {
    return this.transact(sql`BEGIN ISOLATION LEVEL REPEATABLE READ; SET LOCAL statement_timeout = 0`, work, {
      end: sql`ROLLBACK`,
      patient: true,
    });
  }

  analyse(): Promise<void> {
    return this.borrow(async (connection) => {
      const [before] = await connection.all(sql`SHOW statement_timeout`);
      await connection.run(sql`SET statement_timeout = 0`);
      try {
        // Only after a vacuum can an index answer for new rows by itself.
        const tables = await connection.all(
          sql`SELECT relname FROM pg_class WHERE relnamespace = current_schema()::regnamespace AND relkind = 'r'
                AND relname ~ '^[a-z][a-z0-9_]*$' AND pg_has_role(relowner, 'USAGE')`,
        );
        const names = tables.map(([name]) => identifier(name as string));
        await connection.run(sql`VACUUM (ANALYZE, SKIP_LOCKED) ${join(names)}`);
      } finally {
        await connection.all(sql`SELECT set_config('statement_timeout', ${before![0] as string}, false)`);
      }
    }, true);
  }

  close(): Promise<void> {
    return this.pool.end();
  }

  private async borrow<T>(work: Work<T>, patient: boolean): Promise<T> {
    const client = await this.pool.connect().catch((error: unknown) => Promise.reject(unreachable(error)));
    const connection = connectionOf(client, this.limits, patient);
    try {
      if (!this.prepared.has(client)) {
        const timeout = Math.ceil(this.limits.readSeconds * 1000);
        await connection.run(
          new Sql(
            `SET TimeZone = 'UTC'; SET DateStyle = 'ISO, YMD'; SET jit = off; SET statement_timeout = ${timeout}; ${KEEP_ALIVE}`,
          ),
        );
        this.prepared.add(client);
      }
      return await work(connection);
    } finally {
      client.release(connection.lost);
    }
  }

  private transact<T>(begin: Sql, work: Work<T>, { end = sql`COMMIT`, patient = false } = {}): Promise<T> {
    return this.borrow(async (connection) => {
      try {
        await connection.run(begin).catch((error: unknown) => {
          const waitedTooLong = error instanceof Refusal && !error.cause;
          throw waitedTooLong
            ? new Refusal(
                'BUSY',
                said((words) => words.longWrite),
              )
            : error;
        });
        const result = await work(connection);
        await connection.run(end);
        return result;
      } catch (error) {
        await connection.run(sql`ROLLBACK`).catch(() => undefined);
        throw error;
      }
    }, patient);
  }
}

async function withClient(url: string, work: (client: pg.Client) => Promise<void>): Promise<void> {
  const client = new pg.Client({ connectionString: url, connectionTimeoutMillis: WAIT_MS });
  client.on('error', () => undefined);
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
