import type { Page } from 'playwright-core';
import { beforeAll, describe, expect, test } from 'vitest';
import {
  button,
  eventually,
  expectAccessible,
  expenses,
  expectAccessibleInBothSchemes,
  hasChromium,
  heading,
  link,
  PHONE,
  textOf,
  useSite,
} from './support.ts';

const tile = (page: Page, name: string) => page.getByRole('region', { name, exact: true });

describe.skipIf(!hasChromium)("the expenses example's dashboard", () => {
  const site = useSite(expenses);
  beforeAll(() => site.givePasswords('fiona'));

  test('figures and charts follow changes, and lead to the records behind them', async () => {
    const page = await site.open('fiona', '/overview');
    const unpaid = tile(page, 'Approved, not yet paid');
    await textOf(unpaid).toContain('€1,678.30 2 claims');
    await textOf(tile(page, 'To pay')).toContain('Emma Lindqvist');
    const [claim] = await site.admin.list('claim', { filter: "status == 'approved'", sort: '-total' });
    await site.admin.run('claim', claim.id, 'pay');
    await textOf(unpaid).toContain('€305.70 1 claim');
    await textOf(tile(page, 'Claims by status')).toContain('Approved 1');
    await expectAccessibleInBothSchemes(page, 'a dashboard');

    await link(tile(page, 'Spending by category'), 'Hotel').click();
    await heading(page, 'Spending by category: Hotel').waitFor();
    await textOf(page.getByRole('main')).toContain('€2,222.50');
    await page.goBack();

    const weekly = tile(page, 'Spending by week');
    await weekly.locator('canvas[width]').waitFor();
    const starts = (await weekly.getByRole('rowheader').allTextContents()).map((text) =>
      Date.parse(`${text.replace('Sept', 'Sep')} UTC`),
    );
    expect(new Set(starts.slice(1).map((start, index) => (start - starts[index]) / 86_400_000))).toEqual(
      new Set([7]),
    );
    const latest = await weekly.getByRole('rowheader').last().textContent();
    const { width } = (await weekly.locator('canvas').boundingBox())!;
    await weekly.locator('canvas').click({ position: { x: width - 15, y: 90 } });
    await heading(page, `Spending by week: Week of ${latest}`).waitFor();
    await page.goBack();

    await page.setViewportSize(PHONE.viewport);
    await button(page, 'Figures as a table: Spending by week').press('Enter');
    await eventually(() => weekly.locator('canvas').count()).toBe(0);
    await expectAccessible(page, 'a dashboard on a phone');
    await link(weekly, latest!).press('Enter');
    await heading(page, `Spending by week: Week of ${latest}`).waitFor();
  });
});
