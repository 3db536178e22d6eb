import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { addPermission, cellOf } from './builder/access-steps.ts';
import { buildCondition, editorOf } from './builder/conditions-steps.ts';
import { pickType } from './builder/fields-steps.ts';
import { startRule } from './builder/rules-steps.ts';
import { startScreen } from './builder/screens-steps.ts';
import { panelOf, pick, pickAll, save, setCodeName } from './builder/support.ts';
import { pickFromMenu } from './builder/workflows-steps.ts';
import { clickTwiceAtOnce, writesOf } from './shop-support.ts';
import {
  button,
  control,
  eventually,
  expectAccessibleInBothSchemes,
  hasChromium,
  heading,
  link,
  textOf,
  useSite,
} from './support.ts';

const SOURCE = `format: 1
app: { name: Chores }

entities:
  chore: # the only one
    fields:
      name: { type: text, required: true }
      note: longtext
      room: { type: choice, values: [007, hall] }
      status: { type: state, values: [open, done] }

rules:
  chore:
    - { check: name != 'name', message: '{name} is no name.' }

roles:
  helper:
    grants:
      - { entity: chore, can: [read], fields: [name] }
`.replaceAll('\n', '\r\n');

describe.skipIf(!hasChromium)('editing the definition', () => {
  let file = '';
  const site = useSite((folder) => {
    mkdirSync(folder);
    writeFileSync((file = join(folder, 'app.yaml')), SOURCE);
  });
  const onDisk = () => readFileSync(file, 'utf8');

  it('goes from the editors and the YAML through the plan to the file, and back', async () => {
    const chore = await site.admin.create('chore', { name: 'Sweep', note: 'Twice', room: 'hall' });
    const page = await site.open('admin', '/-/definition?view=forms');
    const main = page.getByRole('main');
    const panel = panelOf(page);
    const addToDraft = () => save(page, 'Add to the draft');

    await main.getByRole('button', { name: /^Chores / }).click();
    await main.getByRole('button', { name: /^Name / }).click();
    await control(panel, 'Label').fill('What to do');
    await setCodeName(panel, 'what_to_do');
    await button(panel, 'Save').click();
    await save(page, 'Keep in a draft');

    await button(main, 'Add a field').click();
    await control(panel, 'Label').fill('Due');
    await pickType(page, 'Date');
    await addToDraft();
    await expectAccessibleInBothSchemes(page, 'a table’s fields');

    await link(main, 'Workflows').click();
    await pickFromMenu(page, 'Add to chores', 'A button on each record');
    await control(panel, 'Name').fill('Finish');
    await pick(panel, 'To', 'Done');
    await button(editorOf(page, 'when'), 'Add condition').click();
    await button(panel, 'Add to the draft').click();
    await textOf(panel).toContain('A condition under “Only when” is not finished.');
    await buildCondition(editorOf(page, 'when'), [['Due', 'is not empty']]);
    await addToDraft();

    await link(main, 'Access').click();
    await cellOf(page, 'Helper', 'Chores').click();
    await addPermission(page, { can: ['See', 'Finish'] });
    await addToDraft();

    await link(main, 'Rules').click();
    await startRule(page, 'Chores', 'No duplicates');
    await pickAll(panel, 'No two records have the same', 'Room');
    await addToDraft();

    await startScreen(page, 'Board', 'Chores', 'Wall');
    await pick(panel, 'A column for each', 'Room');
    await addToDraft();

    await link(page, 'YAML').click();
    await page.locator('.cm-line', { hasText: 'note: longtext' }).click();
    for (const key of ['End', 'Shift+Home']) await page.keyboard.press(key);
    await page.keyboard.type('minutes: inte');
    await textOf(page.getByRole('list', { name: 'Faults and warnings' })).toContain(
      'There is no type "inte"',
    );
    await expectAccessibleInBothSchemes(page, 'the editor');

    await page.getByRole('option', { name: 'integer' }).click();
    await textOf(main).toContain('No faults');
    await page.keyboard.press('Control+End');
    await page.keyboard.type('constants: { SPARE: 1 }');
    await textOf(page.getByRole('list', { name: 'Faults and warnings' })).toContain('SPARE');
    for (const key of ['Shift+Home', 'Backspace', 'Escape', 'Tab']) await page.keyboard.press(key);
    expect(await page.locator('.cm-content:focus').count()).toBe(0);

    // The draft outlasts a reload, and meets a file that someone else has saved.
    writeFileSync(file, `# Ours\r\n${SOURCE}`);
    await page.reload();
    await link(page, 'Review').click();
    await textOf(main).toMatch(/changed since you began.*Data that would be lost.*Sweep/);
    await expectAccessibleInBothSchemes(page, 'the plan');
    await button(page, 'Combine both').click();
    await main.getByText('In app.yaml').click();
    await textOf(main).toContain('+ # Ours');
    expect(await button(page, 'Apply').isDisabled()).toBe(true);
    await page.getByLabel('I accept that this data is lost').check();
    const writes = writesOf(page);
    await clickTwiceAtOnce(button(page, 'Apply'));
    await heading(page, 'Nothing to apply').waitFor();
    expect(writes.filter((path) => path.endsWith('/apply'))).toHaveLength(1);
    await link(page, 'Wall').waitFor();

    expect(onDisk().split('\r\n')).toEqual(
      `# Ours
format: 1
app: { name: Chores }

screens:
  chore: { type: table, label: Chores, entity: chore }
  wall: { type: board, entity: chore, by: room }

entities:
  chore: # the only one
    fields:
      what_to_do: { type: text, required: true, was: name }
      minutes: integer
      room: { type: choice, values: [007, hall] }
      status: { type: state, values: [open, done] }
      due: date

workflows:
  chore:
    finish: { to: done, when: due != null }

rules:
  chore:
    - { check: what_to_do != 'name', message: '{what_to_do} is no name.' }
    - { unique: [room] }

roles:
  helper:
    grants:
      - { entity: chore, can: [read], fields: [what_to_do] }
      - { entity: chore, can: [read, finish] }
`.split('\n'),
    );
    expect(await site.admin.read('chore', chore.id)).toMatchObject({ what_to_do: 'Sweep' });

    await link(page, 'Revisions').click();
    await link(page, 'View: Revision 1').click();
    await button(page, 'Apply').click();
    await eventually(onDisk).toBe(SOURCE);
    expect(await site.admin.read('chore', chore.id)).toMatchObject({ name: 'Sweep' });
  });
});
