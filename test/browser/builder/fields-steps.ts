import type { Page } from 'playwright-core';
import { button, choose, control } from '../support.ts';
import { panelOf, save, saveEitherWay, unfold } from './support.ts';

export interface FieldOptions {
  /** As the picker calls it, such as Money or Person. */
  type?: string;
  values?: string[];
  linksTo?: string;
  /** The label of one line, for the type Lines. */
  line?: string;
  startsWith?: string;
  /** The labels of boxes to tick, such as Required or Read-only. */
  ticks?: string[];
  /** What to type into each box, by its label. */
  typed?: Record<string, string>;
  /** What to choose in each list, by its label. */
  chosen?: Record<string, string>;
}

export const pickType = (page: Page, type: string) =>
  panelOf(page).getByRole('radio', { name: type, exact: true }).click();

export async function fillFieldOptions(page: Page, options: FieldOptions) {
  const { type, values = [], linksTo, line, startsWith, ticks = [], typed = {}, chosen = {} } = options;
  const panel = panelOf(page);
  if (type) await pickType(page, type);
  for (const value of values) await control(panel, 'Add a value').fill(value);
  if (linksTo) await choose(page, 'Links to', linksTo);
  if (line) await control(panel, 'One line is called').fill(line);
  if (startsWith) await choose(page, 'Starts with', startsWith);
  await unfold(panelOf(page), 'More options');
  for (const label of ticks) await panel.getByRole('checkbox', { name: label }).check();
  for (const [label, text] of Object.entries(typed)) await control(panel, label).fill(text);
  for (const [label, option] of Object.entries(chosen)) await choose(page, label, option);
}

/** From a table's grid, or from its page in the Tables tab. Lines lead on to their own table. */
export async function addField(page: Page, label: string, options: FieldOptions = {}) {
  await button(page, 'Add a field').click();
  await control(panelOf(page), 'Label').fill(label);
  await fillFieldOptions(page, options);
  await saveEitherWay(page, 'Add');
}

export async function columnCommand(page: Page, column: string, command: string) {
  await page.getByRole('columnheader', { name: column, exact: true }).click({ button: 'right' });
  await page.getByRole('menuitem', { name: command }).click();
}

/** From the table's grid. */
export async function editField(page: Page, column: string, options: FieldOptions) {
  await columnCommand(page, column, options.type ? 'Change its type' : 'Edit the field');
  await control(panelOf(page), 'Label').waitFor();
  await fillFieldOptions(page, options);
  await saveEitherWay(page);
}

/** Ends on the new table's grid, whose one field is called Name. */
export async function addTable(page: Page, name: string) {
  await page.goto('/-/definition?view=tables');
  await button(page.getByRole('main'), 'Add a table').click();
  await control(panelOf(page), 'Name').fill(name);
  await save(page, 'Add');
  await page.getByRole('columnheader', { name: 'Name' }).waitFor();
}

export async function openTableEditor(page: Page, entity: string) {
  await page.goto(`/-/definition?view=tables&of=${entity}`);
  await button(page, 'Edit the table').click();
  await control(panelOf(page), 'One record is called').waitFor();
}
