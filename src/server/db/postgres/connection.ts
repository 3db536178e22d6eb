import pg from 'pg';
import { Overflow } from '../../../core/expression/values.ts';
import { aboutLimit, type Limits } from '../../../core/limits.ts';
import { Refusal } from '../../../core/protocol/problems.ts';
import { localized, refusalMessages } from '../../../core/messages/topics.ts';
import { DatabaseDamaged, StorageFault } from '../../storage-fault.ts';
import type { Connection } from '../database.ts';
import { collectInto, noRows } from '../first-rows.ts';
import { identifier, join, Sql, sql, tooComplex } from '../sql.ts';
import { postgresDialect } from './dialect.ts';
import { withinBytes } from './first-rows.ts';
import { numbered, type Statements } from './statements.ts';

/** How long after a statement's time limit a silent server counts as lost. */
const GRACE_MS = 2000;

const TOO_BIG = '54000';
const TOO_COMPLEX = ['54001', '54011', '54023'];
const DAMAGED = ['XX001', 'XX002'];
const OUT_OF_RANGE = ['22003', '22008', '22015'];
const [DISK_FULL, READ_ONLY, TIMED_OUT] = ['53100', '25006', '57014'];

export const codeOf = (error: unknown): string =>
  error instanceof pg.DatabaseError ? (error.code ?? '') : '';
export const unreachable = (cause: unknown, advice: 'tryAgain' | 'maybeSaved' = 'tryAgain'): StorageFault =>
  new StorageFault(
    'database',
    localized((messages) => `${messages.noDatabase} ${messages[advice]}`),
    cause,
  );

/** The last statement of a write. If no reply comes, the commit may still have happened. */
export const COMMIT_WRITE = sql`COMMIT`;

function explain(error: unknown, statement: Sql, limits: Limits): unknown {
  const code = codeOf(error);
  if (OUT_OF_RANGE.includes(code)) return new Overflow();
  if (TOO_COMPLEX.includes(code)) return tooComplex();
  if (DAMAGED.includes(code)) return new DatabaseDamaged(error);
  if (code === TOO_BIG) return new Overflow('row');
  if (code === TIMED_OUT)
    return new Refusal('BUSY', (locale) =>
      refusalMessages(locale).slowRead({ limit: aboutLimit(limits, 'readSeconds', locale) }),
    );
  if (code === DISK_FULL)
    return new StorageFault(
      'database',
      localized((messages) => `${messages.diskFull} ${messages.nothingSaved}`),
      error,
    );
  if (code === READ_ONLY)
    return new StorageFault(
      'database',
      localized((messages) => `${messages.noWrites} ${messages.nothingSaved}`),
      error,
    );
  if (code !== '' && !/^(08|53|57|58)/.test(code)) return error;
  return unreachable(error, statement === COMMIT_WRITE ? 'maybeSaved' : undefined);
}

/** Calls `onRow` for each row as it arrives. */
function eachRow(
  client: pg.PoolClient,
  config: pg.QueryArrayConfig & { query_timeout: number },
  onRow: (row: unknown[]) => void,
): Promise<unknown[][]> {
  return new Promise((resolve, reject) => {
    const query = new pg.Query<unknown[]>(config, (error, result) =>
      error ? reject(error) : resolve(result.rows),
    );
    // The client reads the timeout from the object that it is given.
    client.query(Object.assign(query.on('row', onRow), { query_timeout: config.query_timeout }));
  });
}

/** After a storage fault the connection is marked `lost`: it refuses further statements, and the pool replaces it. */
export function connectionOf(
  client: pg.PoolClient,
  statements: Statements,
  limits: Limits,
  patient: boolean,
): Connection & { lost?: Error } {
  const all = async (statement: Sql, onRow?: (row: unknown[]) => void): Promise<unknown[][]> => {
    if (connection.lost) throw connection.lost;
    // Long work changes tables and their sizes as it goes, so its statements are not prepared.
    const { text, name } = patient
      ? { text: numbered(statement.text), name: undefined }
      : statements.use(statement, client);
    const query = {
      text,
      name,
      values: statement.parameters,
      rowMode: 'array' as const,
      query_timeout: patient ? 0 : Math.min(limits.readSeconds * 1000 + GRACE_MS, 2 ** 31 - 1),
    };
    try {
      return onRow ? await eachRow(client, query, onRow) : (await client.query<unknown[]>(query)).rows;
    } catch (error) {
      const explained = explain(error, statement, limits);
      if (explained instanceof StorageFault) connection.lost = explained;
      throw explained;
    }
  };
  const connection: Connection & { lost?: Error } = {
    dialect: postgresDialect,
    all: (statement) => all(statement),
    async first(statement, bytes, texts) {
      const found = noRows<unknown[]>();
      const add = collectInto(found, bytes);
      await all(texts?.includes(true) ? withinBytes(statement, bytes, texts) : statement, (row) => {
        // The driver keeps every row until the last has come, so those that are not wanted are emptied.
        if (found.isCut) row.length = 0;
        else add(row);
      });
      return found;
    },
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
