import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { describe, expect, it } from 'vitest';
import { clickTwiceAtOnce, writesOf } from './shop-support.ts';
import {
  button,
  choose,
  control,
  eventually,
  expectAccessible,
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

  async function expectAccessibleInBoth(page: Page, what: string) {
    for (const colorScheme of ['dark', 'light'] as const) {
      await page.emulateMedia({ colorScheme });
      await page.locator(`html[data-mantine-color-scheme=${colorScheme}]`).waitFor();
      await expectAccessible(page, `${what}, ${colorScheme}`);
    }
  }

  it('goes from the forms and the YAML through the plan to the file, and back', async () => {
    const chore = await site.admin.create('chore', { name: 'Sweep', note: 'Twice', room: 'hall' });
    const page = await site.open('admin', '/-/definition');
    const main = page.getByRole('main');
    async function inForm(opener: string, fill: () => Promise<unknown>) {
      await button(page, opener).click();
      await fill();
      await button(page, 'Put in the draft').click();
      await page.getByRole('dialog').waitFor({ state: 'detached' });
    }
    async function pickSeveral(label: string, option: string) {
      await control(page, label).focus();
      await page.keyboard.press('ArrowDown');
      await page.getByRole('option', { name: option }).click();
      await page.keyboard.press('Tab');
    }

    await inForm('Rename “Name”', () => control(page, 'Label').fill('What to do'));
    await inForm('Add a field', async () => {
      await control(page, 'Label').fill('Due');
      await choose(page, 'Type', 'Date');
    });
    await inForm('Add an action', async () => {
      await control(page, 'Label').fill('Finish');
      await choose(page, 'To', 'Done');
      await control(page, 'Only if').fill('deu != null');
      await button(page, 'Put in the draft').click();
      await textOf(page.getByRole('dialog')).toContain('chore has no field "deu"');
      await control(page, 'Only if').fill('due != null');
    });
    await inForm('Add a grant', async () => {
      await choose(page, 'Role', 'Helper');
      await pickSeveral('May', 'Finish');
    });
    await inForm('Add a rule', async () => {
      await choose(page, 'Kind', 'Unique together');
      await pickSeveral('Fields that no two records share', 'Room');
    });
    await inForm('Add a screen', async () => {
      await control(page, 'Label').fill('Wall');
      await choose(page, 'Type', 'Board');
    });
    await expectAccessibleInBoth(page, 'the forms');

    await link(page, 'YAML').click();
    await page.locator('.cm-line', { hasText: 'note: longtext' }).click();
    for (const key of ['End', 'Shift+Home']) await page.keyboard.press(key);
    await page.keyboard.type('minutes: inte');
    await textOf(page.getByRole('list', { name: 'Faults and warnings' })).toContain(
      'There is no type "inte"',
    );
    await expectAccessibleInBoth(page, 'the editor');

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
    await expectAccessibleInBoth(page, 'the plan');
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

entities:
  chore: # the only one
    fields:
      what_to_do: { type: text, required: true, was: name }
      minutes: integer
      room: { type: choice, values: [007, hall] }
      status: { type: state, values: [open, done] }
      due: date

rules:
  chore:
    - { check: what_to_do != 'name', message: '{what_to_do} is no name.' }
    - { unique: [room] }

roles:
  helper:
    grants:
      - { entity: chore, can: [read], fields: [what_to_do] }
      - { entity: chore, can: [read, finish] }

workflows:
  chore:
    finish: { to: done, when: due != null }

screens:
  wall: { type: board, entity: chore, by: room }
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
