import { describe, expect, it } from 'vitest';
import {
  button,
  eventually,
  expectAccessibleInBothSchemes,
  expenses,
  hasChromium,
  PHONE,
  textOf,
  useSite,
} from './support.ts';

describe.skipIf(!hasChromium)('the API reference', () => {
  const site = useSite(expenses);

  it("shows a person's own calls, and tries a read", async () => {
    const [{ email, name }] = await site.admin.list('user', { filter: "roles == ['employee']" });
    await site.givePasswords(email.split('@')[0]);
    const page = await site.open(email.split('@')[0], '/');
    await page.getByRole('button', { name }).click();
    await page.getByRole('menuitem', { name: 'API reference' }).click();
    const call = (summary: string) => page.locator('details', { hasText: summary }).first();
    await call('/api/records/claim/{id}/actions/submit').waitFor();
    expect(await call('/actions/pay').count()).toBe(0);

    await page.getByRole('searchbox').fill('list claims');
    await eventually(() => page.locator('details').count()).toBeLessThan(5);
    await call('List claims').locator('summary').click();
    await page.getByLabel('filter', { exact: true }).fill('totl > 0');
    await button(page, 'Try it').click();
    await textOf(page.getByRole('alert')).toContain('total');
    await page.getByLabel('filter', { exact: true }).fill('total > 0');
    await button(page, 'Try it').click();
    await textOf(page.locator('pre').last()).toContain('"number": "EXP-');
    await page.getByText('Fields of items').click();
    await textOf(call('List claims')).toContain('status "draft" | "submitted"');
    await page.setViewportSize(PHONE.viewport);
    await expectAccessibleInBothSchemes(page, 'the reference');
  });
});
