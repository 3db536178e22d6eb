import { text } from 'node:stream/consumers';
import { Option, type Command } from 'commander';
import { OPERATOR } from '../server/records/actor.ts';
import { COMMAND_LINE } from '../server/features/access-log/service.ts';
import { appArgument, withApp } from './open-app.ts';
import { print, printJson, remark } from './output.ts';

interface AddOptions {
  email: string;
  role?: string[];
  name?: string;
  passwordStdin?: boolean;
  json?: boolean;
}

/** A token's name comes from its owner, who must not be able to send control codes to the operator's terminal. */
const printable = (name: string): string => name.replace(/\p{Cc}/gu, ' ');

async function readPassword(): Promise<string> {
  if (process.stdin.isTTY) remark('Type the password, then Enter and Ctrl+D:');
  return (await text(process.stdin)).replace(/\r?\n$/, '');
}

async function add(
  folder: string,
  { email, role = [], name = email.replace(/@.*/, ''), passwordStdin, json }: AddOptions,
): Promise<void> {
  const password = passwordStdin ? await readPassword() : null;
  const roles = role.flatMap((names) => names.split(','));
  const user = await withApp(folder, ({ accounts }) => accounts.add({ name, email, roles }, password));
  if (json) printJson(user);
  else print(`Added ${email}${password === null ? ', who cannot sign in until they have a password' : ''}.`);
}

async function setPassword(folder: string, { email }: { email: string }): Promise<void> {
  const password = await readPassword();
  const revoked = await withApp(folder, async ({ accounts }) =>
    accounts.setPassword(OPERATOR, (await accounts.withEmail(email)).id, password),
  );
  print(`Set the password of ${email}.`);
  for (const name of revoked) remark(`Revoked their token "${printable(name)}".`);
}

async function makeLink(
  folder: string,
  { email, mail = false }: { email: string; mail?: boolean },
): Promise<void> {
  const { link } = await withApp(folder, async ({ accounts, passwordLinks }) =>
    passwordLinks.create((await accounts.withEmail(email)).id, mail, COMMAND_LINE),
  );
  if (link?.startsWith('/')) remark("NINEFOLD_URL is not set, so put the app's address in front of this:");
  print(link ?? `The running server will mail the link to ${email}.`);
}

async function removeSecondFactor(folder: string, { email }: { email: string }): Promise<void> {
  await withApp(folder, async ({ accounts, secondFactors }) =>
    secondFactors.removeFor((await accounts.withEmail(email)).id, COMMAND_LINE),
  );
  print(`Removed the second factor of ${email}.`);
}

async function listTokens(folder: string, { email, json }: { email: string; json?: boolean }): Promise<void> {
  const items = await withApp(folder, async ({ accounts, tokens }) =>
    tokens.list(await accounts.withEmail(email)),
  );
  if (json) return printJson({ items });
  if (items.length === 0) remark(`${email} has no tokens.`);
  for (const { id, created_at, name } of items)
    print(`${id}  ${created_at.slice(0, 16).replace('T', ' ')} UTC  ${printable(name)}`);
}

async function revokeTokens(
  folder: string,
  { email, id, all }: { email: string; id?: string; all?: boolean },
  command: Command,
): Promise<void> {
  if (!id && !all) command.error('error: give --id with one that "user tokens" lists, or --all');
  const count = await withApp(folder, async ({ accounts, tokens }) => {
    const user = await accounts.withEmail(email);
    if (!id) return tokens.revokeAll(user, COMMAND_LINE);
    await tokens.revoke(user, id, COMMAND_LINE);
    return 1;
  });
  print(`Revoked ${count} ${count === 1 ? 'token' : 'tokens'} of ${email}.`);
}

export function addUser(program: Command): void {
  const user = program
    .command('user')
    .description('add people, help them to sign in, and revoke their tokens');
  user
    .command('add')
    .description('add a person')
    .addArgument(appArgument())
    .requiredOption('--email <address>', 'what they sign in with')
    .option('--role <roles...>', 'their roles')
    .option('--name <name>', 'default: the address up to its @')
    .option('--password-stdin', 'read their password from standard input')
    .option('--json', "print the user's record")
    .action(add);
  user
    .command('password')
    .description("set a person's password from standard input, and sign them out everywhere")
    .addArgument(appArgument())
    .requiredOption('--email <address>', 'whose password')
    .action(setPassword);
  user
    .command('link')
    .description('print a one-time link with which a person chooses a password')
    .addArgument(appArgument())
    .requiredOption('--email <address>', 'whose link')
    .option('--mail', 'mail it to them instead')
    .action(makeLink);
  user
    .command('remove-second-factor')
    .description('let a person sign in without the code that they can no longer give')
    .addArgument(appArgument())
    .requiredOption('--email <address>', 'whose second factor')
    .action(removeSecondFactor);
  user
    .command('tokens')
    .description("list a person's API tokens")
    .addArgument(appArgument())
    .requiredOption('--email <address>', 'whose tokens')
    .option('--json', 'print {items}')
    .action(listTokens);
  user
    .command('revoke-token')
    .description("revoke one of a person's API tokens, or all")
    .addArgument(appArgument())
    .requiredOption('--email <address>', 'whose token')
    .option('--id <id>', 'which, as "user tokens" lists it')
    .addOption(new Option('--all', 'every one').conflicts('id'))
    .action(revokeTokens);
}
