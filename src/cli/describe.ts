import { existsSync } from 'node:fs';
import type { Command } from 'commander';
import type { App } from '../core/definition/model.ts';
import { handbookOf } from '../core/handbook/handbook.ts';
import { toMarkdown } from '../core/handbook/markdown.ts';
import { pickedRecords, withIdsReplaced } from '../core/handbook/picked-records.ts';
import { handbookMessages } from '../core/messages/topics.ts';
import type { Handbook } from '../core/protocol/handbook.ts';
import { requireDefinition, sqliteFile } from '../server/app-folder.ts';
import { readHandbook } from '../server/features/handbook/service.ts';
import { OPERATOR } from '../server/records/actor.ts';
import { readSettings } from '../server/settings.ts';
import { appArgument, withApp } from './open-app.ts';
import { print, printJson } from './output.ts';

/** Only the title of a record that a condition names needs the database. Without one, the record's table stands in. */
async function handbookIn(folder: string, app: App): Promise<Handbook> {
  const { limits, databaseUrl } = readSettings();
  const picked = pickedRecords(...app.expressions);
  const handbook =
    picked.size > 0 && (databaseUrl || existsSync(sqliteFile(folder)))
      ? await withApp(folder, async ({ definitions }) =>
          (await definitions.current()).read(OPERATOR, (reader) => readHandbook(reader, app)),
        )
      : handbookOf(app, limits);
  return withIdsReplaced(
    handbook,
    (id) => {
      const entity = app.entities.get(picked.get(id) ?? '');
      return entity && handbookMessages(app).pickedRecord({ entity: entity.label });
    },
    'words',
  );
}

async function describe(folder: string, options: { json?: boolean }): Promise<void> {
  const handbook = await handbookIn(folder, requireDefinition(folder, readSettings().limits));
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
