import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Driver from 'better-sqlite3';
import pg from 'pg';
import { expect } from 'vitest';
import { Instance } from '../../src/server/instance.ts';
import { readSettings } from '../../src/server/settings.ts';
import { PATIENTLY } from '../workflows/support.ts';
import { load } from './app.ts';
import { Client } from './client.ts';
import { serving } from './command.ts';
import { databaseEnvironment, scratchFolder, type DatabaseKind } from './databases.ts';

/** Where an app's data lies. */
export interface Place {
  folder: string;
  env: Record<string, string>;
}

export const sqliteFileOf = ({ folder }: Place) => join(folder, 'data', 'app.sqlite');

export function emptyPlace(kind: DatabaseKind, more: Record<string, string> = {}): Place {
  // A killed process leaves its temporary files behind.
  return { folder: scratchFolder(), env: { ...databaseEnvironment(kind), TMPDIR: scratchFolder(), ...more } };
}

export async function withInstance<T>({ folder, env }: Place, work: (instance: Instance) => Promise<T>) {
  const instance = await Instance.open(folder, readSettings(env));
  return work(instance).finally(() => instance.close());
}

/** Starts the real command, with a client that has these headers. */
export async function serveAt({ folder, env }: Place, headers: Record<string, string>, more = {}) {
  const server = await serving(['serve', folder], { env: { ...env, ...more } });
  return { ...server, admin: new Client(server.url, headers), anonymous: new Client(server.url) };
}

export type Served = Awaited<ReturnType<typeof serveAt>>;

/** An app with an admin, for real processes to serve. */
export async function deploy(kind: DatabaseKind, source: string, more?: Record<string, string>) {
  const place = emptyPlace(kind, more);
  writeFileSync(join(place.folder, 'app.yaml'), source);
  const { token } = await withInstance(place, async ({ definitions, accounts, tokens }) => {
    await definitions.beginIfEmpty(load(source));
    await accounts.add({ name: 'Admin', email: 'admin@example.com', roles: ['admin'] }, null);
    return tokens.create(await accounts.withEmail('admin@example.com'), 'test');
  });
  const headers = { authorization: `Bearer ${token}` };
  return { ...place, headers, serve: (env = {}) => serveAt(place, headers, env) };
}

export type Deployment = Awaited<ReturnType<typeof deploy>>;

/** Looks at the database past the product, as an operator's own tools do. */
export async function query(place: Place, text: string) {
  if (!place.env.NINEFOLD_DATABASE_URL) {
    const database = new Driver(sqliteFileOf(place), { fileMustExist: true });
    try {
      const statement = database.prepare(text);
      return statement.reader ? statement.all() : (statement.run(), []);
    } finally {
      database.close();
    }
  }
  const client = new pg.Client(place.env.NINEFOLD_DATABASE_URL);
  await client.connect();
  return (await client.query(text).finally(() => client.end())).rows;
}

export async function expectHealth({ anonymous }: Served, status: number, body: object) {
  await expect.poll(() => anonymous.get('/health'), PATIENTLY).toMatchObject({ status, body });
}
