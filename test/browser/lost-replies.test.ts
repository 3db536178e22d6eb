import type { Page } from 'playwright-core';
import { describe, expect, test } from 'vitest';
import { ok } from '../support/client.ts';
import { holdNextReply, loseNextReply } from './shop-support.ts';
import {
  button,
  control,
  eventually,
  hasChromium,
  heading,
  link,
  testApp,
  textOf,
  useSite,
} from './support.ts';

describe.skipIf(!hasChromium)('a reply that is lost or slow', () => {
  const site = useSite(testApp('shop'));
  const orders = (search: string) => site.admin.list('order', { search, expand: 'items' });
  const remarksOf = async (id: string) =>
    (await site.admin.read('order', id)).items.map(({ remark }: { remark: string }) => remark);

  async function pressInVain(page: Page, name: string, address?: RegExp) {
    await loseNextReply(page, address);
    await button(page, name).last().click();
    await page.getByText('The server cannot be reached').waitFor();
  }

  test('a new record is made once, whatever is edited or reloaded before trying again', async () => {
    const page = await site.open('admin', '/r/order/new');
    page.on('dialog', (dialog) => dialog.accept());
    await control(page, 'Subject').fill('Desk');
    await control(page, 'Remark, line 1').fill('Oak');
    await pressInVain(page, 'Create order');
    await control(page, 'Subject').fill('Desk, large');
    await pressInVain(page, 'Create order');
    await page.reload();
    await control(page, 'Remark, line 1').fill('Oak, oiled');
    await button(page, 'Add item').click();
    await control(page, 'Remark, line 2').fill('Drawer');
    await button(page, 'Create order').click();
    await heading(page, 'Desk, large').waitFor();
    expect(await orders('Desk')).toMatchObject([{ items: [{ remark: 'Oak, oiled' }, { remark: 'Drawer' }] }]);

    await page.goto('/r/order/new');
    await control(page, 'Subject').fill('Desk');
    await pressInVain(page, 'Create order');
    await button(page, 'Create order').click();
    await heading(page, 'Desk').waitFor();
    expect(await orders('Desk')).toHaveLength(2);
  });

  test('a form that is left and then filled for something else does not overwrite what it had made', async () => {
    const page = await site.open('admin', '/r/order/new');
    await control(page, 'Subject').fill('Bench for Ann');
    await pressInVain(page, 'Create order');
    await link(page, 'Orders').click();
    await button(page, 'Go back to them').click();
    await control(page, 'Subject').fill('Bench for Bo');
    await button(page, 'Create order').click();
    await link(page, 'Open Bench for Ann').waitFor();
    expect(await orders('Bench')).toHaveLength(1);
    await button(page, 'Send this as another one').click();
    await heading(page, 'Bench for Bo').waitFor();
    expect(await orders('Bench')).toMatchObject([{ subject: 'Bench for Ann' }, { subject: 'Bench for Bo' }]);
  });

  test('a guest, who cannot change what was sent, is told and keeps the text', async () => {
    const page = await site.open(null, '/ask');
    page.on('dialog', (dialog) => dialog.accept());
    await control(page, 'Question').fill('Do you deliver?');
    await pressInVain(page, 'Send');
    await page.reload();
    await control(page, 'Question').fill('Do you deliver to Leeds?');
    await button(page, 'Send').click();
    await page.getByText('This has already been sent').waitFor();
    expect(await control(page, 'Question').inputValue()).toBe('Do you deliver to Leeds?');
    expect(await site.admin.list('enquiry')).toMatchObject([{ question: 'Do you deliver?' }]);
  });

  test('a line is added once, and an action runs once', async () => {
    const { id } = await site.admin.create('order', { subject: 'Cupboard' });
    await site.admin.post(`/records/order/${id}/actions/confirm`, {});
    const page = await site.open('admin', `/r/order/${id}`);
    await button(page, 'Add item').click();
    await control(page, 'Remark, line 1').fill('Door');
    await pressInVain(page, 'Save');
    await page.getByText('edited this').waitFor();
    await control(page, 'Remark, line 1').fill('Door, glazed');
    await button(page, 'Save').click();
    await eventually(() => remarksOf(id)).toEqual(['Door, glazed']);

    await button(page, 'Edit Items').waitFor();
    await pressInVain(page, 'Remind');
    await textOf(page.locator('dl')).toContain('Reminders 1');
    await button(page, 'Remind').click();
    await page.getByText('Remind: done').waitFor();
    expect((await site.admin.read('order', id)).reminders).toBe(1);
  });

  test('a comment, a view and a person are made once, also when they are edited before trying again', async () => {
    const { id } = await site.admin.create('order', { subject: 'Screen' });
    const page = await site.open('admin', `/r/order/${id}`);
    const dialog = page.getByRole('dialog');
    await control(page, 'Write a comment').fill('Looks fine');
    await pressInVain(page, 'Comment');
    await control(page, 'Write a comment').fill('Looks good');
    await button(page, 'Comment').click();
    await eventually(() => control(page, 'Write a comment').inputValue()).toBe('');
    expect(ok(await site.admin.get(`/records/order/${id}/comments`)).items).toMatchObject([
      { text: 'Looks good' },
    ]);

    await link(page, 'Orders').click();
    await button(page, 'Views').click();
    await page.getByRole('menuitem', { name: 'Save as a new view' }).click();
    await control(dialog, 'Name').fill('Mine');
    await pressInVain(page, 'Save', /\/api\/views$/);
    await control(dialog, 'Name').fill('All mine');
    await button(dialog, 'Save').click();
    await button(page, 'All mine').waitFor();
    expect(ok(await site.admin.get('/views', { entity: 'order' })).items).toMatchObject([
      { name: 'All mine' },
    ]);

    await page.goto('/-/people');
    await button(page, 'Add person').click();
    await control(dialog, 'Name').fill('Ines');
    await control(dialog, 'Email').fill('ines@example.org');
    await pressInVain(page, 'Add person');
    await control(dialog, 'Email').fill('ines@example.com');
    await button(dialog, 'Add person').click();
    await control(dialog, 'Invitation link').waitFor();
    expect(await site.admin.list('user', { search: 'Ines' })).toMatchObject([{ email: 'ines@example.com' }]);
  });

  test("what is typed into a saved record's line during a slow save stays", async () => {
    const { id } = await site.admin.create('order', { subject: 'Dresser', items: [{ remark: 'Pine' }] });
    const page = await site.open('admin', `/r/order/${id}`);
    await button(page, 'Add item').click();
    await control(page, 'Remark, line 2').fill('Knobs');
    const reply = await holdNextReply(page);
    await button(page, 'Save').click();
    await reply.arrived;
    await control(page, 'Remark, line 1').fill('Pine, waxed');
    await control(page, 'Remark, line 2').fill('Knobs, ');
    reply.deliver();
    await button(page, 'Save').and(page.locator(':enabled')).waitFor();
    await page.keyboard.type('brass');
    await button(page, 'Save').click();
    await eventually(() => remarksOf(id)).toEqual(['Pine, waxed', 'Knobs, brass']);
  });

  test('what is typed into a new record and its lines during a slow save stays, and so does the caret', async () => {
    const page = await site.open('admin', '/r/order/new');
    await control(page, 'Subject').fill('Sofa');
    await control(page, 'Remark, line 1').fill('Green');
    const reply = await holdNextReply(page);
    await button(page, 'Create order').click();
    await reply.arrived;
    await button(page, 'Add item').click();
    await control(page, 'Remark, line 2').fill('Cushions');
    await control(page, 'Remark, line 1').fill('Green ');
    reply.deliver();
    await page.getByText('Sofa has been created.').waitFor();
    await page.keyboard.type('velvet');
    await button(page, 'Save').click();
    await heading(page, 'Sofa').waitFor();
    expect(await orders('Sofa')).toMatchObject([
      { items: [{ remark: 'Green velvet' }, { remark: 'Cushions' }] },
    ]);
  });

  test('"kept" is said of what is unsaved, and not after a save', async () => {
    const { id } = await site.admin.create('order', { subject: 'Rug' });
    const page = await site.open('admin', `/r/order/${id}`);
    const kept = page.getByText('Your unsaved changes are kept.');
    await button(page, 'Edit Note').click();
    await page.keyboard.type('Wool');
    const reply = await holdNextReply(page);
    await link(page, 'Orders').click();
    await page.getByRole('gridcell', { name: 'Wool' }).waitFor();
    expect(await kept.count()).toBe(0);
    reply.deliver();

    await link(page, 'New order').click();
    await control(page, 'Subject').fill('Mat');
    expect(await kept.count()).toBe(0);
    await link(page, 'Orders').click();
    await kept.waitFor();
    await page.goBack();
    await button(page, 'Create order').click();
    await heading(page, 'Mat').waitFor();
    await page.getByText('created this').waitFor();
    await expect.poll(() => kept.count(), { timeout: 3000 }).toBe(0);
  });
});
