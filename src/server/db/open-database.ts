import type { Limits } from '../../core/limits.ts';
import type { Database } from './database.ts';
import { installSystemTables } from './system-tables.ts';

export type DatabaseLocation = { url: string } | { file: string };

/** Opens the database, and creates it and the system tables when they are not there. */
export async function openDatabase(location: DatabaseLocation, limits: Limits): Promise<Database> {
  const database =
    'url' in location
      ? await (await import('./postgres/database.ts')).openPostgres(location.url, limits)
      : (await import('./sqlite/database.ts')).openSqlite(location.file, limits);
  try {
    await installSystemTables(database);
    return database;
  } catch (error) {
    await database.close();
    throw error;
  }
}
