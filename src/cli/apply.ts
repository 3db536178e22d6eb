import type { Command } from 'commander';
import { requireDefinition } from '../server/services/app-folder.ts';
import type { Mode, Outcome } from '../server/services/migrate/definitions.ts';
import { appArgument, withApp } from './open-app.ts';
import { print, printJson, REFUSED } from './output.ts';

export function describeOutcome({ changes, obstacles }: Outcome): string {
  const lines = changes.map(({ kind, description }) => `  ${kind === 'addition' ? '+' : '~'} ${description}`);
  if (obstacles.length > 0)
    lines.push('This cannot be applied:', ...obstacles.map((obstacle) => `  ! ${obstacle}`));
  return lines.join('\n');
}

async function compare(folder: string, mode: Mode, json: boolean | undefined): Promise<void> {
  const outcome = await withApp(folder, ({ definitions, settings }) =>
    definitions.adopt(requireDefinition(folder, settings.limits), mode),
  );
  const blocked = outcome.obstacles.length > 0;
  if (blocked && mode !== 'plan') process.exitCode = REFUSED;
  if (json) return printJson(outcome);
  if (outcome.changes.length === 0 && !blocked) return print('The applied definition is up to date.');
  print(describeOutcome(outcome));
  print(
    outcome.applied
      ? 'Applied.'
      : blocked
        ? 'Nothing was changed.'
        : `Nothing was changed. To go ahead: ninefold apply ${folder}`,
  );
}

function addComparison(program: Command, name: string, mode: Mode, description: string): void {
  program
    .command(name)
    .description(description)
    .addArgument(appArgument())
    .option('--json', 'print {changes, obstacles, applied}')
    .action((folder: string, options: { json?: boolean }) => compare(folder, mode, options.json));
}

export function addPlan(program: Command): void {
  addComparison(program, 'plan', 'plan', 'show how app.yaml differs from the applied definition');
}

export function addApply(program: Command): void {
  addComparison(program, 'apply', 'all', 'apply a changed app.yaml, unless that would lose data');
}
