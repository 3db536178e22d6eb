import type { Locator, Page } from 'playwright-core';
import { button, control } from '../support.ts';
import { panelOf, pick, pickAll, pickOption } from './support.ts';

export const WORKFLOWS_TAB = '/-/definition?view=workflows';

/** A card or a labelled group of controls. */
export const groupOf = (scope: Locator, name: string) => scope.getByRole('group', { name, exact: true });

export async function pickFromMenu(scope: Page | Locator, menu: string, entry: string) {
  const opener = button(scope, menu).last();
  await opener.click();
  await opener.page().getByRole('menuitem', { name: entry, exact: true }).click();
}

/** Picks a field, "Me" or the like in place of a typed value. */
export async function pickValue(scope: Locator, label: string, choice: string) {
  await scope.getByRole('button', { name: new RegExp(`^or.* \\(${label}\\)$`) }).click();
  await scope.page().getByPlaceholder('Search…').last().fill(choice);
  await pickOption(scope.page(), choice);
}

export async function addStages(page: Page, ...stages: string[]) {
  for (const stage of stages) {
    await control(page, 'Add a stage').fill(stage);
    await page.keyboard.press('Enter');
  }
}

/** Opens a step in the workflow's panel, and gives its card. */
export async function openStep(page: Page, name: string) {
  const step = groupOf(panelOf(page), name);
  await step.getByRole('button', { expanded: false }).first().click();
  return step;
}

export async function addStep(page: Page, name: string, from: string[], to: string) {
  await button(panelOf(page), 'Add a step').click();
  await control(groupOf(panelOf(page), 'New step'), 'Name').fill(name);
  const step = groupOf(panelOf(page), name);
  await pickAll(step, 'From', ...from);
  await pick(step, 'To', to);
  return step;
}

/** Lets a role that does not exist yet take the step. */
export async function addNewRole(step: Locator, label: string) {
  await pick(step, 'Roles', `Make the role “${label}”`, label);
  await step.page().keyboard.press('Escape');
}

/** Asks for something that no field holds yet, and gives the question's card. */
export async function askFor(step: Locator, label: string) {
  await pick(step, 'Ask for something', `${label} (new)`, label);
  return groupOf(groupOf(step, 'What it asks'), label);
}

/** Has the answer to a question go into a field that exists. */
export async function keepAnswerIn(question: Locator, field: string) {
  const toggle = question.getByRole('button').first();
  if ((await toggle.getAttribute('aria-expanded')) === 'false') await toggle.click();
  await pick(question, 'Keep the answer in', field);
}

/** Adds something under "What it does", and gives its card. */
export async function addEffect(scope: Locator, kind: string) {
  if (kind === 'Tell someone' || kind === 'Change this record') await button(scope, kind).last().click();
  else await pickFromMenu(scope, 'Something else', kind);
  return groupOf(scope, kind).last();
}

/** Has the action set a field of its record to another field, "Me", "Today" or "Empty". */
export async function setField(step: Locator, field: string, choice: string) {
  const card = await addEffect(step, 'Change this record');
  await pick(card, 'Pick a field to fill in', field);
  await pickValue(card, `Set ${field} to`, choice);
}
