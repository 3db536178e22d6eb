import type { Limits } from '../../core/limits.ts';
import type { Database, Work } from './database.ts';
import { prepareSystemTables } from './system-tables.ts';

/** A `throwaway` file is deleted after use, so its commits need not wait for the disk. */
export type DatabaseLocation = { url: string } | { file: string; throwaway?: boolean };

/** Leaves the system tables as they are, in whichever version. */
export async function openAsItIs(location: DatabaseLocation, limits: Limits): Promise<Database> {
  return 'url' in location
    ? (await import('./postgres/database.ts')).openPostgres(location.url, limits)
    : (await import('./sqlite/database.ts')).openSqlite(location.file, limits, location.throwaway);
}

/** Opens the database, and creates it when it is not there. One of an earlier storage version is backed up and migrated. */
export async function openDatabase(
  location: DatabaseLocation,
  limits: Limits,
  backUp: Work<unknown>,
): Promise<Database> {
  const database = await openAsItIs(location, limits);
  try {
    await prepareSystemTables(database, backUp);
    return database;
  } catch (error) {
    await database.close();
    throw error;
  }
}
