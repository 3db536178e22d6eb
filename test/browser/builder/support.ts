import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Locator, Page } from 'playwright-core';
import { button, control, useSite } from '../support.ts';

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
  return { site, folder: () => dirname(file), onDisk: () => readFileSync(file, 'utf8') };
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

/** Saves the panel, and applies the plan if one is shown. */
export async function saveEitherWay(page: Page, label = 'Save') {
  const panel = panelOf(page);
  await button(panel, label).click();
  await button(panel, label).waitFor({ state: 'hidden' });
  if (await panel.isVisible()) await save(page, 'Apply');
}

export async function unfold(scope: Locator, label: string) {
  const closed = scope.locator('details:not([open]) > summary', { hasText: label });
  if (await closed.count()) await closed.click();
}

export async function setCodeName(scope: Locator, name: string) {
  await unfold(scope, 'Advanced');
  await control(scope, 'Code name').fill(name);
}

export const pickOption = (page: Page, name: string) =>
  page.getByRole('option', { name, exact: true }).first().click();

const listBox = (scope: Locator, label: string) =>
  control(scope, label).and(scope.locator(':not([type=radio])')).last();

/** Picks from the last list with this label. With `typed`, it searches first. */
export async function pick(scope: Locator, label: string, option: string, typed?: string) {
  await listBox(scope, label).click();
  if (typed) await listBox(scope, label).fill(typed);
  await pickOption(scope.page(), option);
}

/** Picks from a list that takes several, and so stays open. */
export async function pickAll(scope: Locator, label: string, ...options: string[]) {
  await listBox(scope, label).press('ArrowDown');
  for (const option of options) await pickOption(scope.page(), option);
  await scope.page().keyboard.press('Tab');
}
