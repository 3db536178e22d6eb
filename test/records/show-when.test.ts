import { readFileSync } from 'node:fs';
import { beforeAll, describe, expect, it } from 'vitest';
import { loadDefinition } from '../../src/core/definition/load-definition.ts';
import { removeWithUses } from '../../src/core/editing/removal.ts';
import { DEFAULT_LIMITS } from '../../src/core/limits.ts';
import { load, useApp } from '../support/app.ts';
import { ok, type Client } from '../support/client.ts';
import { onBothDatabases } from '../support/databases.ts';

const SOURCE = readFileSync(new URL('../browser/apps/courier/app.yaml', import.meta.url), 'utf8');
const CONDITIONAL = ['carrier', 'tracking', 'customs', 'reason', 'remark', 'Packing'];

/** The conditional fields and sections of an order that are shown. */
async function shown(client: Client, values: object, query = {}) {
  const { fields, sections } = ok(
    await client.get('/hidden/order', { sections: true, with: JSON.stringify(values), ...query }),
  );
  return CONDITIONAL.filter((name) => ![...fields, ...sections].includes(name));
}

onBothDatabases('show_when and colours', (kind) => {
  const app = useApp(kind, SOURCE);
  let clerk: Client;
  let [abroad, posted, fetched] = [{}, {}, {}] as Awaited<ReturnType<Client['create']>>[];

  beforeAll(async () => {
    clerk = await app.person(['clerk']);
    abroad = await app.admin.create('customer', { name: 'Far', abroad: true });
    const items = [{ price: '60' }, { price: '50' }];
    posted = await app.admin.create('order', { name: 'A', method: 'post', customer: abroad.id, items });
    fetched = await app.admin.create('order', { name: 'B', method: 'pickup', remark: 'Call first' });
  });

  it('follows typed values, links and lines', async () => {
    expect(await shown(app.admin, { items: [] })).toEqual([]);
    expect(await shown(app.admin, { method: 'post', customer: abroad.id, items: [] })).toEqual([
      'carrier',
      'customs',
    ]);
    expect(await shown(app.admin, { items: [{ price: '100' }] })).toEqual(['Packing']);
    expect(await shown(app.admin, { items: [{ price: '100' }, { price: '1' }] })).toEqual([
      'reason',
      'Packing',
    ]);
  });

  it('mixes what is typed with what is saved', async () => {
    const record = posted.id;
    const [first, second] = posted.items.map(({ id }) => ({ id }));
    expect(await shown(app.admin, {}, { record })).toEqual(['carrier', 'customs', 'reason', 'Packing']);
    const typed = { method: 'pickup', customer: null };
    expect(await shown(app.admin, { ...typed, items: [first, second] }, { record })).toEqual([
      'reason',
      'Packing',
    ]);
    expect(
      await shown(app.admin, { ...typed, items: [first, { ...second, price: '1' }] }, { record }),
    ).toEqual(['Packing']);
  });

  it('lets no hidden entry keep another field in sight, unless it is kept', async () => {
    const typed = { method: 'pickup', carrier: 'Rail', items: [] };
    expect(await shown(app.admin, { ...typed, method: 'post' })).toEqual(['carrier', 'tracking']);
    expect(await shown(app.admin, typed)).toEqual([]);
    expect(await shown(app.admin, typed, { keep: 'carrier' })).toEqual(['tracking']);
  });

  it('lets a field that shows by its own value be emptied', async () => {
    expect(await shown(app.admin, { remark: null }, { record: fetched.id })).toEqual(['remark']);
  });

  it('shows what depends on a field that the person never reads, whatever that holds', async () => {
    expect(await shown(clerk, { items: [] })).toEqual(['customs']);
    expect(await shown(clerk, { customer: abroad.id, items: [] })).toEqual(['customs']);
  });

  it('answers a guest about the public form alone', async () => {
    const asked = { with: '{"topic":"question"}' };
    expect(ok(await app.anonymous.get('/hidden/enquiry', asked)).fields).toEqual(['order_number']);
    expect((await app.anonymous.get('/hidden/order', { record: posted.id })).status).toBeGreaterThan(400);
  });

  it('follows the inputs of an action', async () => {
    const hidden = async (typed: string) =>
      ok(await clerk.get('/hidden/order', { action: 'send', record: posted.id, with: typed })).fields;
    expect([await hidden('{}'), await hidden('{"insured":true}')]).toEqual([['value'], []]);
  });

  it('gives each person the colours that they can judge', async () => {
    const labels = async (client: Client) => {
      const { rules } = ok(await client.get('/app')).screens[0].colors;
      const orders = await client.list('order', { colors: 'orders' });
      return orders.map(({ _colors }) => _colors.map((position) => rules[position].label));
    };
    expect(await labels(app.admin)).toEqual([['Abroad', 'By post', 'Large'], []]);
    expect(await labels(clerk)).toEqual([['By post', 'Large'], []]);
    expect((await clerk.get('/records/order', { colors: 'unsaved:\ntrue' })).status).toBe(400);
  });

  it('offers an action only where it applies, and refuses nothing', async () => {
    const offered = async ({ id }) => ok(await clerk.get(`/records/order/${id}/permissions`)).actions.length;
    expect([await offered(posted), await offered(fetched)]).toEqual([1, 0]);
    // More of them than the inbox holds wait in front of the last one.
    const requests = Array.from({ length: 55 }, () => ({
      method: 'POST',
      path: '/records/order',
      body: { name: 'C' },
    }));
    ok(await clerk.post('/batch', { requests }));
    await clerk.create('order', { name: 'D', method: 'post' });
    expect(ok(await clerk.get('/inbox')).groups[0].items.map(({ record }) => record.name)).toEqual([
      'A',
      'D',
    ]);
    await clerk.update('order', fetched.id, { carrier: 'Rail' });
    expect(await clerk.run('order', fetched.id, 'send')).toMatchObject({ status: 'sent', carrier: 'Rail' });
  });
});

describe('the keys', () => {
  it('gather the screens of a section', () => {
    expect(load(SOURCE).screens.map(({ name }) => name)).toEqual(['orders', 'progress', 'customers', 'ask']);
  });

  it.each([
    ['show_when: carrier != null', 'show_when: carier != null', /"carier"/],
    ['customer.address, method', 'customer.adress, method', /customer has no field "adress"/],
    [', label: Abroad', '', /"label" is missing from a colour/],
    ['color: blue', 'color: mauve', /no colour "mauve"/],
    ['cells: [total]', 'cells: [sum]', /no field "sum"/],
    ['    send:\n', "    sweep: { on: create, show_when: 'true' }\n    send:\n", /has no button/],
  ])('refuse %s as %s', (old, fresh, message) => {
    const { problems } = loadDefinition(SOURCE.replace(old, fresh));
    expect(problems.map((problem) => problem.message)).toEqual([expect.stringMatching(message)]);
  });

  it('go with a field that they read, and take nothing else along', () => {
    const without = (entity: string, field: string) =>
      load(removeWithUses(SOURCE, ['entities', entity, 'fields', field], DEFAULT_LIMITS).source);
    const app = without('order', 'method');
    const order = app.entities.get('order')!;
    expect(order.fields.get('carrier')).toMatchObject({ showWhen: undefined });
    expect(order.actions.get('send')).toMatchObject({ showWhen: null });
    expect(app.screens[0]).toMatchObject({ colors: [{ label: 'Abroad' }, { label: 'Large' }] });
    expect(without('customer', 'address').entities.get('order')!.sections![0]!.items).toHaveLength(8);
    expect(without('item', 'order').entities.get('order')!.sections!.at(-1)).toMatchObject({
      items: ['packer'],
      showWhen: null,
    });
  });
});
