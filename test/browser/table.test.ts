import type { Page } from 'playwright-core';
import { beforeAll, describe, expect, test } from 'vitest';
import { ok } from '../support/client.ts';
import {
  button,
  choose,
  control,
  eventually,
  hasChromium,
  heading,
  link,
  PHONE,
  textOf,
  useSite,
  workshop,
} from './support.ts';

const JOBS = 450;

const shows = (page: Page, count: string) =>
  page.getByRole('status').getByText(count, { exact: true }).waitFor();
const firstRow = (page: Page) => textOf(page.locator('[role=row][data-row="0"]'));
const queryOf = (page: Page) => decodeURIComponent(new URL(page.url()).search);

describe.skipIf(!hasChromium)('a table', () => {
  const site = useSite(workshop);

  beforeAll(async () => {
    const customers = [
      await site.admin.create('customer', { name: 'Adler' }),
      await site.admin.create('customer', { name: 'Zander' }),
    ];
    const requests = Array.from({ length: JOBS }, (_, index) => ({
      method: 'POST',
      path: '/api/records/job',
      body: {
        summary: `${index % 10 === 0 ? 'Fence "100%"' : 'Door'} ${index + 1}`,
        customer: customers[index % 2].id,
        priority: index % 3 === 0 ? 'urgent' : 'low',
        trades: index < 7 ? ['wood', 'paint'] : [],
        budget: `${index + 1}.50`,
        insured: index < 4 ? true : null,
        due: index < 5 ? '2026-03-01' : null,
        opens: index < 2 ? '08:00' : null,
        // Half past midnight on 2 March in Tokyo.
        visit: index < 3 ? '2026-03-01T15:30:00Z' : null,
      },
    }));
    ok(await site.admin.post('/batch', { requests }));
  });

  test('search, filters, sort and columns are in the URL, and Back undoes each', async () => {
    const page = await site.open('admin', '/jobs');
    await shows(page, '450 jobs');
    await page.getByText('101.700,00 €').waitFor();

    await page.getByRole('searchbox').pressSequentially('fence');
    await shows(page, '45 jobs');

    await button(page, 'Filter').click();
    await button(page, 'Add filter').click();
    await choose(page, 'Field of filter 1', 'Priority');
    await choose(page, 'Value of filter 1', 'Urgent');
    await page.keyboard.press('Tab');
    await shows(page, '15 jobs');
    await button(page, 'Add filter').click();
    await choose(page, 'Field of filter 2', 'Budget');
    await choose(page, 'Condition of filter 2', 'is more than');
    await control(page, 'Value of filter 2').pressSequentially('301,5');
    await shows(page, '4 jobs');
    await page.keyboard.press('Escape');

    await page.getByRole('columnheader', { name: 'Budget' }).click();
    await eventually(() => queryOf(page)).toContain('sort=budget');
    await page.getByRole('columnheader', { name: 'Budget' }).click();
    await firstRow(page).toContain('J-421');
    await button(page, 'Columns').click();
    await control(page, 'Customer').uncheck();

    await page.reload();
    await firstRow(page).toBe('J-421 Fence "100%" 421 Urgent 421,50 €');
    await page.goBack();
    await firstRow(page).toContain('Adler');
    await page.goBack();
    await firstRow(page).toContain('J-331');
    await page.goBack();
    await page.goBack();
    await shows(page, '45 jobs');
    await page.goBack();
    await shows(page, '450 jobs');
    expect(await page.getByRole('searchbox').inputValue()).toBe('');
  });

  test('every type of field can be filtered on', async () => {
    const page = await site.open('admin', '/jobs');
    const [zander] = await site.admin.list('customer', { search: 'Zander' });
    const cases = [
      ['summary:contains:"100%"', 45],
      ['summary:lacks:FENCE', 405],
      ['number:starts:j-44', 10],
      [`customer:is:${zander.id}`, 225],
      ['priority:none:urgent\n', 300],
      ['trades:has_all:wood\npaint\n', 7],
      ['trades:empty', 443],
      ['insured:no', 446],
      ['due:until:2026-03-01', 5],
      ['opens:before:09:00:00', 2],
      ['visit:is:2026-03-02', 3],
    ] as const;
    await shows(page, '450 jobs');
    for (const [where, count] of cases) {
      await page.evaluate(
        (url) => history.pushState(null, '', url),
        `/jobs?${new URLSearchParams({ where })}`,
      );
      await shows(page, `${count} jobs`);
    }
    await page.evaluate(() => history.pushState(null, '', '/jobs?where=budget:over:0 || true'));
    await page.getByRole('heading', { name: 'This view cannot be shown' }).waitFor();
  });

  test('it scrolls to the last row, Enter opens it, Back returns to it, and a search starts at the top', async () => {
    const page = await site.open('admin', '/jobs');
    await shows(page, '450 jobs');
    await page.getByRole('gridcell', { name: 'J-002' }).hover();
    await page.mouse.wheel(0, 4000);
    await link(page, 'J-120').waitFor();
    await page.mouse.wheel(0, 100_000);
    await page.getByRole('gridcell', { name: 'J-449' }).focus();
    await page.keyboard.press('ArrowDown');
    await page.keyboard.press('Enter');
    await heading(page, 'Door 450').waitFor();
    await page.goBack();
    await eventually(() => page.evaluate(() => document.activeElement?.textContent)).toBe('J-450');

    await page.getByRole('searchbox').fill('door');
    await shows(page, '405 jobs');
    await firstRow(page).toContain('J-002');
  });

  test('on a phone it is a list of cards that loads on', async () => {
    const page = await site.open('admin', '/jobs', PHONE);
    const cards = page.getByRole('main').getByRole('listitem');
    await eventually(() => cards.count()).toBe(30);
    await button(page, 'Show more').scrollIntoViewIfNeeded();
    await cards.nth(44).click();
    await heading(page, 'Door 45').waitFor();
  });

  test('a failure offers a retry', async () => {
    const page = await site.open('admin', '/customers');
    // A live refresh would mend it too, so the server stays out of reach until the button is pressed.
    await page.route('**/api/records/job*', async (route) =>
      (await page.evaluate(() => document.body.dataset.retried)) ? route.continue() : route.abort(),
    );
    await link(page, 'Jobs').click();
    await textOf(page.getByRole('alert')).toContain('The server cannot be reached.');
    await button(page, 'Try again').evaluate((retry) =>
      retry.addEventListener('click', () => (document.body.dataset.retried = 'yes')),
    );
    await button(page, 'Try again').click();
    await firstRow(page).toContain('J-001');
    await page.unrouteAll({ behavior: 'wait' });
  });
});
