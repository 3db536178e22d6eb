import { expect, it } from 'vitest';
import { definition, useApp } from '../support/app.ts';
import { ok, outcome } from '../support/client.ts';
import { onBothDatabases } from '../support/databases.ts';

const SOURCE = definition(`
entities:
  product:
    fields: { name: { type: text, unique: true } }
  basket:
    fields:
      name: text
      total: { type: integer, formula: "items.sum(i, i.count)" }
  item:
    fields:
      basket: { type: ref, to: basket, owned: true, inverse: items }
      product: { type: ref, to: product }
      count: { type: integer, required: true }
      private: boolean
  remark:
    fields:
      item: { type: ref, to: item, owned: true }
      text: text
rules:
  basket:
    - { check: total <= 100, message: Too full. }
    - { check: total >= old.total - 50, on: [update], message: "Down from {old.total} to {total}." }
  item:
    - unique: [basket, product]
roles:
  small:
    grants:
      - { entity: basket, can: [read] }
      - { entity: basket, can: [create, update], where: total < 10 }
  starter:
    grants:
      - { entity: basket, can: [read, create] }
  outsider:
    grants:
      - { entity: basket, can: [read, update], fields: [name] }
  picker:
    grants:
      - { entity: basket, can: [read], fields: [name] }
      - { entity: item, can: [read, create, update, delete], where: "!private" }
`);

onBothDatabases('owned lines', (kind) => {
  const app = useApp(kind, SOURCE);
  const basket = (...counts) =>
    app.admin.create('basket', { name: 'B', items: counts.map((count) => ({ count })) });
  const counts = (record) => record.items.map(({ count }) => count);

  it('replaces a list: changed with an id, added without, removed when left out', async () => {
    const { id, items } = await basket(1, 2, 3);
    const changed = await app.admin.update('basket', id, {
      items: [items[0], { id: items[1].id, count: 20 }, { count: 4 }],
    });
    expect(changed).toMatchObject({
      version: 2,
      total: 25,
      items: [items[0], { id: items[1].id, version: 2 }, { version: 1 }],
    });
    const [entry] = await app.admin.history('basket', id);
    expect(entry.lines.map(({ kind, changes }) => [kind, changes])).toEqual([
      ['update', { count: { old: 2, new: 20 } }],
      ['delete', {}],
      ['create', { count: { old: null, new: 4 } }],
    ]);
  });

  it('takes a record back as it gave it, and writes nothing', async () => {
    const record = await basket(1, 2);
    expect(await app.admin.update('basket', record.id, record)).toEqual(record);
    expect(await app.admin.history('basket', record.id)).toHaveLength(1);
  });

  it('counts a write to a line as an update of its parent, under the rules of the parent', async () => {
    const { id, items } = await basket(60, 30);
    expect(outcome(await app.admin.patch(`/records/item/${items[0].id}`, { count: 71 }))).toBe(
      '422 RULE_BROKEN',
    );
    expect(outcome(await app.admin.post('/records/item', { basket: id, count: 11 }))).toBe('422 RULE_BROKEN');
    expect((await app.admin.delete(`/records/item/${items[0].id}`)).body.detail).toBe('Down from 90 to 30.');
    await app.admin.create('remark', { item: items[1].id, text: 'Fragile' });
    expect(await app.admin.read('basket', id)).toMatchObject({
      version: 2,
      items: [{ remarks: [] }, { remarks: [{ text: 'Fragile' }] }],
    });
  });

  it('never moves a line to another parent', async () => {
    const [one, two] = [await basket(1), await basket(2)];
    expect(outcome(await app.admin.patch(`/records/item/${one.items[0].id}`, { basket: two.id }))).toBe(
      '422 READ_ONLY@basket',
    );
    expect(outcome(await app.admin.patch(`/records/basket/${two.id}`, { items: one.items }))).toBe(
      '422 BAD_VALUE@items.0.id',
    );
    expect(outcome(await app.admin.post('/records/basket', { items: [{ basket: two.id, count: 1 }] }))).toBe(
      '422 READ_ONLY@items.0.basket',
    );
    expect(outcome(await app.admin.post('/records/item', { count: 1 }))).toBe('422 REQUIRED@basket');
    expect(outcome(await app.admin.post('/records/basket', { items: [5] }))).toBe('422 BAD_VALUE@items');
  });

  it('judges uniqueness on the final state, and points at the line', async () => {
    const [a, b] = [(await app.admin.create('product')).id, (await app.admin.create('product')).id];
    const items = [
      { product: a, count: 1 },
      { product: b, count: 1 },
    ];
    expect(
      outcome(
        await app.admin.post('/records/basket', {
          items: [...items, { ...items[0], remarks: [{ text: 1 }] }],
        }),
      ),
    ).toBe('422 BAD_VALUE@items.2.remarks.0.text NOT_UNIQUE@items.2.product');
    const record = await app.admin.create('basket', { items });
    const swapped = await app.admin.update('basket', record.id, {
      items: [
        { id: record.items[0].id, product: b },
        { id: record.items[1].id, product: a },
      ],
    });
    expect(swapped.items.map(({ product }) => product)).toEqual([b, a]);
  });

  it("holds a line to its parent's grant before and after", async () => {
    const small = await app.person(['small']);
    const [light, heavy] = [await small.create('basket', { items: [{ count: 5 }] }), await basket(8, 8)];
    expect(outcome(await small.patch(`/records/item/${light.items[0].id}`, { count: 9 }))).toBe('200');
    expect(outcome(await small.post('/records/item', { basket: light.id, count: 1 }))).toBe('403 FORBIDDEN');
    expect(outcome(await small.delete(`/records/item/${heavy.items[0].id}`))).toBe('403 FORBIDDEN');
    expect(outcome(await small.patch(`/records/basket/${heavy.id}`, { items: [] }))).toBe('403 FORBIDDEN');
  });

  it('lets create cover the lines of a new parent only', async () => {
    const starter = await app.person(['starter']);
    const { id } = await starter.create('basket', { items: [{ count: 1, remarks: [{ text: 'Deep' }] }] });
    expect(outcome(await starter.post('/records/item', { basket: id, count: 1 }))).toBe('403 FORBIDDEN');
    expect(outcome(await starter.patch(`/records/basket/${id}`, { items: [{ count: 2 }] }))).toBe(
      '403 FORBIDDEN',
    );
  });

  it("hides lines from someone whose grant leaves out the parent's list", async () => {
    const [outsider, record] = [await app.person(['outsider']), await basket(1)];
    expect(await outsider.read('basket', record.id)).not.toHaveProperty('items');
    expect(await outsider.list('basket', { filter: 'items.size() > 0' })).toEqual([]);
    expect((await outsider.history('basket', record.id))[0].lines).toEqual([]);
    expect(outcome(await outsider.get(`/records/item/${record.items[0].id}`))).toBe('404 NOT_FOUND');
    await outsider.patch(`/records/basket/${record.id}`, { items: [] });
    expect(await app.admin.read('basket', record.id)).toEqual(record);
  });

  it("lets a line's own grants decide, and leaves unreadable lines alone", async () => {
    const picker = await app.person(['picker']);
    const { id } = await app.admin.create('basket', { items: [{ count: 1 }, { count: 2, private: true }] });
    expect(counts(await picker.read('basket', id))).toEqual([1]);
    expect(counts(await picker.update('basket', id, { items: [{ count: 3 }] }))).toEqual([3]);
    expect(counts(await app.admin.read('basket', id))).toEqual([2, 3]);
    expect((await picker.history('basket', id)).at(-1).lines).toHaveLength(1);
    expect(outcome(await picker.post('/records/item', { basket: id, count: 1, private: true }))).toBe(
      '403 FORBIDDEN',
    );
    expect(outcome(await picker.patch(`/records/basket/${id}`, { name: 'Mine' }))).toBe('403 FORBIDDEN');
  });

  it('restores what was deleted with a record, and nothing else', async () => {
    const { id, items } = await basket(1, 2);
    ok(await app.admin.delete(`/records/item/${items[0].id}`), 204);
    ok(await app.admin.delete(`/records/basket/${id}`), 204);
    expect(outcome(await app.admin.get(`/records/item/${items[1].id}`))).toBe('404 NOT_FOUND');
    expect(outcome(await app.admin.post(`/records/item/${items[1].id}/restore`))).toBe(
      '422 BAD_VALUE@basket',
    );
    expect(counts(ok(await app.admin.post(`/records/basket/${id}/restore`)))).toEqual([2]);
    ok(await app.admin.post(`/records/item/${items[0].id}/restore`));
    const history = await app.admin.history('basket', id);
    expect(history.map(({ kind, lines }) => `${kind} ${lines[0].kind}`)).toEqual([
      'update restore',
      'restore restore',
      'delete delete',
      'update delete',
      'create create',
    ]);
  });
});
