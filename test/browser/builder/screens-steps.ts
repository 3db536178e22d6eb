/* Steps in the editor of screens. None of them saves, except where its name says so. */
import type { Page } from 'playwright-core';
import { button, control } from '../support.ts';
import { panelOf, pick, pickAll, pickOption } from './support.ts';

export const sidebarOf = (page: Page) => page.locator('nav[data-screen-only]');
export const previewOf = (page: Page) => page.getByRole('region', { name: 'Preview', exact: true });
/** The editor's controls, apart from the like-named ones in its preview. */
export const optionsOf = (page: Page) => panelOf(page).locator('div:has(> details)').first();

export async function startScreen(page: Page, kind: string, table: string, name?: string) {
  await button(sidebarOf(page), 'Add a screen').click();
  await panelOf(page).getByRole('radio', { name: kind, exact: true }).check();
  await pick(optionsOf(page), 'Table', table);
  if (name) await control(optionsOf(page), 'Name').fill(name);
}

/** Empties the list under a heading such as "Columns", as far as it can be, and fills it with these labels in order. */
export async function setList(page: Page, heading: string, labels: string[]) {
  const list = optionsOf(page).getByRole('group', { name: heading, exact: true });
  const held = () => list.getByRole('listitem').allInnerTexts();
  for (const label of labels)
    if (!(await held()).includes(label)) {
      await list.locator('input:not([type=hidden])').last().click();
      await pickOption(page, label);
    }
  for (const label of await held())
    if (!labels.includes(label)) await button(list, `Remove ${label}`).click();
  for (const [position, label] of labels.entries())
    while ((await held()).indexOf(label) > position) await button(list, `Move ${label} forward`).click();
}

export async function sortBy(page: Page, label: string, direction?: 'Descending') {
  await pick(optionsOf(page), 'Sort by a field', label);
  if (direction) await pick(optionsOf(page), `Direction of ${label}`, direction);
}

export const chooseRoles = (page: Page, ...roles: string[]) =>
  pickAll(optionsOf(page), 'Who has it in their menu', ...roles);

interface Figure {
  table: string;
  heading?: string;
  /** Such as `['Total', 'Amount']`. */
  total?: [string, string];
  by?: string;
  period?: string;
  chart?: string;
  series?: string;
}

/** Leaves the tile open, for its condition. */
export async function addFigure(page: Page, { table, heading, total, by, period, chart, series }: Figure) {
  const tiles = optionsOf(page).getByRole('group', { name: 'Tiles', exact: true });
  await button(tiles, 'Add a figure or chart').click();
  await pick(tiles, 'Table', table);
  if (total) {
    await pick(tiles, 'Figure', total[0]);
    await pick(tiles, 'Of the field', total[1]);
  }
  if (by) await pick(tiles, 'Split into a chart by', by);
  if (period) await pick(tiles, 'For each', period);
  if (chart) await tiles.getByRole('radiogroup').getByText(chart, { exact: true }).click();
  if (series) await pick(tiles, 'A series for each', series);
  if (heading) await control(tiles, 'Heading').fill(heading);
}

/** `field` is such as "Claims › Owner". The fields of the other tables stay as they are suggested. */
export async function addFilter(page: Page, field: string, name?: string) {
  const filters = optionsOf(page).getByRole('group', { name: 'Filters', exact: true });
  await pick(filters, 'Add a filter', field);
  if (name) await control(filters, 'Name of the filter').last().fill(name);
}
