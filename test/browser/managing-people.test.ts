import type { Page } from 'playwright-core';
import { describe, expect, test } from 'vitest';
import { Client, ok } from '../support/client.ts';
import {
  button,
  control,
  eventually,
  expectAccessible,
  expenses,
  hasChromium,
  textOf,
  useSite,
} from './support.ts';

describe.skipIf(!hasChromium)('managing people while another admin does too', () => {
  const site = useSite(expenses);
  const add = (name: string, roles: string[]) =>
    site.admin.create('user', { name, email: `${name.toLowerCase()}@example.com`, roles });
  const rolesOf = async (id: string) => (await site.admin.read('user', id)).roles.toSorted();

  async function manage(page: Page, name: string, item: string) {
    await button(page, `Manage ${name}`).click();
    await page.getByRole('menuitem', { name: item }).click();
    return page.getByRole('dialog');
  }

  test('the Roles dialog saves only what was ticked and unticked in it', async () => {
    const { id } = await add('Noor', ['admin']);
    const page = await site.open('admin', '/-/people');
    const dialog = await manage(page, 'Noor', 'Change roles');
    await control(dialog, 'Employee').check();
    await site.admin.update('user', id, { roles: ['finance'] });
    await eventually(() => control(dialog, 'Admin').isChecked()).toBe(false);
    // The other admin acts once more, after the dialog has last read the person and before its save arrives.
    let hasActed = false;
    await page.route(`**/api/records/user/${id}?*`, async (route) => {
      if (route.request().method() === 'PATCH' && !hasActed) {
        hasActed = true;
        await site.admin.update('user', id, { roles: [] });
      }
      await route.continue();
    });
    await button(dialog, 'Save').click();
    await dialog.waitFor({ state: 'detached' });
    expect(await rolesOf(id)).toEqual(['employee']);
  });

  test('Undo does not take back a later deactivation, nor a second try at adding a role that was taken', async () => {
    const { id } = await add('Omar', []);
    const page = await site.open('admin', '/-/people');
    await manage(page, 'Omar', 'Deactivate');
    await button(page, 'Undo').hover();
    for (const active of [true, false]) await site.admin.update('user', id, { active });
    const [reply] = await Promise.all([
      page.waitForResponse((response) => response.request().method() === 'PATCH'),
      button(page, 'Undo').click(),
    ]);
    expect([reply.ok(), (await site.admin.read('user', id)).active]).toEqual([false, false]);

    await page.route('**/api/auth/users/*/link', (route) => route.abort());
    await button(page, 'Add person').click();
    const dialog = page.getByRole('dialog');
    await control(dialog, 'Name').fill('Pia');
    await control(dialog, 'Email').fill('pia@example.com');
    await control(dialog, 'Finance').check();
    await button(dialog, 'Add person').click();
    await textOf(dialog).toContain('The person was added');
    const [pia] = await site.admin.list('user', { filter: 'name == "Pia"' });
    await site.admin.update('user', pia.id, { roles: [] });
    await page.unrouteAll();
    await control(dialog, 'Name').fill('Pia Lund');
    await button(dialog, 'Add person').click();
    await control(dialog, 'Invitation link').waitFor();
    expect(await site.admin.read('user', pia.id)).toMatchObject({ name: 'Pia Lund', roles: [] });
  });

  test("an admin revokes someone's token, and signs them out", async () => {
    await add('Rosa', ['employee']);
    await site.givePasswords('rosa');
    const rosa = await site.open('rosa', '/-/account');
    await control(rosa, 'Token name').fill('Monthly report');
    await button(rosa, 'Create token').click();
    const token = await control(rosa, 'Your new token').inputValue();
    const program = new Client(site.admin.url, { authorization: `Bearer ${token}` });
    ok(await program.post('/auth/tokens', { name: 'Bank sync' }), 201);

    const page = await site.open('admin', '/-/people');
    const dialog = await manage(page, 'Rosa', 'Sign-in and tokens');
    await textOf(dialog).toMatch(/Signed in on 1 browser.*Monthly report.*Bank sync/);
    await expectAccessible(page, 'ways to sign in');
    await button(dialog, 'Revoke Monthly report').click();
    await button(dialog, 'Revoke').click();
    await button(dialog, 'Sign out everywhere').click();
    await textOf(dialog).toMatch(/Not signed in anywhere(?!.*Monthly report).*Bank sync/);
    expect((await program.get('/app')).status).toBe(401);
    expect((await rosa.request.get('/api/auth/account')).status()).toBe(401);
  });
});
