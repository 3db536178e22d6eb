import type { Page } from 'playwright-core';
import { describe, expect, it } from 'vitest';
import { agentFor } from '../../support/agent.ts';
import { ok } from '../../support/client.ts';
import {
  button,
  eventually,
  expectAccessible,
  expenses,
  hasChromium,
  link,
  PLANTED,
  textOf,
} from '../support.ts';
import { panelOf, save, useBuilderSite } from './support.ts';

describe.skipIf(!hasChromium)('an agent’s proposals', () => {
  const { site, onDisk } = useBuilderSite(expenses);

  async function propose(summary: string, ...pairs: [string, string][]) {
    const agent = await agentFor(site.admin);
    const { revision } = await agent.done('get_definition');
    const replacements = pairs.map(([old, fresh]) => ({ old, new: fresh }));
    await agent.done('propose_change', { summary, revision, replacements });
  }

  async function review(page: Page, summary: string) {
    await button(page.getByRole('listitem').filter({ hasText: summary }), 'Review').click();
    await textOf(panelOf(page)).toContain(summary);
  }

  it('wait in the inbox, where an admin applies, declines or takes them into a draft', async () => {
    const page = await site.open('admin', '/-/inbox');
    const tab = page.getByRole('link', { name: /^Waiting for you/ });
    const count = async () => Number(/\d+/.exec(await tab.innerText())?.[0] ?? 0);
    const before = ok(await site.admin.get('/inbox')).groups.flatMap(({ items }) => items).length;
    await tab.waitFor();
    await propose(
      'Let managers see all claims, and note each one’s cost centre.',
      [
        'audit_note: longtext',
        'audit_note: longtext\n      cost_centre: text\n      remark: { type: longtext, formula: audit_note }',
      ],
      ["where: owner.manager == me && status != 'draft', ", ''],
    );
    await propose('Shorten the notes. <img src=x>', ['audit_note: longtext', 'audit_note: text']);
    await propose('Call the app Spending.', ['name: Expenses', 'name: Spending']);
    await propose('Call the app Costs.', ['name: Expenses', 'name: Costs']);
    await eventually(count).toBe(before + 4);
    await expectAccessible(page, 'the inbox');
    expect(await page.locator(PLANTED).count()).toBe(0);

    await review(page, 'Let managers see');
    await textOf(panelOf(page)).toMatch(
      /Employee may not see “Audit note”.*Adds the field “Cost centre”.*Can now read all claims/s,
    );
    await expectAccessible(page, 'a proposal');
    await button(page, 'Apply').dblclick();
    await panelOf(page).waitFor({ state: 'detached' });
    expect(onDisk()).toContain('cost_centre: text');

    await review(page, 'Call the app Spending.');
    await textOf(panelOf(page)).toMatch(/has been changed since.*The app is called “Spending”/s);
    await save(page, 'Apply');
    expect(onDisk()).toMatch(/name: Spending.*cost_centre: text/s);

    await review(page, 'Call the app Costs.');
    await textOf(panelOf(page)).toContain('no longer fits');
    await save(page, 'Remove the proposal');

    await propose('Drop the cost centre.', ['      cost_centre: text\n', '']);
    await review(page, 'Drop the cost centre.');
    await save(page, 'Decline');

    await review(page, 'Shorten the notes.');
    await save(page, 'Take into my draft');
    await textOf(page.getByRole('main')).toMatch(/Audit note.*Long text/s);
    expect(onDisk()).toContain('audit_note: longtext');
    expect(ok(await site.admin.get('/definition/proposals')).items).toEqual([]);
    await link(page, 'Revisions').click();
    await textOf(page.getByRole('main')).toContain('Adds the field “Cost centre” of Claim.');
  });
});
