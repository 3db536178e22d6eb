import { randomBytes } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Command } from 'commander';
import { ADMIN, PUBLIC } from '../core/definition/names.ts';
import { OPERATOR } from '../server/records/actor.ts';
import { listRecords } from '../server/records/read/list.ts';
import { createFromExample } from '../server/features/setup/examples.ts';
import type { Instance } from '../server/instance.ts';
import { readSettings } from '../server/settings.ts';
import { OWN_FOLDER_ONLY } from '../server/storage-settings.ts';
import { print } from './output.ts';
import { LOOPBACK, portOption } from './serve.ts';

/** Gives everyone in the sample a made-up password, and lists them by role. */
async function signInTable({ accounts, definitions }: Instance): Promise<string> {
  await accounts.add({ name: 'Admin', email: 'admin@example.com', roles: [ADMIN] }, null);
  const records = await definitions.current();
  const { items } = await records.read(OPERATOR, (reader) => listRecords(reader, records.app.user));
  const roles = [...[...records.app.roles.keys()].filter((role) => role !== ADMIN && role !== PUBLIC), ADMIN];
  const rows = [['Role', 'E-mail', 'Password']];
  for (const role of roles) {
    for (const user of items.filter((item) => (item.roles as string[]).at(-1) === role)) {
      const password = randomBytes(5).toString('hex');
      await accounts.setPassword(OPERATOR, user.id, password);
      rows.push([(user.roles as string[]).join(', '), user.email as string, password]);
    }
  }
  const widthOf = (column: number): number => Math.max(...rows.map((row) => row[column]!.length));
  return rows
    .map((row) => `  ${row.map((cell, column) => cell.padEnd(widthOf(column))).join('   ')}`.trimEnd())
    .join('\n');
}

async function demo(example: string, { port }: { port: number }): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), 'ninefold-demo-'));
  try {
    const instance = await createFromExample(folder, example, { ...readSettings(), ...OWN_FOLDER_ONLY });
    try {
      const signIns = await signInTable(instance);
      const { listenFor, untilStopped } = await import('./serving.ts');
      const server = await listenFor(instance, LOOPBACK, port);
      const stopped = untilStopped(server);
      print(
        `\nThe ${example} example is at ${server.url}\n\n${signIns}\n\nCtrl+C stops it, and throws its data away.`,
      );
      await stopped;
    } finally {
      await instance.close();
    }
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

export function addDemo(program: Command): void {
  program
    .command('demo')
    .description('serve an example with throwaway sample data, to this machine only')
    .argument('[example]', "the example's name", 'expenses')
    .addOption(portOption())
    .action(demo);
}
