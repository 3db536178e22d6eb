import { mkdirSync, readFileSync } from 'node:fs';
import type { Page } from 'playwright-core';
import { button, control, expectAccessible, heading, PASSWORD, PHONE, useSite } from './support.ts';

type Files = Record<string, string | Buffer>;

export const useEmptyFolder = (env = {}) => useSite((folder) => mkdirSync(folder), { withAdmin: false, env });

export const startLink = (site: { printed: string }) => /\/-\/start#\S+/.exec(site.printed)![0];

/** Presses a button that opens the browser's file chooser, and chooses. */
export async function chooseFiles(page: Page, label: string, files: Files) {
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), button(page, label).click()]);
  await chooser.setFiles(
    Object.entries(files).map(([name, content]) => ({ name, mimeType: '', buffer: Buffer.from(content) })),
  );
}

export async function dropFiles(page: Page, files: Record<string, string>) {
  const dataTransfer = await page.evaluateHandle((entries) => {
    const transfer = new DataTransfer();
    for (const [name, text] of entries) transfer.items.add(new File([text], name));
    return transfer;
  }, Object.entries(files));
  await page.getByRole('heading', { level: 1 }).dispatchEvent('drop', { dataTransfer });
}

export async function downloaded(page: Page, click: () => Promise<void>) {
  const [download] = await Promise.all([page.waitForEvent('download'), click()]);
  const bytes = readFileSync(await download.path());
  const lines = bytes
    .toString()
    .replace(/^\ufeff/, '')
    .trim()
    .split('\r\n');
  return { name: download.suggestedFilename(), bytes, lines };
}

export async function exportAs(page: Page, format: string, columns = 'The columns on show') {
  await button(page, 'Export').click();
  await page.getByRole('menuitemradio', { name: columns }).click();
  return downloaded(page, () => page.getByRole('menuitem', { name: format }).click());
}

export const openRow = (page: Page, hasText: string) =>
  page.getByRole('row').filter({ hasText }).getByRole('link').first().click();

export async function createAdmin(page: Page, app: string) {
  await heading(page, `Set up ${app}`).waitFor();
  await control(page, 'Name').fill('Admin');
  await control(page, 'Email').fill('admin@example.com');
  await control(page, 'Password').fill(PASSWORD);
  await button(page, 'Create account').click();
}

/** Runs axe on the page as it stands: on a dark phone, and on a light desktop again. */
export async function expectAccessibleTwice(page: Page, what: string) {
  const desktop = page.viewportSize()!;
  for (const [size, colorScheme] of [
    [PHONE.viewport, 'dark'],
    [desktop, 'light'],
  ] as const) {
    await page.setViewportSize(size);
    await page.emulateMedia({ colorScheme });
    await page.locator(`html[data-mantine-color-scheme=${colorScheme}]`).waitFor();
    await expectAccessible(page, `${what}, ${colorScheme}`);
  }
}
