import type { Page } from 'playwright-core';
import { beforeAll, describe, expect, test } from 'vitest';
import { ok } from '../support/client.ts';
import { atHour, carry, carryByFinger, drag, lane, pointOf, tick, TOUCH } from './screen-support.ts';
import {
  button,
  choose,
  control,
  eventually,
  expectAccessible,
  expectAccessibleInBothSchemes,
  hasChromium,
  heading,
  PHONE,
  testApp,
  textOf,
  useSite,
} from './support.ts';

const ROOMS = ['Atrium', 'Birch', 'Cedar', 'Dover', 'Elm', 'Fjord', 'Garden', 'Harbour', 'Island'];

const entry = (page: Page, name: string) => page.locator('[data-entry]', { hasText: name }).first();
const valueOf = (page: Page, label: string) => eventually(() => control(page, label).inputValue());

const inColumn = (page: Page, room: string, hour: number) => atHour(page, room, '2020-07-08', hour);

async function inRow(page: Page, row: string, date: string) {
  return { x: (await pointOf(tick(page, `${date}T00:00`))).x, y: (await pointOf(lane(page, row))).y };
}

// The browser is in Los Angeles, and the app in London, where July is an hour ahead of UTC.
describe.skipIf(!hasChromium)('time by resource', () => {
  const site = useSite(testApp('venue'));
  const rooms: Record<string, string> = {};
  let own: { id: string };
  const post = (entity: string, bodies: object[]) =>
    site.admin.post('/batch', {
      requests: bodies.map((body) => ({ method: 'POST', path: `/records/${entity}`, body })),
    });
  const times = (from: string, to: string) => ({
    starts: `2020-07-08T${from}:00+01:00`,
    ends: `2020-07-08T${to}:00+01:00`,
  });
  const stored = () =>
    eventually(async () => {
      const { room, starts, ends } = await site.admin.read('booking', own.id);
      return `${ROOMS.find((name) => rooms[name] === room)} ${starts.slice(5, 16)} ${ends.slice(11, 16)}`;
    });

  beforeAll(async () => {
    const ann = await site.admin.create('user', { name: 'Ann', email: 'ann@example.com', roles: ['staff'] });
    await site.givePasswords('ann');
    for (const name of ROOMS) rooms[name] = (await site.admin.create('room', { name })).id;
    await site.admin.create('room', { name: 'Cellar', open: false });
    const bookings = ROOMS.slice(0, 8).flatMap((name) => [
      { subject: `${name} briefing`, room: rooms[name], ...times('09:00', '10:00') },
      { subject: `${name} course`, room: rooms[name], kind: 'training', ...times('10:00', '11:30') },
      { subject: `${name} guests`, room: rooms[name], kind: 'visit', ...times('15:00', '16:00') },
    ]);
    ok(
      await post('booking', [
        ...bookings,
        { subject: 'Cleaning', room: rooms.Elm, ...times('07:00', '07:30') },
      ]),
    );
    own = await site.admin.create('booking', {
      subject: 'Budget',
      room: rooms.Atrium,
      host: ann.id,
      ...times('12:00', '13:00'),
    });
  });

  test('a calendar has a readable column for each room, between which people drag what is theirs', async () => {
    const page = await site.open('ann', '/agenda?date=2020-07-08&view=day');
    await page.getByRole('button', { name: 'Cleaning' }).waitFor();
    await page.clock.setFixedTime('2020-07-08T09:30:00+01:00');
    await page.goto('/day');
    await entry(page, 'Cleaning').waitFor();
    expect(await page.getByRole('heading', { level: 3 }).allInnerTexts()).toEqual(ROOMS);
    await textOf(lane(page, 'Birch')).toMatch(/^Birch Busy till 11:30/);
    await textOf(lane(page, 'Island')).toBe('Island Free now');
    const widths = await page
      .locator('[data-entry]')
      .evaluateAll((all) => all.map(({ clientWidth }) => clientWidth));
    expect(widths.filter((width) => width > 100)).toHaveLength(26);
    await expectAccessibleInBothSchemes(page, 'a day by room');

    await carry(page, await inColumn(page, 'Birch', 9.5), await inColumn(page, 'Birch', 12.5));
    await page.getByText('You cannot change its starts.').waitFor();
    await page.keyboard.press('Escape');
    await page.mouse.up();
    await drag(page, await inColumn(page, 'Atrium', 12.5), await inColumn(page, 'Birch', 10.5));
    await textOf(page.getByRole('alert')).toBe('The room is taken then.');
    await lane(page, 'Atrium').getByText('Budget').waitFor();
    await drag(page, await inColumn(page, 'Atrium', 12.5), await inColumn(page, 'Cedar', 13));
    await page.getByText('Budget was moved to Cedar, 8 Jul 2020, 12:30').waitFor();
    await stored().toBe('Cedar 07-08T11:30 12:30');
    await drag(page, await inColumn(page, 'Cedar', 13.45), await inColumn(page, 'Cedar', 14.2));
    await stored().toBe('Cedar 07-08T11:30 13:15');

    await button(page, 'Training').click();
    await entry(page, 'course').waitFor({ state: 'detached' });
    expect(page.url()).toContain('hide=training');
    await textOf(lane(page, 'Birch')).toMatch(/^Birch Busy till 11:30/);
    await page.goBack();
    await entry(page, 'course').waitFor();

    await entry(page, 'Budget').press('Enter');
    await control(page, 'Room').fill('Dov');
    await choose(page, 'Room', 'Dover');
    await button(page, 'Move').click();
    await stored().toBe('Dover 07-08T11:30 13:15');
    await page.getByRole('dialog').waitFor({ state: 'detached' });

    await drag(page, await inColumn(page, 'Birch', 12.1), await inColumn(page, 'Birch', 13.4));
    await valueOf(page, 'Room').toBe('Birch');
    await valueOf(page, 'Starts').toBe('08/07/2020 12:00');
    await valueOf(page, 'Ends').toBe('08/07/2020 13:30');
  });

  test('on a phone, a finger moves an entry of a timeline, and its feed can be had and revoked', async () => {
    await site.admin.update('booking', own.id, {
      room: rooms.Atrium,
      starts: '2020-07-06T11:00:00Z',
      ends: '2020-07-06T12:00:00Z',
    });
    const page = await site.open('ann', '/plan?date=2020-07-06', { ...PHONE, ...TOUCH });
    await entry(page, 'Budget').waitFor();
    await expectAccessible(page, 'a timeline on a phone');
    const lifted = page
      .getByText(/^6 Jul 2020, 12:00/)
      .last()
      .and(page.locator('[data-above] span'));
    const letGo = await carryByFinger(
      page,
      await pointOf(entry(page, 'Budget')),
      lifted,
      await inRow(page, 'Birch', '2020-07-07'),
    );
    await letGo();
    await stored().toBe('Birch 07-07T11:00 12:00');

    await button(page, 'Subscribe').click();
    await button(page, 'Make my address').click();
    const address = await control(page, 'Your address').inputValue();
    await expectAccessible(page, 'the address of a feed');
    expect(await (await fetch(address)).text()).toContain('SUMMARY:Budget · Birch');
    await page.goto('/-/account');
    await page.getByRole('button', { name: /^Revoke.*Plan/ }).click();
    await button(page.getByRole('dialog'), 'Revoke').click();
    await eventually(async () => (await fetch(address)).status).toBe(404);
  });

  test('a timeline of dates leafs through hundreds of resources, over months', async () => {
    ok(
      await post(
        'laptop',
        Array.from({ length: 200 }, (_, index) => ({ name: `Laptop ${200 - index}` })),
      ),
    );
    const [laptop] = await site.admin.list('laptop', { filter: 'name == "Laptop 52"' });
    const loan = await site.admin.create('loan', {
      borrower: 'Priya',
      laptop: laptop.id,
      first_day: '2020-07-06',
      last_day: '2020-07-10',
    });
    const page = await site.open('admin', '/loans?date=2020-07-01');
    await page.getByText('1–50 of 201').waitFor();
    await button(page, 'Next page').click();
    await entry(page, 'Priya').waitFor();
    await drag(
      page,
      await inRow(page, 'Laptop 52', '2020-07-08'),
      await inRow(page, 'Laptop 54', '2020-07-15'),
    );
    await lane(page, 'Laptop 54').getByText('Priya').waitFor();
    await page.getByText('Priya was moved to Laptop 54, 13 Jul 2020 – 17 Jul 2020.').waitFor();
    expect(await site.admin.read('loan', loan.id)).toMatchObject({
      first_day: '2020-07-13',
      last_day: '2020-07-17',
    });

    await control(page, 'Find by laptop').fill('54');
    await eventually(() => page.getByRole('heading', { level: 3 }).allInnerTexts()).toEqual([
      'Laptop 54',
      'Laptop 154',
    ]);
    await button(page, 'Quarter').click();
    await heading(page, /^Jul\W+Sept? 2020$/).waitFor();
    await entry(page, 'Priya').waitFor();
    await expectAccessibleInBothSchemes(page, 'a quarter');
  });
});
