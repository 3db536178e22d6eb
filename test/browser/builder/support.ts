import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { button, useSite } from '../support.ts';

/** Serves an app made by `create`, or from the text of its app.yaml, and can read that file as it stands. */
export function useBuilderSite(
  create: string | ((folder: string) => unknown),
  options?: Parameters<typeof useSite>[1],
) {
  let file = '';
  const site = useSite((folder) => {
    file = join(folder, 'app.yaml');
    if (typeof create !== 'string') return create(folder);
    mkdirSync(folder);
    writeFileSync(file, create);
  }, options);
  return { site, onDisk: () => readFileSync(file, 'utf8') };
}

export const panelOf = (page: Page) => page.locator('[aria-labelledby=panel-title]');

/** For a change that only adds, which is applied at once. */
export async function save(page: Page, label = 'Save') {
  await button(panelOf(page), label).click();
  await panelOf(page).waitFor({ state: 'detached' });
}

/** For any other change, whose plan comes first. */
export async function saveAndApply(page: Page, label = 'Save') {
  await button(panelOf(page), label).click();
  await save(page, 'Apply');
}
