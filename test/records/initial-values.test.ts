import { expect, it } from 'vitest';
import { definition, useApp } from '../support/app.ts';
import { ok, outcome, type Client } from '../support/client.ts';
import { onBothDatabases } from '../support/databases.ts';

const SOURCE = definition(`
entities:
  product:
    fields: { name: text, price: decimal, cost: decimal, listed: boolean, successor: { type: ref, to: product } }
  order:
    fields:
      subject: text
      rate: { type: integer, default: 10 }
      markup: { type: integer, default: 3 }
      budget: { type: decimal, initial: 'rate * 100' }
  item:
    fields:
      order: { type: ref, to: order, owned: true, inverse: items }
      total: { type: decimal, initial: net }
      product: { type: ref, to: product }
      spare: { type: ref, to: product, initial: product.successor }
      price: { type: decimal, initial: product.price }
      quantity: { type: integer, default: 1 }
      net: { type: decimal, formula: price * quantity }
      third: { type: decimal, initial: price / 3 }
      cost: { type: decimal, initial: product.cost }
      twice: { type: decimal, initial: cost * 2 }
      rate: { type: integer, initial: order.rate }
      markup: { type: integer, initial: order.markup }
      share: { type: decimal, initial: order.budget / 4 }
workflows:
  product:
    offer:
      input:
        at: { type: decimal, initial: price }
        floor: { type: decimal, initial: cost }
        days: { type: integer, initial: 2 * 7 }
    withdraw: { input: { days: { type: integer, initial: 1 + 1 } } }
roles:
  clerk:
    grants:
      - { entity: product, can: [read], fields: [name, price, successor], where: listed }
      - { entity: product, can: [offer], where: listed }
      - { entity: order, can: [read, create, update], fields: [subject, rate, budget, items] }
`);

onBothDatabases('initial values before saving', (kind) => {
  const app = useApp(kind, SOURCE);
  const ask = (who: Client, entity: string, query: Record<string, string>) =>
    who.get(`/defaults/${entity}?${new URLSearchParams(query)}`);
  const forLine = async (who: Client, values: object) =>
    ok(await ask(who, 'item', { with: JSON.stringify(values) }));
  const product = (values: object) =>
    app.admin.create('product', { name: 'Lamp', price: '10', cost: '7', ...values });

  it('are what saving then stores, through refs, formulas, other initials and the parent', async () => {
    const next = await product({ name: 'Lamp II' });
    const line = { product: (await product({ successor: next.id })).id, quantity: 3 };
    const { values, titles, depends_on } = await forLine(app.admin, { ...line, order: { rate: 20 } });
    expect(values).toMatchObject({
      price: '10.00',
      total: '30.00',
      third: '3.33',
      rate: 20,
      share: '500.00',
    });
    expect(titles).toEqual({ spare: 'Lamp II' });
    expect(depends_on).toEqual(expect.arrayContaining(['product', 'price', 'quantity', 'order.rate']));
    expect((await app.admin.create('order', { rate: 20, items: [line] })).items[0]).toMatchObject(values);
  });

  it("start from what was typed, and from a saved parent's unsaved changes", async () => {
    const { id } = await app.admin.create('order', { rate: 5 });
    const { values } = await forLine(app.admin, {
      product: (await product({})).id,
      price: '6',
      order: { id, markup: 9 },
    });
    expect(values).toMatchObject({ third: '2.00', rate: 5, markup: 9 });
    expect(values).not.toHaveProperty('price');
    expect((await forLine(app.admin, { price: 'six', order: { id: '\0' } })).values).not.toHaveProperty(
      'third',
    );
  });

  it('leave out whatever comes from a field or a record that the caller may not read', async () => {
    const clerk = await app.person(['clerk']);
    const [listed, unlisted] = [await product({ listed: true }), await product({ listed: false })];
    const { values } = await forLine(clerk, { product: listed.id, order: {} });
    expect(Object.keys(values).sort()).toEqual(['price', 'quantity', 'rate', 'share', 'third', 'total']);
    expect(await forLine(clerk, { product: unlisted.id })).toEqual(
      await forLine(clerk, { product: '0'.repeat(26) }),
    );
    expect((await forLine(clerk, { product: unlisted.id })).values).toEqual({ quantity: 1 });

    const offer = (record = '') => ask(clerk, 'product', { action: 'offer', record });
    expect(ok(await offer(listed.id)).values).toEqual({ at: '10.00', days: 14 });
    expect(ok(await offer()).values).toEqual({ days: 14 });
    expect(outcome(await offer(unlisted.id))).toBe('404 NOT_FOUND');
    expect(outcome(await ask(clerk, 'product', { action: 'withdraw' }))).toBe('400 BAD_REQUEST');
  });
});
