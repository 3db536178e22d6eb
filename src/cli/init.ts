import type { Command } from 'commander';
import { createFromExample } from '../server/services/examples/examples.ts';
import { readSettings } from '../server/services/settings.ts';
import { appArgument } from './open-app.ts';
import { print } from './output.ts';

async function init(folder: string, { example }: { example: string }): Promise<void> {
  await (await createFromExample(folder, example, readSettings())).close();
  print(`Copied the ${example} example with its sample data. Next: ninefold serve ${folder}`);
}

export function addInit(program: Command): void {
  program
    .command('init')
    .description('start a new app')
    .addArgument(appArgument())
    .requiredOption('--example <name>', 'copy an example, with its sample data')
    .action(init);
}
