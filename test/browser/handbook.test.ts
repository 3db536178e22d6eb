import { describe, expect, it } from 'vitest';
import {
  button,
  choose,
  eventually,
  expectAccessibleInBothSchemes,
  expenses,
  hasChromium,
  heading,
  link,
  textOf,
  useSite,
} from './support.ts';

describe.skipIf(!hasChromium)('the handbook', () => {
  const site = useSite(expenses);

  it('is read, asked why, and used to view the app as someone else', async () => {
    const page = await site.open('admin', '/-/handbook');
    await heading(page, 'Constants and limits').waitFor();
    expect(await page.locator('article h2').count()).toBe(9);
    await textOf(page.getByRole('table', { name: 'Who can do what' })).toContain('Send to a director*');
    expect(await page.getByRole('img', { name: 'How Status changes' }).textContent()).toContain('Escalated');
    await expectAccessibleInBothSchemes(page, 'the handbook');

    const [claim] = await site.admin.list('claim', { filter: "status == 'submitted'", expand: 'owner' });
    await link(page, 'Why can they?').click();
    await choose(page, 'Person', claim.owner.name);
    await choose(page, 'Record', claim.number);
    const deleting = page.locator('details', { has: page.getByText('Delete', { exact: true }) });
    await deleting.locator('summary').click();
    await textOf(deleting).toMatch(/^Delete No .*The claim is locked/);
    await expectAccessibleInBothSchemes(page, 'an explanation');

    await link(page, 'View as').click();
    await choose(page, 'Person', claim.owner.name);
    await button(page, 'View the app').click();
    await page.getByText(`You are viewing the app as ${claim.owner.name}.`).waitFor();
    await page.getByRole('link', { name: claim.number }).first().waitFor();
    expect(await link(page, 'Handbook').count()).toBe(0);
    await expectAccessibleInBothSchemes(page, 'the banner');

    await button(page, 'Back to your own view').click();
    await textOf(page.getByRole('table', { name: 'Log' })).toContain(`Admin ${claim.owner.name}`);
    await eventually(() => page.getByText('You are viewing').count()).toBe(0);
  });
});
