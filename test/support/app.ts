import { readFileSync } from 'node:fs';
import { afterAll, beforeAll, expect } from 'vitest';
import { loadDefinition } from '../../src/core/definition/load-definition.ts';
import { listen } from '../../src/server/http/listen.ts';
import { webApp } from '../../src/server/http/web-app.ts';
import { Instance } from '../../src/server/instance.ts';
import { readSettings } from '../../src/server/settings.ts';
import { Client } from './client.ts';
import { databaseEnvironment, scratchFolder, type DatabaseKind } from './databases.ts';

export const EXPENSES = readFileSync(new URL('../fixtures/expenses.yaml', import.meta.url), 'utf8');

/** A definition from its sections after `app`. */
export const definition = (sections: string) =>
  `format: 1\napp: { name: Test, timezone: Europe/Berlin }\n${sections}`;

export function load(source: string) {
  const { app, problems } = loadDefinition(source);
  expect(problems).toEqual([]);
  return app!;
}

/** Serves a definition in this process, on a new database and a real port. */
export async function startApp(kind: DatabaseKind, source: string, environment: Record<string, string> = {}) {
  const instance = await Instance.open(
    scratchFolder(),
    readSettings({ ...databaseEnvironment(kind), ...environment }),
  );
  await instance.definitions.beginIfEmpty(load(source));
  const server = await listen(webApp(instance).fetch, '127.0.0.1', 0);
  let people = 0;

  async function person(roles: string[], name = `Person ${++people}`, password: string | null = null) {
    const email = `${name.toLowerCase().replace(/\W/g, '')}@example.com`;
    const { id } = await instance.accounts.add({ name, email, roles }, password);
    const { token } = await instance.tokens.create(await instance.accounts.withEmail(email), 'test');
    return new Client(server.url, { authorization: `Bearer ${token}` }, id);
  }

  return {
    instance,
    url: server.url,
    admin: await person(['admin'], 'Admin'),
    anonymous: new Client(server.url),
    person,
    async stop() {
      await server.close();
      await instance.close();
    },
  };
}

export type TestApp = Awaited<ReturnType<typeof startApp>>;

/** One app for the tests of the enclosing `describe`. The object is filled before the first of them. */
export function useApp(kind: DatabaseKind, source: string, environment?: Record<string, string>) {
  const app = {} as TestApp;
  beforeAll(async () => void Object.assign(app, await startApp(kind, source, environment)));
  afterAll(() => app.stop?.());
  return app;
}
