import type { Command } from 'commander';
import { analyse } from '../core/analysis/analyse.ts';
import { publicAbilities } from '../core/analysis/public-access.ts';
import { definitionFile, describeProblems, readDefinition } from '../server/app-folder.ts';
import { readSettings } from '../server/settings.ts';
import { appArgument } from './open-app.ts';
import { print, printJson, REFUSED } from './output.ts';

function check(folder: string, options: { json?: boolean }): void {
  const { app, problems: faults } = readDefinition(folder, readSettings().limits);
  const problems = app ? analyse(app) : faults;
  if (!app) process.exitCode = REFUSED;
  if (options.json) return printJson({ problems });

  const count = `${problems.length} ${app ? 'warning' : 'fault'}${problems.length === 1 ? '' : 's'}`;
  if (problems.length > 0) print(describeProblems(folder, problems));
  if (!app) return print(`${count}.`);
  print(`${definitionFile(folder)} has no faults${problems.length > 0 ? `, and ${count}` : ''}.`);
  const open = publicAbilities(app);
  if (open.length > 0) print(['\nWithout signing in, anyone can:', ...open].join('\n  '));
}

export function addCheck(program: Command): void {
  program
    .command('check')
    .description('list the faults in app.yaml, and warn of what is probably not meant')
    .addArgument(appArgument())
    .option('--json', 'print {problems}')
    .action(check);
}
