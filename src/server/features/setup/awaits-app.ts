import { existsSync, statSync } from 'node:fs';
import { hasDefinition, sqliteFile } from '../../app-folder.ts';
import { Instance } from '../../instance.ts';
import type { Settings } from '../../settings.ts';

/** Whether the folder is there, and neither it nor the database holds an app. */
export async function awaitsApp(folder: string, settings: Settings): Promise<boolean> {
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory() || hasDefinition(folder)) return false;
  if (!settings.databaseUrl && !existsSync(sqliteFile(folder))) return true;
  const instance = await Instance.open(folder, settings);
  try {
    return (await instance.definitions.applied()) === null;
  } finally {
    await instance.close();
  }
}
