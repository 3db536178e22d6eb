import type { Command } from 'commander';
import { appArgument, withApp } from './open-app.ts';
import { print } from './output.ts';

async function token(folder: string, { email, name }: { email: string; name: string }): Promise<void> {
  const created = await withApp(folder, async ({ accounts, tokens }) =>
    tokens.create(await accounts.withEmail(email), name),
  );
  print(created.token);
}

export function addToken(program: Command): void {
  program
    .command('token')
    .description('print a new API token for a person')
    .addArgument(appArgument())
    .requiredOption('--email <address>', 'whose grants the token has')
    .option('--name <name>', 'what it is for', 'Command line')
    .action(token);
}
