import { beforeAll, describe, expect, test } from 'vitest';
import { ok } from '../support/client.ts';
import { cell, CLIPBOARD, drafts, holdRequests, paste, pick, press, type } from './grid-support.ts';
import { button, control, eventually, hasChromium, messageOf, testApp, textOf, useSite } from './support.ts';

const PRODUCTS = [
  // More than a page of these sort before the record that is called just "Tofu".
  ...Array.from({ length: 35 }, (_, index) => ({ name: `Baked Tofu ${index + 100}`, code: index + 100 })),
  { name: 'Tofu', code: 14 },
  { name: 'Chang', code: 2, shelf: 'Aisle 3' },
  { name: 'Syrup', code: 3 },
  { name: 'Salt', code: 4 },
  { name: 'Salt', code: 5 },
  { name: 'Miso', code: 6, sold: false },
  { name: 'Miso soup', code: 7 },
];

describe.skipIf(!hasChromium)('a name that is typed into a picker', () => {
  const site = useSite(testApp('grocer'));
  const codes = new Map<string, number>();
  beforeAll(async () => {
    const requests = PRODUCTS.map((body) => ({ method: 'POST', path: '/records/product', body }));
    for (const { body } of ok(await site.admin.post('/batch', { requests })).responses)
      codes.set(body.id, body.code);
  });

  const orders = (batch: string) => site.admin.list('order', { filter: `batch == "${batch}"`, sort: 'name' });
  const chosen = (batch: string) =>
    eventually(async () => (await orders(batch)).map(({ product }) => codes.get(product) ?? null));

  async function openRows(batch: string, count: number, columns: string) {
    for (let index = 0; index < count; index++)
      await site.admin.create('order', { name: `${batch} ${index}`, batch });
    return site.open('admin', `/r/order?where=batch:is:${batch}&sort=name&columns=${columns}`, CLIPBOARD);
  }

  test('in a cell, it means the record of that title or key at any speed, and is never guessed', async () => {
    const page = await openRows('cells', 9, 'name,product');
    await pick(page, 0, 'product');
    for (const [text, first] of [
      ['Tofu', 'Tofu'],
      ['3', 'Syrup'],
      ['Salt', 'Salt'],
    ]) {
      await type(page, text!);
      await textOf(page.getByRole('option').first()).toMatch(new RegExp(`^${first}`));
      await press(page, 'Enter');
    }
    const release = await holdRequests(page, '**/api/records/product?*');
    await type(page, 'tofu\n3\nSyr\nBaked\nMiso\nChang\n');
    await press(page, 'Control+z');
    release();
    await textOf(drafts(page)).toMatch(
      /3 rows are not saved.*several are called “Salt”.*nothing is called just “Baked”.*“Miso” cannot be chosen here/,
    );
    await chosen('cells').toEqual([14, 3, null, 14, 3, 3, null, null, null]);

    await pick(page, 6, 'product');
    await paste(page, 'TOFU\n2\nSyr');
    await chosen('cells').toEqual([14, 3, null, 14, 3, 3, 14, 2, null]);
    await textOf(drafts(page)).toContain('nothing is called “Syr”');
  });

  test('in a cell, a choice is taken by its whole name, or by a part that no other has', async () => {
    const page = await openRows('choices', 3, 'name,country,labels');
    await pick(page, 0, 'country');
    await type(page, 'niger\nsw\nnig\n');
    await pick(page, 0, 'labels');
    await type(page, 'vegan');
    await pick(page, 0, 'name');
    await textOf(drafts(page)).toContain('nothing is called just “nig”');
    await eventually(() => orders('choices')).toMatchObject([
      { country: 'Niger', labels: ['vegan'] },
      { country: 'Sweden' },
      { country: null },
    ]);
  });

  test('in a form, it is kept on leaving, and a click straight on Save waits for it', async () => {
    const page = await site.open('admin', '/r/order/new');
    const product = control(page, 'Product');
    await control(page, 'Name').fill('Form');
    await control(page, 'Batch').fill('form');
    await control(page, 'Country').fill('guinea');
    await control(page, 'Labels').fill('Fresh');
    await product.fill('Salt');
    await press(page, 'Tab');
    await messageOf(product).toContain('several are called “Salt”');
    expect(await product.inputValue()).toBe('Salt');
    await button(page, 'Create order').click();
    expect(await orders('form')).toEqual([]);

    const release = await holdRequests(page, '**/api/records/product?*');
    await product.fill('Tofu');
    await button(page, 'Create order').click();
    release();
    await chosen('form').toEqual([14]);
    expect(await orders('form')).toMatchObject([{ country: 'Guinea', labels: ['fresh'] }]);

    await button(page, 'Edit Product').click();
    await product.fill('3');
    await page.getByRole('heading', { name: 'Form', exact: true }).first().click();
    await chosen('form').toEqual([3]);
    await button(page, 'Edit Product').click();
    await product.fill('Chang');
    await button(page, 'Save').dispatchEvent('click');
    await chosen('form').toEqual([2]);
  });

  test('in a dialog and in a filter, it is taken in the same way', async () => {
    const page = await openRows('dialog', 2, 'name,product');
    await page.getByRole('checkbox', { name: 'Select row 1' }).click();
    await button(page, 'Edit a field').click();
    await control(page, 'Field').fill('product');
    await press(page, 'Tab');
    await control(page, 'New value').fill('Tofu');
    await press(page, 'Tab');
    await button(page.getByRole('dialog'), 'Save').click();
    await chosen('dialog').toEqual([14, null]);

    await page.goto('/r/order?where=batch:is:dialog&where=product:not&columns=name&sort=name');
    for (const name of ['Salt', 'Tofu']) {
      await page.getByRole('button', { name: /^Filter/ }).click();
      await control(page, 'Value of filter 2').fill(name);
      await page.getByRole('heading', { name: 'Orders' }).click();
      if (name === 'Salt') await page.getByText('several are called “Salt”').waitFor();
    }
    await textOf(cell(page, 0, 'name')).toBe('dialog 1');
  });
});
