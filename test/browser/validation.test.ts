import { describe, expect, test } from 'vitest';
import { bookings } from '../sheets/validated-workbook.ts';
import { chooseFiles, createAdmin, expectAccessibleTwice, startLink, useEmptyFolder } from './files.ts';
import { button, control, hasChromium, heading, link, textOf } from './support.ts';

describe.skipIf(!hasChromium)('starting from a workbook with validations', () => {
  const site = useEmptyFolder();

  test('lists its rules, and leaves out the one that is unticked', async () => {
    const page = await site.open(null, startLink(site));
    await chooseFiles(page, 'Choose files', { 'bookings.xlsx': await bookings() });
    const rules = page.getByRole('region', { name: 'Rules from the workbook' });
    await textOf(rules).toMatch(/End must not be before Start\. It is broken by row 3,/);
    await rules.getByRole('checkbox', { name: /^Guests must be between 1 and 12/ }).click();
    await textOf(rules).toContain('because it was turned off');
    await expectAccessibleTwice(page, 'rules');
    await button(page, 'Keep the column as text').click();
    await control(page, 'App name').fill('Venue');
    await button(page, 'Create app').click();

    await createAdmin(page, 'Venue');
    await link(page, 'Booking calendar').click();
    await button(page, 'Go to the last entry').click();
    await heading(page, 'January 2026').waitFor();
    const headers = { origin: new URL(page.url()).origin };
    const create = async (data) =>
      (await page.request.post('/api/records/booking', { data, headers })).status();
    expect([await create({ guests: 500 }), await create({ remark: 'far too long' })]).toEqual([201, 422]);
  });
});
