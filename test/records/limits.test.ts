// Just past each default, and again with the setting raised. The limits that are costly to reach are tested with their features, lowered.
import { describe, expect, it } from 'vitest';
import { loadDefinition } from '../../src/core/definition/load-definition.ts';
import { readSettings } from '../../src/server/settings.ts';
import { definition, useApp, type TestApp } from '../support/app.ts';
import { ok, outcome, type Client } from '../support/client.ts';
import { onBothDatabases } from '../support/databases.ts';
import { listen } from '../support/events.ts';

const MEGABYTE = 1024 * 1024;
const times = (count: number, item: (index: number) => string) =>
  Array.from({ length: count }, (_, index) => item(index));
const entityWith = (fields: number, type = 'integer') =>
  `{ fields: { ${times(fields, (n) => `f${n}: ${type}`).join(', ')} } }`;

it.each([
  [
    'DEFINITION_BYTES',
    2 * MEGABYTE,
    (size) => `${definition(`entities: { a: ${entityWith(1)} }`)} #`.padEnd(size),
  ],
  [
    'ENTITIES',
    500,
    (size) => definition(`entities: { ${times(size, (n) => `e${n}: ${entityWith(1)}`).join(', ')} }`),
  ],
  ['FIELDS', 500, (size) => definition(`entities: { a: ${entityWith(size)} }`)],
  [
    'ROLES',
    500,
    (size) =>
      definition(`entities: { a: ${entityWith(1)} }
roles: { ${times(size, (n) => `r${n}: { includes: [${n > 0 ? `r${n - 1}` : ''}] }`).join(', ')} }`),
  ],
])('holds a definition to NINEFOLD_MAX_%s', (name, limit, sourceOf) => {
  const setting = `NINEFOLD_MAX_${name}`;
  const problems = (size: number, environment = {}) =>
    loadDefinition(sourceOf(size), readSettings(environment).limits).problems;
  expect(problems(limit)).toEqual([]);
  expect(problems(limit + 1)).toMatchObject([{ code: 'LIMIT', message: expect.stringContaining(setting) }]);
  expect(problems(limit + 1, { [setting]: String(limit + 1) })).toEqual([]);
});

const SOURCE = definition(`
entities:
  link: { fields: { name: text, next: { type: ref, to: link } } }
workflows:
  link:
    ping: { do: [{ run: ping, record: next }] }
`);

const filtering = (filter: (size: number) => string) => (admin: Client, size: number) =>
  admin.get('/records/link', { filter: filter(size) });

async function pingChain(admin: Client, size: number) {
  let next = null;
  for (let made = 0; made < size; made++) next = (await admin.create('link', { next })).id;
  return admin.post(`/records/link/${next}/actions/ping`);
}

const REQUESTS = [
  ['EXPRESSION_LENGTH', 4000, filtering((size) => `${"name == '".padEnd(size - 1, 'x')}'`)],
  ['EXPRESSION_DEPTH', 32, filtering((size) => `${'('.repeat(size)}true${')'.repeat(size)}`)],
  ['FILTER_REFS', 4, filtering((size) => `${'next.'.repeat(size)}name == 'x'`)],
  ['PAGE_RECORDS', 1000, (admin, limit) => admin.get('/records/link', { limit })],
  ['BODY_BYTES', 10 * MEGABYTE, (admin, size) => admin.post('/records/link', '{}'.padEnd(size))],
  [
    'BATCH_REQUESTS',
    1000,
    (admin, size) =>
      admin.post('/batch?dry_run=true', {
        requests: Array(size).fill({ method: 'POST', path: '/api/records/link' }),
      }),
  ],
  ['ACTION_DEPTH', 16, pingChain],
] as const;

describe('a request', () => {
  const usual = useApp('SQLite', SOURCE);
  const raised = useApp('SQLite', SOURCE, {
    ...Object.fromEntries(REQUESTS.map(([name, limit]) => [`NINEFOLD_MAX_${name}`, String(limit + 1)])),
    NINEFOLD_MAX_EVENT_STREAMS: '1',
  });

  it.each(REQUESTS)('is held to NINEFOLD_MAX_%s', async (name, limit, send) => {
    const answer = async ({ admin }: TestApp, size: number) => {
      const { status, body } = await send(admin, size);
      return status < 300 ? 'done' : body.detail;
    };
    expect(await answer(usual, limit)).toBe('done');
    expect(await answer(usual, limit + 1)).toContain(`${limit.toLocaleString('en')} (NINEFOLD_MAX_${name})`);
    expect(await answer(raised, limit + 1)).toBe('done');
  });

  it('is held to NINEFOLD_MAX_EVENT_STREAMS', async () => {
    const stream = await listen(raised.admin);
    expect((await raised.admin.get('/events')).body.detail).toContain('NINEFOLD_MAX_EVENT_STREAMS');
    stream.close();
  });
});

onBothDatabases('an entity with more fields than the default allows', (kind) => {
  const app = useApp(kind, definition('entities: { a: { fields: { f0: text } } }'), {
    NINEFOLD_MAX_FIELDS: '600',
  });

  it('is stored and searched, and a record that is too large for a row is refused', async () => {
    const wide = definition(`entities: { a: ${entityWith(600, 'text')} }`);
    await app.instance.changes.apply(loadDefinition(wide, app.instance.settings.limits).app!, {});
    await app.admin.create('a', { f599: 'needle' });
    expect(ok(await app.admin.get('/records/a', { search: 'needle' })).items).toMatchObject([
      { f599: 'needle' },
    ]);
    const full = Object.fromEntries(times(600, (n) => `f${n}`).map((name) => [name, 'twenty letters or so']));
    expect(outcome(await app.admin.post('/records/a', full))).toBe(
      kind === 'SQLite' ? '201' : '422 BAD_VALUE',
    );
  });
});
