// The limits on lines and bytes, lowered. test/long/heap.test.ts holds them at their defaults.
import { describe, expect, it } from 'vitest';
import { definition, useApp } from '../support/app.ts';
import { Client, ok, outcome, type Reply } from '../support/client.ts';
import { onBothDatabases } from '../support/databases.ts';
import { listen } from '../support/events.ts';

const SOURCE = definition(`
entities:
  order:
    fields: { name: text, note: longtext }
  line:
    fields: { order: { type: ref, to: order, owned: true, inverse: lines }, note: longtext }
  part:
    fields: { line: { type: ref, to: line, owned: true, inverse: parts }, name: text }
  letter:
    fields: { name: text, body: text, about: { type: ref, to: order, inverse: letters } }
workflows:
  order:
    copy: { do: [{ create: letter, values: { name: name } }, { create: letter, values: { name: name } }] }
roles:
  public: { grants: [{ entity: order, can: [create, read] }] }
`);

const limitIn = ({ status, body }: Reply) => `${status} ${/(?<=NINEFOLD_MAX_)\w+/.exec(body.detail)?.[0]}`;
const empties = (count: number) => Array(count).fill({});
const text = (kilobytes: number, start = '') => start.padEnd(kilobytes * 1000, 'x');
const batchOf = (method: string, paths: string[], body = {}) => ({
  requests: paths.map((path) => ({ method, path: `/api/records/${path}`, body })),
});

describe('the size of a request', () => {
  const app = useApp('SQLite', SOURCE, {
    NINEFOLD_MAX_REQUEST_LINES: '200',
    NINEFOLD_MAX_BODY_VALUES: '1000',
    NINEFOLD_MAX_PUBLIC_WRITES: '5',
    NINEFOLD_MAX_ACTION_WRITES: '5',
    NINEFOLD_MAX_REQUEST_WRITES: '10',
    NINEFOLD_MAX_CALLER_STREAMS: '2',
  });

  it('counts lines at every depth and over a whole batch, but not those that stay as they are', async () => {
    const { admin } = app;
    const { id, lines } = await admin.create('order', { lines: empties(200) });
    const refused = [
      await admin.post('/records/order', { lines: empties(201) }),
      await admin.post('/records/order', { lines: [{ parts: empties(200) }] }),
      await admin.patch(`/records/order/${id}`, { lines: empties(201) }),
      await admin.post('/batch', batchOf('POST', ['order', 'order'], { lines: empties(101) })),
    ];
    expect(refused.map(limitIn)).toEqual(Array(4).fill('413 REQUEST_LINES'));
    const kept = lines.map((line) => ({ id: line.id }));
    expect((await admin.update('order', id, { lines: [...kept, {}] })).lines).toHaveLength(201);
  });

  it('counts the lines that an agent sends', async () => {
    const call = { name: 'create_record', arguments: { entity: 'order', values: { lines: empties(201) } } };
    const { body } = await app.admin.post(
      '/mcp',
      { jsonrpc: '2.0', id: 1, method: 'tools/call', params: call },
      { accept: 'application/json, text/event-stream' },
    );
    expect(body.result.structuredContent.detail).toContain('NINEFOLD_MAX_REQUEST_LINES');
  });

  it('counts values before they are parsed, and takes no comma in a text for one', async () => {
    expect(limitIn(await app.admin.post('/records/order', `{"lines":[${'{},'.repeat(600)}`))).toBe(
      '413 BODY_VALUES',
    );
    await app.admin.create('order', { note: '",{['.repeat(1000) });
  });

  it("counts a guest's lines as writes", async () => {
    const post = async () => outcome(await app.anonymous.post('/records/order', { lines: empties(200) }));
    expect([await post(), await post()]).toEqual(['201', '429 RATE_LIMITED']);
  });

  it("counts the writes of a batch's actions together", async () => {
    const { id } = await app.admin.create('order');
    const copies = (count: number) =>
      app.admin.post('/batch', batchOf('POST', Array(count).fill(`order/${id}/actions/copy`)));
    expect(limitIn(await copies(6))).toBe('413 REQUEST_WRITES');
    expect(await app.admin.list('letter')).toEqual([]);
    ok(await copies(2));
  });

  it('gives one person only their share of the event streams, whatever their tokens', async () => {
    const { admin, anonymous } = app;
    const { token } = ok(await admin.post('/auth/tokens', { name: 'second' }), 201);
    const sameAdmin = new Client(app.url, { authorization: `Bearer ${token}` });
    const streams = await Promise.all([admin, sameAdmin, anonymous, anonymous].map(listen));
    for (const one of [admin, sameAdmin])
      expect(limitIn(await one.get('/events'))).toBe('429 CALLER_STREAMS');
    expect((await anonymous.get('/events')).body).toMatchObject({
      status: 429,
      detail: 'You have too many event streams open. The limit is 2.',
    });
    streams.push(await listen(await app.person([])));
    for (const stream of streams) stream.close();
  });
});

onBothDatabases('the bytes of records', (kind) => {
  const app = useApp(kind, SOURCE, {
    NINEFOLD_MAX_PAGE_BYTES: '25000',
    NINEFOLD_MAX_RECORD_BYTES: '50000',
    NINEFOLD_MAX_REPLY_BYTES: '80000',
    NINEFOLD_MAX_WORK_BYTES: '500000',
  });

  async function pagesOf(path: string, query: object) {
    const pages = [];
    for (let after; after !== null;) {
      const { items, next } = ok(await app.admin.get(path, { ...query, ...(after && { after }) }));
      pages.push(items);
      after = next;
    }
    return pages;
  }

  it('end a page early, and lose no record from a list, its expansion or an export', async () => {
    const { admin } = app;
    const about = (await admin.create('order', { name: 'Paged', note: text(10) })).id;
    for (const [name, size] of Object.entries({ a: 10, b: 10, c: 10, d: 40, e: 10, f: 10, g: 1 }))
      await admin.create('letter', { name, body: text(size, name), about });
    const names = async (query: object) =>
      (await pagesOf('/records/letter', query)).map((page) => page.map(({ name }) => name).join(''));
    expect(await names({ fields: 'name' })).toEqual(['abcdefg']);
    expect(await names({})).toEqual(['ab', 'c', 'd', 'efg']);
    expect(await names({ sort: '-name' })).toEqual(['gfe', 'd', 'cb', 'a']);
    expect(await names({ fields: 'name,about', expand: 'about' })).toEqual(['ab', 'cd', 'ef', 'g']);
    const exported = ok(await admin.get('/export/letter', { format: 'json', sort: '-name' }));
    expect(exported.map(({ name }) => name).join('')).toBe('gfedcba');

    const refused = [
      await admin.get(`/records/order/${about}`, { expand: 'letters' }),
      await admin.get('/aggregate/letter', { group: 'body' }),
    ];
    expect(refused.map(limitIn)).toEqual(Array(2).fill('413 REPLY_BYTES'));
  });

  it('refuse a page whose first record repeats a short list until it is too large', async () => {
    const about = (await app.admin.create('order')).id;
    for (let count = 0; count < 10; count++) await app.admin.create('letter', { body: text(1), about });
    const query = { filter: `about == '${about}'`, expand: 'about.letters.about.letters' };
    expect(limitIn(await app.admin.get('/records/letter', query))).toBe('413 REPLY_BYTES');
    expect(limitIn(await app.admin.get('/export/letter', { ...query, format: 'json' }))).toBe(
      '413 REPLY_BYTES',
    );
  });

  it('end a page of history early', async () => {
    const { id } = await app.admin.create('order');
    for (const start of 'abcd') await app.admin.update('order', id, { note: text(10, start) });
    const pages = await pagesOf(`/records/order/${id}/history`, {});
    expect(pages.length).toBeGreaterThan(2);
    expect(pages.flat().map(({ version }) => version)).toEqual([5, 4, 3, 2, 1]);
  });

  it('keep a record with its lines from growing past one reply, by any path', async () => {
    const { admin } = app;
    const { id } = await admin.create('order', { lines: [{ note: text(30) }] });
    const refused = [
      await admin.post('/records/order', { note: text(60) }),
      await admin.patch(`/records/order/${id}`, { note: text(30) }),
      await admin.post('/records/line', { order: id, note: text(30) }),
    ];
    expect(refused.map(limitIn)).toEqual(Array(3).fill('413 RECORD_BYTES'));
    expect(await admin.read('order', id)).toMatchObject({ version: 1 });
  });

  it('bound what a batch answers, and what it reads on its way', async () => {
    const paths = [];
    for (let count = 0; count < 14; count++)
      paths.push(`letter/${(await app.admin.create('letter', { body: text(40) })).id}`);
    expect(limitIn(await app.admin.post('/batch', batchOf('PATCH', paths.slice(0, 3))))).toBe(
      '413 REPLY_BYTES',
    );
    expect(limitIn(await app.admin.post('/batch', batchOf('DELETE', paths)))).toBe('413 WORK_BYTES');
  });
});
