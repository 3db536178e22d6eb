import type { Page } from 'playwright-core';
import { button, control } from '../support.ts';
import { panelOf, pick, save } from './support.ts';

export const formulaBox = (page: Page) => control(panelOf(page), 'The formula');
export const resultsOf = (page: Page) => page.getByRole('table', { name: 'Results for the first records' });

/** Opens "Add a field" from the table on the page, for a Formula, a Look-up or a Total. */
export async function startField(page: Page, label: string, kind: string) {
  await button(page, 'Add a field').first().click();
  await control(panelOf(page), 'Label').fill(label);
  await panelOf(page).getByRole('radio', { name: kind, exact: true }).click();
}

/** `operation` is Count, Sum, Average and so on. */
export async function addTotal(
  page: Page,
  label: string,
  records: string,
  operation: string,
  field?: string,
) {
  await startField(page, label, 'Total');
  await pick(panelOf(page), 'Linked records', records);
  await pick(panelOf(page), 'Work out', operation);
  if (field) await pick(panelOf(page), 'Of the field', field);
  await save(page, 'Add');
}
