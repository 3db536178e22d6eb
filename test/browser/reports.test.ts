import { readFileSync } from 'node:fs';
import type { Page } from 'playwright-core';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { addFilter, previewOf } from './builder/screens-steps.ts';
import { panelOf, saveAndApply, useBuilderSite } from './builder/support.ts';
import {
  button,
  choose,
  control,
  eventually,
  expectAccessible,
  expectAccessibleInBothSchemes,
  expenses,
  hasChromium,
  heading,
  link,
  textOf,
} from './support.ts';

const tile = (page: Page, name: string) => page.getByRole('region', { name, exact: true });
const rowOf = (page: Page, name: string) =>
  page.getByRole('row').filter({ has: page.getByRole('rowheader', { name, exact: true }) });

describe.skipIf(!hasChromium)('reports in the expenses example', () => {
  const { site, onDisk } = useBuilderSite(expenses);

  test('a pivot leads to its records and is exported, and a dashboard is filtered', async () => {
    const page = await site.open('admin', '/spending');
    const hotels = rowOf(page, 'Hotel').getByRole('link').last();
    await textOf(hotels).toBe('€2,222.50');
    await textOf(page.getByRole('main')).toContain('Spent on (month): €7,892.99');
    await expectAccessibleInBothSchemes(page, 'a pivot');
    await button(page, 'Export').click();
    const [download] = await Promise.all([
      page.waitForEvent('download'),
      page.getByRole('menuitem', { name: 'CSV' }).click(),
    ]);
    expect(readFileSync(await download.path(), 'utf8')).toMatch(/^Hotel,Total,.*,2222\.50\r$/m);
    await hotels.click();
    await heading(page, 'Spending: Hotel').waitFor();
    await textOf(page.getByRole('main')).toContain('€2,222.50');

    await page.goto('/overview');
    await choose(page, 'Person', 'Emma Lindqvist');
    await choose(page, 'Period', 'Between two dates');
    await control(page, 'Period from').fill('2020-01-01');
    await control(page, 'Period from').press('Tab');
    await eventually(() => page.url()).toContain('2020-01-01..');
    const filter = "claim.owner.name == 'Emma Lindqvist'";
    const { count } = (await site.admin.get('/aggregate/claim', { filter: filter.slice('claim.'.length) }))
      .body.groups[0];
    await textOf(tile(page, 'Claims by status')).toContain(`Claims by status ${count} `);
    await expectAccessible(page, 'a filtered dashboard');
    const { value } = (await site.admin.get('/tiles/overview.6', { filter })).body;
    const amount = new Intl.NumberFormat('en-GB', { style: 'currency', currency: 'EUR' }).format(value);
    await textOf(tile(page, 'Spending by category')).toContain(amount);
    await link(page, 'Spending by category').click();
    await textOf(page.getByRole('main')).toContain('Filter 2');
    await textOf(page.getByRole('main')).toContain(amount);
  });

  test('a view is totalled, pivoted, saved and made a screen', async () => {
    const page = await site.open('admin', '/r/claim?where=status:any:approved%0A');
    await button(page, 'Totals').click();
    await choose(page, 'Total', 'Average');
    await textOf(page.getByRole('main')).toContain('Average total €839.15');
    await page.keyboard.press('Escape');

    await button(page, 'Summarise').click();
    await page.getByText('Pivot', { exact: true }).click();
    await choose(page, 'Columns: add a field', 'Owner');
    await textOf(rowOf(page, 'Approved')).toMatch(/€[\d,.]+ €1,678\.30$/);
    await expectAccessible(page, 'the pivot of a view');
    await page.getByText('Bars', { exact: true }).click();
    await page.locator('canvas[width]').waitFor();
    await page.keyboard.press('Escape');

    await button(page, 'Views').click();
    await page.getByRole('menuitem', { name: 'Save as a new view' }).click();
    await control(page, 'Name').fill('Owed');
    await button(page, 'Save').click();
    await button(page, 'Owed').waitFor();
    await page.reload();
    await button(page, 'Owed').click();
    await page.getByRole('menuitem', { name: 'Make a screen' }).click();
    await textOf(previewOf(page)).toContain('€1,678.30');
    await expectAccessible(page, 'the editor of a pivot');
    await button(panelOf(page), 'Add the screen').click();
    await page.waitForURL('**/owed');
    expect(parse(onDisk()).screens.owed).toEqual({
      type: 'pivot',
      entity: 'claim',
      where: "status == 'approved'",
      rows: 'status',
      columns: 'owner',
      sum: 'total',
      chart: 'bar',
    });

    await page.goto('/overview');
    await button(page, 'Edit the screen').click();
    await addFilter(page, 'Claims › Status');
    await saveAndApply(page);
    expect(parse(onDisk()).screens.overview.filters.Status).toEqual(['claim.status', 'expense.claim.status']);
  });
});
