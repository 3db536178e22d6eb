import { existsSync } from 'node:fs';
import { Argument } from 'commander';
import { requireDefinition, sqliteFile } from '../server/services/app-folder.ts';
import { Instance } from '../server/services/instance.ts';
import { readSettings } from '../server/services/settings.ts';

export function appArgument(): Argument {
  return new Argument('[app]', "the app's folder").default('.');
}

/** Runs a command on the applied definition. A database that holds none, or is not there, gets the folder's. */
export async function withApp<T>(folder: string, work: (instance: Instance) => Promise<T>): Promise<T> {
  const settings = readSettings();
  // A mistyped folder must not get a database.
  if (!settings.databaseUrl && !existsSync(sqliteFile(folder))) requireDefinition(folder, settings.limits);
  const instance = await Instance.open(folder, settings);
  try {
    if (!(await instance.definitions.applied()))
      await instance.definitions.beginIfEmpty(requireDefinition(folder, settings.limits));
    await instance.definitions.completeIndexes();
    return await work(instance);
  } finally {
    await instance.close();
  }
}
