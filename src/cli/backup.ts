import { existsSync, statSync } from 'node:fs';
import type { Command } from 'commander';
import { Refusal } from '../core/protocol/problems.ts';
import { writeDefinition } from '../server/services/app-folder.ts';
import { Instance } from '../server/services/instance.ts';
import { readSettings } from '../server/services/settings.ts';
import { appArgument, withApp } from './open-app.ts';
import { print, printJson, remark } from './output.ts';

async function backup(folder: string, { out, json }: { out: string; json?: boolean }): Promise<void> {
  await withApp(folder, ({ backups }) => backups.write(out));
  if (json) printJson({ file: out, bytes: statSync(out).size });
  else print(`Wrote ${out}.`);
}

async function restore(
  folder: string,
  { from, replace = false, json }: { from: string; replace?: boolean; json?: boolean },
): Promise<void> {
  if (!existsSync(from)) throw new Refusal('NOT_FOUND', `There is no file ${from}.`);
  const instance = await Instance.open(folder, readSettings());
  try {
    const before = await instance.definitions.applied();
    const { app, replaced } = await instance.backups.restore(from, replace);
    const kept = writeDefinition(folder, app.source, before?.app.source);
    if (kept) remark(`The app.yaml that was here is kept in ${kept}.`);
    if (json) printJson({ name: app.name, replaced });
    else print(`Restored ${app.name}.${replaced ? ` What it replaced is in ${replaced}.` : ''}`);
  } finally {
    await instance.close();
  }
}

export function addBackup(program: Command): void {
  program
    .command('backup')
    .description('write the definition, the data and the uploads to one file')
    .addArgument(appArgument())
    .requiredOption('--out <file>', 'the zip file to write')
    .option('--json', 'print {file, bytes}')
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
