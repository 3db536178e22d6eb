import type { Command } from 'commander';
import { handbookOf } from '../core/handbook/handbook.ts';
import { toMarkdown } from '../core/handbook/markdown.ts';
import { requireDefinition } from '../server/app-folder.ts';
import { readSettings } from '../server/settings.ts';
import { appArgument } from './open-app.ts';
import { print, printJson } from './output.ts';

function describe(folder: string, options: { json?: boolean }): void {
  const { limits } = readSettings();
  const handbook = handbookOf(requireDefinition(folder, limits), limits);
  if (options.json) printJson(handbook);
  else print(toMarkdown(handbook));
}

export function addDescribe(program: Command): void {
  program
    .command('describe')
    .description("print the app's handbook in Markdown")
    .addArgument(appArgument())
    .option('--json', 'print {title, chapters}')
    .action(describe);
}
