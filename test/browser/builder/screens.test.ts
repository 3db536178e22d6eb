import type { Page } from 'playwright-core';
import { describe, expect, it } from 'vitest';
import { parse } from 'yaml';
import { drag, pointOf } from '../screen-support.ts';
import {
  button,
  choose,
  control,
  eventually,
  expectAccessible,
  expenses,
  hasChromium,
  heading,
  link,
  textOf,
} from '../support.ts';
import {
  addFigure,
  chooseRoles,
  optionsOf,
  previewOf,
  setList,
  sidebarOf,
  sortBy,
  startScreen,
} from './screens-steps.ts';
import { panelOf, pick, save, saveAndApply, useBuilderSite } from './support.ts';

const headers = (page: Page) => previewOf(page).locator('[role=columnheader]').allInnerTexts();

describe.skipIf(!hasChromium)('screens in the builder', () => {
  const { site, onDisk } = useBuilderSite(expenses);

  it('arranges a table beside its records, and makes a screen of a view', async () => {
    const page = await site.open('admin', '/to-pay?search=nothing');
    const [address, before] = [page.url(), onDisk()];
    await button(page, 'Edit the screen').click();
    await textOf(previewOf(page)).toMatch(/IBAN.*EXP-/);
    await save(page);
    expect(onDisk()).toBe(before);
    await eventually(() => page.evaluate(() => document.activeElement?.textContent)).toBe('Edit the screen');

    await page.keyboard.press('Enter');
    await setList(page, 'Columns', ['Number', 'Total', 'Owner › Email']);
    await sortBy(page, 'Total', 'Descending');
    await eventually(async () => (await headers(page)).join()).toMatch(/Number.*Total.*Email/s);
    await textOf(previewOf(page)).toContain('@example.com');
    await expectAccessible(page, 'a table’s editor');
    const cell = await pointOf(previewOf(page).getByText(/^EXP-/).first());
    await page.mouse.dblclick(cell.x, cell.y);
    expect([page.url(), await page.title()]).toEqual([address, expect.stringMatching(/^To pay/)]);
    await panelOf(page).getByText('Advanced').click();
    await control(page, 'Address').fill('my-claims');
    await textOf(panelOf(page)).toContain('“My claims” has that address already.');
    await control(page, 'Address').fill('payments');
    await saveAndApply(page);
    await page.waitForURL('**/payments');
    expect(onDisk()).toContain('columns: [number, total, owner.email]');

    await page.goto('/to-approve?where=total:over:100&sort=-total&columns=number,total');
    await button(page, 'Views').click();
    await page.getByRole('menuitem', { name: 'Make a screen from this view' }).click();
    await control(optionsOf(page), 'Name').fill('Large claims');
    await save(page, 'Add the screen');
    await heading(page, 'Large claims').waitFor();
    expect(parse(onDisk()).screens.large_claims).toEqual({
      type: 'table',
      entity: 'claim',
      where: "status in ['submitted', 'escalated'] && owner != me && total > 100",
      columns: ['number', 'total'],
      sort: ['-total'],
      colors: [
        { when: 'total > DIRECTOR_ABOVE', color: 'orange', label: 'Needs a director', cells: ['total'] },
      ],
      roles: ['manager', 'director'],
    });
  });

  it('builds a dashboard whose preview has the figures that it will have', async () => {
    const page = await site.open('admin', '/overview');
    await startScreen(page, 'Dashboard', 'Claims', 'Spending');
    await addFigure(page, {
      table: 'Expenses',
      total: ['Average', 'Amount'],
      by: 'Spent on',
      period: 'Week',
      chart: 'Line',
    });
    const tile = previewOf(page).locator('section[aria-label="Average amount by week"]');
    await textOf(tile).toMatch(/€\d/);
    const figure = await tile.locator('span[title]').first().innerText();
    await pick(optionsOf(page), 'Show another screen here', 'Pipeline');
    await textOf(previewOf(page)).toMatch(/Pipeline.*EXP-/);
    await expectAccessible(page, 'a dashboard’s editor');
    await save(page, 'Add the screen');
    await textOf(page.getByRole('region', { name: 'Average amount by week' })).toContain(figure);
    expect(onDisk()).toMatch(/avg: amount,?\s+group: "?start_of\(spent_on, 'week'\)"?,?\s+chart: line/);
  });

  it('offers the date that a calendar lacks, and arranges a record’s page', async () => {
    const page = await site.open('admin', '/overview');
    await startScreen(page, 'Board', 'Claims');
    await textOf(previewOf(page)).toMatch(/Claims board.*Draft.*EXP-/);
    await panelOf(page).getByRole('radio', { name: 'Calendar' }).check();
    await textOf(previewOf(page)).toMatch(/Claims calendar.*EXP-/);
    await pick(optionsOf(page), 'Table', 'Categories');
    await control(page, 'Name of the new field').fill('Review on');
    await save(page, 'Add the screen');
    await heading(page, 'Categories calendar').waitFor();
    expect(onDisk()).toContain('review_on: date');

    const [claim] = await site.admin.list('claim');
    await page.goto(`/r/claim/${claim.id}`);
    await button(page, 'More').click();
    await page.getByRole('menuitem', { name: 'Arrange this page' }).click();
    await button(page, 'Add a section').click();
    await page.keyboard.type('Payment');
    await pick(optionsOf(page), 'Put a field here', 'Paid on');
    await textOf(previewOf(page)).toMatch(new RegExp(`${claim.number}.*Payment Paid on`));
    await expectAccessible(page, 'a page’s editor');
    await save(page);
    await heading(page, 'Payment').waitFor();
  });
});

const DESK = `format: 1
app: { name: Desk }

entities:
  enquiry:
    fields:
      subject: { type: text, required: true }
      topic: { type: ref, to: topic }
      verdict: text
  topic:
    fields:
      name: text
      cost: integer

roles:
  agent:
    grants:
      - { entity: topic, can: [read] }
`;

describe.skipIf(!hasChromium)('the menu, and who may use a screen', () => {
  const { site, onDisk } = useBuilderSite(DESK);
  const menu = (page: Page) =>
    eventually(() => sidebarOf(page).locator('[draggable=true] > a').allInnerTexts());

  it('reorders the menu by key and by dragging, at once and with Undo', async () => {
    const page = await site.open('admin', '/');
    await link(page, 'Enquiries').press('Alt+ArrowDown');
    await eventually(onDisk).toMatch(/ {2}topic:\n.* {2}enquiry:\n/s);
    await menu(page).toEqual(['Topics', 'Enquiries']);
    expect(await page.evaluate(() => document.activeElement?.textContent)).toBe('Enquiries');
    await expectAccessible(page, 'the sidebar');
    await button(page, 'Undo').click();
    await eventually(onDisk).toBe(DESK);
    await menu(page).toEqual(['Enquiries', 'Topics']);
    await drag(page, await pointOf(link(page, 'Topics')), await pointOf(link(page, 'Enquiries')));
    await eventually(onDisk).toMatch(/ {2}topic:\n.* {2}enquiry:\n/s);

    await button(page, 'Add a table').click();
    await panelOf(page).locator('input').first().fill('Offices');
    await page.keyboard.press('Enter');
    await menu(page).toEqual(['Topics', 'Enquiries', 'Offices']);
  });

  it('opens a form to anyone, and closes it again with the screen', async () => {
    await site.admin.create('topic', { name: 'Prices', cost: 5 });
    const page = await site.open('admin', '/');
    await startScreen(page, 'Board', 'Enquiries');
    await chooseRoles(page, 'Agent');
    await control(page, 'Let Agent see all Enquiries').check();
    await button(page, 'Add the screen').click();
    await save(page, 'Apply');
    expect(onDisk()).toContain('- { entity: enquiry, can: [read] }');

    await startScreen(page, 'Form', 'Enquiries', 'Ask us');
    expect(await button(page, 'Remove Subject').count()).toBe(0);
    await button(page, 'Remove Verdict').click();
    await control(page, 'Anyone with the link can fill it in').check();
    await textOf(optionsOf(page)).toMatch(/without signing in, and give Subject and Topic\..*\/ask-us/);
    await control(page, 'Let anyone see the names of all Topics').check();
    await expectAccessible(page, 'a form’s editor');
    await saveAndApply(page, 'Add the screen');

    const guest = await site.open(null, '/ask-us');
    await control(guest, 'Subject').fill('Hello');
    await choose(guest, 'Topic', 'Prices');
    await button(guest, 'Send').click();
    await eventually(() => site.admin.list('enquiry')).toMatchObject([
      { subject: 'Hello', topic: expect.any(String) },
    ]);

    await guest.goto('/');
    await button(guest, 'Sign in').waitFor();

    await page.goto('/-/definition?view=screens');
    await textOf(page.locator('main')).toMatch(
      /Board of Enquiries · Every role.*Form for Enquiries · Anyone with the link/,
    );
    await expectAccessible(page, 'the list of screens');
    await link(page, 'Ask us').click();
    await button(page, 'Edit the screen').click();
    await saveAndApply(page, 'Remove…');
    await page.waitForURL(/\/(topic|enquiry)$/);
    expect(onDisk()).not.toContain('public');
  });
});
