// The real command under its default limits, in a heap of 512 MB.
import { statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, it, onTestFinished } from 'vitest';
import { definition } from '../support/app.ts';
import { ok, outcome, type Client, type Reply } from '../support/client.ts';
import { ninefold } from '../support/command.ts';
import { onBothDatabases, scratchFolder } from '../support/databases.ts';
import {
  deploy,
  emptyPlace,
  query,
  serveAt,
  type Deployment,
  type Place,
  type Served,
} from '../support/deployment.ts';
import { told } from '../workflows/support.ts';

const MEGABYTE = 1024 * 1024;
const HEAP = { NODE_OPTIONS: '--max-old-space-size=512' };
const LONG = { timeout: 900_000 };
const [TEXTS, TEXT_LENGTH] = [62, 9_000_000];

const SOURCE = definition(`
entities:
  team:
    fields: { name: text }
  ticket:
    fields:
      subject: text
      description: longtext
      team: { type: ref, to: team, inverse: tickets }
  order:
    fields: { name: text }
  line:
    fields: { order: { type: ref, to: order, owned: true, inverse: lines }, quantity: integer }
  letter:
    fields: { name: text, body: longtext }
roles:
  public:
    grants: [{ entity: order, can: [create] }]
`);

const textOf = (index: number) => `Letter ${index} says: all is well. `.padEnd(TEXT_LENGTH, 'and so on ');
const settingIn = ({ status, body }: Reply) => `${status} ${/NINEFOLD_\w+/.exec(body.detail)?.[0]}`;

async function run({ folder, env }: Place, command: string, ...args: string[]) {
  const { status, stdout, stderr } = await ninefold([command, folder, ...args], { env });
  expect(status, stderr).toBe(0);
  return stdout;
}

/** Follows a list to its end, and keeps only what `pick` takes of each record. */
async function readPages<T>(client: Client, path: string, parameters: object, pick: (record) => T) {
  const found: T[] = [];
  let [after, largest] = [undefined, 0];
  do {
    const reply = await client.get(path, { ...parameters, ...(after ? { after } : {}) });
    found.push(...ok(reply).items.map(pick));
    [after, largest] = [reply.body.next, Math.max(largest, reply.text.length)];
  } while (after);
  return { found, largest };
}

async function bytesAt({ url, headers }: Client, path: string) {
  const response = await fetch(`${url}/api${path}`, { headers });
  expect(response.status).toBe(200);
  let bytes = 0;
  for await (const chunk of response.body!) bytes += chunk.length;
  return bytes;
}

onBothDatabases('a server with a heap of 512 MB', (kind) => {
  let app: Deployment, server: Served;
  const letters: string[] = [];

  beforeAll(async () => {
    app = await deploy(kind, SOURCE, HEAP);
    server = await app.serve();
  });
  afterAll(async () => expect(await server.stop()).toMatchObject({ status: 0 }));

  it('refuses a guest 250,000 and 600,000 lines by their count, and takes as many as the limit', async () => {
    const order = (count: number) => ({ lines: Array(count).fill({}) });
    const [{ anonymous, admin }, path] = [server, '/records/order'];
    expect(told(await anonymous.post(path, order(240_000)))).toMatch(/^413 .* too many lines.* 10,000\.$/);
    for (const count of [250_000, 600_000, 3_000_000])
      expect(told(await anonymous.post(path, order(count)))).toMatch(
        /^413 .* too many values\. The limit is [\d,]+\.$/,
      );
    expect(outcome(await anonymous.post(path, order(10_000)))).toBe('429 RATE_LIMITED');
    expect(await admin.list('order')).toEqual([]);
    expect((await admin.create('order', order(10_000))).lines).toHaveLength(10_000);
  });

  it('ends a page early where an expansion repeats a long list for each record', LONG, async () => {
    const { admin } = server;
    const team = (await admin.create('team', { name: 'Support' })).id;
    const body = { subject: 'Printer', description: 'x'.repeat(1000), team };
    const requests = Array(300).fill({ method: 'POST', path: '/api/records/ticket', body });
    ok(await admin.post('/batch', { requests }));
    const { found, largest } = await readPages(
      admin,
      '/records/ticket',
      { expand: 'team.tickets', limit: 1000 },
      (ticket) => ticket.team.tickets.length,
    );
    expect(found).toEqual(Array(300).fill(300));
    expect(largest).toBeLessThan(10 * MEGABYTE);
    const deeper = await admin.get('/records/ticket', { expand: 'team.tickets.team.tickets' });
    expect(settingIn(deeper)).toBe('413 NINEFOLD_MAX_REPLY_BYTES');
  });

  it('stores and lists 62 texts of 9 MB', LONG, async () => {
    const { admin } = server;
    for (let index = 0; index < TEXTS; index++)
      letters.push((await admin.create('letter', { name: `L${index}`, body: textOf(index) })).id);
    const { found, largest } = await readPages(
      admin,
      '/records/letter',
      { limit: 1000 },
      ({ id, body }) => body === textOf(letters.indexOf(id)) && id,
    );
    expect(found).toEqual(letters);
    expect(largest).toBeLessThan(10 * MEGABYTE);
  });

  it('sorts and searches them, or refuses with the limit', LONG, async () => {
    const { admin } = server;
    const asked: [string, Record<string, string>][] = [
      ['/records/letter', { sort: '-body', fields: 'name' }],
      ['/records/letter', { search: 'well', count: 'true' }],
      ['/records/letter', { filter: "body.contains('ill')" }],
      ['/search', { search: 'well' }],
      [`/records/letter/${letters[0]}/history`, {}],
    ];
    for (const [path, parameters] of asked) {
      const reply = await admin.get(path, parameters);
      if (reply.status !== 200) expect(settingIn(reply), path).toMatch(/^(413|503) NINEFOLD_MAX_/);
      expect(reply.text.length, path).toBeLessThan(32 * MEGABYTE);
    }
    const requests = letters.map((id) => ({ method: 'PATCH', path: `/api/records/letter/${id}`, body: {} }));
    expect(settingIn(await admin.post('/batch', { requests }))).toMatch(/^413 NINEFOLD_MAX_\w+_BYTES$/);
  });

  it('exports them', LONG, async () => {
    const file = join(scratchFolder(), 'letters.json');
    await run(app, 'export', 'letter', '--format', 'json', '--out', file);
    for (const bytes of [statSync(file).size, await bytesAt(server.admin, '/export/letter?format=csv')])
      expect(Math.floor(bytes / TEXT_LENGTH)).toBe(TEXTS);
  });

  it('backs them up and restores them, with half of them in the trash', LONG, async () => {
    for (const id of letters.slice(TEXTS / 2)) ok(await server.admin.delete(`/records/letter/${id}`), 204);
    const trash = await readPages(server.admin, '/trash/letter', {}, () => 1);
    expect(trash.found).toHaveLength(TEXTS / 2);

    const [file, copy] = [join(scratchFolder(), 'app.zip'), emptyPlace(kind, HEAP)];
    await run(app, 'backup', '--out', file);
    await run(copy, 'restore', '--from', file);
    const restored = await serveAt(copy, app.headers);
    onTestFinished(async () => void (await restored.stop()));
    ok(await restored.admin.post(`/records/letter/${letters.at(-1)}/restore`));
    for (const index of [0, TEXTS - 1])
      expect((await restored.admin.read('letter', letters[index]!)).body === textOf(index)).toBe(true);
    const whole = `SELECT id FROM letter WHERE length(body) = ${TEXT_LENGTH}`;
    expect(await query(copy, whole)).toHaveLength(TEXTS);
  });

  it('applies a change that renames their field and requires it', LONG, async () => {
    const changed = SOURCE.replace(
      'body: longtext',
      'wording: { type: longtext, was: body, required: true }',
    );
    writeFileSync(join(app.folder, 'app.yaml'), changed);
    await run(app, 'apply');
    expect((await server.admin.read('letter', letters[1]!)).wording === textOf(1)).toBe(true);
    expect(ok(await server.anonymous.get('/health'))).toEqual({ status: 'ok' });
  });
});
