import { beforeAll, describe, expect, it } from 'vitest';
import { button, control, expectAccessible, hasChromium, textOf } from '../support.ts';
import { editorOf, fillSentence } from './conditions-steps.ts';
import { RULES_TAB, startRule } from './rules-steps.ts';
import { panelOf, pickOption, save, saveAndApply, saveEitherWay, unfold, useBuilderSite } from './support.ts';

const SOURCE = `format: 1
app: { name: Rooms, locale: en-GB }

entities:
  booking:
    define:
      is_huge: is_large && guests > 90
      is_large: guests > 20
    fields:
      subject: text
      first_day: date
      last_day: date
      guests: integer
  chore:
    fields:
      booking: { type: ref, to: booking, owned: true }
      task: text
      helper: { type: ref, to: user }

roles:
  staff:
    grants:
      - { entity: booking, can: [read] }
      - { entity: user, can: [read] }
`;

describe.skipIf(!hasChromium)('the ways on from a change that does not go through', () => {
  const { site, onDisk } = useBuilderSite(SOURCE);

  beforeAll(async () => {
    for (const [subject, first_day, last_day] of [
      ['Audit', '2030-03-02', '2030-03-04'],
      ['Induction', '2030-03-04', '2030-03-06'],
      ['Summer party', '2030-07-01', '2030-07-01'],
    ])
      await site.admin.create('booking', { subject, first_day, last_day, guests: 12 });
  });

  it('says in plain words what is wrong, and opens the part that has the fault', async () => {
    const page = await site.open('admin', '/-/definition?view=tables&edit=entities.booking.define.is_large');
    const panel = panelOf(page);
    await fillSentence(editorOf(page, 'define'), '1', ['Is huge', 'is yes']);
    await button(panel, 'Save').click();
    await panel.getByText('It would be defined by itself').waitFor();
    expect(await panel.getByText('is_large').isVisible()).toBe(false);
    await unfold(panel, 'Details');
    await textOf(panel).toContain('" is defined by itself.');
    await expectAccessible(page, 'a fault');
    await panel.getByRole('button', { name: 'Open it' }).click();
    await page.getByRole('button', { name: 'Discard' }).click();
    await textOf(page.locator('#panel-title')).toContain('Is huge');
  });

  it('makes a fixed value in the place that uses it, and leads to the records that clash', async () => {
    const page = await site.open('admin', RULES_TAB);
    const panel = panelOf(page);
    await startRule(page, 'Bookings', 'Your own sentence');
    const check = editorOf(page, 'check');
    await fillSentence(check, '1', ['Guests', 'is at most', '40']);
    await check.getByRole('button', { name: '(Value 1)' }).click();
    await pickOption(page, 'A new fixed value');
    await control(check, 'Name').waitFor();
    await page.keyboard.type('Most guests');
    await expectAccessible(page, 'a new fixed value');
    await page.keyboard.press('Enter');
    await control(check, 'Value 1').waitFor();
    await saveEitherWay(page);
    expect(onDisk()).toContain('check: guests <= MOST_GUESTS');
    expect(onDisk()).toMatch(/\nentities:.*\nrules:.*\nroles:.*\nconstants:\n {2}MOST_GUESTS: 40\n$/s);

    await startRule(page, 'Bookings', 'No double booking');
    await button(panel, 'Save').click();
    await button(panel, 'Only for new and edited records').waitFor();
    await textOf(panel).toMatch(/Audit\s*Induction/);
    await button(panel, 'Only for new and edited records').click();
    await panel.getByText('They stay as they are').waitFor();
    await save(page, 'Apply');
  });

  it.each([
    ['chore', 'Helper', '{ entity: chore, can: [read], where: helper == me }'],
    ['user', 'Name', '{ entity: user, can: [read], where: self == me }'],
  ])('offers their own records of %s', async (table, column, grant) => {
    const page = await site.open('admin', `/r/${table}`);
    await page.getByRole('columnheader', { name: column }).hover();
    await page.getByRole('columnheader', { name: column }).getByLabel('Column menu').click();
    await page.getByRole('menuitem', { name: 'People see only their own' }).click();
    await panelOf(page).getByRole('radio', { name: 'Their own', checked: true }).waitFor();
    await saveAndApply(page);
    expect(onDisk()).toContain(grant);
  });
});
