import type { Locator } from 'playwright-core';
import { beforeAll, describe, expect, test } from 'vitest';
import { atHour, drag, lane, TOUCH } from './screen-support.ts';
import {
  button,
  choose,
  control,
  expectAccessible,
  fromInit,
  hasChromium,
  heading,
  link,
  PHONE,
  textOf,
  useSite,
} from './support.ts';

const isCutOff = (box: Locator) =>
  box.evaluate((one) => one.scrollHeight > one.clientHeight + 1 || one.scrollWidth > one.clientWidth);

describe.skipIf(!hasChromium)('the rooms example', () => {
  const site = useSite(fromInit('--example', 'rooms'));
  /** The sample's last working day, which always lies ahead. Birch is taken on it from 10:00 to 12:00. */
  let pairing: { starts: string };
  let day: string;

  beforeAll(async () => {
    await site.givePasswords('rosa');
    [pairing] = await site.admin.list('booking', { filter: 'subject == "Pairing"', sort: '-starts' });
    day = pairing.starts.slice(0, 10);
  });

  test('reception sees which room is free, is refused a taken one, and books the free one', async () => {
    const page = await site.open('rosa', '/overview');
    const hours = page.getByRole('table', { name: 'Hours by room' });
    await link(hours, 'Oak').waitFor();
    expect(await isCutOff(hours.locator('..'))).toBe(false);

    await page.clock.setFixedTime(Date.parse(pairing.starts) + 40 * 60_000);
    await page.goto('/today');
    await textOf(lane(page, 'Birch')).toMatch(/^Birch Busy till 12:00 .*Pairing · Tom Becker/);
    await textOf(lane(page, 'Cedar')).toMatch(/^Cedar Free till 13:00/);
    await textOf(lane(page, 'Oak')).toBe('Oak Free now');

    await drag(page, await atHour(page, 'Birch', day, 12.9), await atHour(page, 'Birch', day, 10.6));
    await control(page, 'Subject').fill('Visitors');
    await control(page, 'Repeats').click();
    expect(await isCutOff(page.getByRole('listbox'))).toBe(false);
    await page.keyboard.press('Escape');
    await button(page, 'Create booking').click();
    await page.getByText('Birch is taken from 10:00 to 12:00.').waitFor();

    await control(page, 'Room').fill('Ced');
    await choose(page, 'Room', 'Cedar');
    await button(page, 'Create booking').click();
    await heading(page, 'Visitors').waitFor();
    await textOf(page.getByRole('main')).toMatch(/Confirmed.*Ground floor/);
    await textOf(page.getByRole('main')).not.toMatch(/Later bookings|Serve refreshments/);
    await link(page, 'Day plan').click();
    await textOf(lane(page, 'Cedar')).toMatch(/^Cedar Busy till 14:00 .*Visitors · Rosa Lindqvist/);
  });

  test('only a step ahead stands out among the actions, and later bookings fit the page', async () => {
    const [request] = await site.admin.list('booking', { filter: 'status == "requested" && ends > now' });
    const page = await site.open('rosa', `/r/booking/${request.id}`);
    const standingOut = page.getByRole('main').locator('button[data-variant=filled]');
    await button(page, 'Decline').waitFor();
    expect(await standingOut.allInnerTexts()).toEqual(['Approve']);

    const [first] = await site.admin.list('booking', { filter: 'later_bookings.exists(b, b.ends > now)' });
    await page.goto(`/r/booking/${first.id}`);
    await button(page, 'Cancel the later bookings').waitFor();
    expect(await standingOut.allInnerTexts()).toEqual([]);
    const later = page.getByRole('group', { name: 'Later bookings' });
    await later.getByRole('checkbox').first().waitFor();
    expect(await isCutOff(later)).toBe(false);
  });

  test('on a phone, the title has room, and opening a booking brings up no keyboard', async () => {
    const page = await site.open('rosa', `/week?date=${day}`, { ...PHONE, ...TOUCH });
    await textOf(link(page, 'New booking')).toBe('New');
    expect(await isCutOff(heading(page, 'Week by room'))).toBe(false);
    await lane(page, 'Birch').getByText('Pairing').last().tap();
    await control(page, 'Starts').waitFor();
    await page.locator('[role=dialog] button:focus').waitFor();
    await expectAccessible(page, 'a booking on a phone');
  });
});
