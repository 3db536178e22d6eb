import { beforeAll, describe, expect, it } from 'vitest';
import { button, control, expectAccessible, hasChromium, textOf } from '../support.ts';
import { buildCondition, editorOf, fillSentence, giveValue, writeMessage } from './conditions-steps.ts';
import { addConstant, RULES_TAB, startRule } from './rules-steps.ts';
import { panelOf, pick, save, saveAndApply, saveEitherWay, useBuilderSite } from './support.ts';

const SOURCE = `format: 1
app: { name: Rooms, locale: en-GB }

entities:
  room:
    fields:
      name: text
      seats: integer
  booking:
    fields:
      subject: text
      room: { type: ref, to: room, inverse: bookings }
      first_day: date
      last_day: date
      guests: integer
      status: { type: state, values: [asked, confirmed, refused] }
      booked_by: { type: ref, to: user }
      reason: text

workflows:
  booking:
    confirm: { from: asked, to: confirmed }
    refuse: { from: asked, to: refused }

rules:
  room:
    - check: (seats>0||seats==null)  &&  coalesce(seats, 0) % 2 == 0 # in pairs
      message: "{name} needs pairs of seats."
`;

describe.skipIf(!hasChromium)('rules and conditions', () => {
  const { site, onDisk } = useBuilderSite(SOURCE);

  beforeAll(async () => {
    const library = await site.admin.create('room', { name: 'Library', seats: 8 });
    const studio = await site.admin.create('room', { name: 'Studio', seats: 20 });
    const [me] = await site.admin.list('user');
    const bookings = [
      ['Board meeting', library, '2020-03-02', '2020-03-03', 10, me.id],
      ['Induction', studio, '2020-03-02', '2020-03-06', 14, null],
      ['Audit', library, '2020-03-10', '2020-03-09', 3, null],
      ['Summer party', studio, '2099-07-01', null, 45, null],
    ];
    for (const [subject, room, first_day, last_day, guests, booked_by] of bookings)
      await site.admin.create('booking', { subject, room: room.id, first_day, last_day, guests, booked_by });
  });

  it('adds the common rules by name, and shows the records that break them', async () => {
    const page = await site.open('admin', '/r/booking');
    const panel = panelOf(page);
    await page.getByRole('columnheader', { name: 'Last day' }).hover();
    await page.getByRole('columnheader', { name: 'Last day' }).getByLabel('Column menu').click();
    await page.getByRole('menuitem', { name: 'Add a rule' }).click();
    await panel.getByText('No duplicates').waitFor();
    await expectAccessible(page, 'the kinds of rule');
    await panel.getByRole('button', { name: 'One date after another' }).click();
    await textOf(panel).toContain('1 record breaks this. Namely: Audit');
    await saveEitherWay(page);

    await page.goto(RULES_TAB);
    await startRule(page, 'Bookings', 'No double booking');
    await textOf(panel).toContain('No record breaks this.');
    await saveEitherWay(page);

    await startRule(page, 'Bookings', 'No duplicates');
    await giveValue(panel, 'No two records have the same', ['Room']);
    await textOf(panel).toContain('4 records break this.');
    await button(panel, 'Only warn').click();
    await saveEitherWay(page);

    await startRule(page, 'Bookings', 'Required when');
    await pick(panel, 'This field must be filled', 'Reason');
    await button(panel, 'Save').click();
    await textOf(panel).toContain('A condition under “When” is not finished.');
    await buildCondition(editorOf(page, 'when'), [['Status', 'is any of', ['Refused']]]);
    await textOf(panel).not.toContain('is not finished');
    await saveEitherWay(page);

    await startRule(page, 'Bookings', 'Not by the same person');
    await pick(panel, 'May not', 'take the action “Confirm”');
    await saveEitherWay(page);

    await startRule(page, 'Bookings', 'Locked once');
    await giveValue(editorOf(page, 'lock'), 'Value 1', ['Confirmed', 'Refused']);
    await textOf(panel).toContain('This locks 0 of 4.');
    await saveEitherWay(page);

    expect(onDisk().slice(SOURCE.length)).toBe(`  booking:
    - check: last_day >= first_day
      when: first_day != null && last_day != null
      field: last_day
      message: Last day must be on or after First day.
    - no_overlap: { from: first_day, to: last_day, per: [room] }
    - unique: [room]
      warn: true
    - check: reason != null
      when: status == 'refused'
      field: reason
      message: Reason must not be empty when Status is “Refused”.
    - check: booked_by != me
      on: [confirm]
      message: "“Confirm” cannot be done by the person in “Booked by”."
    - lock: "status in ['confirmed', 'refused']"
`);
  });

  it('builds a sentence through links and lists, with a fixed value and a message', async () => {
    const page = await site.open('admin', RULES_TAB);
    const [panel, check] = [panelOf(page), editorOf(page, 'check')];
    await addConstant(page, 'Notice days', '3');
    await startRule(page, 'Bookings', 'Your own sentence');
    await buildCondition(check, [['Guests', 'is at most', { other: 'Room › Seats' }]]);
    await textOf(panel).toContain('2 records break this.');
    expect(await page.locator(':focus').getAttribute('aria-label')).toBe('Value 1');
    expect(await control(panel, 'What people are told').inputValue()).toBe(
      'Guests must be at most Room’s Seats.',
    );
    await button(panel, 'Let empty ones pass').click();
    await button(check, 'Add group').click();
    await fillSentence(check, '2.1', [
      'First day',
      'is on or after',
      { other: 'Today', plus: { other: 'Notice days' } },
    ]);
    await button(check, 'Add condition, within 2').click();
    await fillSentence(check, '2.2', ['Room › Bookings', 'has none where']);
    await fillSentence(check, '2.2.1', ['Room', 'is', { record: 'Studio' }]);
    await writeMessage(panel, 'What people are told', { value: 'Room › Name' }, ' is too small.');
    await expectAccessible(page, 'a sentence');
    await saveEitherWay(page);
    expect(onDisk()).toContain(
      "guests <= room.seats && (first_day >= today + days(NOTICE_DAYS) || !room.bookings.exists(b, b.room == '",
    );
    expect(onDisk()).toContain(
      'when: guests != null\n      field: guests\n      message: "{room.name} is too small."',
    );
    await textOf(page.locator('main')).toMatch(/Room is .?Studio/);
    await expectAccessible(page, 'the Rules tab');
  });

  it('leaves what a programmer wrote as it is', async () => {
    const page = await site.open('admin', `${RULES_TAB}&edit=rules.room.0`);
    const [panel, check, before] = [panelOf(page), editorOf(page, 'check'), onDisk()];
    expect(await control(panel, 'What people are told').inputValue()).toBe('{Name} needs pairs of seats.');
    await save(page);
    expect(onDisk()).toBe(before);

    await page.getByRole('button', { name: 'needs pairs of seats' }).click();
    await button(check, 'Add condition').click();
    await page.keyboard.type('nam');
    await page.keyboard.press('Enter');
    await pick(check, 'Condition 3', 'is not empty');
    await saveAndApply(page);
    expect(onDisk()).toMatch(
      /check: "?\(seats>0\|\|seats==null\) && coalesce\(seats, 0\) % 2 == 0 && name != null"? # in pairs/,
    );
  });

  it('edits a fixed value and a shared message, and a rule takes that message', async () => {
    const page = await site.open('admin', RULES_TAB);
    const panel = panelOf(page);
    await button(page, 'Add a shared message').click();
    await writeMessage(panel, 'Message', 'Book ', { value: 'Notice days' }, ' days ahead.');
    await expectAccessible(page, 'a shared message');
    await save(page);
    await page.getByRole('button', { name: 'overlap between' }).click();
    await pick(panel, 'Or use a shared message', 'Book {Notice days} days ahead.');
    await saveEitherWay(page);
    await page.getByRole('button', { name: 'Notice days 3' }).click();
    await control(panel, 'Value').fill('5');
    await expectAccessible(page, 'a fixed value');
    await saveEitherWay(page);
    expect(onDisk()).toMatch(/per: \[room\] }\s+error: BOOK_DAYS_AHEAD/);
    expect(onDisk()).toContain('BOOK_DAYS_AHEAD: "Book {NOTICE_DAYS} days ahead."');
    expect(onDisk()).toContain('NOTICE_DAYS: 5');
  });

  it('filters a table with groups, me and today', async () => {
    const page = await site.open('admin', '/r/booking');
    const filters = page.getByRole('dialog');
    const shows = (count) => page.getByRole('status').getByText(count, { exact: true }).waitFor();
    await button(page, 'Filter').click();
    await button(page, 'Add filter').click();
    await pick(filters, 'Field of filter 1', 'Guests');
    await pick(filters, 'Condition of filter 1', 'is more than');
    await giveValue(filters, 'Value of filter 1', '5');
    await shows('3 bookings');
    await button(page, 'Add group').click();
    await pick(filters, 'Field of filter 2.1', 'Booked by');
    await giveValue(filters, 'Value of filter 2.1', { other: 'Me' });
    await shows('1 booking');
    await button(page, 'Add filter, within 2').click();
    await pick(filters, 'Field of filter 2.2', 'First day');
    await pick(filters, 'Condition of filter 2.2', 'is after');
    await giveValue(filters, 'Value of filter 2.2', { other: 'Today', minus: '7' });
    await shows('2 bookings');
    await expectAccessible(page, 'the filters');
    await page.reload();
    await shows('2 bookings');
    await page.goto('/r/booking?where=created_at:is@today&where=(not_any&where=room.name:is:STUDIO&where=)');
    await shows('2 bookings');
  });
});
