import type { Page } from 'playwright-core';
import { beforeAll, describe, expect, test } from 'vitest';
import { carryByFinger, drag, pointOf, TOUCH } from './screen-support.ts';
import {
  button,
  control,
  eventually,
  expectAccessible,
  fromInit,
  expectAccessibleInBothSchemes,
  hasChromium,
  heading,
  link,
  PHONE,
  textOf,
  useSite,
} from './support.ts';

const entry = (page: Page, name: string | RegExp) => page.getByRole('button', { name }).first();
const day = (page: Page, date: string) => page.locator(`[role=cell][data-date="${date}"]`);
const valueOf = (page: Page, label: string) => eventually(() => control(page, label).inputValue());

/** Just inside the slot that starts at this time. */
async function slot(page: Page, date: string, time: string, down = 0.25) {
  const { y } = await pointOf(page.locator(`[data-time="${time}:00"]`).first(), 0.5, down);
  return { x: (await pointOf(day(page, date))).x, y };
}

// The browser is in Los Angeles, and the app in London, where July is an hour ahead of UTC.
describe.skipIf(!hasChromium)('a calendar of times, in the helpdesk example', () => {
  const site = useSite(fromInit('--example', 'helpdesk'));
  const WEEK = '/site-visits?view=week&date=2020-07-08';
  const MARKUP = '<script>alert(1)</script>';
  let visit: { id: string; agent: string };
  const stored = () =>
    eventually(async () => {
      const { starts, ends } = await site.admin.read('visit', visit.id);
      return `${starts.slice(0, 16)} ${ends.slice(11, 16)}`;
    });
  const book = (purpose: string, agent: string, date: string) =>
    site.admin.create('visit', { purpose, agent, starts: `${date}T08:00:00Z`, ends: `${date}T10:00:00Z` });

  beforeAll(async () => {
    await site.givePasswords('callum');
    const [callum] = await site.admin.list('user', { search: 'Callum' });
    visit = await book('Cabling', callum.id, '2020-07-06');
  });

  test('drags move, resize and create entries, and a refused one goes back', async () => {
    const page = await site.open('callum', WEEK);
    const cabling = entry(page, 'Cabling');
    await textOf(cabling).toMatch(/^09:00\W+11:00 Cabling Callum Reid$/);
    await book(MARKUP, visit.agent, '2020-07-08');
    await entry(page, MARKUP).waitFor();
    await expectAccessibleInBothSchemes(page, 'a week');

    const before = await pointOf(cabling);
    await drag(page, await slot(page, '2020-07-06', '09:30'), await slot(page, '2020-07-08', '10:30'));
    await textOf(page.getByRole('alert')).toBe(`Callum Reid has another visit then: ${MARKUP}.`);
    await eventually(() => pointOf(cabling)).toEqual(before);

    await drag(page, await slot(page, '2020-07-06', '09:30'), await slot(page, '2020-07-07', '10:30'));
    await page.getByText('Cabling was moved to 7 Jul 2020, 10:00').waitFor();
    await stored().toBe('2020-07-07T09:00 11:00');
    await cabling.hover();
    await drag(page, await pointOf(cabling, 0.5, 0.98), await slot(page, '2020-07-07', '13:00'));
    await stored().toBe('2020-07-07T09:00 12:15');

    await drag(page, await slot(page, '2020-07-10', '09:00'), await slot(page, '2020-07-10', '10:00'));
    await valueOf(page, 'Starts').toBe('10/07/2020 09:00');
    await valueOf(page, 'Ends').toBe('10/07/2020 10:15');
    await button(page, 'Cancel').click();
    await cabling.waitFor();

    for (const hour of [11, 12, 13, 14, 15]) {
      const times = { starts: `2020-07-08T${hour}:00:00Z`, ends: `2020-07-08T${hour}:30:00Z` };
      await site.admin.create('visit', { purpose: `Call ${hour}`, agent: visit.agent, ...times });
    }
    await button(page, 'Month').click();
    await page.getByRole('button', { name: /^\d more$/ }).click();
    await heading(page, /^Wed,? 8 Jul 2020$/).waitFor();
    await entry(page, 'Call 15').waitFor();
  });

  test('on a phone, the keyboard or a finger moves an entry, and the period is in the URL', async () => {
    const page = await site.open('callum', WEEK, { ...PHONE, ...TOUCH });
    await site.admin.update('visit', visit.id, {
      starts: '2020-07-07T09:00:00Z',
      ends: '2020-07-07T09:30:00Z',
    });
    await entry(page, /10:30.*Cabling/).waitFor();
    await expectAccessible(page, 'a week on a phone');
    await entry(page, 'Cabling').press('Enter');
    await control(page, 'Starts').fill('14/07/2020 15:00');
    await valueOf(page, 'Ends').toBe('14/07/2020 15:30');
    await expectAccessible(page, 'an entry');
    await page.keyboard.press('Enter');
    await stored().toBe('2020-07-14T14:00 14:30');
    await page.getByRole('dialog').waitFor({ state: 'detached' });

    await button(page, 'Next week').click();
    await entry(page, 'Cabling').waitFor();
    await button(page, 'Day').click();
    await heading(page, /^Wed,? 15 Jul 2020$/).waitFor();
    expect(page.url()).toContain('?view=day&date=2020-07-15');
    await page.goBack();
    await heading(page, /^13\W+19 Jul 2020$/).waitFor();

    await button(page, 'Day').tap();
    await button(page, 'Previous day').tap();
    await entry(page, 'Cabling').waitFor();
    await heading(page, /^Tue,? 14 Jul 2020$/).waitFor();
    await page.locator('[data-time="15:00:00"]').first().scrollIntoViewIfNeeded();
    const lifted = page.getByRole('main').getByText('Cabling').nth(1);
    const letGo = await carryByFinger(
      page,
      await slot(page, '2020-07-14', '15:00', 0.4),
      lifted,
      await slot(page, '2020-07-14', '14:00', 0.12),
    );
    await letGo();
    await stored().toBe('2020-07-14T13:00 13:30');
  });
});

describe.skipIf(!hasChromium)('a calendar of dates, in the leave example', () => {
  const site = useSite(fromInit('--example', 'leave'));
  beforeAll(() => site.givePasswords('omar'));

  test('an entry includes its last day, wherever the browser is', async () => {
    const page = await site.open('omar', '/team-calendar?date=2020-07-01', {
      timezoneId: 'Pacific/Auckland',
    });
    await drag(page, await pointOf(day(page, '2020-07-07')), await pointOf(day(page, '2020-07-09')));
    await valueOf(page, 'First day').toBe('07/07/2020');
    await valueOf(page, 'Last day').toBe('09/07/2020');
    await control(page, 'Leave type').fill('Unpaid');
    await page.getByRole('option', { name: 'Unpaid' }).click();
    await button(page, 'Create leave request').click();
    await heading(page, /^LV-/).waitFor();
    await page.getByRole('navigation', { name: 'Breadcrumb' }).getByRole('link').click();

    const leave = entry(page, 'Omar Haddad · Unpaid');
    await textOf(leave).toContain('Open');
    await expectAccessibleInBothSchemes(page, 'a month');
    expect((await pointOf(leave, 1)).x).toBeCloseTo((await pointOf(day(page, '2020-07-09'), 1)).x, -1.3);
    await drag(page, await pointOf(leave, 0.15), await pointOf(day(page, '2020-07-13')));
    await page.getByText('was moved to 13 Jul 2020 – 15 Jul 2020.').waitFor();
    expect(await site.admin.list('request', { filter: "starts_on == date('2020-07-13')" })).toMatchObject([
      { ends_on: '2020-07-15', days: '3.0' },
    ]);

    await page.getByRole('link', { name: 'Show 15 July 2020' }).press('Enter');
    await heading(page, /^Wed,? 15 Jul 2020$/).waitFor();
    await leave.waitFor();

    await page.goto('/away-when?date=2020-07-01');
    const row = (name: string) => page.getByRole('group', { name, exact: true });
    await row('Omar Haddad')
      .getByRole('button', { name: /^Unpaid leave · Open 13\W+15 Jul 2020/ })
      .waitFor();
    await row('Tomasz Nowak')
      .getByRole('link', { name: 'New leave request for Tomasz Nowak' })
      .press('Enter');
    await valueOf(page, 'Employee').toBe('Tomasz Nowak');
    await button(page, 'Cancel').click();

    await link(page, 'Overview').click();
    await textOf(page.getByRole('region', { name: 'Team calendar' })).toContain(
      'Tomasz Nowak · Annual leave',
    );
  });
});
