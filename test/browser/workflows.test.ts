import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import type { Page } from 'playwright-core';
import { Webhook } from 'standardwebhooks';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { ok } from '../support/client.ts';
import {
  button,
  choose,
  control,
  eventually,
  expectAccessibleInBothSchemes,
  hasChromium,
  heading,
  link,
  PHONE,
  testApp,
  textOf,
  useSite,
} from './support.ts';

const warnings = (page: Page) => page.getByRole('dialog', { name: 'Before you go ahead' });
const row = (page: Page, words: string) => page.getByRole('listitem').filter({ hasText: words }).first();

async function expectOptions(page: Page, label: string, options: string[]) {
  await control(page, label).click();
  await eventually(() => page.getByRole('option').allInnerTexts()).toEqual(options);
}

describe.skipIf(!hasChromium)('rules and workflows', () => {
  const env: Record<string, string> = { INSURER_URL: '' };
  const desk = { status: 200, received: [] as { body: string; headers: Record<string, string> }[] };
  const receiver = createServer(async (request, response) => {
    desk.received.push({ body: await text(request), headers: request.headers as Record<string, string> });
    response.writeHead(desk.status).end();
  });
  beforeAll(async () => {
    await once(receiver.listen(0, '127.0.0.1'), 'listening');
    env.DESK_URL = `http://127.0.0.1:${(receiver.address() as AddressInfo).port}/loans`;
  });
  afterAll(() => void receiver.close());

  const site = useSite(testApp('lending'), { env });
  const depots: Record<string, string> = {};

  beforeAll(async () => {
    for (const name of ['North', 'South']) depots[name] = (await site.admin.create('depot', { name })).id;
    await site.admin.create('tool', { name: 'Ladder', depot: depots.North });
    await site.admin.create('tool', { name: 'Drill', depot: depots.North, powered: true });
    await site.admin.create('tool', { name: 'Spade', depot: depots.South });
    await site.admin.create('user', { name: 'Mia', email: 'mia@example.com', roles: ['member'] });
    await site.givePasswords('mia');
  });

  async function lentLoan(values: object) {
    const { id } = ok(await site.admin.post('/records/loan?confirm=true', values), 201);
    ok(await site.admin.post(`/records/loan/${id}/actions/lend?confirm=true`));
    return id;
  }

  test('a warning holds back a save, an action and a deletion until the person goes ahead', async () => {
    const page = await site.open('admin', '/r/loan/new');
    await control(page, 'Purpose').fill('Roof');
    await control(page, 'Days').fill('30');
    await choose(page, 'Depot', 'North');
    await choose(page, 'Tool, line 1', 'Ladder');
    await textOf(page.getByRole('table')).toContain('€60.00');
    await button(page, 'Create loan').click();
    await textOf(warnings(page)).toContain('30 days is a long loan.');
    await expectAccessibleInBothSchemes(page, 'warnings');
    await button(warnings(page), 'Cancel').click();
    await eventually(() => page.locator(':focus').allInnerTexts()).toEqual(['Create loan']);
    expect(await control(page, 'Purpose').inputValue()).toBe('Roof');
    expect(await page.getByRole('alert').count()).toBe(0);
    expect(await site.admin.list('loan', { search: 'Roof' })).toEqual([]);
    await button(page, 'Create loan').click();
    await button(page, 'Go ahead').click();
    await textOf(row(page, 'Welcome')).toContain('Admin set off Welcome');

    await button(page, 'Lend').click();
    const lend = page.getByRole('dialog', { name: 'Lend' });
    await control(lend, 'Remark').fill('With a rope');
    await button(lend, 'Lend').click();
    await textOf(warnings(page)).toContain('Others will wait over a week.');
    await page.keyboard.press('Escape');
    await warnings(page).waitFor({ state: 'detached' });
    await button(lend, 'Lend').click();
    await button(page, 'Go ahead').click();
    await page.getByText('Roof is now lent.').waitFor();
    expect(await site.admin.list('loan', { search: 'Roof' })).toMatchObject([
      { remark: 'With a rope', lent_on: '2030-01-02' },
    ]);

    await button(page, 'More').click();
    await page.getByRole('menuitem', { name: 'Delete' }).click();
    await textOf(warnings(page)).toContain('The tool is still out.');
    await button(page, 'Go ahead').click();
    await page.getByText('Roof was deleted.').waitFor();

    await link(page, 'People').click();
    await button(page, 'Manage Mia').click();
    await page.getByRole('menuitem', { name: 'Deactivate' }).click();
    await textOf(warnings(page)).toContain('Mia may still hold tools.');
    await button(warnings(page), 'Cancel').click();
    expect(await site.admin.list('user', { search: 'Mia' })).toMatchObject([{ active: true }]);
    expect(await page.getByRole('alert').count()).toBe(0);
  });

  test('a picker offers what the unsaved form, line or record allows', async () => {
    const { id } = await site.admin.create('loan', { purpose: 'Garden', depot: depots.South });
    const page = await site.open('admin', `/r/loan/${id}`);
    await button(page, 'Lend').click();
    await expectOptions(page, 'Instead', ['Spade']);

    await page.goto(`/r/loan/${id}/edit`);
    await expectOptions(page, 'Tool', ['Spade']);
    await choose(page, 'Depot', 'North');
    await control(page, 'Days').fill('not a number');
    await expectOptions(page, 'Tool', ['Drill', 'Ladder']);
    await page.getByRole('option', { name: 'Drill' }).click();
    await button(page, 'Add extra').click();
    await expectOptions(page, 'Tool, line 1', ['Ladder']);
    await control(page, 'Powered, line 1').check();
    await expectOptions(page, 'Tool, line 1', ['Drill']);
  });

  test('notices are counted, lead to their record, and are marked as read', async () => {
    const page = await site.open('mia', '/-/notices');
    await heading(page, 'No notices yet').waitFor();
    expect(await link(page, 'Automation').count()).toBe(0);
    const headers = { origin: new URL(page.url()).origin };
    for (const purpose of ['Fence', 'Shed', 'Porch', 'Gate']) {
      const { id } = await (
        await page.request.post('/api/records/loan', { data: { purpose }, headers })
      ).json();
      if (purpose === 'Gate') await page.goto(`/r/loan/${id}`);
      else await site.admin.run('loan', id, 'lend');
    }
    // Gate waits to be lent, and the others have sent their notices.
    await link(page, 'Inbox 4 for you').waitFor();
    await button(page, 'Lend').click();
    await button(page.getByRole('dialog'), 'Lend').click();
    await page.getByText('Gate is now lent.').waitFor();
    await page.goto('/-/notices');
    await link(page, 'Notices 4').waitFor();
    await link(page, 'Shed is ready to collect.').click();
    await heading(page, 'Shed').waitFor();
    await link(page, 'Inbox 3 for you').click();
    await button(row(page, 'Fence'), 'Mark as read').click();
    await link(page, 'Notices 2').waitFor();
    await expectAccessibleInBothSchemes(page, 'notices');
    await button(page, 'Mark all as read').click();
    await link(page, 'Inbox').waitFor();
    await eventually(() => button(page, 'Mark as read').count()).toBe(0);
  });

  test('an admin retries a delivery, whose signature fits the secret on show', async () => {
    desk.status = 503;
    await lentLoan({ purpose: 'Cellar' });
    const page = await site.open('admin', '/-/automation');
    await link(page, 'Pending').click();
    const delivery = row(page, 'Cellar');
    await textOf(delivery).toMatch(/Tell the desk Pending .*attempt.*503/);
    await delivery.getByText('What is sent').click();
    await textOf(delivery).toContain('Cellar');
    await expectAccessibleInBothSchemes(page, 'deliveries');
    await link(page, 'All').click();
    await eventually(() => link(page, 'All').getAttribute('aria-current')).toBe('true');
    desk.status = 200;
    await button(delivery, 'Retry').click();
    await textOf(delivery).toContain('Delivered');
    await link(page, 'Failed').click();
    await heading(page, 'No deliveries here').waitFor();

    await link(page, 'Webhooks').click();
    await textOf(row(page, 'Tell the insurer')).toContain('No address Set INSURER_URL');
    expect(await control(page, 'Signing secret').count()).toBe(0);
    await button(row(page, 'Address set'), 'Show the secret').click();
    const { body, headers } = desk.received.at(-1)!;
    const secret = await control(page, 'Signing secret').inputValue();
    expect(JSON.stringify(new Webhook(secret).verify(body, headers))).toContain('Cellar');
    await expectAccessibleInBothSchemes(page, 'webhooks');
  });

  test('an admin runs a timer on a phone, and follows a refusal to its record', async () => {
    const short = await lentLoan({ purpose: 'Shelf' });
    await lentLoan({ purpose: 'Barn', days: 40 });
    const page = await site.open('admin', '/-/automation?view=timers', PHONE);
    await textOf(row(page, 'Recall')).toMatch(/0 3 1 1 \* · Next run 1 Jan \d{4}, 03:00/);
    await expectAccessibleInBothSchemes(page, 'timers');
    await button(page, 'Run now').click();
    await button(page, 'See why').click();
    const run = row(page, '1 refused');
    await run.getByText('See why').click();
    await textOf(run).toContain('Barn: Long loans are recalled in person.');
    await expectAccessibleInBothSchemes(page, 'timer runs');
    await link(run, 'Barn').click();
    await heading(page, 'Barn').waitFor();
    await page.goto(`/r/loan/${short}`);
    await page.getByText('The system ran Recall').waitFor();
  });
});
