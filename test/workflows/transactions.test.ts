import { expect, it } from 'vitest';
import { definition, useApp } from '../support/app.ts';
import { outcome } from '../support/client.ts';
import { onBothDatabases } from '../support/databases.ts';
import { act, column, itemsAt, noticesOf } from './support.ts';

const APP = definition(`
entities:
  booking:
    fields: { number: sequence, room: text, starts: date, ends: date }
  product:
    fields:
      stock: integer
      left: { type: integer, formula: stock - sales.size() }
  sale:
    fields:
      number: { type: sequence, pattern: "S-{000}" }
      product: { type: ref, to: product, inverse: sales }
  seat:
    fields: { row: integer }
workflows:
  product:
    sell:
      do:
        - { create: sale, values: { product: self } }
        - { notify: me, message: Sold. }
        - call: tell
    take: { when: stock > 0, error: SOLD_OUT, do: [{ set: { stock: stock - 1 } }] }
rules:
  booking:
    - { no_overlap: { from: starts, to: ends, per: [room] }, error: TAKEN }
  product:
    - { always: left >= 0, error: SOLD_OUT }
  seat:
    - { check: "others.filter(o, o.row == row).size() < 3", error: TAKEN }
    - { check: row != 13, warn: true }
calls:
  tell: { entity: product, post: { env: NOT_SET }, body: { id: id } }
errors: { TAKEN: It is taken., SOLD_OUT: None is left. }
`);

async function atOnce(count, send) {
  const tally = {};
  for (const reply of await Promise.all(Array.from({ length: count }, (_, index) => send(index))))
    tally[outcome(reply)] = (tally[outcome(reply)] ?? 0) + 1;
  return tally;
}

onBothDatabases('transactions', (kind) => {
  const app = useApp(kind, APP);
  const product = async (stock) => (await app.admin.create('product', { stock })).id;
  const book = (room) =>
    app.admin.post('/records/booking', { room, starts: '2030-01-01', ends: '2030-01-02' });
  const numbers = async (entity) =>
    (await column(app.admin, entity, 'number')).map((text) => Number(/\d+/.exec(text))).sort((a, b) => a - b);
  const upTo = (count) => Array.from({ length: count }, (_, index) => index + 1);
  const traces = async (id) => ({
    sales: await app.admin.list('sale', { limit: 1000 }),
    product: await app.admin.read('product', id),
    history: await app.admin.history('product', id),
    notices: await noticesOf(app.admin),
    calls: (await itemsAt(app.admin, '/deliveries'))
      .filter((one) => one.kind === 'webhook')
      .map((one) => one.id),
  });

  it('give one slot to one of 50, and number without gaps', async () => {
    expect(await atOnce(50, () => book('a'))).toEqual({ 201: 1, '422 TAKEN@starts': 49 });
    expect(await atOnce(50, (index) => book(`room ${index % 25}`))).toEqual({
      201: 25,
      '422 TAKEN@starts': 25,
    });
    expect(await numbers('booking')).toEqual(upTo(26));
  });

  it('give the last item to one of 50', async () => {
    const [sold, taken, entered] = [await product(1), await product(1), await product(1)];
    expect(await atOnce(50, () => act(app.admin, 'product', sold, 'sell'))).toEqual({
      200: 1,
      '422 SOLD_OUT': 49,
    });
    expect(await atOnce(50, () => act(app.admin, 'product', taken, 'take'))).toEqual({
      200: 1,
      '422 SOLD_OUT': 49,
    });
    expect(await atOnce(50, () => app.admin.post('/records/sale', { product: entered }))).toEqual({
      201: 1,
      '422 SOLD_OUT': 49,
    });
    expect(await numbers('sale')).toEqual([1, 2]);
    expect(await noticesOf(app.admin)).toEqual(['Sold.']);
  });

  it('hold a check over siblings, where no row is shared', async () => {
    expect(await atOnce(50, () => app.admin.post('/records/seat', { row: 1 }))).toEqual({
      201: 3,
      '422 TAKEN': 47,
    });
  });

  it('leave no record, history, notice or call of a refusal or a dry run', async () => {
    const id = await product(1);
    const before = await traces(id);
    const dryRun = await act(app.admin, 'product', id, 'sell?dry_run=true');
    expect(dryRun.body).toMatchObject({ left: 0, version: 2 });
    expect(await traces(id)).toEqual(before);

    await app.admin.run('product', id, 'sell');
    const after = await traces(id);
    for (const part of ['sales', 'history', 'notices', 'calls'])
      expect(after[part], part).toHaveLength(before[part].length + 1);
    for (const action of ['sell', 'sell?dry_run=true'])
      expect(outcome(await act(app.admin, 'product', id, action))).toBe('422 SOLD_OUT');
    expect(await traces(id)).toEqual(after);
    expect(await numbers('sale')).toEqual(upTo(after.sales.length));
  });

  it('allow a dry run of a create, a change, a deletion and a batch', async () => {
    const seat = await app.admin.create('seat', { row: 2 });
    const before = await app.admin.list('seat');
    const requests = [{ method: 'POST', path: '/records/seat', body: { row: 3 } }];
    const replies = [
      await app.admin.post('/records/seat?dry_run=true', { row: 3 }),
      await app.admin.patch(`/records/seat/${seat.id}?dry_run=true`, { row: 3 }),
      await app.admin.patch(`/records/seat/${seat.id}?dry_run=true`, { row: 13 }),
      await app.admin.delete(`/records/seat/${seat.id}?dry_run=true`),
      await app.admin.post('/batch?dry_run=true', { requests }),
    ];
    expect(replies.map(outcome)).toEqual(['201', '200', '409 RULE_BROKEN', '204', '200']);
    expect(await app.admin.list('seat')).toEqual(before);
  });

  it('do the work of an Idempotency-Key once, even for many at once', async () => {
    const id = await product(10);
    const take = (who, key, query = '') =>
      who.post(`/records/product/${id}/actions/take${query}`, {}, { 'idempotency-key': key });
    const replies = await Promise.all(upTo(8).map(() => take(app.admin, 'one')));
    expect([...new Set(replies.map(({ status, text }) => `${status} ${text}`))]).toEqual([
      expect.stringMatching(/^200 .*"stock":9/),
    ]);
    await take(app.admin, 'two', '?dry_run=true');
    expect((await take(app.admin, 'two')).body.stock).toBe(8);
    expect((await take(app.admin, 'one')).text).toBe(replies[0].text);
    expect((await take(await app.person(['admin']), 'one')).body.stock).toBe(7);

    const seat = (query, row) =>
      app.admin.post(`/records/seat${query}`, { row }, { 'idempotency-key': 'three' });
    expect(outcome(await seat('', 13))).toBe('409 RULE_BROKEN');
    const created = await Promise.all([seat('?confirm=true', 13), seat('?confirm=true', 13)]);
    expect(created.map(({ status, body }) => [status, body.id])).toEqual(
      [1, 2].map(() => [201, created[0].body.id]),
    );
    expect(outcome(await seat('', 14))).toBe('422 BAD_VALUE');
    expect(outcome(await take(app.admin, 'x'.repeat(256)))).toBe('400 BAD_REQUEST');
  });
});
