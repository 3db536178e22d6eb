import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { describe, expect, test } from 'vitest';
import { scratchFolder } from '../support/databases.ts';
import {
  cell,
  CLIPBOARD,
  cursor,
  drafts,
  header,
  paste,
  pick,
  press,
  selected,
  type,
} from './grid-support.ts';
import { eventually, expectAccessible, fromInit, hasChromium, textOf, useSite } from './support.ts';

const ROWS = 600;
const MEASURES = Array.from({ length: 60 }, (_, index) => `m${index + 1}`);
const TABLE = `/readings?sort=m1&columns=name,${MEASURES.join()}`;

function wideApp(folder: string) {
  const file = join(scratchFolder(), 'readings.csv');
  const lines = Array.from({ length: ROWS }, (_, row) => [
    `Reading ${row}`,
    ...MEASURES.map((_, column) => `${row}.${column + 11}`),
  ]);
  writeFileSync(file, [['Name', ...MEASURES], ...lines].join('\n'));
  return fromInit('--from', file)(folder);
}

const query = (page: Page, name: string) => eventually(() => new URL(page.url()).searchParams.get(name));
const boxOf = async (page: Page, path: string) => (await header(page, path).boundingBox())!;

/** Whether the element with the focus can be seen at both of its ends. */
const focusShows = (page: Page) =>
  eventually(() =>
    page.evaluate(() => {
      const focused = document.activeElement!;
      const { left, right, top, bottom } = focused.getBoundingClientRect();
      const corners = [
        document.elementFromPoint(left + 3, top + 3),
        document.elementFromPoint(right - 3, bottom - 3),
      ];
      return corners.every((corner) => focused.contains(corner));
    }),
  );

describe.skipIf(!hasChromium)('a grid that is wider and longer than the window', () => {
  const site = useSite(wideApp);

  test('draws only what is near, keeps pinned columns, and brings the cursor into view', async () => {
    const page = await site.open('admin', `${TABLE}&pinned=name`);
    await pick(page, 0, 'm1');
    const pinned = await boxOf(page, 'name');
    expect(await page.getByRole('gridcell').count()).toBeLessThan(600);

    await press(page, 'Control+End');
    await cursor(page).toBe(`${ROWS - 1} m60`);
    await textOf(cell(page, ROWS - 1, 'name')).toBe(`Reading ${ROWS - 1}`);
    await focusShows(page).toBe(true);
    expect(await boxOf(page, 'name')).toEqual(pinned);
    await expectAccessible(page, 'a scrolled grid');

    await press(page, 'Home', 'ArrowRight', 'PageUp', 'PageUp');
    await cursor(page).toMatch(/^5\d\d m1$/);
    await focusShows(page).toBe(true);

    // The keys still work once the cursor's cell has been scrolled out of the page.
    await page.mouse.wheel(3000, -9000);
    await eventually(() => page.getByRole('gridcell', { selected: true }).count()).toBe(0);
    await press(page, 'ArrowRight');
    await cursor(page).toMatch(/^5\d\d m2$/);
    await focusShows(page).toBe(true);

    await press(page, 'Control+ArrowUp', 'ArrowUp', 'End');
    await cursor(page).toBe('null m60');
    await focusShows(page).toBe(true);
  });

  test('lets pinned columns scroll where they would fill the view', async () => {
    const page = await site.open('admin', `${TABLE}&pinned=name,${MEASURES.slice(0, 30).join()}`);
    await pick(page, 0, 'm1');
    await press(page, 'End');
    await cursor(page).toBe('0 m60');
    await focusShows(page).toBe(true);
  });

  test('is resized, sorted and pinned at its headers', async () => {
    const page = await site.open('admin', `${TABLE}&pinned=name`);
    await pick(page, 0, 'm1');
    const before = await boxOf(page, 'm2');
    await page.mouse.move(before.x + before.width - 3, before.y + 10);
    await page.mouse.down();
    await page.mouse.move(before.x + before.width + 77, before.y + 60, { steps: 4 });
    await page.mouse.up();
    await query(page, 'widths').toContain(`m2:${before.width + 80},`);
    expect((await cell(page, 3, 'm2').boundingBox())!.width).toBe(before.width + 80);

    await header(page, 'm3').click({ modifiers: ['Shift'] });
    await query(page, 'sort').toBe('m1,m3');
    await press(page, 'ArrowLeft', 'ArrowLeft', 'Shift+Enter');
    await query(page, 'sort').toBe('-m1,m3');
    expect(await header(page, 'm1').getAttribute('aria-sort')).toBe('descending');
    await press(page, 'Enter');
    await query(page, 'sort').toBe(null);

    await header(page, 'm3').dragTo(header(page, 'name'));
    await query(page, 'pinned').toBe('m3,name');
    await query(page, 'columns').toMatch(/^m3,name,m1,m2,m4,/);
  });

  test('changes nothing before a cell is chosen, and starts from the rows in view', async () => {
    const page = await site.open('admin', `${TABLE}&search=Reading+59`, CLIPBOARD);
    await page.getByText('16 readings').waitFor();
    await page.setViewportSize({ width: 1280, height: 1000 });
    await page.mouse.click(700, 900);
    await press(page, 'Delete', 'x', 'Control+x', 'Control+d');
    await paste(page, 'pasted');
    await selected(page).toBe(0);

    await page.setViewportSize({ width: 1280, height: 500 });
    await page.mouse.move(700, 300);
    await page.mouse.wheel(0, 5 * 36);
    await eventually(() => page.getByRole('grid').evaluate(({ scrollTop }) => scrollTop)).toBe(5 * 36);
    await press(page, 'ArrowDown');
    await cursor(page).toBe('6 name');
    expect(await site.admin.list('reading', { filter: 'version > 1' })).toEqual([]);
  });

  test('keeps the cursor and its editor in view, or out of the way', async () => {
    const page = await site.open('admin', `${TABLE}&pinned=name`);
    await pick(page, 0, 'm1');
    await press(page, 'Control+End');
    await textOf(cell(page, ROWS - 1, 'm60')).toBe('599.70');
    await type(page, 'many');
    const editor = page.getByRole('textbox', { name: 'M60' });
    const away = () => eventually(() => editor.evaluate((input) => input.closest('[data-away]') !== null));
    await page.mouse.wheel(0, -1500);
    await away().toBe(true);
    await type(page, '!');
    await away().toBe(false);
    await press(page, 'Shift+Tab');
    await drafts(page).waitFor();
    await focusShows(page).toBe(true);

    // A selection that is dragged onto the pinned column brings back those beneath it.
    await cell(page, ROWS - 3, 'm59').hover();
    await page.mouse.down();
    await cell(page, ROWS - 3, 'name').hover();
    await cell(page, ROWS - 3, 'm30').waitFor();
    await page.mouse.up();
  });

  test("gives the focus back after a column's menu", async () => {
    const page = await site.open('admin', TABLE);
    await pick(page, 0, 'm2');
    await press(page, 'ArrowUp', 'Alt+ArrowDown');
    await page.getByRole('menuitem', { name: 'Hide' }).press('Enter');
    await cursor(page).toBe('null m3');
    await header(page, 'm5').getByRole('button').click();
    await page.getByRole('menuitem', { name: 'Pin' }).click();
    await cursor(page).toBe('null m5');
  });

  test('is entered and left by Tab, and Back returns to the row', async () => {
    const page = await site.open('admin', TABLE);
    await cell(page, 0, 'name').waitFor();
    await page.getByRole('button', { name: 'Export' }).focus();
    await press(page, 'Tab');
    await cursor(page).toBe('0 name');
    await press(page, 'Escape', 'Shift+Tab');
    await textOf(page.locator(':focus')).toBe('Export');

    await press(page, 'Tab', 'Control+ArrowDown', 'PageUp');
    const row = Number(await page.locator('[role=row]:focus-within').getAttribute('data-row'));
    await textOf(cell(page, row, 'name')).toBe(`Reading ${row}`);
    await press(page, ' ');
    await page.getByRole('heading', { name: `Reading ${row}` }).waitFor();
    await page.goBack();
    await cursor(page).toBe(`${row} name`);
    await focusShows(page).toBe(true);
  });
});
