import { expect, it } from 'vitest';
import { addTablesEdits, withLinksStated } from '../../src/client/builder/tables/sheet-edits.ts';
import { makeEdit } from '../../src/core/editing/edits.ts';
import { DEFAULT_LIMITS } from '../../src/core/limits.ts';
import { SALES } from '../sheets/flat-sales.ts';
import { definition, load, useApp } from '../support/app.ts';
import { Client, ok } from '../support/client.ts';
import { onBothDatabases } from '../support/databases.ts';
import { resultOf, streamed, upload } from './support.ts';

const APP = definition(`
entities:
  product:
    key: code
    fields:
      code: { type: text, unique: true }
      name: text
`);

onBothDatabases('tables from spreadsheets, in a running app', (kind) => {
  const site = useApp(kind, APP);

  it('link to each other and to its tables, and are added once with all their rows, or not at all', async () => {
    const { admin } = site;
    await admin.create('product', { code: 'P-1', name: 'Tea' });
    await admin.create('product', { code: 'P-2', name: 'Jam' });
    const uploads = [
      await upload(admin, 'orders.csv', 'id,Name\n1,First\n2,Second\n'),
      await upload(admin, 'visits.csv', 'Note,order_id,Product\na,1,P-1\nb,2,P-2\nc,3,P-9\nd,1,n/a\n'),
    ];
    const request = { uploads, existing: ['product', 'user'], corrections: { unmatched: 'add' } };
    const proposal = await resultOf(admin, '/tables/proposal', request);
    expect(proposal.tables[1].columns.map(({ link }) => link?.to)).toEqual([undefined, 'order', 'product']);
    const rows = { ...request, corrections: { unmatched: 'add', tables: withLinksStated(proposal) } };
    const app = load(APP);
    const file = ok(await admin.get('/definition'));
    const changeTo = (source: string) => ({
      source,
      digest: file.digest,
      approved: { revision: 1, findings: [] },
    });
    const { source } = makeEdit(
      { app, applied: app, limits: DEFAULT_LIMITS },
      ...addTablesEdits(proposal, app),
    );
    const withoutTables = { ...rows, change: changeTo(`${APP}# None\n`) };
    expect((await streamed(admin, '/tables', withoutTables)).at(-1).problem.code).toBe('WRONG_STATE');
    const strict = `${source}rules:\n  visit:\n    - { always: note != 'd', message: Not that one. }\n`;
    const refused = await resultOf(admin, '/tables', { ...rows, change: changeTo(strict) });
    expect(refused.items[1]).toMatchObject({ saved: false, refused: [{ row: 5, message: 'Not that one.' }] });
    expect(ok(await admin.get('/definition'))).toEqual(file);
    expect(await admin.list('product')).toHaveLength(2);

    const adding = { ...rows, change: changeTo(source) };
    const keyed = new Client(admin.url, { ...admin.headers, 'idempotency-key': 'rows' });
    const result = await resultOf(keyed, '/tables', adding);
    expect(result.items).toMatchObject([
      { plural: 'Orders', created: 3, notices: [] },
      { plural: 'Visits', created: 4 },
      { plural: 'Products', created: 1 },
    ]);
    expect((await resultOf(keyed, '/tables', adding)).items).toEqual(result.items);
    expect(ok(await admin.get('/definition'))).toMatchObject({ source, applied: source, revision: 2 });
    const visits = await admin.list('visit', { expand: 'order,product', sort: 'note' });
    expect(visits.map(({ order, product }) => [order.source_id, product?.code])).toEqual([
      [1, 'P-1'],
      [2, 'P-2'],
      [3, 'P-9'],
      [1, undefined],
    ]);
  });
});

onBothDatabases('a flat sheet and lists of links, in a running app', (kind) => {
  const site = useApp(kind, APP);

  it('are split and linked, with no second table of what the app has', async () => {
    const { admin } = site;
    for (const code of ['P-1', 'P-2', 'P-3', 'P-4']) await admin.create('product', { code });
    const uploads = [
      await upload(admin, 'sales.csv', SALES),
      await upload(admin, 'kits.csv', 'Name,Products,Shelves\nCamp,"P-1,P-4",Top\nDock,P-2,"Top,Low"\n'),
      await upload(admin, 'shelves.csv', 'Name,Kits\nTop,"Camp,Dock"\nLow,Dock\n'),
    ];
    const request = { uploads, existing: ['product', 'user'], corrections: { split: 'all' } };
    const proposal = await resultOf(admin, '/tables/proposal', request);
    const app = load(APP);
    const { source } = makeEdit(
      { app, applied: app, limits: DEFAULT_LIMITS },
      ...addTablesEdits(proposal, app),
    );
    const { digest } = ok(await admin.get('/definition'));
    const { items } = await resultOf(admin, '/tables', {
      ...request,
      corrections: { split: 'all', tables: withLinksStated(proposal) },
      change: { source, digest, approved: { revision: 1, findings: [] } },
    });
    expect(items.map(({ plural, created }) => `${created} ${plural}`)).toEqual([
      '12 Order lines',
      '8 Orders',
      '3 Customers',
      '2 Kits',
      '2 Shelves',
    ]);
    expect((await admin.list('order', { expand: 'customer', sort: 'order_no' })).at(-1)).toMatchObject({
      customer: { name: 'Alder Ltd', city: 'Leeds' },
      customer_city_if_different: 'Bath',
    });
    const kits = await admin.list('kit', { expand: 'products,shelves', sort: 'name' });
    expect(kits).toMatchObject([
      { products: [{ code: 'P-1' }, { code: 'P-4' }], shelves: [{ name: 'Top' }] },
      { products: [{ code: 'P-2' }], shelves: [{ name: 'Top' }, { name: 'Low' }] },
    ]);
  });
});
