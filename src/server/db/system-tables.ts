import { isDeepStrictEqual } from 'node:util';
import { DatabaseUnusable, type Connection, type Database, type Work } from './database.ts';
import { MIGRATIONS } from './migrations/index.ts';
import type { StorageMigration, SystemColumn, SystemTable } from './migrations/migration.ts';
import { identifier, Sql, sql } from './sql.ts';
import { latestRevision } from './stores/definitions.ts';

/* The product's own tables. An entity's name starts with a letter, so these never clash with one. */

export const STORAGE_VERSION = MIGRATIONS.length;

/** Both databases have this table from their first moment: see their `open` functions. */
export const CREATE_VERSION_TABLE = 'CREATE TABLE IF NOT EXISTS _ninefold (storage_version INTEGER NOT NULL)';

/** All that a backup of this storage version holds besides the records. */
export function systemTablesAt(version: number): Record<string, SystemTable> {
  const tables: Record<string, SystemTable> = {};
  for (const { newTables, newColumns = {}, newIndexes = {} } of MIGRATIONS.slice(0, version)) {
    Object.assign(tables, structuredClone(newTables));
    for (const [name, columns] of Object.entries(newColumns)) Object.assign(tables[name]!.columns, columns);
    for (const [name, indexes] of Object.entries(newIndexes))
      Object.assign((tables[name]!.indexes ??= {}), indexes);
  }
  return tables;
}

async function changeTables(
  connection: Connection,
  { newTables = {}, newColumns = {}, newIndexes = {} }: StorageMigration,
): Promise<void> {
  const spell = (columns: Record<string, SystemColumn>): string[] =>
    Object.entries(columns).map(
      ([name, { type, required }]) =>
        `${name} ${connection.dialect.types[type]}${required ? ' NOT NULL' : ''}`,
    );
  const createIndexes = (table: string, indexes: SystemTable['indexes'] = {}): string[] =>
    Object.entries(indexes).map(([name, on]) => `CREATE INDEX ${table}_${name} ON ${table} ${on}`);
  const statements = [
    ...Object.entries(newTables).flatMap(([table, { columns, key, indexes }]) => [
      `CREATE TABLE ${table} (${spell(columns).join(', ')}, PRIMARY KEY (${key.join(', ')}))`,
      ...createIndexes(table, indexes),
    ]),
    ...Object.entries(newColumns).flatMap(([table, columns]) =>
      spell(columns).map((column) => `ALTER TABLE ${table} ADD COLUMN ${column}`),
    ),
    ...Object.entries(newIndexes).flatMap(([table, indexes]) => createIndexes(table, indexes)),
  ];
  for (const statement of statements) await connection.run(new Sql(statement));
}

/** 0 for a new database. */
export async function storedVersion(connection: Connection): Promise<number> {
  const [row] = await connection.all(sql`SELECT storage_version FROM _ninefold`);
  return row ? Number(row[0]) : 0;
}

export function requireKnownVersion(version: number, what: string): void {
  if (version <= STORAGE_VERSION) return;
  throw new DatabaseUnusable(
    `${what} was written by a later Ninefold (storage version ${version}; this one reads ${STORAGE_VERSION}). Upgrade Ninefold.`,
  );
}

/** Takes tables of the given storage version to the latest, within the caller's transaction. */
export async function migrateFrom(connection: Connection, version: number): Promise<void> {
  const holdsApp = version > 0 && (await latestRevision(connection)) > 0;
  for (const migration of MIGRATIONS.slice(version)) {
    await changeTables(connection, migration);
    if (holdsApp) await migration.updateRows?.(connection);
  }
  await connection.run(sql`DELETE FROM _ninefold`);
  await connection.run(sql`INSERT INTO _ninefold VALUES (${BigInt(STORAGE_VERSION)})`);
}

/** Leaves empty system tables in the layout of the given version, for a backup of that version to fill. */
export async function resetSystemTables(connection: Connection, version: number): Promise<void> {
  const wanted = systemTablesAt(version);
  for (const [name, present] of Object.entries(systemTablesAt(STORAGE_VERSION))) {
    const table = wanted[name];
    // Dropping a table would make running servers wait, so only those that have changed since are dropped.
    const isSame = isDeepStrictEqual(table, present);
    await connection.run(isSame ? sql`DELETE FROM ${identifier(name)}` : sql`DROP TABLE ${identifier(name)}`);
    if (table && !isSame) await changeTables(connection, { newTables: { [name]: table } });
  }
}

/**
 * Creates the system tables, or brings them up to date, in one transaction. Where that changes an app's data, `backUp`
 * is called first within it. Of several processes that start together, one does the work.
 */
export async function prepareSystemTables(database: Database, backUp: Work<unknown>): Promise<void> {
  const isCurrent = (version: number): boolean => {
    requireKnownVersion(version, 'The database');
    return version === STORAGE_VERSION;
  };
  if (isCurrent(await database.lookUp(storedVersion))) return;
  await database.write(
    async (connection) => {
      const version = await storedVersion(connection);
      if (isCurrent(version)) return;
      if (version === 0) {
        // The feed differs between the databases, and is in no backup.
        for (const statement of connection.dialect.feed.create) await connection.run(new Sql(statement));
      } else if ((await latestRevision(connection)) > 0) await backUp(connection);
      await migrateFrom(connection, version);
    },
    { alone: true },
  );
}
