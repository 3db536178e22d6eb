import { describe, expect, test } from 'vitest';
import {
  button,
  choose,
  control,
  eventually,
  hasChromium,
  heading,
  link,
  messageOf,
  PASSWORD,
  PLANTED,
  textOf,
  useSite,
  workshop,
} from './support.ts';

describe.skipIf(!hasChromium)('a form', () => {
  const site = useSite(workshop);

  test("takes every type of value in the app's locale and time zone", async () => {
    const customer = await site.admin.create('customer', { name: 'Bakery' });
    const page = await site.open('admin', `/r/customer/${customer.id}`);
    await link(page, 'New job').click();
    await eventually(() => control(page, 'Customer').inputValue()).toBe('Bakery');

    await control(page, 'Budget').fill('12.5.0');
    await control(page, 'Due').fill('30.2.2026');
    await button(page, 'Create job').click();
    await messageOf(control(page, 'Summary')).toBe('Summary is required.');
    await messageOf(control(page, 'Budget')).toBe('Budget must be a number, such as 1234,5.');
    await messageOf(control(page, 'Due')).toMatch(/^Due must be a date/);

    const typed = {
      Summary: 'New counter',
      Hours: '1.200',
      Budget: '1.234.567.890.123.456,78',
      Due: '1.3.26',
      Opens: '930',
      Visit: '01.03.2026 08:00',
      'Name, line 1': 'Hinge',
      'Quantity, line 1': '3',
      'Price, line 1': '0,1',
    };
    for (const [label, text] of Object.entries(typed)) await control(page, label).fill(text);
    await control(page, 'Insured').check();
    await choose(page, 'Trades', 'Metal');
    await page.keyboard.press('Escape');
    await textOf(page.locator('tfoot')).toContain('0,30 €');
    await button(page, 'Create job').click();

    await heading(page, 'New counter').waitFor();
    await textOf(page.locator('dl')).toContain('Due 1. mar. 2026 Opens 09.30 Visit 1. mar. 2026, 08.00');
    expect(await site.admin.read('job', page.url().split('/').at(-1)!)).toMatchObject({
      customer: customer.id,
      priority: 'normal',
      trades: ['metal'],
      hours: 1200,
      budget: '1234567890123456.78',
      insured: true,
      due: '2026-03-01',
      opens: '09:30:00',
      visit: '2026-02-28T23:00:00.000Z',
      parts: [{ name: 'Hinge', quantity: 3, price: '0.10' }],
    });

    await button(page, 'Finish').click();
    await control(page, 'Checked on 1').fill('2.3.2026');
    await button(page, 'Add another').click();
    await control(page, 'Checked on 2').fill('3.3.2026');
    const sent = page.waitForRequest('**/actions/finish*');
    await button(page.getByRole('dialog'), 'Finish').click();
    expect((await sent).postDataJSON()).toEqual({ checked_on: ['2026-03-02', '2026-03-03'] });
    await page.getByText('New counter is now done.').waitFor();
  });

  test('merges with changes that it has not heard of, and shows a refusal on the right line', async () => {
    const parts = ['Nut', 'Bolt'].map((name) => ({ name, price: '1' }));
    const job = await site.admin.create('job', { summary: 'Gate', hours: 1, parts });
    const page = await site.open('admin', '/api/health');
    await page.route('**/api/events', (route) => route.abort());
    await page.goto(`/r/job/${job.id}/edit`);
    await control(page, 'Summary').fill('Gate, mine');
    await control(page, 'Quantity, line 2').fill('800');
    await site.admin.update('job', job.id, {
      hours: 5,
      parts: [
        { id: job.parts[1].id, price: '3' },
        { name: 'Latch', price: '2' },
      ],
    });

    await button(page, 'Save').click();
    await messageOf(control(page, 'Quantity, line 2')).toBe('That many are not in stock.');
    await control(page, 'Quantity, line 2').fill('8');
    await button(page, 'Save').click();
    await heading(page, 'Gate, mine').waitFor();
    expect(await site.admin.read('job', job.id)).toMatchObject({
      hours: 5,
      parts: [{ name: 'Bolt', quantity: 8, price: '3.00' }, { name: 'Latch' }],
    });
  });

  test('on the record itself, the title is typed and a choice is saved as it is made', async () => {
    await site.admin.create('customer', { name: 'Dairy' });
    const job = await site.admin.create('job', { summary: 'Door' });
    const page = await site.open('admin', `/r/job/${job.id}`);
    await heading(page, 'Door').click();
    await page.keyboard.type('Barn door');
    await button(page, 'Edit Priority').click();
    await choose(page, 'Priority', 'Urgent');
    await button(page, 'Edit Customer').click();
    await page.keyboard.type('Dairy');
    await page.keyboard.press('Enter');
    await link(page, 'Dairy').waitFor();
    await button(page, 'Edit Insured').click();
    await page.keyboard.press('Space');
    await button(page, 'Edit Due').click();
    await page.keyboard.type('1.3.26');
    await page.keyboard.press('Enter');
    await eventually(() => site.admin.read('job', job.id)).toMatchObject({
      summary: 'Barn door',
      priority: 'urgent',
      insured: true,
      due: '2026-03-01',
    });
    await eventually(() => page.locator('dl input').count()).toBe(0);
  });

  test('a removed line can be brought back, and an action on a record that has changed is refused', async () => {
    const parts = ['Bolt', 'Nut', 'Washer'].map((name) => ({ name, price: '1' }));
    const job = await site.admin.create('job', { summary: 'Shed', parts });
    const page = await site.open('admin', `/r/job/${job.id}/edit`);
    await button(page, 'Remove line 1').click();
    await button(page, 'Undo').click();
    await button(page, 'Remove line 2').click();
    await button(page, 'Save').click();
    await textOf(page.getByRole('table', { name: 'Parts' })).toMatch(
      /Bolt 1 1,00 € 1,00 € Washer .* Total 2,00 €/,
    );

    await button(page, 'Finish').click();
    await page.getByText('edited this').waitFor();
    await site.admin.update('job', job.id, { summary: 'Larger shed' });
    await button(page.getByRole('dialog'), 'Finish').click();
    await textOf(page.getByRole('dialog').getByRole('alert')).toMatch(/changed/);
    await heading(page, 'Larger shed').waitFor();
    expect((await site.admin.read('job', job.id)).stage).toBe('open');
  });

  test('loses nothing to a wrong click, a reload or an ended sign-in', async () => {
    const page = await site.open('admin', '/r/customer/new');
    page.on('dialog', (dialog) => dialog.accept());
    await control(page, 'Name').fill('Half typed');
    await link(page, 'Jobs').click();
    await button(page, 'Go back to them').click();
    await control(page, 'Notes').fill('And more');
    await button(page, 'Cancel').click();
    await button(page, 'Keep editing').click();
    await page.reload();
    await page.getByText('Your unsaved changes from earlier are back.').waitFor();

    await page.context().clearCookies();
    // A refresh in the background may have met the ended sign-in first, and put its dialog over the button.
    await button(page, 'Create customer').dispatchEvent('click');
    const dialog = page.getByRole('dialog', { name: 'Sign in again' });
    await control(dialog, 'Password').fill(PASSWORD);
    await button(dialog, 'Sign in').click();
    await button(page, 'Create customer').click();
    await heading(page, 'Half typed').waitFor();
    expect(await site.admin.list('customer', { search: 'Half typed' })).toMatchObject([
      { notes: 'And more' },
    ]);

    await page.goto('/r/customer/new');
    expect(await control(page, 'Name').inputValue()).toBe('');
  });

  test('markup that people type stays text wherever it shows', async () => {
    const markup = '<img src=x onerror="document.title=1"><script>document.title=1</script>';
    const page = await site.open('admin', '/r/customer/new');
    await control(page, 'Name').fill(markup);
    await control(page, 'Constructor').fill('javascript:alert(1)');
    await control(page, 'Website').fill('javascript:alert(1)');
    await button(page, 'Create customer').click();
    await messageOf(control(page, 'Website')).toMatch(/must be a web address/);
    await control(page, 'Website').fill('');
    await button(page, 'Create customer').click();

    const planted = page.locator(PLANTED);
    await heading(page, markup).waitFor();
    await page.getByText('Details').click();
    await textOf(page.getByRole('list', { name: 'History' })).toContain(
      `Name ${markup} Constructor javascript:alert(1)`,
    );
    expect(await planted.count()).toBe(0);

    await link(page, 'Customers').click();
    await link(page, markup).waitFor();
    expect(await planted.count()).toBe(0);

    await page.goto('/r/job/new');
    await control(page, 'Customer').fill('onerror');
    await textOf(page.getByRole('option')).toContain(markup);
    expect(await planted.count()).toBe(0);
  });
});
