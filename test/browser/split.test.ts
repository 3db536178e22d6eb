import { describe, expect, test } from 'vitest';
import { SALES } from '../sheets/flat-sales.ts';
import { createAdmin, dropFiles, expectAccessibleTwice, startLink, useEmptyFolder } from './files.ts';
import { button, choose, control, eventually, hasChromium, link, textOf } from './support.ts';

describe.skipIf(!hasChromium)('starting from sheets that are not tidy tables', () => {
  const site = useEmptyFolder();

  test('shows lists of tags and of links, which can be kept as text', async () => {
    const page = await site.open(null, startLink(site));
    const typeOf = (column: string) => eventually(() => control(page, `Type of ${column}`).inputValue());
    await button(page, 'Choose files').waitFor();
    await dropFiles(page, {
      'Jobs-Grid view.csv':
        'Name,Tools,Tags\nSurvey,"Level,Tape","dry,early"\nFence,Tape,"early,loud"\nPaint,,dry\n',
      'Tools-Grid view.csv': 'Name,Jobs\nLevel,Survey\nTape,"Survey,Fence"\n',
    });
    await typeOf('Tools').toBe('Links to several Tools');
    await typeOf('Tags').toBe('Several choices');
    await choose(page, 'Type of Tags', 'Text');
    await typeOf('Tags').toBe('Text');
    await choose(page, 'Type of Tags', 'Several choices');
    await typeOf('Tags').toBe('Several choices');
    await page.getByRole('navigation').getByRole('button', { name: 'Tools' }).click();
    await textOf(page.getByRole('main')).toMatch(
      /Jobs: It is the other side of Tools of Jobs.*2 tables · 1 link/,
    );
  });

  test('splits off the parts that are accepted, with the value that was picked', async () => {
    const page = await site.open(null, startLink(site));
    const tables = page.getByRole('navigation');
    const question = page.getByRole('group', { name: 'This sheet repeats the same details in many rows' });
    await button(page, 'Choose files').waitFor();
    await dropFiles(page, { 'sales.csv': SALES });
    await textOf(question).toMatch(/Customers \(3\).*Customer city of Alder Ltd.*Leeds.*Bath/);
    await textOf(page.getByRole('main')).toContain('1 table · 0 links · 12 rows');
    await control(page, 'Name of Qty').fill('Pieces');
    await control(page, 'Name of Customer email').fill('Mail');

    await button(page, 'Split into 4 tables').dblclick();
    await textOf(page.getByRole('main')).toContain('4 tables · 3 links · 27 rows');
    await eventually(() => control(page, 'Name of Qty').inputValue()).toBe('Pieces');
    await choose(page, 'Customer city of Alder Ltd', 'Use Bath for all');
    await textOf(question).toContain('What is struck out will not be kept.');
    await expectAccessibleTwice(page, 'split');

    // Declining the part on show leads back to its sheet.
    await tables.getByRole('button', { name: 'Products' }).click();
    await page.getByRole('checkbox', { name: 'Products (4)' }).click();
    await page.getByRole('region', { name: 'Order lines' }).waitFor();
    await page.reload();
    await textOf(page.getByRole('main')).toContain('3 tables · 2 links · 23 rows');
    await control(page, 'App name').fill('Shop');
    await button(page, 'Create app').click();

    await createAdmin(page, 'Shop');
    await link(page, 'Customers').waitFor();
    const records = async (entity: string) =>
      (await (await page.request.get(`/api/records/${entity}`)).json()).items;
    expect(await records('customer')).toContainEqual(
      expect.objectContaining({ name: 'Alder Ltd', mail: 'buy@alder.example', city: 'Bath' }),
    );
    expect(await records('order_line')).toContainEqual(
      expect.objectContaining({ product_name: 'Hook', pieces: 10 }),
    );
  });
});
