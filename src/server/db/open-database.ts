import type { Limits } from '../../core/limits.ts';
import type { Database } from './database.ts';
import { installSystemTables } from './system-tables.ts';

/** A `throwaway` file is deleted after use, so its commits need not wait for the disk. */
export type DatabaseLocation = { url: string } | { file: string; throwaway?: boolean };

/** Opens the database, and creates it and the system tables when they are not there. */
export async function openDatabase(location: DatabaseLocation, limits: Limits): Promise<Database> {
  const database =
    'url' in location
      ? await (await import('./postgres/database.ts')).openPostgres(location.url, limits)
      : (await import('./sqlite/database.ts')).openSqlite(location.file, limits, location.throwaway);
  try {
    await installSystemTables(database);
    return database;
  } catch (error) {
    await database.close();
    throw error;
  }
}
