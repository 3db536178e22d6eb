import pg from 'pg';
import type { Limits } from '../../../core/limits.ts';
import { Refusal } from '../../../core/protocol/problems.ts';
import { localized } from '../../../core/messages/topics.ts';
import { DatabaseUnusable, type Database, type ReadOptions, type Work } from '../database.ts';
import { identifier, join, Sql, sql } from '../sql.ts';
import { KeyedSemaphore } from '../keyed-semaphore.ts';
import { prepareDatabase, WAIT_MS } from './connect.ts';
import { codeOf, COMMIT_WRITE, connectionOf, unreachable } from './connection.ts';
import { postgresDialect } from './dialect.ts';
import { withPrivateObjects } from './privileges.ts';
import { Statements } from './statements.ts';

const ATTEMPTS = 4;
/** PostgreSQL then notices within a minute that a server's machine is gone, and frees what that had locked. */
const KEEP_ALIVE =
  'SET tcp_keepalives_idle = 20; SET tcp_keepalives_interval = 10; SET tcp_keepalives_count = 3';
/** Keeps one caller's query from taking the cores that other callers need. */
const ONE_CORE = 'SET max_parallel_workers_per_gather = 0';
/** Neither one caller's slow reads nor writes that wait for an import can take all connections. */
const [CONNECTIONS, PER_CALLER, WRITERS] = [20, 6, 6];

const CONFLICT = ['40001', '40P01'];

// Every value arrives as text, and the dialect decodes it: the driver would turn dates into local `Date`s.
const AS_TEXT = { getTypeParser: () => (text: string) => text } as pg.CustomTypesConfig;

class PostgresDatabase implements Database {
  private readonly pool: pg.Pool;
  private readonly readers = new KeyedSemaphore(
    PER_CALLER,
    WAIT_MS,
    localized((messages) => messages.earlierReads),
  );
  private readonly writers = new KeyedSemaphore(
    WRITERS,
    WAIT_MS,
    localized((messages) => messages.longWrite),
  );
  private readonly statements = new Statements();
  private readonly prepared = new WeakSet<pg.PoolClient>();

  constructor(
    config: pg.ClientConfig,
    private readonly limits: Limits,
  ) {
    this.pool = new pg.Pool({
      ...config,
      max: CONNECTIONS,
      types: AS_TEXT,
      connectionTimeoutMillis: WAIT_MS,
      keepAlive: true,
      keepAliveInitialDelayMillis: WAIT_MS,
    });
    // A lost connection shows in the next query. Without a listener, its error event would end the process.
    this.pool.on('error', () => undefined).on('connect', (client) => client.on('error', () => undefined));
  }

  expectManyCallers(): void {
    // Nothing to do: PostgreSQL runs each query in a process of its own.
  }

  forgetStatements(): void {
    this.statements.forget();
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
   * Every write takes a shared lock before its snapshot. After a serialization failure it takes the lock
   * exclusively, so its second attempt succeeds under any contention.
   */
  write<T>(work: Work<T>, options?: { alone?: boolean }): Promise<T> {
    // Only a write with `alone` changes the schema, so only that can create objects.
    const whole: Work<T> = options?.alone
      ? (connection) => withPrivateObjects(connection, () => work(connection))
      : work;
    return this.writers.take('', () => this.writeInTurn(whole, options));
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
            localized((messages) => messages.contested),
          );
      }
    }
  }

  withRollback<T>(work: Work<T>): Promise<T> {
    return this.transact(
      sql`BEGIN ISOLATION LEVEL REPEATABLE READ; SET LOCAL statement_timeout = 0; ${postgresDialect.useMoreCores!}`,
      work,
      {
        end: sql`ROLLBACK`,
        patient: true,
      },
    );
  }

  analyse(which: 'all' | 'grown'): Promise<void> {
    return this.borrow(async (connection) => {
      const [before] = await connection.all(sql`SHOW statement_timeout`);
      await connection.run(sql`SET statement_timeout = 0`);
      try {
        // Only after a vacuum can an index answer for new rows by itself.
        const tables = await connection.all(
          sql`SELECT relname FROM pg_class WHERE relnamespace = current_schema()::regnamespace AND relkind = 'r'
                AND relname ~ '^(_ix_|[a-z])[a-z0-9_]*$' AND pg_has_role(relowner, 'USAGE')
                AND (${which === 'all'} OR pg_relation_size(oid) > relpages * 1.1 * current_setting('block_size')::int)`,
        );
        const names = tables.map(([name]) => identifier(name as string));
        if (names.length > 0) await connection.run(sql`VACUUM (ANALYZE, SKIP_LOCKED) ${join(names)}`);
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
    const connection = connectionOf(client, this.statements, this.limits, patient);
    try {
      if (!this.prepared.has(client)) {
        const timeout = Math.ceil(this.limits.readSeconds * 1000);
        await connection.run(
          new Sql(
            `SET TimeZone = 'UTC'; SET DateStyle = 'ISO, YMD'; SET jit = off; ${ONE_CORE}; SET statement_timeout = ${timeout}; ${KEEP_ALIVE}`,
          ),
        );
        this.prepared.add(client);
      }
      return await work(connection);
    } finally {
      client.release(connection.lost ?? this.statements.isFull(client));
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
                localized((messages) => messages.longWrite),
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

export async function openPostgres(url: string, limits: Limits): Promise<Database> {
  try {
    return new PostgresDatabase(await prepareDatabase(url), limits);
  } catch (error) {
    const { message, code } = error as NodeJS.ErrnoException;
    throw new DatabaseUnusable(
      `The database of NINEFOLD_DATABASE_URL cannot be opened: ${message || code}.`,
      { cause: error },
    );
  }
}
