import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { beforeAll, describe, expect, test } from 'vitest';
import { definition } from '../support/app.ts';
import { ok } from '../support/client.ts';
import { carry, carryByFinger, drag, pointOf, TOUCH } from './screen-support.ts';
import {
  button,
  control,
  eventually,
  expectAccessible,
  expenses,
  expectAccessibleInBothSchemes,
  hasChromium,
  link,
  messageOf,
  PHONE,
  textOf,
  useSite,
} from './support.ts';

const WIDE = { viewport: { width: 1760, height: 800 } };

const lane = (page: Page, name: string) => page.getByRole('region', { name, exact: true });
const card = (page: Page, column: string, text: string) =>
  lane(page, column).getByRole('listitem').filter({ hasText: text });
const menuItem = (page: Page, name: string) => page.getByRole('menuitem', { name });
const focused = (page: Page) => textOf(page.locator(':focus'));

describe.skipIf(!hasChromium)("the expenses example's board", () => {
  const site = useSite(expenses);
  beforeAll(() => site.givePasswords('marco'));

  test('shows which columns take a card, runs their actions, and follows other people', async () => {
    const page = await site.open('marco', '/pipeline', WIDE);
    const large = card(page, 'Submitted', 'Cloud certification');
    await textOf(lane(page, 'Submitted')).toContain('Submitted 2 €1,537.25');
    await large.waitFor();
    await expectAccessibleInBothSchemes(page, 'a board');

    await carry(page, await pointOf(large), await pointOf(lane(page, 'Approved')));
    await textOf(lane(page, 'Approved')).toContain('goes to a director.');
    await textOf(lane(page, 'Escalated')).toContain('Send to a director');
    await textOf(lane(page, 'Paid')).toContain('You cannot move it here from “Submitted”.');
    await page.mouse.up();
    await textOf(page.getByRole('alert')).toContain('goes to a director.');

    await drag(page, await pointOf(large), await pointOf(lane(page, 'Escalated')));
    await page.getByText('is now escalated.').waitFor();
    await card(page, 'Escalated', 'Cloud certification').waitFor();

    await drag(
      page,
      await pointOf(card(page, 'Submitted', 'Cologne')),
      await pointOf(lane(page, 'Rejected')),
    );
    await button(page, 'Reject').click();
    await messageOf(control(page, 'Reason')).toContain('required');
    await control(page, 'Reason').fill('No receipts');
    await button(page, 'Reject').click();
    await card(page, 'Rejected', 'Cologne').waitFor();
    const [claim] = await site.admin.list('claim', { search: 'Cologne' });
    expect(claim).toMatchObject({ status: 'rejected', rejection_reason: 'No receipts' });

    await site.admin.run('claim', claim.id, 'submit');
    await card(page, 'Submitted', 'Cologne').waitFor();
    await textOf(lane(page, 'Submitted')).toContain('Submitted 1 €297.25');

    await card(page, 'Submitted', 'Cologne').getByRole('link').first().press('Tab');
    await page.keyboard.press('Enter');
    await menuItem(page, 'Approved').press('Enter');
    await card(page, 'Approved', 'Cologne').waitFor();
    await focused(page).toBe(claim.number);
  });

  test('on a phone, a finger picks a card up, and the board scrolls along to its last column', async () => {
    const page = await site.open('admin', '/pipeline?search=Prague', { ...PHONE, ...TOUCH });
    const prague = card(page, 'Approved', 'Prague');
    await prague.scrollIntoViewIfNeeded();
    const from = await pointOf(prague);
    const letGo = await carryByFinger(page, from, lane(page, 'Paid').getByText('Pay'), { ...from, x: 345 });
    await lane(page, 'Paid').and(page.locator('[data-over]')).waitFor();
    await letGo();
    await card(page, 'Paid', 'Prague').waitFor();
    expect(await site.admin.list('claim', { search: 'Prague' })).toMatchObject([{ status: 'paid' }]);
  });
});

const TASKS = definition(`
entities:
  team:
    fields: { name: text, full: boolean }
  task:
    fields:
      name: text
      status: { type: state, values: [open, closed] }
      size: { type: choice, values: [small, large] }
      team: { type: ref, to: team, where: "!it.full" }
      note: text
workflows:
  task:
    finish: { from: open, to: closed }
    drop: { from: open, to: closed, input: { why: text }, do: [{ set: { note: input.why } }] }
rules:
  task:
    - { check: "team != null || size != 'large'", message: A large task needs a team. }
screens:
  work: { type: board, entity: task, by: status, sort: [name] }
  sizes: { type: board, entity: task, by: size, sort: [name] }
  teams: { type: board, entity: task, by: team, sort: [name] }
  home: { type: dashboard, tiles: [{ screen: teams }] }
`);

describe.skipIf(!hasChromium)('other boards', () => {
  const MARKUP = '<img src=x onerror=alert(1)>';
  const site = useSite((folder) => {
    mkdirSync(folder);
    writeFileSync(join(folder, 'app.yaml'), TASKS);
  });
  const stored = async (search: string) => (await site.admin.list('task', { search }))[0];

  beforeAll(async () => {
    await site.admin.create('team', { name: MARKUP });
    await site.admin.create('team', { name: 'Busy', full: true });
    const requests = Array.from({ length: 60 }, (_, n) => ({
      method: 'POST',
      path: '/api/records/task',
      body: { name: `Task ${n + 10}` },
    }));
    ok(await site.admin.post('/batch', { requests }));
  });

  test('the keyboard moves a card and chooses among actions; long columns page in, and search narrows them', async () => {
    const page = await site.open('admin', '/work');
    await link(page, 'Task 10').focus();
    const press = async (...keys: string[]) => {
      for (const key of keys) await page.keyboard.press(key);
    };
    await press('ArrowDown', 'Tab', 'Enter');
    await focused(page).toBe('Closed Finish or Drop');
    await press('Enter');
    await page.getByRole('radio', { name: 'Finish' }).and(page.locator(':focus')).waitFor();
    await press('ArrowDown', 'Tab', 'x', 'Enter');
    await card(page, 'Closed', 'Task 11').waitFor();
    await focused(page).toBe('Task 11');
    expect(await stored('Task 11')).toMatchObject({ status: 'closed', note: 'x' });
    await press('ArrowLeft');
    await focused(page).toBe('Task 10');

    const open = lane(page, 'Open').getByRole('listitem');
    await textOf(lane(page, 'Open')).toMatch(/^Open 59 /);
    expect(await open.count()).toBe(25);
    await button(page, 'Show more').scrollIntoViewIfNeeded();
    await eventually(() => open.count()).toBe(50);
    await page.getByRole('searchbox').fill('Task 69');
    await textOf(lane(page, 'Open')).toBe('Open 1 Task 69');
    expect(page.url()).toContain('search=Task+69');
  });

  test('by a choice or a ref, a move edits the field under the rules, and can be undone', async () => {
    const page = await site.open('admin', '/sizes');
    await drag(page, await pointOf(card(page, 'No size', 'Task 12')), await pointOf(lane(page, 'Large')));
    await textOf(page.getByRole('alert')).toBe('A large task needs a team.');
    await card(page, 'No size', 'Task 12').waitFor();
    await textOf(lane(page, 'Large')).toBe('Large 0');

    await link(page, 'Home').click();
    await carry(
      page,
      await pointOf(card(page, 'No team', 'Task 12')),
      await pointOf(lane(page, MARKUP), 0.5, 0.3),
    );
    await textOf(lane(page, 'Busy')).toContain('This cannot be chosen for it.');
    await page.mouse.up();
    await page.getByText(`Task 12 was moved to ${MARKUP}.`).waitFor();
    expect((await stored('Task 12')).team).not.toBeNull();
    await button(page, 'Undo').click();
    await page.getByText('Task 12 was moved back.').waitFor();
    expect((await stored('Task 12')).team).toBeNull();
  });

  test('on a phone, a tap moves a card, and a column starts a new one', async () => {
    const page = await site.open('admin', '/sizes', { ...PHONE, ...TOUCH });
    await button(page, 'Move Task 13').tap();
    await menuItem(page, 'Small').waitFor();
    await expectAccessible(page, 'a board on a phone');
    await menuItem(page, 'Small').tap();
    await card(page, 'Small', 'Task 13').waitFor();
    await link(page, 'New task: Small').tap();
    await eventually(() => control(page, 'Size').inputValue()).toBe('Small');
  });
});
