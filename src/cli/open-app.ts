import { existsSync } from 'node:fs';
import { Argument } from 'commander';
import { requireDefinition, sqliteFile } from '../server/app-folder.ts';
import { BackupFolder } from '../server/features/backup/backup-folder.ts';
import { DatabaseUnusable, Instance } from '../server/instance.ts';
import { readSettings, type Settings } from '../server/settings.ts';
import { DatabaseDamaged } from '../server/storage-fault.ts';

export function appArgument(): Argument {
  return new Argument('[app]', "the app's folder").default('.');
}

const restoreCommand = (folder: string, backup: string): string =>
  `ninefold restore ${folder} --from ${backup}`;

/**
 * Refuses to start an empty app where backups show that there was data, so that people do not work in it by
 * mistake.
 */
async function requireNewApp(folder: string, backups: BackupFolder): Promise<void> {
  const [newest] = await backups.list();
  if (newest)
    throw new DatabaseUnusable(
      `The database holds no app, but there are backups of one. If the data is elsewhere, check NINEFOLD_DATABASE_URL.\nIf it is lost, restore the newest backup with "${restoreCommand(folder, newest.path)}".\nTo start with no records, move the backups out of ${backups.path}.`,
    );
}

async function explainDamage(error: DatabaseDamaged, folder: string, settings: Settings): Promise<Error> {
  const [newest] = await new BackupFolder(folder, settings).list();
  const command = restoreCommand(folder, newest?.path ?? 'BACKUP');
  const remedy = settings.databaseUrl
    ? `Name a new database in NINEFOLD_DATABASE_URL, and restore a backup into it with "${command}".`
    : `Restore a backup with "${command} --replace", which keeps the damaged file.`;
  return new DatabaseUnusable(`${error.diagnosis}\n${remedy}`);
}

/** Runs a command on the applied definition. A new or missing database is first set up from the folder's app.yaml. */
export async function withApp<T>(folder: string, work: (instance: Instance) => Promise<T>): Promise<T> {
  const settings = readSettings();
  // A mistyped folder must not get a database.
  if (!settings.databaseUrl && !existsSync(sqliteFile(folder))) requireDefinition(folder, settings.limits);
  let instance: Instance | undefined;
  try {
    instance = await Instance.open(folder, settings);
    if (!(await instance.definitions.applied())) {
      await requireNewApp(folder, instance.backups.folder);
      await instance.definitions.beginIfEmpty(requireDefinition(folder, settings.limits));
    }
    await instance.definitions.completeIndexes();
    return await work(instance);
  } catch (error) {
    throw error instanceof DatabaseDamaged ? await explainDamage(error, folder, settings) : error;
  } finally {
    await instance?.close();
  }
}
