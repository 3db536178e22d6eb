import type { Locator, Page } from 'playwright-core';
import { button, control } from '../support.ts';
import { panelOf, pick, pickAll, saveEitherWay } from './support.ts';

export const ACCESS = '/-/definition?view=access';

export const cellOf = (page: Page, role: string, table: string) =>
  page.getByRole('table').getByRole('button', { name: new RegExp(`^${role}: ${table} `) });

export const permissionOf = (page: Page, position: number) =>
  panelOf(page).getByRole('group', { name: `Permission ${position}`, exact: true });

/** On the Access tab. */
export async function addRole(page: Page, name: string, includes: string[] = []) {
  await button(page, 'Add a role').click();
  await control(panelOf(page), 'Name').fill(name);
  if (includes.length > 0) await pickAll(panelOf(page), 'Also has all that these roles have', ...includes);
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
  if (own) await pick(permission, 'A record is their own if', own);
  if (team) await pick(permission, 'A record is their team’s if', team);
  await condition?.(permission);
  if (hidden ?? readOnly ?? only) await permission.getByText('Hidden and read-only fields').click();
  if (only) await box('Allow only the fields that I list').check();
  if (only) await pickAll(permission, 'Only these fields', ...only);
  if (hidden) await pickAll(permission, 'Hidden fields', ...hidden);
  if (readOnly) await pickAll(permission, 'Read-only fields', ...readOnly);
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

/** On the Access tab. */
export const openAudiences = (page: Page, table: string) =>
  button(page.getByRole('rowheader', { name: new RegExp(`^${table} `) }), 'Comments and history').click();

/** On the Access tab. `readers` is an option such as "Nobody: there are no comments". */
export async function setComments(page: Page, table: string, readers: string) {
  await openAudiences(page, table);
  await pick(panelOf(page), 'Who reads and writes comments', readers);
  await saveEitherWay(page);
}

/** In a table's grid. */
export async function openOwnRows(page: Page, column: string) {
  const header = page.getByRole('columnheader', { name: column });
  await header.hover();
  await header.locator('[aria-haspopup=menu]').click();
  await page.getByRole('menuitem', { name: 'People see only their own' }).click();
}
