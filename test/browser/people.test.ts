import { describe, expect, test } from 'vitest';
import {
  button,
  control,
  eventually,
  expectAccessibleInBothSchemes,
  expenses,
  hasChromium,
  heading,
  link,
  messageOf,
  PASSWORD,
  signIn,
  textOf,
  useSite,
} from './support.ts';

describe.skipIf(!hasChromium)('people and accounts', () => {
  const site = useSite(expenses, { withAdmin: false });

  test('the first admin comes from the printed link, and manages a person who manages their account', async () => {
    await eventually(() => site.printed).toContain('/-/first-admin#');
    const admin = await site.open(null, /\S+\/-\/first-admin#\S+/.exec(site.printed)![0]);
    await control(admin, 'Name').fill('Ada Admin');
    await control(admin, 'Email').fill('ada@example.com');
    await control(admin, 'Password').fill('short');
    await button(admin, 'Create account').click();
    await messageOf(control(admin, 'Password')).toMatch(/^A password has from 8/);
    await expectAccessibleInBothSchemes(admin, 'first admin');
    await control(admin, 'Password').fill(PASSWORD);
    await button(admin, 'Create account').click();

    await link(admin, 'People').click();
    await button(admin, 'Add person').click();
    const dialog = admin.getByRole('dialog');
    await control(dialog, 'Name').fill('Noor Haddad');
    await control(dialog, 'Email').fill('emma@example.com');
    await control(dialog, 'Set their password now').check();
    await control(dialog, 'Password').fill(PASSWORD);
    await control(dialog, 'Employee').check();
    await button(dialog, 'Add person').click();
    await messageOf(control(dialog, 'Email')).toMatch(/has the same email/);
    await control(dialog, 'Email').fill('noor@example.com');
    await button(dialog, 'Add person').click();
    await dialog.waitFor({ state: 'detached' });

    async function manage(item: string) {
      await button(admin, 'Manage Noor Haddad').click();
      await admin.getByRole('menuitem', { name: item }).click();
    }
    const row = admin.getByRole('listitem').filter({ hasText: 'noor@example.com' });
    await manage('Change roles');
    await control(dialog, 'Finance').check();
    await button(dialog, 'Save').click();
    await textOf(row).toContain('Employee Finance');
    await manage('Set password');
    await control(dialog, 'Password').fill('given by the admin');
    await button(dialog, 'Set password').click();
    await dialog.waitFor({ state: 'detached' });

    const noor = await site.open(null, '/-/account');
    await signIn(noor, 'noor@example.com', 'given by the admin');
    await link(noor, 'To pay').waitFor();
    expect(await link(noor, 'People').count()).toBe(0);
    await control(noor, 'Current password').fill('given by the admin');
    await control(noor, 'New password').fill('her own password');
    await button(noor, 'Change password').click();
    await noor.getByText('Your password was changed.').waitFor();

    await control(noor, 'Token name').fill('Report');
    await button(noor, 'Create token').click();
    const headers = { authorization: `Bearer ${await control(noor, 'Your new token').inputValue()}` };
    const statusWithToken = async () =>
      (await fetch(new URL('/api/records/category', noor.url()), { headers })).status;
    expect(await statusWithToken()).toBe(200);
    await button(noor, 'Revoke Report').click();
    await button(noor.getByRole('dialog'), 'Revoke').click();
    await eventually(statusWithToken).toBe(401);

    await manage('Deactivate');
    await textOf(row).toContain('Deactivated');
    await noor.reload();
    await signIn(noor, 'noor@example.com', 'her own password');
    await noor.getByRole('alert').waitFor();
    await manage('Reactivate');
    await textOf(row).not.toContain('Deactivated');
    await signIn(noor, 'noor@example.com', 'her own password');
    await heading(noor, 'Account').waitFor();
  });
});
