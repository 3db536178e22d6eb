import { describe, expect, test } from 'vitest';
import { cell } from '../grid-support.ts';
import { control, hasChromium, textOf } from '../support.ts';
import { openOwnRows } from './access-steps.ts';
import { addField, editField } from './fields-steps.ts';
import { addTotal, startField } from './formulas-steps.ts';
import { panelOf, pick, save, saveEitherWay, useBuilderSite } from './support.ts';
import { addEffect, pickFromMenu, pickValue, WORKFLOWS_TAB } from './workflows-steps.ts';

const SOURCE = `format: 1
app: { name: Workshop }
entities:
  job:
    fields:
      name: text
      tools: text
  tool:
    fields: { name: text, shelf: text, price: { type: decimal, currency: EUR } }
roles:
  worker:
    grants:
      - { entity: job, can: [read, create, update] }
      - { entity: tool, can: [read] }
      - { entity: user, can: [read] }
`;

describe.skipIf(!hasChromium)('a link to several records, in the builder', () => {
  const { site, onDisk } = useBuilderSite(SOURCE);

  test('is made from a column of names, is looked up and added up, and says whose a record is', async () => {
    await site.admin.create('tool', { name: 'Drill', shelf: 'A1', price: 80 });
    await site.admin.create('tool', { name: 'Saw', shelf: 'B2', price: 15 });
    const roof = await site.admin.create('job', { name: 'Roof', tools: 'Saw, Drill' });
    await site.admin.create('job', { name: 'Wall' });
    const page = await site.open('admin', '/r/job');
    await editField(page, 'Tools', {
      type: 'Link',
      ticks: ['Allow several'],
      chosen: { 'Links to': 'Tools' },
    });
    await addTotal(page, 'Cost', 'Tools', 'Sum', 'Price');
    await textOf(cell(page, 0, 'cost')).toBe('€95.00');
    await startField(page, 'Shelves', 'Look-up');
    await pick(panelOf(page), 'Show its field', 'Shelf');
    await save(page, 'Add');
    await textOf(cell(page, 0, 'shelves')).toBe('B2, A1');

    await addField(page, 'Crew', { type: 'Person', ticks: ['Allow several'] });
    const crew = [];
    for (const name of ['Ann', 'Ben'])
      crew.push(
        (await site.admin.create('user', { name, email: `${name}@example.com`, roles: ['worker'] })).id,
      );
    await site.admin.update('job', roof.id, { crew });
    await openOwnRows(page, 'Crew');
    await textOf(panelOf(page)).toMatch(/Ann .*1 of 2.*Ben .*1 of 2/);
    await save(page, 'Apply');
    expect(onDisk()).toContain('where: me in crew');
    expect(onDisk()).toContain('tools.sum(t, t.price)');

    await page.goto(WORKFLOWS_TAB);
    await pickFromMenu(page, 'Add to jobs', 'Something that happens on a schedule');
    await control(panelOf(page), 'Name').fill('Rejoin');
    const card = await addEffect(panelOf(page), 'Change this record');
    await pick(card, 'Pick a field to fill in', 'Crew');
    await pickValue(card, 'Add to Crew', 'Created by');
    await saveEitherWay(page);
    expect(onDisk()).toContain('crew + [created_by]');
  });
});
