import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { parse } from 'yaml';
import { ok } from '../../support/client.ts';
import { scratchFolder } from '../../support/databases.ts';
import { button, control, choose, expectAccessible, fromInit, hasChromium, textOf } from '../support.ts';
import { addField, columnCommand } from './fields-steps.ts';
import { panelOf, pick, save, saveAndApply, unfold, useBuilderSite } from './support.ts';
import {
  addEffect,
  addNewRole,
  addStages,
  addStep,
  askFor,
  groupOf,
  keepAnswerIn,
  openStep,
  pickFromMenu,
  pickValue,
  setField,
  WORKFLOWS_TAB,
} from './workflows-steps.ts';

const SHEET = `Item,Amount,Needed by,Status
Standing desk,640.00,2027-02-01,Ordered
Printer paper,38.50,2027-01-11,Requested
Coffee machine,1290.00,2027-03-01,Rejected
Monitor arm,89.90,2027-01-18,Approved
Whiteboard,210.00,2027-01-25,Requested
Desk lamp,45.00,2027-01-12,
Headset,129.00,2027-01-14,Ordered
Office chair,420.00,2027-02-08,Approved
Label printer,99.00,2027-01-29,Requested
Water cooler,310.00,2027-02-15,Rejected
Keyboard,75.00,2027-01-08,Ordered
Plants,160.00,2027-02-22,Requested
`;

function fromSheet(folder: string) {
  const file = join(scratchFolder(), 'Purchase requests.csv');
  writeFileSync(file, SHEET);
  return fromInit('--from', file)(folder);
}

describe.skipIf(!hasChromium)('a sheet’s Status column', () => {
  const { site, onDisk } = useBuilderSite(fromSheet);
  const statuses = async () => (await site.admin.list('purchase_request')).map(({ status }) => status);

  it('becomes the approval, and every record keeps its value', async () => {
    const before = await statuses();
    const page = await site.open('admin', '/');
    await page.getByRole('columnheader', { name: /^Status/ }).click({ button: 'right' });
    await page.getByRole('menuitem', { name: 'Make it a workflow' }).click();
    await textOf(panelOf(page)).toMatch(
      /Requested 4 records Approved 2 records Ordered 3 records Rejected 2 records.*1 record has an empty cell/,
    );
    await button(page, 'Leave it to the role Approver').click();

    const order = await openStep(page, 'Order');
    await control(order, 'Roles').press('Backspace');
    await textOf(panelOf(page)).toContain('People with the role Editor can change Status today');
    await pick(order, 'Roles', 'Editor');
    await page.keyboard.press('Escape');
    await textOf(panelOf(page)).not.toContain('can change Status today');
    await order.getByRole('button', { name: /^Order / }).click();

    const reject = await openStep(page, 'Reject');
    await askFor(reject, 'Reason');
    await addEffect(reject, 'Tell someone');
    await expectAccessible(page, 'the workflow');
    await saveAndApply(page);

    expect(await statuses()).toEqual(before.map((status) => status ?? 'Requested'));
    const { workflows, roles } = parse(onDisk());
    expect(workflows.purchase_request).toEqual({
      approve: { from: 'Requested', to: 'Approved' },
      reject: {
        from: 'Requested',
        to: 'Rejected',
        input: { reason: { type: 'longtext', required: true } },
        do: [
          { set: { reason: 'input.reason' } },
          { notify: 'created_by', message: '{item} is now {status}. Reason: {input.reason}' },
        ],
      },
      order: { from: 'Approved', to: 'Ordered' },
    });
    expect(roles.approver.grants).toEqual([
      { entity: 'purchase_request', can: ['read', 'approve', 'reject'] },
    ]);
    expect(roles.editor.grants[0].can).toEqual(['create', 'update', 'delete', 'order']);

    const { id } = ok(
      await site.admin.send('POST', '/records/purchase_request', {
        item: 'Sofa',
        amount: '900',
        needed_by: '2027-04-01',
      }),
      201,
    );
    const rejected = ok(
      await site.admin.send('POST', `/records/purchase_request/${id}/actions/reject`, { reason: 'No room.' }),
    );
    expect(rejected).toMatchObject({ status: 'Rejected', reason: 'No room.' });
    expect(JSON.stringify(ok(await site.admin.get('/notices')).items)).toContain(
      'Sofa is now Rejected. Reason: No room.',
    );
  });
});

const SHOP = `format: 1
app: { name: Shop, timezone: Europe/Berlin }

entities:
  order:
    fields:
      name: text
      seller: { type: ref, to: user }
      sent_on: date
      remark: text
  line:
    fields:
      order: { type: ref, to: order, inverse: lines }
      name: text
`;

describe.skipIf(!hasChromium)('the Workflows tab', () => {
  const { site, onDisk } = useBuilderSite(SHOP);

  it('adds a status with its steps, a webhook, and a timer that loops', async () => {
    const page = await site.open('admin', WORKFLOWS_TAB);
    const panel = panelOf(page);
    await pickFromMenu(page, 'Add to orders', 'A workflow with a new status');
    await addStages(page, 'Draft', 'Shipped');
    const recall = await addStep(page, 'Call back', ['Shipped'], 'Draft');
    await addNewRole(recall, 'Sales');
    await pick(recall, 'Which of them', 'Only the person in “Seller”');
    await keepAnswerIn(await askFor(recall, 'Why'), 'Remark');
    await setField(recall, 'Sent on', 'Empty');
    await saveAndApply(page);

    await pickFromMenu(page, 'Add a connection', 'Send data to another system (webhook)');
    await control(panel, 'Name').fill('Tell stock');
    await pick(panel, 'About a record of', 'Order');
    await button(panel, 'A value').click();
    await pickValue(panel, 'Value', 'Sent on');
    await button(panel, 'A list').click();
    const list = groupOf(panel, 'list');
    await pick(list, 'For each of', 'Lines', 'Lines');
    await button(list, 'A value').click();
    await pickValue(list, 'Value', 'Line › Name');
    await expectAccessible(page, 'a webhook');
    await save(page);

    await pickFromMenu(page, 'Add to orders', 'Something that happens on a schedule');
    await control(panel, 'Name').fill('Repeat');
    await pick(panel, 'How often', 'Every week');
    await pick(panel, 'Day', 'Friday');
    await control(panel, 'At').fill('16:30');
    await textOf(panel).toMatch(/The next run is on Friday, .* 4:30\sPM \(Europe\/Berlin\)/);
    const call = await addEffect(panel, 'Send to another system');
    await button(panel, 'Save').click();
    await textOf(panel).toContain('Pick the connection to send to');
    await pick(call, 'Connection', 'Tell stock');
    const create = await addEffect(panel, 'Create a record');
    await pick(create, 'In the table', 'Order');
    await create.getByLabel('Start from a copy of a record').check();
    await create.getByLabel('Use the new record further down').check();
    const group = await addEffect(panel, 'Several things together');
    await button(group, 'Repeat for each of a list').click();
    await pick(group, 'For each of', 'Lines', 'Lines');
    const update = await addEffect(group, 'Change other records');
    await pick(update, 'Which records', 'Line', 'Line');
    await pick(update, 'Pick a field to fill in', 'Order');
    await pickValue(update, 'Set Order to', 'New order');
    await call.getByRole('button', { name: /^Move .* back/ }).click();
    await expectAccessible(page, 'a timer');
    await saveAndApply(page);

    const { workflows, roles, calls } = parse(onDisk());
    expect(workflows.order).toEqual({
      ship: { from: 'draft', to: 'shipped' },
      call_back: {
        from: 'shipped',
        to: 'draft',
        input: { why: 'text' },
        do: [{ set: { remark: 'input.why' } }, { set: { sent_on: null } }],
      },
      repeat: {
        every: '30 16 * * 5',
        do: [
          { create: 'order', copy: 'self', as: 'new_order' },
          { call: 'tell_stock' },
          { for: { line: 'lines' }, do: [{ update: 'line', values: { order: 'new_order' } }] },
        ],
      },
    });
    expect(roles.sales.grants[0]).toEqual({
      entity: 'order',
      can: ['read', 'call_back'],
      where: 'seller == me',
    });
    expect(calls.tell_stock).toEqual({
      entity: 'order',
      post: { env: 'TELL_STOCK_URL' },
      body: { sent_on: 'sent_on', list: { for: { line: 'lines' }, name: 'line.name' } },
    });
    await textOf(page.getByRole('main')).toContain('Runs by itself every Friday at 16:30.');
    await expectAccessible(page, 'the tab');
  });
});

const SCHOOL = `format: 1
app: { name: School, locale: en-GB }

entities:
  subject:
    fields:
      name: text
      part_of: { type: ref, to: subject }
      taught_in: text
  course:
    fields:
      name: text
      subject: { type: ref, to: subject }
      paid_in: { type: choice, values: [EUR, GBP] }
      first_day: date
      last_day: date
      repeats: recurrence
  lesson:
    fields:
      course: { type: ref, to: course, inverse: lessons }
      day: { type: date, unique: true }
`;

describe.skipIf(!hasChromium)('trees, measures and series in the builder', () => {
  const { site, onDisk } = useBuilderSite(SCHOOL);

  it('makes a link a tree once its circle is mended', async () => {
    const maths = await site.admin.create('subject', { name: 'Maths' });
    const algebra = await site.admin.create('subject', { name: 'Algebra', part_of: maths.id });
    await site.admin.update('subject', maths.id, { part_of: algebra.id });
    const page = await site.open('admin', '/r/subject');
    const panel = panelOf(page);
    await columnCommand(page, 'Part of', 'Edit the field');
    await panel.getByLabel('Show the subjects as a tree').check();
    expect(await panel.getByLabel('Allow several').count()).toBe(0);
    await button(panel, 'Save').click();
    await textOf(panel).toContain('none can be below itself. Maths Algebra Or open');
    await site.admin.update('subject', maths.id, { part_of: null });
    await button(panel, 'Check again').click();
    await save(page, 'Apply');
    expect(onDisk()).toContain('part_of: { type: ref, to: subject, tree: true }');
    await button(page, 'The one record below Maths').waitFor();
  });

  it('takes a currency and a unit from fields, which the form then follows', async () => {
    await site.admin.create('subject', { name: 'Latin', taught_in: 'hours' });
    const page = await site.open('admin', '/r/course');
    const panel = panelOf(page);
    await addField(page, 'Fee', { type: 'Money', chosen: { Currency: 'From the field Paid in' } });
    await addField(page, 'Length', {
      type: 'Decimal',
      chosen: { Unit: 'From the field Name', 'Decimal places': '4' },
    });
    await columnCommand(page, 'Length', 'Edit the field');
    await control(panel, 'Unit').press('End');
    await page.keyboard.press('Backspace');
    expect(await control(panel, 'Unit').inputValue()).toBe('');
    await pick(panel, 'Unit', 'From the field Subject › Taught in');
    await pick(panel, 'Places to show', '1');
    await button(panel, 'Save').click();
    await textOf(panel).toMatch(/After .*Shown to 1 decimal place/);
    await save(page, 'Apply');
    expect(parse(onDisk()).entities.course.fields).toMatchObject({
      fee: { currency: 'paid_in' },
      length: { unit: 'subject.taught_in', scale: 4, shown_places: 1 },
    });

    await page.goto('/r/course/new');
    await choose(page, 'Paid in', 'EUR');
    await choose(page, 'Subject', 'Latin');
    await textOf(control(page, 'Fee').locator('..')).toBe('€');
    await textOf(control(page, 'Length').locator('..')).toBe('hours');
  });

  it('repeats a step over the dates of a series, and leaves out what is refused', async () => {
    const page = await site.open('admin', WORKFLOWS_TAB);
    await pickFromMenu(page, 'Add to courses', 'A button on each record');
    await control(panelOf(page), 'Name').fill('Plan');
    const create = await addEffect(panelOf(page), 'Create a record');
    await pick(create, 'In the table', 'Lesson');
    await unfold(create, 'Only if, or for each');
    await button(create, 'Repeat for each date of a series').click();
    await pickValue(create, 'From', 'First day');
    await pickValue(create, 'Until', 'Last day');
    await create.getByLabel('Leave out those that are refused').check();
    await pick(create, 'Pick a field to fill in', 'Day');
    await pickValue(create, 'Set Day to', 'Day');
    await save(page);
    expect(parse(onDisk()).workflows.course.plan.do).toEqual([
      {
        for: { day: 'repeat(first_day, last_day, repeats)' },
        skip_refused: true,
        create: 'lesson',
        values: { course: 'self', day: 'day' },
      },
    ]);
    await textOf(page.getByRole('main')).toMatch(
      /For each date from First day to Last day .* Day: that date/,
    );
  });
});
