import type { Page } from 'playwright-core';
import { button, control } from '../support.ts';
import { panelOf, pick, save } from './support.ts';

export const RULES_TAB = '/-/definition?view=rules';

/** On the Rules tab, opens a new rule of a kind such as "No duplicates". */
export async function startRule(page: Page, table: string, kind: string) {
  await button(page, 'Add a rule').click();
  await pick(panelOf(page), 'Table', table);
  await panelOf(page).getByRole('button', { name: kind }).click();
}

/** On the Rules tab, adds a fixed number. */
export async function addConstant(page: Page, name: string, value: string, note = '') {
  await button(page, 'Add a fixed value').click();
  await control(panelOf(page), 'Name').fill(name);
  await control(panelOf(page), 'Value').fill(value);
  await control(panelOf(page), 'Note').fill(note);
  await save(page);
}
