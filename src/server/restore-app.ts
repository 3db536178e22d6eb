import { dirname, join } from 'node:path';
import { Refusal } from '../core/protocol/problems.ts';
import { openAsItIs } from './db/open-database.ts';
import { moveDatabase, removeDatabase } from './db/sqlite/file.ts';
import { DatabaseDamaged } from './storage-fault.ts';
import { sqliteFile } from './app-folder.ts';
import { Instance } from './instance.ts';
import type { Settings } from './settings.ts';
import type { Manifest } from './features/backup/archive.ts';
import { stampOf } from './features/backup/backup-folder.ts';
import type { Restored } from './features/backup/service.ts';
import { readLaterChanges, type LaterChanges } from './features/backup/later-changes.ts';

export interface RestoredApp extends Restored {
  /** Set where the replaced database was damaged. `isRead` says whether its accounts and counters could be read. */
  damaged?: { isRead: boolean };
}

async function salvage(file: string, settings: Settings, manifest: Manifest): Promise<LaterChanges> {
  const database = await openAsItIs({ file }, settings.limits);
  return database
    .withRollback((connection) => readLaterChanges(connection, manifest, { damaged: true }))
    .finally(() => database.close());
}

/** A damaged file cannot be trusted with a transaction, so the app is restored beside it, and only then takes its place. */
async function replaceDamaged(folder: string, settings: Settings, backup: string): Promise<RestoredApp> {
  const file = sqliteFile(folder);
  const draft = join(dirname(file), 'restoring.sqlite');
  const aside = join(dirname(file), `damaged-${stampOf(new Date())}.sqlite`);
  let isRead = false;
  const readDamaged = async (manifest: Manifest): Promise<LaterChanges | null> => {
    const later = await salvage(file, settings, manifest).catch(() => null);
    isRead = later?.isWhole === true;
    return later;
  };
  removeDatabase(draft);
  try {
    const instance = await Instance.openAt({ file: draft }, folder, settings);
    const restored = await instance.backups
      .restore(backup, false, readDamaged)
      .finally(() => instance.close());
    moveDatabase(file, aside);
    moveDatabase(draft, file);
    return { ...restored, replaced: aside, damaged: { isRead } };
  } finally {
    removeDatabase(draft);
  }
}

/** Restores a backup into the app's database, whatever state that is in. */
export async function restoreApp(
  folder: string,
  settings: Settings,
  backup: string,
  replace: boolean,
): Promise<RestoredApp> {
  try {
    const instance = await Instance.open(folder, settings);
    return await instance.backups.restore(backup, replace).finally(() => instance.close());
  } catch (error) {
    if (!(error instanceof DatabaseDamaged)) throw error;
    if (replace && !settings.databaseUrl) return replaceDamaged(folder, settings, backup);
    const remedy = settings.databaseUrl
      ? 'Name a new database in NINEFOLD_DATABASE_URL, and restore into that.'
      : 'Add --replace, which keeps the damaged file.';
    throw new Refusal('IN_USE', `${error.diagnosis} ${remedy}`);
  }
}
