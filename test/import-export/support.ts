import { expect, onTestFinished } from 'vitest';
import type { Corrections } from '../../src/core/protocol/proposal.ts';
import { listen } from '../../src/server/http/listen.ts';
import { webApp } from '../../src/server/http/web-app.ts';
import { readSettings } from '../../src/server/settings.ts';
import { createFromSheets } from '../../src/server/features/setup/new-app.ts';
import { propose } from '../../src/sheets/infer/propose.ts';
import { profileFiles } from '../../src/sheets/infer/profile-files.ts';
import { listFiles } from '../../src/sheets/read/open-file.ts';
import { Client, ok, type Reply } from '../support/client.ts';
import { databaseEnvironment, scratchFolder, type DatabaseKind } from '../support/databases.ts';
import { checkReply } from '../support/replies.ts';

/** Makes an app as `init --from` does, and serves it to an editor until the test ends. */
export async function appFrom(
  kind: DatabaseKind,
  paths: string[],
  timezone = 'UTC',
  corrections: Corrections = {},
) {
  const settings = readSettings(databaseEnvironment(kind));
  const filesProfile = await profileFiles((await listFiles(paths)).files, settings);
  const inference = await propose(filesProfile, { ...corrections, name: 'Test', timezone }, settings.limits);
  const { instance } = await createFromSheets(scratchFolder(), settings, inference, () => undefined);
  const server = await listen(webApp(instance).fetch, '127.0.0.1', 0);
  onTestFinished(() => server.close().then(() => instance.close()));
  await instance.accounts.add({ name: 'Editor', email: 'editor@example.com', roles: ['editor'] }, null);
  const { token } = await instance.tokens.create(
    await instance.accounts.withEmail('editor@example.com'),
    'test',
  );
  const { app } = await instance.definitions.current();
  const editor = new Client(server.url, { authorization: `Bearer ${token}` });
  return { editor, tables: inference.proposal.tables, source: app.source };
}

export function sendFile(client: Client, name: string, content: string | Uint8Array) {
  const headers = { 'content-type': 'application/octet-stream' };
  return client.post(`/uploads?name=${encodeURIComponent(name)}`, content, headers);
}

export async function upload(client: Client, name: string, content: string | Uint8Array): Promise<string> {
  return ok(await sendFile(client, name, content), 201).id;
}

/** The lines of a streamed answer. */
export async function streamed(client: Client, path: string, body: object) {
  const response = await fetch(`${client.url}/api${path}`, {
    method: 'POST',
    headers: { 'content-type': 'application/json', ...client.headers },
    body: JSON.stringify(body),
  });
  const text = await response.text();
  expect(response.status, text).toBe(200);
  checkReply('POST', response, text);
  return text
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
}

export async function resultOf(client: Client, path: string, body: object) {
  const last = (await streamed(client, path, body)).at(-1);
  expect(last.problem).toBeUndefined();
  return last.result;
}

export async function importing(
  client: Client,
  entity: string,
  content: string | Uint8Array,
  { name = 'rows.csv', ...options } = {},
) {
  return resultOf(client, `/import/${entity}`, { upload: await upload(client, name, content), ...options });
}

export async function exported(client: Client, entity: string, query: Record<string, string> = {}) {
  const response = await fetch(`${client.url}/api/export/${entity}?${new URLSearchParams(query)}`, {
    headers: client.headers,
  });
  const bytes = Buffer.from(await response.arrayBuffer());
  expect(response.status, bytes.toString()).toBe(200);
  checkReply('GET', response, bytes.toString());
  return bytes;
}

export async function allRecords(client: Client, entity: string): Promise<Reply['body'][]> {
  return JSON.parse((await exported(client, entity, { format: 'json' })).toString());
}

/** Records without what the engine stamps on them. */
export function contentOf(records: Reply['body'][]) {
  return records.map(({ version, created_at, created_by, updated_at, updated_by, ...rest }) => rest);
}
