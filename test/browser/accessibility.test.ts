import { describe, test } from 'vitest';
import {
  button,
  control,
  expectAccessible,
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
    ['a light desktop', { colorScheme: 'light' }],
    ['a dark desktop', { colorScheme: 'dark' }],
    ['a phone', PHONE],
  ] as const)(
    'axe finds nothing serious on any kind of screen on %s',
    async (_, device) => {
      const page = await site.open(null, '/r/claim', device);
      const check = (what: string) => expectAccessible(page, what);
      await heading(page, 'Sign in to Expenses').waitFor();
      await check('sign-in');

      await signIn(page, 'admin@example.com');
      await page.getByText('Customer workshop in Hamburg').waitFor();
      await button(page, 'Filter').click();
      await button(page, 'Add filter').click();
      await control(page, 'Field of filter 1').click();
      await check('table with its filters');
      await button(page, 'Filter').click();
      await page.getByRole('searchbox').fill('nothing is called this');
      await heading(page, 'No claims match').waitFor();
      await check('empty table');

      await page.getByRole('searchbox').fill('Cologne');
      await page.getByText('User research in Cologne').click();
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
      await check('jump dialog');
      await page.getByRole('option', { name: 'Account' }).click();
      await button(page, 'Revoke Command line').waitFor();
      await check('account');
    },
    120_000,
  );
});
