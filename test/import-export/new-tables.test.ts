import { expect, it } from 'vitest';
import { addTablesEdits, withLinksStated } from '../../src/client/builder/tables/sheet-edits.ts';
import { makeEdit } from '../../src/core/editing/edits.ts';
import { DEFAULT_LIMITS } from '../../src/core/limits.ts';
import { definition, load, useApp } from '../support/app.ts';
import { Client } from '../support/client.ts';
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

  it('link to each other and to its tables, and are filled once', async () => {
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
    expect((await streamed(admin, '/tables/rows', rows)).at(-1).problem.code).toBe('WRONG_STATE');

    const app = load(APP);
    await site.instance.changes.apply(
      makeEdit({ app, applied: app, limits: DEFAULT_LIMITS }, ...addTablesEdits(proposal, app)),
    );
    const keyed = new Client(admin.url, { ...admin.headers, 'idempotency-key': 'rows' });
    const result = await resultOf(keyed, '/tables/rows', rows);
    expect(result.items).toMatchObject([
      { plural: 'Orders', created: 3, notices: [] },
      { plural: 'Visits', created: 4 },
      { plural: 'Products', created: 1 },
    ]);
    expect((await resultOf(keyed, '/tables/rows', rows)).items).toEqual(result.items);
    const visits = await admin.list('visit', { expand: 'order,product', sort: 'note' });
    expect(visits.map(({ order, product }) => [order.source_id, product?.code])).toEqual([
      [1, 'P-1'],
      [2, 'P-2'],
      [3, 'P-9'],
      [1, undefined],
    ]);
  });
});
