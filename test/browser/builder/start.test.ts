import { describe, expect, test } from 'vitest';
import { chooseFiles, startLink, useEmptyFolder } from '../files.ts';
import { clickTwiceAtOnce, loseNextReply, writesOf } from '../shop-support.ts';
import { button, choose, expectAccessible, hasChromium, heading, textOf } from '../support.ts';
import { startBlank } from './start-steps.ts';
import { panelOf, save, useBuilderSite } from './support.ts';

describe.skipIf(!hasChromium)('a blank start', () => {
  const site = useEmptyFolder();

  test('leads to a first table', async () => {
    const page = await site.open(null, startLink(site));
    await startBlank(page, 'Club', { locale: 'English (United Kingdom)', timezone: 'Europe/London' });
    await expectAccessible(page, 'the empty home page');
    await button(page, 'Add a first table').click();
    await panelOf(page).getByRole('textbox').first().fill('Teams');
    await save(page, 'Add');
    await heading(page, 'Teams').waitFor();
    const { source } = await (await page.request.get('/api/definition')).json();
    expect(source).toBe(
      'format: 1\n\napp:\n  name: Club\n  timezone: Europe/London\n  locale: en-GB\n\n' +
        'entities:\n  team:\n    fields:\n      name: text\n',
    );
  });
});

const SHOP = `format: 1
app: { name: Shop, locale: en-GB }
entities:
  supplier:
    fields:
      name: text
rules:
  supplier:
    - { check: "name != 'Unknown'", message: Give the supplier's real name. }
`;

const ORDERS = `orderNo,supplierName,Item,Amount,Approved by
PO-101,Northgate Paper,Copy paper,240.50,admin@example.com
PO-102,Nortgate Paper,Envelopes,38.00,admin@example.com
PO-103,Bright Office,Desk lamps,410.00,
PO-104,Castle Catering,Team lunch,185.20,admin@example.com
PO-105,Harbour Print,Brochures,920.00,
PO-106,Unknown,Stamps,45.00,
PO-107,Fenwick Tools,Step ladder,89.99,
`;

describe.skipIf(!hasChromium)('a table from a spreadsheet', () => {
  const { site, onDisk } = useBuilderSite(SHOP);

  test('is added once with its links, through a refusal, a double click and lost replies', async () => {
    const page = await site.open('admin', '/-/definition?view=tables');
    const records = async (path: string) =>
      (await (await page.request.get(`/api/records/${path}`)).json()).items;
    for (const name of ['Northgate Paper', 'Bright Office', 'Castle Catering', 'Fenwick Tools'])
      await page.request.post('/api/records/supplier', {
        data: { name },
        headers: { origin: new URL(page.url()).origin },
      });
    const panel = panelOf(page);
    async function propose(unknown: string) {
      await button(page, 'Add a table').first().click();
      await button(panel, 'From a spreadsheet').click();
      await chooseFiles(page, 'Choose files', { 'Purchase orders.csv': ORDERS });
      await textOf(panel).toContain('Supplier name: 3 values have no match in Suppliers');
      await button(panel, 'Use the suggestions').click();
      await choose(page, 'What to do with Harbour Print', 'Add it to Suppliers');
      await choose(page, 'What to do with Unknown', unknown);
      await textOf(panel).toContain('1 table · 2 links · 7 rows');
    }

    await propose('Add it to Suppliers');
    await button(panel, 'Add the table').click();
    await textOf(panel).toMatch(
      /Nothing was added.*Adding “Unknown” to Suppliers: Give the supplier's real name/,
    );
    expect(await records('supplier')).toHaveLength(4);
    expect(onDisk()).toBe(SHOP);

    await button(panel, 'Back to the tables').click();
    await choose(page, 'What to do with Unknown', 'Leave the cell empty');
    await expectAccessible(page, 'the proposed table');
    const writes = writesOf(page);
    await loseNextReply(page, /api\/tables$/);
    await clickTwiceAtOnce(button(panel, 'Add the table'));
    await textOf(panel).toContain('It is not known whether the tables were added');
    expect(writes.filter((path) => path.endsWith('/tables'))).toHaveLength(1);
    await button(panel, 'Try again').click();
    await heading(page, 'Purchase orders').waitFor();
    await page.getByRole('gridcell', { name: 'Step ladder' }).waitFor();

    const orders = await records('purchase_order?expand=supplier_name,approved_by&sort=order_no');
    expect(orders.map((order) => [order.supplier_name?.name, order.approved_by?.email])).toEqual([
      ['Northgate Paper', 'admin@example.com'],
      ['Northgate Paper', 'admin@example.com'],
      ['Bright Office', undefined],
      ['Castle Catering', 'admin@example.com'],
      ['Harbour Print', undefined],
      [undefined, undefined],
      ['Fenwick Tools', undefined],
    ]);
    expect(await records('supplier')).toHaveLength(5);
    expect(onDisk().replace(/ {2}purchase_order:\n( {4}.*\n)+/, '')).toBe(SHOP);
  });
});
