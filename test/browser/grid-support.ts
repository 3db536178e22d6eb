import type { Locator, Page } from 'playwright-core';
import { eventually } from './support.ts';

export const CLIPBOARD = { permissions: ['clipboard-read', 'clipboard-write'] };

export const row = (page: Page, index: number) => page.locator(`[role=row][data-row="${index}"]`);
export const cell = (page: Page, index: number, path: string) =>
  row(page, index).locator(`[data-column="${path}"]`);
export const header = (page: Page, path: string) =>
  page.locator(`[role=columnheader][data-column="${path}"]`);
export const drafts = (page: Page) => page.locator('section').filter({ has: page.getByRole('alert') });

/** Clicks a cell beside its text, which may be a link. */
export async function pick(page: Page, index: number, path: string, modifiers: 'Shift'[] = []) {
  await cell(page, index, path).click({ position: { x: 4, y: 4 }, modifiers });
}

export async function press(page: Page, ...keys: string[]) {
  for (const key of keys) await page.keyboard.press(key);
}

export async function paste(page: Page, text: string) {
  await page.evaluate((pasted) => navigator.clipboard.writeText(pasted), text);
  await press(page, 'Control+v');
}

export const clipboard = (page: Page) =>
  eventually(() => page.evaluate(() => navigator.clipboard.readText()));

/** The row and column of the cell that has the focus. */
export const cursor = (page: Page) =>
  eventually(() =>
    page.evaluate(() => {
      const focused = document.activeElement!;
      return `${focused.closest('[role=row]')?.getAttribute('data-row')} ${focused.getAttribute('data-column')}`;
    }),
  );

export const selected = (page: Page) =>
  eventually(() => page.getByRole('gridcell', { selected: true }).count());

/** Types text, in which a tab and a line break stand for the keys Tab and Enter. */
export async function type(page: Page, text: string) {
  for (const part of text.split(/(\t)/))
    await (part === '\t' ? press(page, 'Tab') : page.keyboard.type(part));
}

export const tick = (page: Page | Locator, number: number) =>
  page.getByRole('checkbox', { name: `Select row ${number}`, exact: true }).click();

/** The server carries out the next request to this address, and its reply never arrives. */
export async function loseNextReply(page: Page, address: string) {
  await page.route(
    address,
    async (route) => {
      await route.fetch();
      await route.abort();
    },
    { times: 1 },
  );
}

/** Holds requests to this address until the function that it gives is called. */
export async function holdRequests(page: Page, address: string) {
  let release = () => {};
  const released = new Promise<void>((resolve) => (release = resolve));
  await page.route(address, (route) => released.then(() => route.continue()));
  return release;
}
