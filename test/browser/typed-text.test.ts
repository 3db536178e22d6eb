import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { ok } from '../support/client.ts';
import { ninefold } from '../support/command.ts';
import { tick } from './grid-support.ts';
import { addClerk, holdNextReply } from './shop-support.ts';
import {
  button,
  choose,
  control,
  eventually,
  hasChromium,
  heading,
  link,
  messageOf,
  testApp,
  textOf,
  useSite,
} from './support.ts';

describe.skipIf(!hasChromium)('what is typed', () => {
  let appFolder = '';
  const site = useSite((folder) => testApp('shop')((appFolder = folder)));

  test("an action's dialog shows its initial values, and keeps its text through Escape and a reload", async () => {
    const { id } = await site.admin.create('order', { subject: 'Chairs', ship_to: '1 Mill Lane' });
    await site.admin.post(`/records/order/${id}/actions/confirm`, {});
    const page = await site.open('admin', `/r/order/${id}`);
    const dialog = page.getByRole('dialog');
    const valueOf = (label: string) => eventually(() => control(dialog, label).inputValue());
    await button(page, 'Dispatch').click();
    await valueOf('Address').toBe('1 Mill Lane');
    await control(dialog, 'Message').fill('Never mind');
    await button(dialog, 'Cancel').click();
    await button(page, 'Dispatch').click();
    await valueOf('Message').toBe('');

    await control(dialog, 'Message').fill('Ring twice');
    await page.keyboard.press('Escape');
    await dialog.waitFor({ state: 'detached' });
    await button(page, 'Dispatch').click();
    await valueOf('Message').toBe('Ring twice');
    await page.reload();
    await valueOf('Message').toBe('Ring twice');
    await valueOf('Address').toBe('1 Mill Lane');
    await control(dialog, 'Address').fill('');
    await button(dialog, 'Dispatch').click();
    await textOf(page.locator('dl')).toContain('nowhere: Ring twice');
    await button(page, 'Dispatch').click();
    await valueOf('Message').toBe('');
  });

  test('for ticked rows, a dialog shows initial values, and keeps its text through Escape, a reload and a refusal', async () => {
    const first = await site.admin.create('order', { subject: 'Crate 1', ship_to: '4 Dock Road' });
    const second = await site.admin.create('order', { subject: 'Crate 2', ship_to: '5 Dock Road' });
    await site.admin.post(`/records/order/${first.id}/actions/confirm`, {});
    const page = await site.open('admin', '/orders?where=subject:starts:Crate&sort=subject');
    const dialog = page.getByRole('dialog');
    const valueOf = (label: string) => eventually(() => control(dialog, label).inputValue());
    await tick(page, 1);
    await button(page, 'Dispatch').click();
    await valueOf('Address').toBe('4 Dock Road');
    await control(dialog, 'Message').fill('Fragile');
    await page.keyboard.press('Escape');
    await page.reload();
    for (const number of [1, 2]) await tick(page, number);
    await button(page, 'Dispatch').click();
    await messageOf(control(dialog, 'Address')).toBe(
      'If you leave it empty, each record gets its own value.',
    );
    await button(dialog, 'Dispatch').click();
    await textOf(dialog).toMatch(/1 of 2/);
    await page.keyboard.press('Escape');
    expect(await site.admin.read('order', first.id)).toMatchObject({ carrier_note: '4 Dock Road: Fragile' });

    await site.admin.post(`/records/order/${second.id}/actions/confirm`, {});
    await page.reload();
    await tick(page, 2);
    await button(page, 'Dispatch').click();
    await valueOf('Message').toBe('Fragile');
    await button(dialog, 'Dispatch').click();
    await page.getByText('Dispatch: done for 1 order.').waitFor();
    await tick(page, 2);
    await button(page, 'Dispatch').click();
    await valueOf('Message').toBe('');
    await button(dialog, 'Cancel').click();

    await button(page, 'Edit a field').click();
    await choose(page, 'Field', 'Note');
    await control(dialog, 'New value').fill('Leave at the gate');
    await page.route('**/api/batch?*', (route) => route.abort(), { times: 1 });
    await button(dialog, 'Save').click();
    await textOf(dialog).toMatch(/0 of 1/);
    await page.keyboard.press('Escape');
    await button(page, 'Edit a field').click();
    await valueOf('New value').toBe('Leave at the gate');
  });

  test('any other dialog asks before Escape throws text away', async () => {
    const page = await site.open('admin', '/-/people');
    await button(page, 'Add person').click();
    await control(page, 'Name').fill('Half a name');
    await page.keyboard.press('Escape');
    await button(page, 'Keep editing').click();
    expect(await control(page, 'Name').inputValue()).toBe('Half a name');
    await control(page, 'Name').press('Escape');
    await button(page, 'Discard changes').click();
    await eventually(() => page.getByRole('dialog').count()).toBe(0);
  });

  test('a form and its lines show initial values as other fields are filled, but nothing that is hidden', async () => {
    await addClerk(site, 'Cleo');
    await site.admin.create('customer', { name: 'Bakery', street: '2 High Street', discount: 5 });
    await site.admin.create('product', { name: 'Lamp', price: '18', cost: '7.77' });
    await site.admin.create('product', { name: 'Shade', price: '9.5', cost: '3.33' });
    const page = await site.open('cleo', '/r/order/new');
    const valueOf = (label: string) => eventually(() => control(page, label).inputValue());
    await control(page, 'Subject').fill('Lights');
    await choose(page, 'Customer', 'Bakery');
    await valueOf('Ship to').toBe('2 High Street');
    await choose(page, 'Product, line 1', 'Lamp');
    await valueOf('Price, line 1').toBe('18.00');
    await valueOf('Discount, line 1').toBe('5');
    await choose(page, 'Product, line 1', 'Shade');
    await valueOf('Price, line 1').toBe('9.50');
    await textOf(page.getByRole('table')).not.toContain('3.33');

    await button(page, 'Add item').click();
    await control(page, 'Price, line 2').fill('15');
    await choose(page, 'Product, line 2', 'Lamp');
    await valueOf('Discount, line 2').toBe('5');
    await button(page, 'Create order').click();
    await heading(page, 'Lights').waitFor();
    expect(await site.admin.list('order', { search: 'Lights', expand: 'items' })).toMatchObject([
      { ship_to: '2 High Street', items: [{ price: '9.50', discount: 5 }, { price: '15.00' }] },
    ]);
  });

  test("a warning's dialog waits while the next thing is typed, and steps aside if typing goes on", async () => {
    const { id } = await site.admin.create('order', { subject: 'Wardrobe' });
    const page = await site.open('admin', `/r/order/${id}`);
    const warning = page.getByRole('dialog', { name: 'Before you go ahead' });
    await button(page, 'Edit Days').click();
    await page.keyboard.type('30');
    const reply = await holdNextReply(page);
    await button(page, 'Edit Note').click();
    await page.keyboard.type('Two');
    reply.deliver();
    await warning.locator(':focus').waitFor();
    await page.keyboard.type(' doors');
    await button(warning, 'Go ahead').click();
    await eventually(() => site.admin.read('order', id)).toMatchObject({ days: 30, note: null });
    await page.keyboard.type(', white\n');
    await button(warning, 'Go ahead').click();
    await eventually(() => site.admin.read('order', id)).toMatchObject({ note: 'Two doors, white' });

    await page.goto('/orders?q=Wardrobe');
    await page.getByRole('gridcell', { name: '30', exact: true }).click();
    await page.keyboard.type('40');
    await page.keyboard.press('Tab');
    await warning.locator(':focus').waitFor();
    await page.keyboard.type('Three doors');
    await button(warning, 'Go ahead').click();
    await eventually(() => control(page, 'Note').inputValue()).toBe('Three doors');
  });

  test('a file that is removed in place is saved on leaving the field', async () => {
    const upload = async (name: string) =>
      ok(
        await site.admin.post(`/files?name=${name}`, Buffer.from(name), {
          'content-type': 'application/octet-stream',
        }),
        201,
      ).id;
    const [photo, ...papers] = await Promise.all(['front.txt', 'a.txt', 'b.txt'].map(upload));
    const { id } = await site.admin.create('order', { subject: 'Mirror', photo, papers });
    const page = await site.open('admin', `/r/order/${id}`);
    await button(page, 'Edit Photo').click();
    await button(page, 'Remove front.txt').click();
    await page.getByRole('heading', { name: 'History' }).click();
    await eventually(() => site.admin.read('order', id)).toMatchObject({ photo: null });

    await button(page, 'Edit Papers').click();
    await button(page, 'Remove a.txt').press('Enter');
    await page.locator('dd :focus').waitFor();
    await link(page, 'Orders').click();
    await eventually(() => site.admin.read('order', id)).toMatchObject({ papers: [{ name: 'b.txt' }] });
  });

  test('the conflict dialog names whoever changed that field, and not the last editor', async () => {
    await addClerk(site, 'Dana');
    const { id } = await site.admin.create('order', { subject: 'Bed' });
    const [page, dana] = await Promise.all([
      site.open('admin', `/r/order/${id}/edit`),
      site.open('dana', '/api/health'),
    ]);
    await control(page, 'Note').fill('Mine');
    const options = {
      data: { note: 'Hers' },
      headers: { origin: new URL(dana.url()).origin },
      failOnStatusCode: true,
    };
    await dana.request.patch(`/api/records/order/${id}`, options);
    await site.admin.update('order', id, { days: 3 });
    await button(page, 'Save').click();
    await textOf(page.getByRole('dialog')).toContain('Dana changed Bed while');
  });

  test('an open form follows a rename of its fields, lines and entity, and shows what has lost its field', async () => {
    const { id } = await site.admin.create('order', { subject: 'Clock', items: [{ remark: 'Brass' }] });
    const page = await site.open('admin', `/r/order/${id}/edit`);
    await control(page, 'Ship to').fill('3 Quay');
    await control(page, 'Remark, line 1').fill('Brass, polished');
    await control(page, 'Note').fill('Wind it');

    const file = join(appFolder, 'app.yaml');
    async function apply(change: (source: string) => string) {
      writeFileSync(file, change(readFileSync(file, 'utf8')));
      const { status, stdout, stderr } = await ninefold(['apply', appFolder, '--allow-data-loss']);
      expect(status, stdout + stderr).toBe(0);
    }
    await apply((source) =>
      source
        .replace('      note: text', '      hint: { type: text, was: note }')
        .replace('days, note]', 'days, hint]')
        .replace('remark: text', 'finish: { type: text, was: remark }')
        .replace('inverse: items', 'inverse: parts')
        .replace(/ +ship_to: .*\n/, '')
        .replace(', initial: ship_to', ''),
    );
    await control(page, 'Hint').waitFor();
    await page.keyboard.type(' daily');
    await textOf(page.getByRole('alert')).toContain('Ship to: 3 Quay');

    await apply((source) =>
      source
        .replace(/(to|entity): order/g, '$1: sale')
        .replace(/^ {2}order:/gm, '  sale:')
        .replace('    title: subject', '    was: order\n    title: subject'),
    );
    await page.waitForURL(`**/r/sale/${id}/edit`);
    await button(page, 'Save').click();
    await heading(page, 'Clock').waitFor();
    expect(await site.admin.read('sale', id)).toMatchObject({
      hint: 'Wind it daily',
      parts: [{ finish: 'Brass, polished' }],
    });
  });
});
