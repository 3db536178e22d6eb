import { DatabaseUnusable, type Connection, type Database } from './database.ts';
import { Sql, sql } from './sql.ts';

/** The layout of the system tables. An entity's name starts with a letter, so these never clash with one. */
const STORAGE_VERSION = 1;

/** Both databases have this table from their first moment: see their `open` functions. */
export const CREATE_VERSION_TABLE = 'CREATE TABLE IF NOT EXISTS _ninefold (storage_version INTEGER NOT NULL)';

function statements({ dialect }: Connection): string[] {
  const { text, integer } = dialect.types;
  const required = `${text} NOT NULL`;
  return [
    `CREATE TABLE _definitions (revision ${integer} PRIMARY KEY, source ${required}, applied_at ${required})`,
    `CREATE TABLE _history (record_id ${required}, version ${integer} NOT NULL, entity ${required},
       at ${required}, user_id ${text}, kind ${required}, action ${text}, changes ${required},
       parent_id ${text}, parent_version ${integer}, CONSTRAINT _history_key PRIMARY KEY (record_id, version))`,
    `CREATE INDEX _history_by_parent ON _history (parent_id, parent_version) WHERE parent_id IS NOT NULL`,
    `CREATE TABLE _sequences (entity ${required}, field ${required}, series ${required}, last ${integer} NOT NULL,
       PRIMARY KEY (entity, field, series))`,
    `CREATE TABLE _passwords (user_id ${text} PRIMARY KEY, hash ${required})`,
    `CREATE TABLE _secrets (hash ${text} PRIMARY KEY, id ${required}, kind ${required}, user_id ${text},
       name ${text}, created_at ${required}, expires_at ${text})`,
    `CREATE INDEX _secrets_by_user ON _secrets (user_id)`,
    `CREATE TABLE _marks (name ${text} PRIMARY KEY, value ${required})`,
    `CREATE TABLE _replies (key ${text} PRIMARY KEY, request ${required}, reply ${required}, at ${required})`,
    `CREATE TABLE _notices (id ${text} PRIMARY KEY, user_id ${required}, message ${required}, at ${required},
       entity ${text}, record_id ${text}, read_at ${text})`,
    `CREATE INDEX _notices_by_user ON _notices (user_id, id)`,
    `CREATE TABLE _outbox (id ${text} PRIMARY KEY, kind ${required}, target ${required}, body ${required}, link ${text},
       status ${required}, attempts ${integer} NOT NULL, created_at ${required}, next_at ${text}, result ${text})`,
    `CREATE INDEX _outbox_due ON _outbox (next_at, id) WHERE next_at IS NOT NULL`,
    `CREATE TABLE _timer_runs (id ${text} PRIMARY KEY, timer ${required}, started_at ${required}, finished_at ${text},
       done ${integer} NOT NULL, refused ${integer} NOT NULL, refusals ${required})`,
    `CREATE TABLE _feed (position ${dialect.feed.position}, at ${required}, entries ${required})`,
    ...(dialect.feed.position.includes('PRIMARY KEY')
      ? []
      : [`CREATE INDEX _feed_in_order ON _feed (position)`]),
    `CREATE TABLE _files (id ${text} PRIMARY KEY, name ${required}, size ${integer} NOT NULL, type ${required},
       user_id ${text}, at ${required})`,
    `CREATE TABLE _file_uses (file_id ${required}, entity ${required}, field ${required}, record_id ${required},
       PRIMARY KEY (file_id, entity, field, record_id))`,
    `CREATE TABLE _comments (id ${text} PRIMARY KEY, record_id ${required}, user_id ${required}, text ${required},
       mentions ${required}, at ${required}, edited_at ${text})`,
    `CREATE INDEX _comments_by_record ON _comments (record_id, id)`,
    `CREATE TABLE _views (id ${text} PRIMARY KEY, user_id ${required}, entity ${required}, screen ${text},
       name ${required}, shared ${integer} NOT NULL, query ${required})`,
    `CREATE TABLE _attempts (subject ${text} PRIMARY KEY, count ${integer} NOT NULL, resets_at ${required})`,
  ];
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

export async function installSystemTables(database: Database): Promise<void> {
  const version = (await database.lookUp(storedVersion)) ?? (await database.write(install, { alone: true }));
  if (version > STORAGE_VERSION) {
    throw new DatabaseUnusable(
      `The database was written by a later Ninefold (storage version ${version}; this one reads ${STORAGE_VERSION}). Upgrade Ninefold.`,
    );
  }
}
