import { TOTP } from 'otpauth';
import { vi } from 'vitest';
import { Sql } from '../../src/server/db/sql.ts';
import { STORAGE_VERSION, systemTablesAt } from '../../src/server/db/system-tables.ts';
import { OPERATOR } from '../../src/server/records/actor.ts';
import { definition, type TestApp } from '../support/app.ts';
import { Client, ok, type Reply } from '../support/client.ts';

export const PASSWORD = 'correct horse battery';
export const HOUR_MS = 3_600_000;

export const SMALL_APP = definition(`
entities: { note: { fields: { name: text } } }
roles: { employee: { grants: [{ entity: note, can: [read] }] } }
`);

export const whoIs = async (client: Client) => ok(await client.get('/app')).me?.name ?? null;

export const cookiesOf = ({ headers }: Pick<Reply, 'headers'>) =>
  headers
    .getSetCookie()
    .map((cookie) => cookie.split(';')[0])
    .join('; ');

export const browserAfter = (app: TestApp, reply: Pick<Reply, 'headers'>) =>
  new Client(app.url, { cookie: cookiesOf(reply) });

export const signIn = (app: TestApp, name: string, more: object = {}, headers = {}) =>
  app.anonymous.post('/auth/sign-in', { email: `${name}@example.com`, password: PASSWORD, ...more }, headers);

/** A new employee, with a token as `person` and a cookie as `browser`. */
export async function signedIn(app: TestApp, name: string) {
  const person = await app.person(['employee'], name, PASSWORD);
  return { person, browser: browserAfter(app, await signIn(app, name)) };
}

/** Gives someone a second factor. `codeIn(0)` is the code that this has used up, and `codeIn(1)` the next. */
export async function enrol(who: Client) {
  const { secret, uri } = ok(await who.post('/auth/second-factor', { current: PASSWORD }));
  const start = Date.now();
  const codeIn = (steps: number) => new TOTP({ secret }).generate({ timestamp: start + steps * 30_000 });
  const { recovery_codes } = ok(await who.post('/auth/second-factor/confirm', { code: codeIn(0) }));
  return { secret, uri, codeIn, recoveryCodes: recovery_codes as string[] };
}

/** All that the product's own tables hold. */
export async function storedText(app: TestApp) {
  const records = await app.instance.definitions.current();
  return records.read(OPERATOR, async ({ connection }) => {
    let text = '';
    for (const table of Object.keys(systemTablesAt(STORAGE_VERSION)))
      text += await connection.all(new Sql(`SELECT * FROM ${table}`));
    return text;
  });
}

/** Someone's entries in the access log, oldest first. */
export async function logOf(app: TestApp, query: Record<string, string>) {
  return ok(await app.admin.get('/access-log', query)).items.reverse();
}

/** The server runs in this process, so its clock moves too. Make no ids meanwhile: they never go back in time. */
export async function later<T>(milliseconds: number, work: () => Promise<T>) {
  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + milliseconds });
  return work().finally(() => vi.useRealTimers());
}
