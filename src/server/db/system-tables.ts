import { DatabaseUnusable, type Connection, type Database } from './database.ts';
import { Sql, sql } from './sql.ts';

/** The layout of the system tables. An entity's name starts with a letter, so these never clash with one. */
export const STORAGE_VERSION = 1;

/** Both databases have this table from their first moment: see their `open` functions. */
export const CREATE_VERSION_TABLE = 'CREATE TABLE IF NOT EXISTS _ninefold (storage_version INTEGER NOT NULL)';

const TEXT = { type: 'text', required: true } as const;
const MAYBE_TEXT = { type: 'text', required: false } as const;
const INTEGER = { type: 'integer', required: true } as const;
const MAYBE_INTEGER = { type: 'integer', required: false } as const;

export interface SystemTable {
  columns: Record<string, { type: 'text' | 'integer'; required: boolean }>;
  key: string[];
  indexes?: Record<string, string>;
}

/** All that a backup holds besides the records. */
export const SYSTEM_TABLES: Record<string, SystemTable> = {
  _definitions: {
    columns: {
      revision: INTEGER,
      source: TEXT,
      applied_at: TEXT,
      applied_by: MAYBE_TEXT,
      changes: TEXT,
      succession: TEXT,
    },
    key: ['revision'],
  },
  _history: {
    columns: {
      record_id: TEXT,
      version: INTEGER,
      entity: TEXT,
      at: TEXT,
      user_id: MAYBE_TEXT,
      kind: TEXT,
      action: MAYBE_TEXT,
      changes: TEXT,
      parent_id: MAYBE_TEXT,
      parent_version: MAYBE_INTEGER,
      revision: INTEGER,
    },
    key: ['record_id', 'version'],
    indexes: { by_parent: '(parent_id, parent_version) WHERE parent_id IS NOT NULL' },
  },
  _sequences: {
    columns: { entity: TEXT, field: TEXT, series: TEXT, last: INTEGER },
    key: ['entity', 'field', 'series'],
  },
  _passwords: { columns: { user_id: TEXT, hash: TEXT }, key: ['user_id'] },
  _secrets: {
    columns: {
      hash: TEXT,
      id: TEXT,
      kind: TEXT,
      user_id: MAYBE_TEXT,
      name: MAYBE_TEXT,
      created_at: TEXT,
      expires_at: MAYBE_TEXT,
      address: MAYBE_TEXT,
    },
    key: ['hash'],
    indexes: { by_user: '(user_id)' },
  },
  _second_factors: {
    columns: {
      user_id: TEXT,
      secret: TEXT,
      confirmed_at: MAYBE_TEXT,
      last_step: INTEGER,
      recovery_hashes: TEXT,
    },
    key: ['user_id'],
  },
  _identities: {
    columns: { issuer: TEXT, subject: TEXT, user_id: TEXT, linked_at: TEXT },
    key: ['issuer', 'subject'],
    indexes: { by_user: '(user_id)' },
  },
  _attempts: { columns: { subject: TEXT, count: INTEGER, resets_at: TEXT }, key: ['subject'] },
  _access_log: {
    columns: {
      id: TEXT,
      at: TEXT,
      kind: TEXT,
      user_id: MAYBE_TEXT,
      subject_id: MAYBE_TEXT,
      address: MAYBE_TEXT,
      detail: MAYBE_TEXT,
    },
    key: ['id'],
    indexes: { by_subject: '(subject_id, id)', by_kind: '(kind, at)' },
  },
  _marks: { columns: { name: TEXT, value: TEXT }, key: ['name'] },
  _replies: { columns: { key: TEXT, request: TEXT, reply: TEXT, at: TEXT }, key: ['key'] },
  _notices: {
    columns: {
      id: TEXT,
      user_id: TEXT,
      message: TEXT,
      at: TEXT,
      entity: MAYBE_TEXT,
      record_id: MAYBE_TEXT,
      read_at: MAYBE_TEXT,
    },
    key: ['id'],
    indexes: { by_user: '(user_id, id)' },
  },
  _outbox: {
    columns: {
      id: TEXT,
      kind: TEXT,
      target: TEXT,
      body: TEXT,
      link: MAYBE_TEXT,
      status: TEXT,
      attempts: INTEGER,
      created_at: TEXT,
      next_at: MAYBE_TEXT,
      result: MAYBE_TEXT,
    },
    key: ['id'],
    indexes: { due: '(next_at, id) WHERE next_at IS NOT NULL' },
  },
  _timer_runs: {
    columns: {
      id: TEXT,
      timer: TEXT,
      started_at: TEXT,
      finished_at: MAYBE_TEXT,
      done: INTEGER,
      refused: INTEGER,
      refusals: TEXT,
    },
    key: ['id'],
  },
  _files: {
    columns: { id: TEXT, name: TEXT, size: INTEGER, type: TEXT, user_id: MAYBE_TEXT, at: TEXT },
    key: ['id'],
  },
  _file_uses: {
    columns: { file_id: TEXT, entity: TEXT, field: TEXT, record_id: TEXT },
    key: ['file_id', 'entity', 'field', 'record_id'],
  },
  _uploads: { columns: { id: TEXT, user_id: TEXT, name: TEXT, size: INTEGER, used_at: TEXT }, key: ['id'] },
  _comments: {
    columns: {
      id: TEXT,
      record_id: TEXT,
      user_id: TEXT,
      text: TEXT,
      mentions: TEXT,
      at: TEXT,
      edited_at: MAYBE_TEXT,
    },
    key: ['id'],
    indexes: { by_record: '(record_id, id)' },
  },
  _views: {
    columns: {
      id: TEXT,
      user_id: TEXT,
      entity: TEXT,
      screen: MAYBE_TEXT,
      name: TEXT,
      shared: INTEGER,
      query: TEXT,
    },
    key: ['id'],
  },
};

function statements({ dialect }: Connection): string[] {
  const ofTables = Object.entries(SYSTEM_TABLES).flatMap(([table, { columns, key, indexes = {} }]) => {
    const parts = Object.entries(columns).map(
      ([name, { type, required }]) => `${name} ${dialect.types[type]}${required ? ' NOT NULL' : ''}`,
    );
    return [
      `CREATE TABLE ${table} (${parts.join(', ')}, PRIMARY KEY (${key.join(', ')}))`,
      ...Object.entries(indexes).map(([name, on]) => `CREATE INDEX ${table}_${name} ON ${table} ${on}`),
    ];
  });
  return [...ofTables, ...dialect.feed.create];
}

async function storedVersion(connection: Connection): Promise<number | null> {
  const [row] = await connection.all(sql`SELECT storage_version FROM _ninefold`);
  return row ? Number(row[0]) : null;
}

async function install(connection: Connection): Promise<number> {
  const installedMeanwhile = await storedVersion(connection);
  if (installedMeanwhile !== null) return installedMeanwhile;
  for (const statement of statements(connection)) await connection.run(new Sql(statement));
  await connection.run(sql`INSERT INTO _ninefold VALUES (${BigInt(STORAGE_VERSION)})`);
  return STORAGE_VERSION;
}

export function requireKnownVersion(version: number, what: string): void {
  if (version <= STORAGE_VERSION) return;
  throw new DatabaseUnusable(
    `${what} was written by a later Ninefold (storage version ${version}; this one reads ${STORAGE_VERSION}). Upgrade Ninefold.`,
  );
}

export async function installSystemTables(database: Database): Promise<void> {
  const version = (await database.lookUp(storedVersion)) ?? (await database.write(install, { alone: true }));
  requireKnownVersion(version, 'The database');
}
