import type { Locator, Page } from 'playwright-core';
import { button, control } from '../support.ts';
import { panelOf } from './support.ts';

export const ACCESS = '/-/definition?view=access';

export const cellOf = (page: Page, role: string, table: string) =>
  page.getByRole('table').getByRole('button', { name: new RegExp(`^${role}: ${table} `) });

export const permissionOf = (page: Page, position: number) =>
  panelOf(page).getByRole('group', { name: `Permission ${position}`, exact: true });

async function pick(page: Page, input: Locator, ...options: string[]) {
  await input.click();
  for (const name of options) await page.getByRole('option', { name, exact: true }).click();
  if (await page.getByRole('option').first().isVisible()) await page.keyboard.press('Escape');
}

export const pickIn = (page: Page, scope: Locator, label: string, ...options: string[]) =>
  pick(page, control(scope, label), ...options);

/** Saves the panel, and applies the plan if one is shown. */
export async function saveEitherWay(page: Page) {
  const apply = button(panelOf(page), 'Apply');
  await button(panelOf(page), 'Save').click();
  await button(panelOf(page), 'Save').waitFor({ state: 'hidden' });
  if (await panelOf(page).isVisible()) await apply.click();
  await panelOf(page).waitFor({ state: 'detached' });
}

/** On the Access tab. */
export async function addRole(page: Page, name: string, includes: string[] = []) {
  await button(page, 'Add a role').click();
  await control(panelOf(page), 'Name').fill(name);
  if (includes.length > 0)
    await pickIn(page, panelOf(page), 'Also has all that these roles have', ...includes);
  await saveEitherWay(page);
}

export interface PermissionChoices {
  /** Such as "See", or an action's label. */
  can: string[];
  /** An option such as "Owner is the person". */
  own?: string;
  team?: string;
  /** Builds the condition in the permission's editor. */
  condition?: (permission: Locator) => Promise<void>;
  hidden?: string[];
  readOnly?: string[];
  only?: string[];
}

/** Adds a permission to the cell that is open. */
export async function addPermission(
  page: Page,
  { can, own, team, condition, hidden, readOnly, only }: PermissionChoices,
) {
  await panelOf(page)
    .getByRole('button', { name: /^(Give access|Add another permission)$/ })
    .click();
  const permission = panelOf(page)
    .getByRole('group', { name: /^Permission \d+$/ })
    .last();
  const box = (name: string) => permission.getByRole('checkbox', { name, exact: true });
  await box('See').setChecked(can.includes('See'));
  for (const name of can) await box(name).check();
  const records = own ? 'Their own' : team ? 'Their team’s' : condition ? 'By a condition' : 'All';
  await permission.getByRole('radio', { name: records, exact: true }).check();
  if (own) await pickIn(page, permission, 'A record is their own if', own);
  if (team) await pickIn(page, permission, 'A record is their team’s if', team);
  await condition?.(permission);
  if (hidden ?? readOnly ?? only) await permission.getByText('Hidden and read-only fields').click();
  if (only) await box('Allow only the fields that I list').check();
  if (only) await pickIn(page, permission, 'Only these fields', ...only);
  if (hidden) await pickIn(page, permission, 'Hidden fields', ...hidden);
  if (readOnly) await pickIn(page, permission, 'Read-only fields', ...readOnly);
}

/** On the Access tab. What is offered with the permissions is accepted. */
export async function giveAccess(
  page: Page,
  role: string,
  table: string,
  ...permissions: PermissionChoices[]
) {
  await cellOf(page, role, table).click();
  for (const permission of permissions) await addPermission(page, permission);
  await saveEitherWay(page);
}

/** On the Access tab. `readers` is an option such as "Nobody: there are no comments". */
export async function setComments(page: Page, table: string, readers: string) {
  await button(
    page.getByRole('rowheader', { name: new RegExp(`^${table} `) }),
    'Comments and history',
  ).click();
  await pickIn(page, panelOf(page), 'Who reads and writes comments', readers);
  await saveEitherWay(page);
}

/** In a table's grid. */
export async function openOwnRows(page: Page, column: string) {
  const header = page.getByRole('columnheader', { name: column });
  await header.hover();
  await header.locator('[aria-haspopup=menu]').click();
  await page.getByRole('menuitem', { name: 'People see only their own' }).click();
}
