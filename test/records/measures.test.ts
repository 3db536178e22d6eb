import { describe, expect, it } from 'vitest';
import { loadDefinition } from '../../src/core/definition/load-definition.ts';
import { makeEdit, type Edit } from '../../src/core/editing/edits.ts';
import { formatDecimal, measuredIn } from '../../src/core/format/numbers.ts';
import { DEFAULT_LIMITS } from '../../src/core/limits.ts';
import { definition, load, useApp } from '../support/app.ts';
import { ok } from '../support/client.ts';
import { onBothDatabases } from '../support/databases.ts';

const SOURCE = definition(`
screens:
  home: { type: dashboard, tiles: [{ entity: order, sum: total, group: money }] }
entities:
  item:
    fields:
      name: text
      packing: text
      stock: { type: decimal, unit: packing }
      days: { type: decimal, unit: days }
  order:
    fields:
      money: { type: choice, values: [EUR, USD] }
      total: { formula: "lines.sum(l, l.amount)" }
  line:
    fields:
      order: { type: ref, to: order, owned: true, inverse: lines }
      item: { type: ref, to: item }
      quantity: { type: decimal, scale: 3, unit: item.packing }
      price: { type: decimal, currency: order.money }
      amount: { formula: price * quantity }
rules:
  line: [{ check: quantity < 100, message: "{quantity} is too much." }]
roles:
  packer:
    grants:
      - { entity: order, can: [read], except: [money] }
`);

describe('a currency or unit that names a field', () => {
  const app = load(SOURCE);
  const unitAfter = (edit: Edit) =>
    /stock: (.*)/.exec(makeEdit({ app, applied: app, limits: DEFAULT_LIMITS }, edit).source)![1];

  it('is a plain word unless a text, a choice or a ref has that name', () => {
    expect(app.entities.get('item')!.fields.get('days')).toMatchObject({ unit: 'days' });
    for (const faulty of [
      'currency: euro',
      'currency: order.total_cost',
      'unit: item.stock',
      'unit: self.kg',
    ]) {
      const { problems } = loadDefinition(SOURCE.replace('currency: order.money', faulty));
      expect(problems, faulty).toMatchObject([{ code: 'BAD_VALUE' }]);
    }
  });

  it('follows that field when it is renamed or removed', () => {
    expect(unitAfter({ kind: 'rename_field', entity: 'item', from: 'packing', to: 'sold_by' })).toBe(
      '{ type: decimal, unit: sold_by }',
    );
    expect(unitAfter({ kind: 'remove', path: ['entities', 'item', 'fields', 'packing'] })).not.toContain(
      'unit',
    );
  });

  it('shows a code as a currency, and anything else after the number', () => {
    const field = { scale: 2, measured_by: { as: 'currency', shared: false } } as const;
    const shown = (measure: string | null) =>
      formatDecimal({ locale: 'en-GB', timezone: 'UTC' }, '8.50', measuredIn(field, measure));
    expect(['eur', 'Taler', null].map(shown)).toEqual(['€8.50', '8.50\u00a0Taler', '8.50']);
    expect(formatDecimal({ locale: 'ja', timezone: 'UTC' }, '850.00', measuredIn(field, 'JPY'))).toBe(
      '￥850',
    );
  });
});

onBothDatabases('values in their own currency or unit', (kind) => {
  const app = useApp(kind, SOURCE);

  it('tell a form where it is, unless the way there is hidden', async () => {
    const pathFor = async (client: typeof app.admin) =>
      ok(await client.get('/app'))
        .entities.find(({ name }) => name === 'line')
        .fields.find(({ name }) => name === 'price').measure_path;
    expect(await pathFor(app.admin)).toEqual(['order', 'money']);
    expect(await pathFor(await app.person(['packer']))).toBeUndefined();
  });

  it('carry it, for those who may read it, and are added up only where it is the same', async () => {
    const { admin } = app;
    const item = (await admin.create('item', { name: 'Flour', packing: 'kg' })).id;
    const order = (money: string, quantity: number) => ({ money, lines: [{ item, quantity, price: 2 }] });
    for (const money of ['EUR', 'EUR', 'USD']) await admin.create('order', order(money, 3));
    const [line] = await admin.list('line', { titles: true, fields: 'quantity,amount' });
    expect(line._titles).toEqual({ quantity: 'kg', amount: 'EUR' });
    const [seen] = await (await app.person(['packer'])).list('order', { titles: true, fields: 'total' });
    expect([seen.total, seen._titles]).toEqual(['6.00', { total: null }]);
    expect((await admin.post('/records/order', order('EUR', 120))).body.detail).toBe(
      '120\u00a0kg is too much.',
    );

    const { groups } = ok(await admin.get('/aggregate/line', { sum: 'quantity,amount' }));
    expect(groups).toMatchObject([
      { sum: { quantity: '9.000', amount: null }, units: { quantity: 'kg', amount: null } },
    ]);
    expect(ok(await admin.get('/tiles/home.1'))).toMatchObject({
      value: null,
      unit: null,
      groups: [
        { value: '12.00', unit: 'EUR' },
        { value: '6.00', unit: 'USD' },
      ],
    });
  });
});
