import { existsSync, statSync } from 'node:fs';
import type { Command } from 'commander';
import { Refusal } from '../core/protocol/problems.ts';
import { writeDefinition } from '../server/app-folder.ts';
import { Archive } from '../server/features/backup/archive.ts';
import { restoreApp, type RestoredApp } from '../server/restore-app.ts';
import { readSettings } from '../server/settings.ts';
import { DatabaseDamaged } from '../server/storage-fault.ts';
import { appArgument, withApp } from './open-app.ts';
import { print, printJson, remark } from './output.ts';

const FILES_NAMED = 20;

function nameFiles(ids: string[]): string {
  const more = ids.length > FILES_NAMED ? `, and ${ids.length - FILES_NAMED} more` : '';
  return ids.slice(0, FILES_NAMED).join(', ') + more;
}

async function holdsNoFile(path: string): Promise<boolean> {
  const archive = await Archive.open(path);
  archive.close();
  return !Object.keys(archive.manifest.parts).some((name) => name.startsWith('files/'));
}

async function backup(folder: string, { out, json }: { out: string; json?: boolean }): Promise<void> {
  const lostFiles = await withApp(folder, async ({ backups }) => {
    try {
      await backups.requireSound();
    } catch (error) {
      // If only an index is damaged, a backup still saves the latest work. It must not overwrite a good one.
      if (!(error instanceof DatabaseDamaged) || existsSync(out)) throw error;
      remark(`${error.diagnosis} This backup may lack records, so keep the earlier ones.`);
    }
    return backups.write(out);
  });
  if (lostFiles.length > 1 && (await holdsNoFile(out)))
    throw new Refusal(
      'NOT_FOUND',
      `${out} holds the records, but none of the ${lostFiles.length} uploaded files was found. Run the command with the server's settings, which say where the files are.`,
    );
  if (lostFiles.length > 0)
    remark(`The file store has lost these uploads, so the backup lacks them: ${nameFiles(lostFiles)}.`);
  if (json) printJson({ file: out, bytes: statSync(out).size, missing_files: lostFiles });
  else print(`Wrote ${out}.`);
}

function remarksOn({ damaged, restricted, lostFiles, hasAdmin }: RestoredApp): string[] {
  return [
    damaged && 'The database was damaged, and has been set aside. If a server is running, start it again.',
    damaged?.isRead === false &&
      'Not all of its accounts and counters could be read. Deactivate again whoever has left since the backup, revoke their tokens, and check the next numbers of sequences.',
    restricted.length > 0 &&
      `These people were deactivated or lost a role after the backup, and that still holds: ${restricted.join(', ')}.`,
    restricted.length > 0 && !hasAdmin && 'No active admin is left. Add one with "ninefold user add".',
    lostFiles.length > 0 && `These uploads were lost before the backup was made: ${nameFiles(lostFiles)}.`,
  ].filter((line) => typeof line === 'string');
}

async function restore(
  folder: string,
  { from, replace = false, json }: { from: string; replace?: boolean; json?: boolean },
): Promise<void> {
  if (!existsSync(from)) throw new Refusal('NOT_FOUND', `There is no file ${from}.`);
  const restored = await restoreApp(folder, readSettings(), from, replace);
  const { app, replaced, replacedSource } = restored;
  const kept = writeDefinition(folder, app.source, replacedSource);
  if (kept) remark(`The app.yaml that was here is kept in ${kept}.`);
  for (const line of remarksOn(restored)) remark(line);
  if (json) printJson({ name: app.name, replaced });
  else print(`Restored ${app.name}.${replaced ? ` What it replaced is in ${replaced}.` : ''}`);
}

export function addBackup(program: Command): void {
  program
    .command('backup')
    .description('write the definition, the data and the uploads to one file')
    .addArgument(appArgument())
    .requiredOption('--out <file>', 'the zip file to write')
    .option('--json', 'print {file, bytes, missing_files}')
    .action(backup);
}

export function addRestore(program: Command): void {
  program
    .command('restore')
    .description('make an app from a backup, on either database')
    .addArgument(appArgument())
    .requiredOption('--from <file>', 'the backup')
    .option('--replace', 'replace the app that the database holds, after backing that up')
    .option('--json', 'print {name, replaced}')
    .action(restore);
}
