import { describe, expect, it } from 'vitest';
import { ok } from '../../support/client.ts';
import {
  button,
  control,
  eventually,
  expectAccessible,
  hasChromium,
  heading,
  link,
  textOf,
} from '../support.ts';
import { panelOf, save, saveAndApply, useBuilderSite } from './support.ts';

const SOURCE = `format: 1
app: { name: Chores } # ours

entities:
  chore:
    fields:
      name: text
`;

describe.skipIf(!hasChromium)('the builder’s panel', () => {
  const { site, onDisk } = useBuilderSite(SOURCE);
  const SETTINGS = '/-/definition?view=settings&edit=app';

  it('applies an addition at once, and undoes it', async () => {
    const page = await site.open('admin', SETTINGS);
    await control(page, 'Purpose').fill('Who sweeps when.');
    await expectAccessible(page, 'the panel');
    await button(page, 'Save').dblclick();
    await eventually(onDisk).toContain('app: { name: Chores, purpose: Who sweeps when. } # ours');
    await button(page, 'Undo').click();
    await eventually(onDisk).toBe(SOURCE);
  });

  it('shows the plan of any other change, and keeps what someone else applied meanwhile', async () => {
    const page = await site.open('admin', SETTINGS);
    await control(page, 'Name').fill('Housework');
    await page.keyboard.press('Escape');
    await button(page, 'Keep editing').click();
    await button(page, 'Save').click();
    await textOf(panelOf(page)).toMatch(/Nothing has changed yet.*Housework/);
    await expectAccessible(page, 'the plan');
    await button(page, 'Back').click();
    expect(await control(page, 'Name').inputValue()).toBe('Housework');

    const { digest, revision } = ok(await site.admin.get('/definition'));
    const theirs = `${SOURCE}      due: date\n`;
    ok(
      await site.admin.send('POST', '/definition/apply', {
        source: theirs,
        digest,
        approved: { revision, findings: [] },
      }),
    );
    await saveAndApply(page);
    expect(onDisk()).toBe(theirs.replace('Chores', 'Housework'));
  });

  it('gathers changes in a draft, which outlasts its tab and can be tried', async () => {
    let page = await site.open('admin', SETTINGS);
    await control(page, 'Name').fill('Home');
    await button(page, 'Save').click();
    await save(page, 'Keep in a draft');
    await button(page, 'Change name and region').click();
    await control(page, 'Purpose').fill('Tidy.');
    await save(page, 'Add to the draft');
    expect(onDisk()).not.toContain('Home');
    await page.goto('/r/chore');
    await button(page, 'Add a field').first().click();
    await control(panelOf(page), 'Label').fill('Room');
    await save(page, 'Add to the draft');
    await eventually(async () => ok(await site.admin.get('/definition/draft')).draft?.text).toContain(
      'room: text',
    );
    await site.admin.create('chore', { name: 'Sweep' });
    await page.close();

    page = await site.open('admin', '/');
    await button(page, 'Edit the screen').click();
    await textOf(panelOf(page).locator('[inert]')).toMatch(/Room.*Sweep/);
    await button(panelOf(page), 'Cancel').click();
    await button(page, 'Try it…').click();
    await expectAccessible(page, 'trying the draft');
    await button(page, 'Try it as yourself').click();
    await textOf(page.getByRole('main')).toMatch(/You are trying your draft as Admin.*Room.*Sweep/);
    await button(page, 'Back to the draft').click();
    await button(page, 'Discard').waitFor();
    await page.goto('/r/chore');
    await link(page, 'Review').click();
    await button(page, 'Apply').click();
    await heading(page, 'Nothing to apply').waitFor();
    expect(onDisk()).toContain('app: { name: Home, purpose: Tidy. }');
  });
});
