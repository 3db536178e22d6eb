import { describe, expect, it } from 'vitest';
import { addFieldEdits, changeFieldEdits, keysToEdit } from '../../src/client/builder/fields/field-edits.ts';
import { hasNoSum } from '../../src/core/access/no-sum.ts';
import { loadDefinition } from '../../src/core/definition/load-definition.ts';
import { makeEdit } from '../../src/core/editing/edits.ts';
import { DEFAULT_LIMITS } from '../../src/core/limits.ts';
import { definition, load, useApp } from '../support/app.ts';
import { onBothDatabases } from '../support/databases.ts';

const shop = (line = '', order = '') =>
  definition(`
entities:
  order:
    fields:
      name: text
      ${order}
  line:
    fields:
      order: { type: ref, to: order, owned: true }
      product: { type: ref, to: product }
      qty: integer
      ${line}
  product:
    fields:
      name: text
      price: { type: decimal, currency: CHF, scale: 3 }
      weight: { type: decimal, unit: kg }
      vat: { type: decimal, unit: '%' }
      stage: { type: state, values: [listed, sold_out] }
      mail: email
      maker: { type: ref, to: user }
      photo: file
`);
const fieldOf = (app, entity: string, name: string) => app.entities.get(entity).fields.get(name);
const draftOf = (source: string) => ({ app: load(source), applied: load(source), limits: DEFAULT_LIMITS });
const CHF = { type: 'decimal', currency: 'CHF', scale: 3 };

describe('a formula with no type', () => {
  it.each([
    ['product.price', CHF],
    ['product.price * qty * (1 + product.vat / 100)', CHF],
    ['product.price * product.weight', CHF],
    ['product.weight * qty', { type: 'decimal', unit: 'kg', scale: 2 }],
    ['product.price / product.price', { type: 'decimal', currency: undefined, scale: 2 }],
    ['product.price + product.weight', { currency: undefined, unit: undefined, scale: 3 }],
    ['qty * 2', { type: 'integer' }],
    ['qty > 2', { type: 'boolean' }],
    ['product.stage', { type: 'choice', values: [{ value: 'listed' }, { label: 'Sold out' }] }],
    ['string(product.stage)', { type: 'text', values: undefined }],
    ['product.mail', { type: 'email' }],
    ['product.maker', { type: 'ref', to: 'user' }],
    ['product.price, scale: 0', { ...CHF, scale: 0 }],
    ['product.price, unit: pt', { currency: undefined, unit: 'pt', scale: 3 }],
    ['product.price, type: decimal', { currency: undefined, scale: 2 }],
  ])('such as %s takes that of what it reads', (formula, type) => {
    expect(fieldOf(load(shop(`x: { formula: ${formula} }`)), 'line', 'x')).toMatchObject(type);
  });

  it('may read later ones, keeps its place, and can be the title', () => {
    const app = load(
      shop(
        'sum: { formula: unit * qty }\n      unit: { formula: product.price }',
        'total: { formula: "lines.sum(l, l.sum)" }',
      ).replace('name: text', 'heading: { formula: "\'No. \' + name" }\n      name: text'),
    );
    expect(fieldOf(app, 'order', 'total')).toMatchObject(CHF);
    expect([...app.entities.get('line')!.fields.keys()].slice(4, 6)).toEqual(['sum', 'unit']);
    expect(app.entities.get('order')!.title!.name).toBe('heading');
  });

  it.each([
    ['a: { formula: product.prise }\n      b: { formula: a }', ['UNKNOWN_NAME']],
    ['a: { formula: b }\n      b: { formula: a }', ['CYCLE', 'CYCLE']],
    ['a: { formula: b }\n      b: numbr', ['UNKNOWN_NAME']],
    ['a: { formula: product.photo }', ['TYPE_MISMATCH']],
    ['a: { formula: order.lines }', ['TYPE_MISMATCH']],
    ['a: { formula: product.name, scale: 1 }', ['CONFLICT']],
    ['a: { formula: product.name, values: [x] }', ['MISSING_KEY']],
    ['a: { label: A }', ['MISSING_KEY']],
  ])('has each fault of %j reported once', (fields, codes) => {
    expect(loadDefinition(shop(fields)).problems.map(({ code }) => code)).toEqual(codes);
  });

  it('is what the builder writes, unless another type is chosen', () => {
    const draft = draftOf(shop());
    const added = (keys) =>
      makeEdit(
        draft,
        ...addFieldEdits(draft, draft.app.entities.get('line')!, 'X', { formula: 'product.price', ...keys }),
      ).source;
    expect(added(CHF)).toContain('x: { formula: product.price }');
    expect(added({ ...CHF, scale: undefined })).toContain('x: { scale: 2, formula: product.price }');
    expect(added({ type: 'integer' })).toContain('x: { type: integer, formula: product.price }');
  });

  it.each([
    '{ formula: product.stage }',
    '{ formula: product.price, scale: 0 }',
    '{ formula: qty, unit: kg }',
    '{ type: integer, formula: qty }',
  ])('written as %s is saved as it was opened', (keys) => {
    const draft = draftOf(shop(`x: ${keys}`));
    const field = fieldOf(draft.app, 'line', 'x');
    const edits = changeFieldEdits(draft, field, { ...field, keys: keysToEdit(draft.app, field) });
    expect(makeEdit(draft, ...edits).source).toBe(draft.app.source);
  });

  it('follows a renamed value, with what compares it', () => {
    const draft = draftOf(shop(`x: { formula: product.stage }\n      y: { formula: "x == 'sold_out'" }`));
    const { source } = makeEdit(draft, {
      kind: 'rename_value',
      entity: 'product',
      field: 'stage',
      from: 'sold_out',
      to: 'gone',
    });
    expect(source).toContain("x == 'gone'");
  });
});

it('tells which columns are not worth adding up', () => {
  const app = load(
    shop(
      `unit: { formula: product.price }
      copied: { type: decimal, currency: CHF, initial: product.price }
      net: { formula: unit * 0.9 }
      sum: { formula: "coalesce(net, 0) * qty" }
      tax: { formula: sum * product.vat / 100 }`,
      `total: { formula: "lines.sum(l, l.sum)" }
      mean: { formula: "lines.sum(l, l.sum) / lines.size()" }`,
    ),
  );
  const fields = [...app.entities.values()].flatMap((entity) => [...entity.fields.values()]);
  expect(fields.filter(hasNoSum).map(({ name }) => name)).toEqual(['mean', 'unit', 'copied', 'net']);
});

onBothDatabases('a look-up that is copied', (kind) => {
  const site = useApp(kind, shop());

  it('keeps the value of the time when its link was chosen', async () => {
    const { admin } = site;
    const [tea, jam] = [
      await admin.create('product', { price: 1 }),
      await admin.create('product', { price: 2 }),
    ];
    const order = await admin.create('order', { lines: [{ product: tea.id }] });
    const draft = draftOf(shop());
    const keys = { ...CHF, formula: 'product.price', copy: true };
    await site.instance.changes.apply(
      makeEdit(draft, ...addFieldEdits(draft, draft.app.entities.get('line')!, 'Price', keys)),
    );
    await admin.update('product', tea.id, { price: 5 });
    const { id } = order.lines[0];
    const pricesAfter = async (...lines) =>
      (await admin.update('order', order.id, { lines })).lines.map(({ price }) => price);
    expect(await pricesAfter({ id, qty: 3 }, { product: tea.id })).toEqual(['1.000', '5.000']);
    expect(await pricesAfter({ id, product: jam.id })).toEqual(['2.000']);
    expect(await pricesAfter({ id, product: tea.id, price: 4 })).toEqual(['4.000']);
  });
});
