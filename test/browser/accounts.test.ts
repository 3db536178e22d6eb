import { once } from 'node:events';
import { connect, createServer, type AddressInfo } from 'node:net';
import { pipeline } from 'node:stream';
import { TOTP } from 'otpauth';
import type { Page } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { startMailbox } from '../support/mailbox.ts';
import { startProvider } from '../support/provider.ts';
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
  PHONE,
  signIn,
  textOf,
  useSite,
} from './support.ts';

describe.skipIf(!hasChromium)('invitations, second factors and the provider', () => {
  const env = { NINEFOLD_OIDC_ROLES: 'finance=Accounting' };
  let mailbox: Awaited<ReturnType<typeof startMailbox>>;
  let provider: Awaited<ReturnType<typeof startProvider>>;
  let address: string;

  // The app must be told its address before it has a port, so it stands behind this.
  const front = createServer((socket) => {
    const back = connect(Number(new URL(site.admin.url).port), '127.0.0.1');
    pipeline(socket, back, socket, () => undefined);
  });
  beforeAll(async () => {
    await once(front.listen(0, '127.0.0.1'), 'listening');
    address = `http://localhost:${(front.address() as AddressInfo).port}`;
    [mailbox, provider] = await Promise.all([startMailbox(), startProvider(address)]);
    Object.assign(env, mailbox.environment, provider.environment);
  });
  afterAll(() => Promise.all([front.close(), provider.stop(), mailbox.stop()]));
  const site = useSite(expenses, { env });

  const open = (path: string, options = {}) => site.open(null, new URL(path, address).href, options);

  async function signInAtProvider(page: Page, account: string) {
    await link(page, 'Sign in with Company login').click();
    await control(page, 'Account').fill(account);
    await button(page, 'Continue').click();
  }

  test('someone is invited, adds a second factor, forgets their password and loses their phone', async () => {
    const admin = await open('/-/people');
    await signIn(admin, 'admin@example.com');
    await button(admin, 'Add person').click();
    const adminDialog = admin.getByRole('dialog');
    await control(adminDialog, 'Name').fill('Noor Haddad');
    await control(adminDialog, 'Email').fill('noor@example.com');
    await control(adminDialog, 'Employee').check();
    await control(adminDialog, 'Give me an invitation link to pass on').check();
    await expectAccessibleInBothSchemes(admin, 'add person');
    await button(adminDialog, 'Add person').click();
    const invitation = await control(adminDialog, 'Invitation link').inputValue();
    await expectAccessibleInBothSchemes(admin, 'invitation link');
    await button(adminDialog, 'Done').click();

    const phone = await open(invitation, PHONE);
    await control(phone, 'Password').fill(PASSWORD);
    await expectAccessibleInBothSchemes(phone, 'invitation');
    await button(phone, 'Save and sign in').click();
    await button(phone, 'Open the menu').waitFor();

    await phone.goto(`${address}/-/account`);
    await button(phone, 'Set up').click();
    const dialog = phone.getByRole('dialog');
    await control(dialog, 'Current password').fill(PASSWORD);
    await button(dialog, 'Continue').click();
    const totp = new TOTP({ secret: (await dialog.locator('code').innerText()).replaceAll(' ', '') });
    await expectAccessibleInBothSchemes(phone, 'QR code');
    await control(dialog, 'Code').fill(totp.generate());
    await button(dialog, 'Turn on').click();
    await eventually(() => dialog.getByRole('listitem').count()).toBe(10);
    const codes = await dialog.getByRole('listitem').allInnerTexts();
    await expectAccessibleInBothSchemes(phone, 'recovery codes');
    await button(dialog, 'I have saved them').click();

    const laptop = await open('/-/account');
    await signIn(laptop, 'noor@example.com');
    await control(laptop, 'Code').fill('no code');
    await button(laptop, 'Sign in').click();
    await messageOf(control(laptop, 'Code')).toContain('The code is wrong');
    await expectAccessibleInBothSchemes(laptop, 'sign-in with a code');
    await control(laptop, 'Code').fill(totp.generate({ timestamp: Date.now() + 30_000 }));
    await button(laptop, 'Sign in').click();
    const endOther = laptop.getByRole('button', { name: 'End the sign-in of Chrome on' });
    await endOther.waitFor();
    await expectAccessibleInBothSchemes(laptop, 'account');
    await endOther.click();
    await heading(phone, 'Sign in again').waitFor();

    await phone.reload();
    await link(phone, 'Forgot your password?').click();
    await heading(phone, 'Forgot your password?').waitFor();
    await control(phone, 'Email').fill('noor@example.com');
    await button(phone, 'Send the link').click();
    await textOf(phone.getByRole('status')).toContain('a link is on its way');
    await expectAccessibleInBothSchemes(phone, 'forgotten password');
    await phone.goto((await mailbox.take('noor@example.com')).link);
    await control(phone, 'Password').fill('one that I remember');
    await control(phone, 'Code').fill(codes[0]!);
    await button(phone, 'Save and sign in').click();
    await button(phone, 'Open the menu').waitFor();
    await phone.goto(invitation);
    await textOf(phone.getByRole('alert')).toContain('This link has been used');

    provider.accounts.noor = { email: 'noor@example.com', email_verified: true };
    await laptop.reload();
    await signInAtProvider(laptop, 'noor');
    await control(laptop, 'Code').fill(codes[1]!);
    await button(laptop, 'Sign in').click();
    await laptop.getByText('8 recovery codes left').waitFor();

    await button(admin, 'Manage Noor Haddad').click();
    await admin.getByRole('menuitem', { name: 'Sign-in and tokens' }).click();
    await button(adminDialog, 'Remove').click();
    await heading(admin, 'Remove the second factor of Noor Haddad').waitFor();
    await button(adminDialog, 'Remove').click();
    await button(adminDialog, 'Done').click();
    await button(admin, 'Manage Noor Haddad').click();
    await admin.getByRole('menuitem', { name: 'Access log' }).click();
    const entries = admin.getByRole('list', { name: 'Access log' }).getByRole('listitem');
    await textOf(entries.first()).toMatch(/^Noor Haddad Second factor off .* by Admin/);
    await expectAccessibleInBothSchemes(admin, 'access log');
    await link(admin, 'Failed').click();
    await eventually(() => entries.allInnerTexts()).toEqual([expect.stringContaining('Wrong code')]);
  });

  test('the provider signs someone in with the roles of their groups, or says why not', async () => {
    const claims = { name: 'Pat Kim', email: 'pat@example.com', groups: ['Accounting'] };
    provider.accounts.pat = { ...claims, email_verified: false };
    const page = await open('/-/account');
    await signInAtProvider(page, 'pat');
    await textOf(page.getByRole('alert')).toBe('The provider has not verified your e-mail address.');

    provider.accounts.pat = { ...claims, email_verified: true };
    await link(page, 'Sign in with Company login').click();
    await textOf(page.getByRole('main')).toMatch(/Pat Kim pat@example.com Finance .*have no password here/);
    await link(page, 'To pay').waitFor();
  });
});
