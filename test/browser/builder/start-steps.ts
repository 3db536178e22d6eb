import type { Page } from 'playwright-core';
import { createAdmin } from '../files.ts';
import { button, control, heading } from '../support.ts';

/**
 * From the start page (`site.open(null, startLink(site))`) to the empty home page of a blank app, signed in as its first
 * admin. `locale` is as the list names it, such as "English (United Kingdom)".
 */
export async function startBlank(
  page: Page,
  name: string,
  region: { locale?: string; timezone?: string } = {},
) {
  await page.getByRole('button', { name: /^Start blank/ }).click();
  await control(page, 'App name').fill(name);
  for (const [label, wanted] of [
    ['Dates and numbers', region.locale],
    ['Time zone', region.timezone],
  ]) {
    if (!wanted) continue;
    await control(page, label).fill(wanted);
    await page.getByRole('option', { name: wanted, exact: true }).click();
  }
  await button(page, 'Create app').click();
  await createAdmin(page, name);
  await heading(page, 'Add your first table').waitFor();
}
