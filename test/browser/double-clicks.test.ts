import type { Locator, Page } from 'playwright-core';
import { describe, expect, test } from 'vitest';
import { pick, press } from './grid-support.ts';
import {
  addClerk,
  clickTwiceAtOnce,
  holdNextReply,
  middleOf,
  withoutLongTimers,
  writesOf,
} from './shop-support.ts';
import {
  button,
  control,
  eventually,
  hasChromium,
  heading,
  link,
  PHONE,
  testApp,
  useSite,
} from './support.ts';

describe.skipIf(!hasChromium)('one gesture does one thing', () => {
  const site = useSite(testApp('shop'));

  /** The page's clock stands still, so the second click is as quick on a busy machine as on an idle one. */
  async function clickTwice(page: Page, target: Locator, between: () => Promise<unknown>) {
    const spot = await middleOf(target);
    await withoutLongTimers(page, async () => {
      await page.mouse.click(...spot);
      await between();
      await page.mouse.click(spot[0] + 2, spot[1] - 1);
    });
  }

  test('in the inbox, the record that slides under the pointer is left alone until the next click', async () => {
    await addClerk(site, 'Cleo');
    for (const subject of ['First', 'Second']) await site.admin.create('order', { subject });
    const page = await site.open('cleo', '/-/inbox');
    const writes = writesOf(page);
    const confirm = page.getByRole('button', { name: /^Confirm/ });
    await clickTwice(page, confirm.first(), () => eventually(() => confirm.count()).toBe(1));
    await confirm.hover();
    expect(writes).toHaveLength(1);
    await confirm.click();
    await page.getByText('Nothing waits for you').waitFor();
  });

  test('on a record, neither the action that takes its place runs, nor the same one again', async () => {
    const { id } = await site.admin.create('order', { subject: 'Shelves' });
    const page = await site.open('admin', `/r/order/${id}`);
    const writes = writesOf(page);
    const remind = button(page, 'Remind');
    const reminded = (count: number) => () =>
      eventually(() => page.getByText('chose').count()).toBe(count + 1);
    await clickTwice(page, button(page, 'Confirm'), () => remind.waitFor());
    await clickTwice(page, remind, reminded(1));
    await remind.dblclick();
    await reminded(2)();

    await remind.and(page.locator(':enabled')).focus();
    await withoutLongTimers(page, async () => {
      await page.keyboard.press('Enter');
      await reminded(3)();
      await remind.and(page.locator(':enabled:focus')).waitFor();
      await page.keyboard.press('Enter');
    });
    await remind.hover();
    expect(writes.map((path) => path.split('/').at(-1))).toEqual(['confirm', 'remind', 'remind', 'remind']);
  });

  test('a click out of impatience, just as a slow reply comes, does not run the next action', async () => {
    const { id } = await site.admin.create('order', { subject: 'Stools' });
    const page = await site.open('admin', `/r/order/${id}`);
    const writes = writesOf(page);
    const spot = await middleOf(button(page, 'Confirm'));
    const reply = await holdNextReply(page);
    await page.mouse.click(...spot);
    await page.waitForTimeout(600);
    await withoutLongTimers(page, async () => {
      reply.deliver();
      await button(page, 'Cancel').waitFor();
      await page.mouse.click(...spot);
    });
    await button(page, 'Cancel').hover();
    expect(writes).toHaveLength(1);
  });

  test('Enter does not go on to send the dialog that it opens, and a dialog is sent once', async () => {
    const { id } = await site.admin.create('order', { subject: 'Lamps' });
    await site.admin.post(`/records/order/${id}/actions/confirm`, {});
    const page = await site.open('admin', `/r/order/${id}`);
    const writes = writesOf(page);
    await button(page, 'Dispatch').focus();
    await withoutLongTimers(page, async () => {
      await page.keyboard.press('Enter');
      await control(page, 'Address').and(page.locator(':focus')).waitFor();
      await page.keyboard.press('Enter');
    });
    await control(page, 'Message').fill('Ring twice');
    expect(writes).toEqual([]);
    await clickTwiceAtOnce(button(page.getByRole('dialog'), 'Dispatch'));
    await page.getByText('Dispatch: done').waitFor();
    expect(writes).toHaveLength(1);
  });

  test('on a phone, a double tap runs one action', async () => {
    const { id } = await site.admin.create('order', { subject: 'Trays' });
    const page = await site.open('admin', `/r/order/${id}`, { ...PHONE, hasTouch: true });
    const writes = writesOf(page);
    const [x, y] = await middleOf(button(page, 'Confirm'));
    await withoutLongTimers(page, async () => {
      await page.touchscreen.tap(x, y);
      await button(page, 'Cancel').waitFor();
      await page.touchscreen.tap(x + 12, y + 3);
    });
    await button(page, 'Cancel').hover();
    expect(writes).toHaveLength(1);
  });

  test('a key that is held down switches a yes/no cell once', async () => {
    const { id } = await site.admin.create('customer', { name: 'Florist' });
    const page = await site.open('admin', '/r/customer?columns=name,regular');
    await pick(page, 0, 'regular');
    for (let count = 0; count < 4; count++) await page.keyboard.down(' ');
    await page.keyboard.up(' ');
    await press(page, 'Home');
    await page.keyboard.type('Florists\n');
    await eventually(() => site.admin.read('customer', id)).toMatchObject({
      name: 'Florists',
      regular: true,
    });
  });

  test('a calendar pages, a cell opens and a word is selected as quickly as ever', async () => {
    await site.admin.create('order', { subject: 'Oak table', note: 'Handle gently' });
    const page = await site.open('admin', '/days?view=month&date=2026-01-10');
    await page.getByRole('button', { name: 'Next month' }).click({ clickCount: 3 });
    await heading(page, 'April 2026').waitFor();

    await link(page, 'Orders').click();
    await page.getByRole('gridcell', { name: 'Handle gently' }).dblclick();
    await control(page, 'Note').dblclick({ position: { x: 20, y: 12 } });
    await page.keyboard.type('Lift');
    expect(await control(page, 'Note').inputValue()).toBe('Lift gently');
  });
});
