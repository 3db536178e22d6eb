import { beforeAll, describe, expect, test } from 'vitest';
import {
  button,
  choose,
  control,
  eventually,
  expenses,
  hasChromium,
  heading,
  link,
  messageOf,
  signIn,
  textOf,
  useSite,
} from './support.ts';

describe.skipIf(!hasChromium)('the expenses example in a browser', () => {
  const site = useSite(expenses);
  beforeAll(() => site.givePasswords('emma', 'marco', 'fiona', 'kwame'));

  test('a claim goes from an employee through their manager to finance, unseen by a colleague', async () => {
    const emma = await site.open(null, '/');
    await signIn(emma, 'emma@example.com');
    await link(emma, 'New claim').click();
    await control(emma, 'Purpose').fill('Field trip to Utrecht');
    const lines = [
      ['Train', 'Travel', '88.4'],
      ['One night', 'Hotel', '120'],
      ['Dinner', 'Meals', '75'],
    ];
    for (const [index, [description, category, amount]] of lines.entries()) {
      if (index > 0) await button(emma, 'Add expense').click();
      await control(emma, `Description, line ${index + 1}`).fill(description);
      await choose(emma, `Category, line ${index + 1}`, category);
      await control(emma, `Amount, line ${index + 1}`).fill(amount);
    }
    await textOf(emma.locator('tfoot')).toContain('€283.40');

    await button(emma, 'Create claim').click();
    await messageOf(control(emma, 'Amount, line 3')).toBe('Meals is limited to €60.00 an item.');
    await control(emma, 'Amount, line 3').fill('55');
    await button(emma, 'Create claim').click();
    const number = await heading(emma, /^EXP-/).innerText();
    const address = emma.url();
    await button(emma, 'Submit').click();
    await emma.getByText('This claim is locked while it is submitted.').waitFor();
    expect(await link(emma, 'Edit').count()).toBe(0);

    const marco = await site.open('marco', '/');
    await link(marco, 'To approve').click();
    await link(marco, number).click();
    await messageOf(button(marco, 'Send to a director')).toBe('You can decide this claim yourself.');
    expect(await button(marco, 'Send to a director').isDisabled()).toBe(true);
    await button(marco, 'Approve').click();
    await marco.getByText(`${number} is now approved.`).waitFor();

    const fiona = await site.open('fiona', '/to-pay');
    await textOf(fiona.getByRole('row').filter({ hasText: number })).toContain(
      'Emma Lindqvist DE66 0000 0000 4100 4839 52 €263.40',
    );
    await link(fiona, number).click();
    await button(fiona, 'Pay').click();
    await textOf(fiona.getByRole('list', { name: 'History' })).toMatch(
      /^Fiona Walsh chose Pay .*Approved Paid .*Marco Ferri chose Approve .*Submitted Approved .*Emma Lindqvist chose Submit .*Draft Submitted Emma Lindqvist created this/,
    );

    const kwame = await site.open('kwame', address);
    await heading(kwame, 'Nothing here').waitFor();
    await kwame.goto('/r/claim?search=Utrecht');
    await heading(kwame, 'No claims match').waitFor();
    await kwame.goto('/r/expense?where=amount:is:88.40');
    await heading(kwame, 'No expenses match').waitFor();
    await emma.goto('/r/expense?where=amount:is:88.40');
    await emma.getByText('1 expense', { exact: true }).waitFor();
  });

  test('an action asks for its input, and its result shows on the record', async () => {
    const marco = await site.open('marco', '/to-approve?search=Cologne');
    await marco.getByRole('row').filter({ hasText: 'Cologne' }).getByRole('link').first().click();
    await button(marco, 'Reject').click();
    const dialog = marco.getByRole('dialog');
    await button(dialog, 'Reject').click();
    await messageOf(control(dialog, 'Reason')).toBe('Reason is required.');
    await control(dialog, 'Reason').fill('The hotel receipt is missing.');
    await button(dialog, 'Reject').click();
    await textOf(marco.locator('dl')).toContain('Rejection reason The hotel receipt is missing.');
  });

  test('a claim without lines says why it cannot be submitted, and a deleted one comes back', async () => {
    const emma = await site.open('emma', '/r/claim/new');
    await control(emma, 'Purpose').fill('Nothing yet');
    await emma.keyboard.press('Enter');
    await messageOf(button(emma, 'Submit')).toBe('Add at least one expense before you submit.');

    await button(emma, 'More').click();
    await emma.getByRole('menuitem', { name: 'Delete' }).click();
    await emma.getByRole('gridcell').first().waitFor();
    const row = emma.getByRole('gridcell', { name: 'Nothing yet' });
    await eventually(() => row.count()).toBe(0);
    await button(emma, 'Undo').click();
    await row.waitFor();
  });

  test('a link survives signing in, Ctrl+K jumps, and signing out ends the session', async () => {
    const page = await site.open(null, '/to-pay');
    await signIn(page, 'fiona@example.com', 'not her password');
    await page.getByRole('alert').waitFor();
    await signIn(page, 'fiona@example.com');
    await heading(page, 'To pay').waitFor();

    await page.keyboard.press('Control+k');
    await page.getByRole('combobox').fill('categ');
    await page.keyboard.press('Enter');
    await heading(page, 'Categories').waitFor();

    await button(page, 'Account menu: Fiona Walsh').click();
    await page.getByRole('menuitem', { name: 'Sign out' }).click();
    await heading(page, 'Sign in to Expenses').waitFor();
    expect((await page.request.get('/api/records/claim')).status()).toBe(401);
  });
});
