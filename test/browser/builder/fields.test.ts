import { beforeAll, describe, expect, it } from 'vitest';
import { button, choose, control, expectAccessible, hasChromium, heading, textOf } from '../support.ts';
import { addField, addTable, columnCommand, openTableEditor, pickType } from './fields-steps.ts';
import { panelOf, save, saveAndApply, unfold, useBuilderSite } from './support.ts';

const SOURCE = `format: 1
app: { name: Purchases, locale: en-GB }

entities:
  vendor:
    fields:
      name: text
      since: text

  request:
    fields:
      item: text
      priority: text
      supplier: text
      team: text

screens:
  requests: { type: table, entity: request, columns: [item, priority, supplier, team] }
  request_page:
    type: record
    entity: request
    sections:
      What: [item, priority, supplier, team]
`;

const ROWS = [
  ['Standing desk', 'High', 'Northwind', 'Design'],
  ['Monitor arm', 'Low', 'northwind ', null],
  ['Label printer', 'high', 'Contoso', 'Warehouse'],
  ['Whiteboard', 'Medium', 'Contosso', null],
  ['Headset', 'Low', 'Contoso', 'Design'],
];

describe.skipIf(!hasChromium)('fields and tables', () => {
  const { site, onDisk } = useBuilderSite(SOURCE);
  const column = async (name: string) =>
    (await site.admin.list('request', { sort: 'created_at' })).map((record) => record[name]);

  beforeAll(async () => {
    for (const name of ['Northwind', 'Contoso'])
      await site.admin.create('vendor', { name, since: 'long ago' });
    for (const [item, priority, supplier, team] of ROWS)
      await site.admin.create('request', { item, priority, supplier, team });
  });

  it('adds a field with a click, its label and Enter, and shows it wherever the table shows', async () => {
    const page = await site.open('admin', '/requests');
    await button(page, 'Add a field').click();
    // The panel is still loading.
    await page.keyboard.type('Cost centre');
    await page.keyboard.press('Enter');
    await page.getByRole('columnheader', { name: 'Cost centre' }).waitFor();
    expect(onDisk()).toBe(
      SOURCE.replace('team: text\n', 'team: text\n      cost_centre: text\n').replaceAll(
        'team]',
        'team, cost_centre]',
      ),
    );

    await addField(page, 'Price', { type: 'Money', typed: { 'At least': '0.01' } });
    expect(onDisk()).toContain('price: { type: decimal, currency: GBP, min: 0.01 }');
    await button(page, 'Add a field').click();
    await control(page, 'Label').fill('price');
    await expectAccessible(page, 'a new field');
    await pickType(page, 'Link');
    await button(panelOf(page), 'Add').click();
    await textOf(panelOf(page).getByRole('alert')).toBe('Choose the table that it links to.');
    await pickType(page, 'Running number');
    await control(page, 'Text before').fill('PR-');
    await choose(page, 'Digits', '3');
    await textOf(panelOf(page)).toContain('Records get PR-001, PR-002, PR-003 and so on.');
    await button(panelOf(page), 'Add').click();
    await textOf(panelOf(page).getByRole('alert')).toContain('Requests has “price” already.');
    await control(page, 'Label').fill('Number');
    await saveAndApply(page, 'Add');
    expect(await column('number')).toEqual(['PR-001', 'PR-002', 'PR-003', 'PR-004', 'PR-005']);
  });

  it('converts, requires and removes from a column’s menu, and each plan offers its remedy', async () => {
    const page = await site.open('admin', '/requests');
    const panel = panelOf(page);
    await columnCommand(page, 'Priority', 'Change its type');
    await pickType(page, 'Choice');
    await textOf(panel).toContain('The records hold these 3 values.');
    await button(panel, 'Remove Medium').click();
    await button(panel, 'Colour and help of Low').click();
    await page.getByRole('radio', { name: 'Grey' }).click();
    await page.keyboard.press('Escape');
    await expectAccessible(page, 'the values');
    await button(panel, 'Save').click();
    await choose(page, 'In place of “Medium” \\(1 record\\)', 'Low');
    await expectAccessible(page, 'a remedy');
    await button(panel, 'Use this value').click();
    await save(page, 'Apply');
    expect(await column('priority')).toEqual(['High', 'Low', 'High', 'Low', 'Low']);

    await columnCommand(page, 'Supplier', 'Change its type');
    await pickType(page, 'Link');
    await choose(page, 'Links to', 'Vendors');
    await textOf(panel).toContain('4 of 5 cells match a record. The others hold values such as “Contosso”.');
    await unfold(panelOf(page), 'More options');
    await button(panel, 'Save').click();
    await choose(page, 'In place of “Contosso” \\(1 record\\)', 'Contoso');
    await button(panel, 'Use this value').click();
    await save(page, 'Apply');
    expect(onDisk()).toContain('supplier: { type: ref, to: vendor, map: { Contosso: Contoso } }');
    expect(new Set(await column('supplier')).size).toBe(2);

    await columnCommand(page, 'Team', 'Make it required');
    await control(panel, 'Team for these records').fill('Office');
    await page.keyboard.press('Enter');
    await save(page, 'Apply');
    expect(await column('team')).toEqual(['Design', 'Office', 'Warehouse', 'Office', 'Design']);

    await columnCommand(page, 'Team', 'Edit the field');
    await control(panel, 'Label').waitFor();
    await unfold(panelOf(page), 'More options');
    await control(panel, 'No duplicates').check();
    await unfold(panelOf(page), 'Advanced');
    await expectAccessible(page, 'the field editor');
    await button(panel, 'Save').click();
    await button(panel, 'Only for new and edited records').click();
    await save(page, 'Apply');
    const twin = await site.admin.post('/records/request', { team: 'Design' });
    expect(twin.text).toContain('Another record has the same Team.');

    await columnCommand(page, 'Team', 'Remove the field…');
    await textOf(panel).toMatch(/removed too.*Another record has the same Team.*Download Requests first/);
    await panel.getByRole('checkbox').check();
    await save(page, 'Apply');
    expect(onDisk()).not.toMatch(/team/i);
  });

  it('shows a table whose text has become a date, also when its rows arrive after the changed app', async () => {
    const page = await site.open('admin', '/vendor');
    await columnCommand(page, 'Since', 'Change its type');
    await pickType(page, 'Date');
    await button(panelOf(page), 'Save').click();
    await panelOf(page).getByLabel('In place of “long ago” (2 records)').fill('5/1/2020');
    await button(panelOf(page), 'Use this value').click();
    await textOf(panelOf(page)).toContain('“long ago” becomes “5 Jan 2020”.');
    expect(await panelOf(page).evaluate((panel) => panel.contains(document.activeElement))).toBe(true);
    await page.route('**/records/vendor?*', (route) =>
      setTimeout(() => route.continue().catch(() => {}), 500),
    );
    await save(page, 'Apply');
    await textOf(page.getByRole('grid')).toContain('5 Jan 2020');
  });

  it('builds a table from its name, gives it lines, and reorders, renames and removes it', async () => {
    const page = await site.open('admin', '/');
    await addTable(page, 'Deliveries');
    await heading(page, 'Deliveries').waitFor();
    await addField(page, 'Notes', { type: 'Long text' });
    await page.getByRole('columnheader', { name: 'Notes' }).waitFor();
    await addField(page, 'Taken by', { type: 'Person', startsWith: 'The person who enters it' });
    await addField(page, 'Items', { type: 'Lines', line: 'Parcel' });
    await heading(page, 'Parcels').waitFor();
    await addField(page, 'Photo', {
      type: 'File',
      ticks: ['Pictures'],
      typed: { 'Largest size in MB': '10' },
    });
    expect(onDisk()).toContain(`
  delivery:
    fields:
      name: text
      notes: longtext
      taken_by: { type: ref, to: user, initial: me }

  parcel:
    fields:
      delivery: { type: ref, to: delivery, owned: true, inverse: items }
      description: text
      photo: { type: file, accept: [image/*], max_size: 10 MB }
`);

    await page.goto('/r/user');
    await addField(page, 'Manager', {
      type: 'Person',
      typed: { 'Name of the list on each person': 'Reports' },
    });
    expect(onDisk()).toContain('manager: { type: ref, to: user, inverse: reports }');

    await openTableEditor(page, 'delivery');
    await control(page, 'Name').fill('Shipments');
    await control(page, 'One record is called').fill('Shipment');
    await unfold(panelOf(page), 'Order of the fields');
    await panelOf(page)
      .getByRole('button', { name: /Taken by/ })
      .first()
      .click();
    await unfold(panelOf(page), 'Advanced');
    await control(page, 'Code name').fill('shipment');
    await expectAccessible(page, 'the table editor');
    await saveAndApply(page);
    await heading(page, 'Shipments').waitFor();
    expect(onDisk()).toMatch(
      /shipment:\n {4}was: delivery\n {4}fields:\n {6}name: text\n {6}taken_by: .*\n {6}notes: longtext\n\n/,
    );

    await expectAccessible(page, 'the fields of a table');
    await button(page, 'Edit the table').click();
    await control(page, 'Name').waitFor();
    await unfold(panelOf(page), 'Advanced');
    await button(page, 'Name a condition').click();
    await heading(page, 'Name a condition').waitFor();
    await expectAccessible(page, 'a named condition');
    await button(panelOf(page), 'Cancel').click();
    await button(page, 'Edit the table').click();
    await saveAndApply(page, 'Remove…');
    await heading(page, 'Tables').waitFor();
    expect(onDisk()).not.toMatch(/shipment\b/);
  });
});
