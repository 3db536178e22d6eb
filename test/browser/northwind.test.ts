import { join } from 'node:path';
import { describe, test } from 'vitest';
import { hasPublicData, PUBLIC_DATA } from '../support/command.ts';
import { openRow } from './files.ts';
import { fromInit, hasChromium, heading, link, textOf, useSite } from './support.ts';

describe.skipIf(!hasChromium || !hasPublicData)('an app made from the Northwind spreadsheets', () => {
  const site = useSite(fromInit('--from', join(PUBLIC_DATA, 'northwind')));

  test('leads from a customer to their orders to a product', async () => {
    const page = await site.open('admin', '/');
    await link(page, 'Customers').click();
    await openRow(page, 'Alfreds Futterkiste');
    await heading(page, 'Alfreds Futterkiste').waitFor();

    const orders = page.getByRole('table', { name: 'Orders' });
    await textOf(orders).toMatch(/10643.*10692.*10702.*10835.*10952.*11011/);
    await link(orders, '10643').click();
    await heading(page, 'Order 10643').waitFor();

    await link(page, 'Rössle Sauerkraut').click();
    await heading(page, 'Rössle Sauerkraut').waitFor();
    await link(page, 'Produce').waitFor();
  });
});
