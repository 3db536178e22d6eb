import type { Page } from 'playwright-core';
import { beforeAll, describe, expect, test } from 'vitest';
import {
  button,
  control,
  eventually,
  expectAccessible,
  fromInit,
  hasChromium,
  heading,
  testApp,
  textOf,
  useSite,
} from './support.ts';

const ITEMS = [
  'Hex bolt M8',
  'Hex nut M8',
  'Washer 8 mm',
  'Wood screw 4 × 40',
  'Wall plug 6 mm',
  'Cable tie',
];

async function scan(page: Page, code: string) {
  // A scanner's pace must not depend on how busy the machine is, so each key carries its own time.
  const session = await page.context().newCDPSession(page);
  const start = Date.now() / 1000;
  for (const [index, key] of [...code, 'Enter'].entries()) {
    const text = key === 'Enter' ? '\r' : key;
    await session.send('Input.dispatchKeyEvent', {
      type: 'keyDown',
      key,
      text,
      timestamp: start + index / 100,
    });
  }
}

describe.skipIf(!hasChromium)('lines', () => {
  const site = useSite(testApp('depot'));
  const items: { id: string }[] = [];
  const order = () =>
    site.admin.create('purchase', {
      supplier: 'Northern Fixings',
      lines: items.map(({ id }, index) => ({
        item: id,
        quantity: (index + 1) * 50,
        cost: `${index + 3}.40`,
      })),
    });
  const stored = async (field: string, { id }: { id: string }) =>
    (await site.admin.list('purchase_line', { filter: `purchase.id == '${id}'` })).map((line) => line[field]);

  beforeAll(async () => {
    for (const [index, name] of ITEMS.entries())
      items.push(
        await site.admin.create('item', { name, code: `FX-${index}0`, barcode: `500000000001${index}` }),
      );
    await site.admin.create('bin', { name: 'A1', item: items[0]!.id });
  });

  test('are cancelled on their rows and several at once, and a delivery is one dialog', async () => {
    const purchase = await order();
    const page = await site.open('admin', `/r/purchase/${purchase.id}`);
    await page.getByRole('button', { name: /^Cancel line: Hex nut/ }).click();
    const dialog = page.getByRole('dialog', { name: /^Cancel line: Hex nut M8/ });
    await control(dialog, 'Reason').fill('In stock');
    await button(dialog, 'Go back').waitFor();
    await button(dialog, 'Cancel line').dblclick();
    await page.getByRole('button', { name: /^Reopen: Hex nut/ }).waitFor();

    for (const name of [/^Select Wall plug/, /^Select Cable tie/])
      await page.getByRole('checkbox', { name }).check();
    await expectAccessible(page, 'ticked lines');
    await button(page.getByRole('region', { name: 'Selected rows' }), 'Cancel line').click();
    await control(page.getByRole('dialog', { name: 'Cancel line: 2 purchase lines' }), 'Reason').fill('Late');
    await page.keyboard.press('Enter');
    await eventually(() => stored('reason', purchase)).toEqual([
      null,
      'In stock',
      null,
      null,
      'Late',
      'Late',
    ]);
    await page.getByRole('button', { name: /^Reopen: Cable tie/ }).waitFor();

    await button(page, 'Receive').click();
    const receiving = page.getByRole('dialog', { name: `Receive: ${purchase.number}` });
    const arrived = receiving.getByLabel(/^Arrived: /);
    await eventually(() =>
      arrived.evaluateAll((all) => all.map((one) => (one as HTMLInputElement).value)),
    ).toEqual(['50', '150', '200']);
    await page.keyboard.type('20');
    await page.keyboard.press('Enter');
    await page.keyboard.type('-1');
    await receiving.getByRole('checkbox', { name: /^Wood screw/ }).uncheck();
    await receiving.getByLabel(/^Bin: Hex bolt/).click();
    await page.getByRole('option', { name: 'A1' }).click();
    await button(receiving, 'Receive').click();
    await textOf(receiving).toContain('must be at least 0');
    await expectAccessible(page, 'a table of inputs');
    await arrived.nth(1).fill('999');
    await button(receiving, 'Receive').click();
    await textOf(receiving).toContain('More has arrived than is outstanding.');
    await arrived.nth(1).fill('150');
    await button(receiving, 'Receive').dblclick();
    await receiving.waitFor({ state: 'hidden' });
    expect(await stored('outstanding', purchase)).toEqual([30, 100, 0, 200, 250, 300]);
    await page.getByRole('button', { name: /^Actions for Hex bolt/ }).click();
    await textOf(page.getByRole('menu')).toBe('Cancel line Some of it has arrived.');
  });

  test('are told apart in a picker and in the search, and a scanned code opens its record', async () => {
    const { number } = await order();
    const page = await site.open('admin', '/r/receipt/new');
    await control(page, 'Line').fill(number);
    const offered = () => page.getByRole('option').allInnerTexts();
    await eventually(offered).toEqual(ITEMS.map((name) => `${number} · ${name}`));

    await page.goto('/r/bin');
    await heading(page, 'Bins').click();
    await scan(page, '5000000000012');
    await heading(page, 'Washer 8 mm').waitFor();
    await page.keyboard.press('Control+k');
    const search = page.getByRole('combobox', { name: /^Find a screen/ });
    await search.fill(number);
    await page.getByRole('option', { name: `${number} · Cable tie` }).waitFor();
    await search.fill('');
    // It is the start of another's code.
    await scan(page, 'FX-3');
    await page.getByRole('option', { name: 'Wood screw' }).first().waitFor();
    await eventually(() => search.evaluate((box: HTMLInputElement) => box.selectionStart)).toBe(0);
    await scan(page, 'fx-40');
    await heading(page, 'Wall plug 6 mm').waitFor();
  });
});

describe.skipIf(!hasChromium)('a conversation', () => {
  const site = useSite(fromInit('--example', 'helpdesk'));

  test('shows whole messages, sends a reply once, and tells who is mentioned', async () => {
    await site.givePasswords('mei', 'callum');
    const [{ id, subject }] = await site.admin.list('ticket', { search: 'Stock counts differ' });
    const page = await site.open('mei', `/r/ticket/${id}`);
    const text = 'The nightly sync loses the size of a pack, so 14 tubes become 9.\nA fix goes out tonight.';
    let isLost = true;
    await page.route('**/actions/reply*', async (route) => {
      if (!isLost) return route.continue();
      await route.fetch();
      await route.abort();
    });
    const box = page.getByLabel('Write in Conversation');
    await box.fill(text);
    await box.press('Control+Enter');
    await eventually(() => box.getAttribute('aria-invalid')).toBe('true');
    isLost = false;
    await box.press('Control+Enter');
    await eventually(() => box.inputValue()).toBe('');
    const messages = page.getByRole('list', { name: 'Conversation' }).getByRole('listitem');
    await textOf(messages.last()).toMatch(/Mei Tanaka .* so 14 tubes become 9\. A fix goes out tonight\.$/);
    expect(await site.admin.list('message', { search: 'nightly sync loses' })).toHaveLength(1);

    await page.getByLabel('Write in Comments').fill('@callum, please check the till afterwards.');
    await button(page, 'Add comment').dblclick();
    await textOf(page.getByRole('list', { name: 'Comments' }).locator('b').last()).toBe('@callum');
    await expectAccessible(page, 'a conversation');
    await page.getByLabel('Write in Comments').fill('@grace is a customer.');
    await page.keyboard.press('Control+Enter');
    await page.getByRole('dialog', { name: 'One mention reached nobody' }).waitFor();
    const inbox = await site.open('callum', '/-/notices');
    await inbox.getByText(`Mei Tanaka mentioned you on ${subject}: @callum, please`).click();
    await heading(inbox, subject).waitFor();
  });
});
