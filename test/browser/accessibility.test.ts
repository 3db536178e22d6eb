import { describe, test } from 'vitest';
import {
  button,
  control,
  expectAccessible,
  expectAccessibleInBothSchemes,
  expenses,
  hasChromium,
  heading,
  link,
  PHONE,
  signIn,
  useSite,
} from './support.ts';

describe.skipIf(!hasChromium)('accessibility', () => {
  const site = useSite(expenses);

  test.each([
    ['a desktop, light and dark', {}, expectAccessibleInBothSchemes],
    ['a phone', PHONE, expectAccessible],
  ] as const)(
    'axe finds nothing serious on any kind of screen on %s',
    async (_, device, judge) => {
      const page = await site.open(null, '/r/claim', device);
      const check = (what: string) => judge(page, what);
      await heading(page, 'Sign in to Expenses').waitFor();
      await check('sign-in');

      await signIn(page, 'admin@example.com');
      await page.getByText('Customer workshop in Hamburg').waitFor();
      await check('table');
      await page.getByRole('searchbox').fill('nothing is called this');
      await heading(page, 'No claims match').waitFor();
      await check('empty table');

      const [claim] = await site.admin.list('claim', { search: 'Cologne' });
      await page.goto(`/r/claim/${claim.id}`);
      await page.getByText('created this').waitFor();
      await check('record');
      await button(page, 'Reject').click();
      await control(page, 'Reason').waitFor();
      await check('action dialog');

      await page.goto('/r/claim/new');
      await control(page, 'Amount, line 1').fill('much');
      await button(page, 'Create claim').click();
      await control(page, 'Category, line 1').click();
      await page.getByRole('option', { name: 'Meals' }).waitFor();
      await check('refused form');
      await button(page, 'Cancel').click();
      await button(page, 'Discard changes').click();

      await page.goto('/-/people');
      await link(page, 'Emma Lindqvist').waitFor();
      await check('people');
      await page.keyboard.press('Control+k');
      await page.getByRole('option', { name: 'Account' }).waitFor();
      await page.getByRole('option', { name: 'Account' }).click();
      await button(page, 'Revoke Command line').waitFor();
      await check('account');
    },
    120_000,
  );
});
