import type { Command } from 'commander';
import { definitionFile, describeProblems, readDefinition } from '../server/services/app-folder.ts';
import { readSettings } from '../server/services/settings.ts';
import { appArgument } from './open-app.ts';
import { print, printJson, REFUSED } from './output.ts';

function check(folder: string, options: { json?: boolean }): void {
  const { app, problems } = readDefinition(folder, readSettings().limits);
  if (!app) process.exitCode = REFUSED;
  if (options.json) printJson({ problems });
  else if (problems.length === 0) print(`${definitionFile(folder)} has no faults.`);
  else
    print(
      `${describeProblems(folder, problems)}\n${problems.length} ${problems.length === 1 ? 'fault' : 'faults'}.`,
    );
}

export function addCheck(program: Command): void {
  program
    .command('check')
    .description('list the faults in app.yaml')
    .addArgument(appArgument())
    .option('--json', 'print {problems}')
    .action(check);
}
