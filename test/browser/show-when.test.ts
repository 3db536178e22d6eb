import { describe, expect, test } from 'vitest';
import { panelOf, saveEitherWay, useBuilderSite } from './builder/support.ts';
import {
  button,
  choose,
  control,
  eventually,
  expectAccessibleInBothSchemes,
  hasChromium,
  heading,
  link,
  messageOf,
  testApp,
  textOf,
} from './support.ts';

const gone = { state: 'detached' } as const;

describe.skipIf(!hasChromium)('only what matters', () => {
  const { site, onDisk } = useBuilderSite(testApp('courier'));
  const orderNamed = async (name: string) =>
    (await site.admin.list('order', { filter: `name == '${name}'` }))[0];

  test('a form follows what is typed, and saves only what is in sight', async () => {
    const page = await site.open('admin', '/r/order/new');
    await control(page, 'Name').fill('Lamp');
    expect(await control(page, 'Carrier').count()).toBe(0);
    await choose(page, 'Method', 'Post');
    await control(page, 'Carrier').fill('Rail');
    await control(page, 'Tracking').fill('R-1');
    await control(page, 'Price, line 1').fill('150');
    await control(page, 'Reason').fill('Antique');
    await heading(page, 'Packing').waitFor();
    await choose(page, 'Method', 'Pickup');
    await page.getByText('What you entered for Carrier and Tracking no longer applies').waitFor();
    await choose(page, 'Method', 'Post');
    await eventually(() => control(page, 'Tracking').inputValue()).toBe('R-1');

    // The save comes before the server has said what the last choice hides.
    await page.route('**/api/hidden/**', (route) => void setTimeout(() => void route.continue(), 400));
    await choose(page, 'Method', 'Pickup');
    await button(page, 'Create order').click();
    await heading(page, 'Lamp').waitFor();
    expect(await orderNamed('Lamp')).toMatchObject({ carrier: null, tracking: null, reason: 'Antique' });
    await page.unrouteAll({ behavior: 'wait' });

    await page.goto('/r/order/new');
    await control(page, 'Name').fill('Piano');
    await button(page, 'Create order').click();
    await messageOf(control(page, 'Carrier')).toBe('A piano needs a carrier.');
    await control(page, 'Carrier').fill('Movers');
    await control(page, 'Name').fill('Safe');
    await button(page, 'Create order').click();
    await button(page, 'Show all fields').click();
    await control(page, 'Reason').fill('Heavy');
    await button(page, 'Create order').click();
    await heading(page, 'Safe').waitFor();
    expect(await orderNamed('Safe')).toMatchObject({ carrier: 'Movers', reason: 'Heavy' });
  });

  test('a guest is asked for a hidden field that is required', async () => {
    const page = await site.open(null, '/ask');
    await control(page, 'Topic').waitFor();
    await button(page, 'Send').click();
    await control(page, 'Email').fill('ada@example.com');
    await choose(page, 'Topic', 'Complaint');
    await control(page, 'Order number').fill('17');
    await button(page, 'Send').click();
    await button(page, 'Send another').waitFor();
    expect(await site.admin.list('enquiry')).toMatchObject([
      { email: 'ada@example.com', order_number: '17' },
    ]);
  });

  test('a page, its buttons, their inputs and the colours follow the record', async () => {
    const customer = await site.admin.create('customer', { name: 'Near', address: '1 Quay Street' });
    const { id } = await site.admin.create('order', {
      name: 'Desk',
      customer: customer.id,
      items: [{ price: '200' }],
    });
    const page = await site.open('admin', `/r/order/${id}`);
    await page.getByText('1 Quay Street').waitFor();
    expect([await button(page, 'Send').count(), await button(page, 'Edit Carrier').count()]).toEqual([0, 0]);
    await button(page, 'Edit Method').click();
    await choose(page, 'Method', 'Post');
    await button(page, 'Edit Carrier').waitFor();
    await button(page, 'Send').click();
    const dialog = page.getByRole('dialog');
    await control(dialog, 'Insured').check();
    await control(dialog, 'Value').fill('500');
    await control(dialog, 'Insured').uncheck();
    await control(dialog, 'Value').waitFor(gone);
    await button(dialog, 'Send').click();
    await eventually(() => orderNamed('Desk')).toMatchObject({ status: 'sent', packer: null });

    await link(page.getByRole('navigation'), 'Orders').click();
    const row = page.getByRole('row').filter({ hasText: 'Desk' });
    await row.getByRole('img', { name: 'By post' }).waitFor();
    await row.locator('[data-column=total]').getByRole('img', { name: 'Large' }).waitFor();
    await textOf(page.getByRole('list', { name: 'What the colours mean' })).toBe('Abroad By post Large');
    await expectAccessibleInBothSchemes(page, 'a coloured table');
  });

  test('the menu folds its sections, and a screen moves into another', async () => {
    const page = await site.open('admin', '/customers');
    const menu = page.getByRole('navigation');
    await button(menu, 'Work').click();
    await link(menu, 'Progress').waitFor(gone);
    await button(menu, 'Work').click();
    await link(menu, 'Progress').press('Alt+ArrowDown');
    await panelOf(page).getByText('it stands under “Set-up”').waitFor();
    await saveEitherWay(page, 'Apply');
    await textOf(menu).toContain('Work Orders Set-up Progress Customers');
    expect(onDisk()).toContain('    type: board\n    section: Set-up\n');
  });
});
