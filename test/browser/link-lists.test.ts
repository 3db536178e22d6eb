import { beforeAll, describe, expect, test } from 'vitest';
import { useBuilderSite } from './builder/support.ts';
import {
  cell,
  clipboard,
  CLIPBOARD,
  drafts,
  holdRequests,
  paste,
  pick,
  press,
  tick,
  type,
} from './grid-support.ts';
import {
  button,
  choose,
  control,
  eventually,
  expectAccessibleInBothSchemes,
  hasChromium,
  link,
  PHONE,
  textOf,
} from './support.ts';

const SOURCE = `format: 1
app: { name: Workshop }
entities:
  job:
    fields:
      name: text
      tools: { type: ref, to: tool, multiple: true, inverse: jobs }
      watchers: { type: ref, to: user, multiple: true, initial: me }
  tool:
    fields: { name: text }
`;

describe.skipIf(!hasChromium)('a link to several records', () => {
  const { site } = useBuilderSite(SOURCE);
  const tools = new Map<string, string>();
  beforeAll(async () => {
    for (const name of ['Drill', 'Saw, small', 'Ladder', 'Spirit level', 'Angle grinder'])
      tools.set(name, (await site.admin.create('tool', { name })).id);
  });
  const listed = (filter: string) =>
    eventually(async () =>
      (await site.admin.list('job', { filter, titles: true })).map(({ _titles }) =>
        _titles.tools.join(' + '),
      ),
    );

  test('is typed at any speed, picked, copied, pasted, filled and filtered in the grid', async () => {
    for (const name of ['Roof', 'Wall', 'Door', 'Gate', 'Fence']) await site.admin.create('job', { name });
    const page = await site.open('admin', '/r/job', CLIPBOARD);
    await pick(page, 0, 'tools');
    const release = await holdRequests(page, '**/api/records/tool?*');
    await type(page, 'ladder\nSaw\n\n');
    release();
    await listed("name == 'Roof'").toEqual(['Ladder + Saw, small']);

    await cell(page, 0, 'tools').dblclick({ position: { x: 3, y: 3 } });
    await page.getByRole('option', { name: 'Drill' }).click();
    await button(page, 'Remove Ladder').click();
    await expectAccessibleInBothSchemes(page, 'the editor of a list of links');
    await pick(page, 1, 'name');
    await listed("name == 'Roof'").toEqual(['Saw, small + Drill']);

    await cell(page, 0, 'tools').click({ position: { x: 3, y: 3 } });
    await press(page, 'Control+c');
    await clipboard(page).toBe('Saw, small; Drill');
    await press(page, 'ArrowDown', 'Control+d', 'ArrowDown');
    await paste(page, 'angle grinder, saw, small, Spirit level\nLadder; Hammer');
    await listed('true').toEqual([
      'Saw, small + Drill',
      'Saw, small + Drill',
      'Angle grinder + Saw, small + Spirit level',
      '',
      '',
    ]);
    await textOf(drafts(page)).toContain('nothing is called “Hammer”');
    await press(page, 'Control+z');
    await listed("name == 'Door'").toEqual(['']);

    for (const number of [1, 5]) await tick(page, number);
    await button(page, 'Edit a field').click();
    await choose(page, 'Field', 'Tools');
    await control(page, 'New value').fill('Ladder');
    await press(page, 'Tab');
    await button(page.getByRole('dialog'), 'Save').click();
    await listed("name in ['Roof', 'Fence']").toEqual(['Saw, small + Drill + Ladder', 'Ladder']);
    await page.goto(`/r/job?where=tools:has_any:${tools.get('Drill')}`);
    await textOf(page.getByRole('main')).toContain('2 jobs');
    await page.getByRole('button', { name: /^Filter/ }).click();
    await page.locator('input[value=includes]').waitFor();
    await page.locator('input[value=Drill]').waitFor();
  });

  test('is filled in a form, and changed from the pages of both sides', async () => {
    const page = await site.open('admin', `/r/tool/${tools.get('Ladder')}`);
    await link(page, 'New job').click();
    await control(page, 'Name').fill('Gutter');
    await control(page, 'Tools').pressSequentially('Hammer; ladder\n');
    await page.getByText('nothing is called “Hammer”').waitFor();
    expect(await control(page, 'Tools').inputValue()).toBe('Hammer');
    await control(page, 'Tools').fill('spirit level');
    await press(page, 'Control+Enter');
    await listed("name == 'Gutter' && me in watchers").toEqual(['Ladder + Spirit level']);

    await button(page, 'Edit Tools').click();
    await control(page, 'Tools').pressSequentially('Drill\n');
    await button(page, 'Remove Drill').waitFor();
    await press(page, 'Enter', 'Enter');
    await listed("name == 'Gutter'").toEqual(['Ladder + Spirit level + Drill']);
    await textOf(page.getByRole('main')).toContain('Ladder, Spirit level Ladder, Spirit level, Drill');

    await site.admin.create('job', { name: 'Porch', tools: [tools.get('Drill')] });
    await link(page, 'Spirit level').click();
    await choose(page, 'Add to Jobs', 'Porch');
    await listed("name == 'Porch'").toEqual(['Drill + Spirit level']);
    await button(page, 'Remove Porch from Jobs').waitFor();
    await expectAccessibleInBothSchemes(page, 'the far side of a list of links');
    await button(page, 'Remove Gutter from Jobs').dblclick();
    await listed("name in ['Gutter', 'Porch']").toEqual(['Ladder + Drill', 'Drill + Spirit level']);

    const phone = await site.open('admin', '/r/job', { ...PHONE, colorScheme: 'dark' });
    await phone.getByText('Ladder, Drill').waitFor();
    await phone.goto(`/r/tool/${tools.get('Drill')}`);
    await button(phone, 'Remove Porch from Jobs').waitFor();
    expect(await phone.evaluate(() => document.documentElement.scrollWidth)).toBe(PHONE.viewport.width);
  });
});
