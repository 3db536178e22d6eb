import { beforeAll, describe, expect, test } from 'vitest';
import { ok } from '../support/client.ts';
import {
  cell,
  clipboard,
  CLIPBOARD,
  cursor,
  drafts,
  header,
  paste,
  pick,
  press,
  row,
  selected,
  type,
} from './grid-support.ts';
import { TOUCH } from './screen-support.ts';
import {
  button,
  choose,
  control,
  eventually,
  expectAccessible,
  fromInit,
  hasChromium,
  heading,
  link,
  PHONE,
  textOf,
  useSite,
} from './support.ts';

const MODELS = '/r/model?columns=name,category,lifetime_months,floor_value&sort=name';

describe.skipIf(!hasChromium)('the grid, on the assets example', () => {
  const site = useSite(fromInit('--example', 'assets'));
  const find = async (entity: string, filter: string) => (await site.admin.list(entity, { filter }))[0];
  const stored = (entity: string, id: string) => eventually(() => site.admin.read(entity, id));
  beforeAll(() => site.givePasswords('maeve', 'astrid'));

  test('cells are edited, selected, filled, cleared and restored from the keyboard', async () => {
    const page = await site.open('maeve', MODELS, CLIPBOARD);
    const models = await site.admin.list('model', { sort: 'name' });
    const [beacon, lens, camera] = models;
    const lifetimes = () =>
      eventually(async () =>
        (await site.admin.list('model', { sort: 'name', limit: 3 })).map((model) => model.lifetime_months),
      );

    await pick(page, 0, 'name');
    await press(page, 'Control+End');
    await cursor(page).toBe(`${models.length - 1} floor_value`);
    await press(page, 'Control+Home', 'Enter');
    await type(page, ' <b>II</b>\tDesk eq\t24\t1,250.5\n');
    await cursor(page).toBe('1 floor_value');
    const desk = await find('category', 'name == "Desk equipment"');
    await stored('model', beacon.id).toMatchObject({
      name: 'Beacon projector <b>II</b>',
      category: desk.id,
      lifetime_months: 24,
      floor_value: '1250.50',
    });
    await textOf(row(page, 0)).toBe('Beacon projector <b>II</b> Desk equipment 24 €1,250.50');

    await type(page, '999');
    await press(page, 'Escape', 'ArrowUp', 'Shift+Tab', 'Shift+ArrowDown', 'Shift+ArrowDown', 'Control+d');
    await selected(page).toBe(3);
    await lifetimes().toEqual([24, 24, 24]);
    await press(page, 'Delete');
    await lifetimes().toEqual([null, null, null]);
    await press(page, 'Control+z', 'Control+z');
    await lifetimes().toEqual([24, lens.lifetime_months, camera.lifetime_months]);
    await press(page, 'Control+Shift+z');
    await lifetimes().toEqual([24, 24, 24]);
    await stored('model', lens.id).toMatchObject({ floor_value: lens.floor_value });

    await cell(page, 1, 'category').hover({ position: { x: 4, y: 4 } });
    await page.mouse.down();
    await cell(page, 2, 'floor_value').hover();
    await page.mouse.up();
    await selected(page).toBe(6);
    await press(page, 'Control+c');
    await clipboard(page).toBe('Audio and video\t24\t200.00\nAudio and video\t24\t300.00');
    await pick(page, 4, 'name', ['Shift']);
    await selected(page).toBe(8);

    await press(page, 'Escape', 'Tab');
    await eventually(() => page.evaluate(() => document.activeElement?.ariaLabel)).toBe('Undo');
  });

  test('a row that breaks a rule stays a draft until its fields fit together', async () => {
    const page = await site.open('maeve', '/r/value_format?sort=name');
    const imei = await find('value_format', 'name == "IMEI"');
    await pick(page, 0, 'pattern');
    await type(page, '[a-z]+\t');
    await textOf(drafts(page)).toMatch(/1 row is not saved.*IMEI .*example/);
    expect(await cell(page, 0, 'example').getAttribute('aria-invalid')).toBe('true');
    expect(await site.admin.read('value_format', imei.id)).toMatchObject({ pattern: imei.pattern });

    await link(page, 'Assets').click();
    await button(page, 'Go back to them').click();
    page.on('dialog', (asked) => void asked.accept());
    await page.reload();
    await textOf(cell(page, 0, 'pattern')).toBe('[a-z]+');
    await button(page, 'Discard: IMEI').click();
    await textOf(cell(page, 0, 'pattern')).toBe(imei.pattern);
    await press(page, 'Control+z');
    await textOf(drafts(page)).toContain('1 row is not saved');

    await pick(page, 0, 'example');
    await type(page, 'abc\n');
    await stored('value_format', imei.id).toMatchObject({
      pattern: '[a-z]+',
      example: 'abc',
      version: imei.version + 1,
    });
    await drafts(page).waitFor({ state: 'detached' });
  });

  test('a new row is typed below the last, and a required field that is hidden is asked for', async () => {
    const page = await site.open('maeve', '/r/model?columns=name,lifetime_months&sort=name');
    await pick(page, 0, 'name');
    await press(page, 'Control+ArrowDown', 'ArrowDown');
    await type(page, 'Aero stand\t12\n');
    await textOf(drafts(page)).toContain('New model Category is required.');
    await button(page, 'Review: New model').click();
    await choose(page, 'Category', 'Desk equipment');
    await button(page, 'Save').click();
    await textOf(row(page, 0)).toBe('Aero stand 12');
    expect(await site.admin.list('model', { search: 'Aero' })).toHaveLength(1);
  });

  test("a spreadsheet's block adds rows, is found by the filter builder, and is copied back", async () => {
    const page = await site.open('maeve', MODELS, CLIPBOARD);
    await pick(page, 0, 'name');
    await press(page, 'Control+ArrowDown', 'ArrowDown');
    await paste(page, '"Rack 19"", deep"\tdesk equipment\t480\t€1,200.00\r\n=Shelf\tLaptops\t590\t5\r\n');
    await eventually(() => site.admin.list('model', { filter: 'lifetime_months > 400' })).toMatchObject([
      { name: 'Rack 19", deep', floor_value: '1200.00' },
      { name: '=Shelf', lifetime_months: 590 },
    ]);

    await button(page, 'Filter').click();
    await button(page, 'Add filter').click();
    await choose(page, 'Field of filter 1', 'Lifetime in months');
    await choose(page, 'Condition of filter 1', 'is more than');
    await control(page, 'Value of filter 1').fill('500');
    await press(page, 'Escape');
    await page.getByText('1 model', { exact: true }).waitFor();
    await row(page, 2).waitFor({ state: 'detached' });
    await pick(page, 0, 'name');
    await press(page, 'Control+a', 'Control+c');
    await clipboard(page).toBe("'=Shelf\tLaptops\t590\t5.00");
    await press(page, 'Control+z');
    await heading(page, 'No models match').waitFor();
  });

  test('rows come and follow changes while their count is slow, and the count then leads to the last', async () => {
    const requests = Array.from({ length: 350 }, (_, index) => ({
      method: 'POST',
      path: '/api/records/location',
      body: { name: `Yard ${index + 100}` },
    }));
    ok(await site.admin.post('/batch', { requests }));
    const page = await site.open('admin', '/api/health');
    let count = () => {};
    const counted = new Promise<void>((resolve) => (count = resolve));
    await page.route('**/api/aggregate/**', (route) => counted.then(() => route.continue()));
    await page.goto('/r/location?where=name:starts:Yard&sort=name');
    await textOf(cell(page, 0, 'name')).toBe('Yard 100');
    for (const name of ['Yard 099', 'Yard 098']) {
      await site.admin.create('location', { name });
      await textOf(cell(page, 0, 'name')).toBe(name);
    }
    count();
    await page.getByText('352 locations').waitFor();
    await pick(page, 0, 'name');
    await press(page, 'Control+End');
    await textOf(cell(page, 351, 'name')).toBe('Yard 449');
    await page.unrouteAll({ behavior: 'wait' });
  });

  test('two people edit one row: other fields merge, and on the same field the second chooses', async () => {
    const path = `${MODELS}&search=lumen`;
    const [maeve, admin] = await Promise.all([site.open('maeve', path), site.open('admin', path)]);
    const pro = await find('model', 'name == "Lumen Pro 16"');
    await pick(maeve, 1, 'lifetime_months');
    await type(maeve, '6');
    await pick(admin, 1, 'floor_value');
    await type(admin, '250\n');
    await site.admin.create('model', { name: 'Lumen 1', category: pro.category });
    await textOf(row(maeve, 2)).toBe('Lumen Pro 16 Laptops 60 €250.00');
    await type(maeve, '6\t');
    await stored('model', pro.id).toMatchObject({ lifetime_months: 66, floor_value: '250.00' });
    await cursor(maeve).toBe('2 floor_value');

    await type(maeve, '111');
    await textOf(cell(admin, 2, 'lifetime_months')).toBe('66');
    await pick(admin, 2, 'floor_value');
    await type(admin, '222\n');
    await textOf(cell(maeve, 2, 'floor_value')).toBe('€222.00');
    await press(maeve, 'Enter');
    await textOf(drafts(maeve)).toContain('Yours: “€111.00”. Theirs: “€222.00”.');
    await stored('model', pro.id).toMatchObject({ floor_value: '222.00' });
    await button(maeve, 'Keep yours: Lumen Pro 16').click();
    await textOf(cell(admin, 2, 'floor_value')).toBe('€111.00');

    // Undoing does not quietly overwrite what the other has saved since.
    await pick(admin, 0, 'name');
    await press(admin, 'Control+z');
    await button(admin, 'Keep theirs: Lumen Pro 16').click();
    await drafts(admin).waitFor({ state: 'detached' });
    await stored('model', pro.id).toMatchObject({ floor_value: '111.00' });
  });

  test('selected rows take an action, an edit or a deletion, with the outcome of each', async () => {
    const { category } = await find('model', 'name == "Vista 27 monitor"');
    const model = (await site.admin.create('model', { name: 'Zed lamp', category })).id;
    const lamps = [];
    for (const name of ['Working', 'In repair', 'Working'])
      lamps.push(
        await site.admin.create('asset', {
          model,
          status: (await find('status_label', `name == "${name}"`)).id,
        }),
      );
    const page = await site.open('maeve', '/assets?search=zed');
    const dialog = page.getByRole('dialog');
    const now = (field: string) =>
      eventually(async () =>
        (await site.admin.list('asset', { search: 'zed', sort: 'tag' })).map((lamp) => lamp[field]),
      );

    await page.getByRole('checkbox', { name: 'Select row 1' }).click();
    await page.getByRole('checkbox', { name: 'Select row 2' }).click({ modifiers: ['Shift'] });
    await button(page, 'Check out').click();
    await choose(page, 'Or to a location', 'Boardroom');
    await button(dialog, 'Check out').click();
    await textOf(dialog).toMatch(
      new RegExp(`Check out: done for 1 of 2 ${lamps[1].tag} .*In repair.* ${lamps[0].tag} Done`),
    );
    await now('custody').toEqual(['checked_out', 'available', 'available']);
    await button(dialog, 'OK').click();
    await page.getByText('1 selected').waitFor();

    await press(page, 'Control+a', 'Shift+Space');
    await button(page, 'Edit a field').click();
    await choose(page, 'Field', 'Cost');
    await control(page, 'New value').fill('19.9');
    await button(dialog, 'Save').click();
    await now('cost').toEqual(['19.90', '19.90', '19.90']);
    await page.getByText('Change cost: done for 3 assets.').waitFor();
    await press(page, 'Control+z');
    await now('cost').toEqual([null, null, null]);

    await button(page, 'Redo').click();
    await textOf(cell(page, 2, 'book_value')).toBe('€19.90');
    await page.getByRole('checkbox', { name: 'Select all rows' }).click();
    await button(page, 'Delete').click();
    await button(dialog, 'Delete').click();
    await textOf(dialog).toContain('Delete: done for 2 of 3');
    await now('tag').toEqual([lamps[0].tag]);
    await press(page, 'Escape', 'Control+z');
    await now('tag').toEqual(lamps.map(({ tag }) => tag));
  });

  test('on a phone, ticked cards are edited together', async () => {
    const page = await site.open('maeve', '/r/model?search=lumen', { ...PHONE, ...TOUCH });
    const lumens = await site.admin.list('model', { search: 'lumen' });
    for (const { name } of lumens.slice(0, 2))
      await page.getByRole('checkbox', { name: `Select ${name}`, exact: true }).tap();
    await page.getByText('2 selected').waitFor();
    await expectAccessible(page, 'ticked cards');
    await button(page, 'Edit a field').tap();
    await choose(page, 'Field', 'Written off over');
    await control(page, 'New value').fill('77');
    await button(page.getByRole('dialog'), 'Save').tap();
    await page.getByText('done for 2 models.').waitFor();
    expect(await site.admin.list('model', { filter: 'write_off_months == 77' })).toMatchObject(
      lumens.slice(0, 2).map(({ id }) => ({ id })),
    );
    expect(await page.getByRole('checkbox', { checked: true }).count()).toBe(0);
  });

  test('columns are arranged, rows are grouped with subtotals, and the view is saved and shared', async () => {
    const page = await site.open('maeve', '/assets?columns=tag,model,custody,book_value');
    const query = (name: string) => eventually(() => new URL(page.url()).searchParams.get(name));
    const menu = (name: string) => page.getByRole('menuitem', { name });

    await pick(page, 0, 'custody');
    await press(page, 'ArrowUp', 'Shift+ArrowLeft');
    await query('columns').toBe('tag,custody,model,book_value');
    const { width } = (await header(page, 'custody').boundingBox())!;
    await press(page, 'Alt+ArrowRight');
    await query('widths').toMatch(/custody:\d+/);
    expect((await header(page, 'custody').boundingBox())!.width).toBeGreaterThan(width);
    await press(page, 'Alt+ArrowDown');
    await menu('Group by this column').press('Enter');
    await header(page, 'model').click({ button: 'right' });
    await menu('Pin').click();
    await query('pinned').toBe('model');
    await header(page, 'book_value').hover();
    await page.mouse.down();
    const tag = (await header(page, 'tag').boundingBox())!;
    await page.mouse.move(tag.x + 30, tag.y + 10, { steps: 8 });
    await page.mouse.up();
    await query('columns').toBe('model,book_value,tag,custody');

    const { groups } = ok(
      await site.admin.get('/aggregate/asset', { screen: 'assets', group: 'custody', sum: 'book_value' }),
    );
    const euros = new Intl.NumberFormat('en-IE', { style: 'currency', currency: 'EUR' });
    const [inStore, out] = ['In store', 'Checked out'].map(
      (label, index) => `${label} ${groups[index].count} ${euros.format(groups[index].sum.book_value)}`,
    );
    await textOf(row(page, 0)).toBe(inStore);
    await textOf(cell(page, 1, 'custody')).toBe('In store');
    await cell(page, 0, 'tag').click();
    await textOf(row(page, 1)).toBe(out);
    await textOf(cell(page, 2, 'custody')).toBe('Checked out');

    for (const [name, shared] of [
      ['Only mine', false],
      ['By custody', true],
    ] as const) {
      await button(page, shared ? 'Only mine' : 'Views').click();
      await menu('Save as a new view').click();
      await control(page, 'Name').fill(name);
      await control(page, 'Share with everyone').setChecked(shared);
      await button(page, 'Save').click();
    }
    await button(page, 'By custody').waitFor();
    await header(page, 'tag').click({ button: 'right' });
    await menu('Hide').click();
    await button(page, 'By custody (changed)').click();
    await menu('Save the changes').click();
    await button(page, 'By custody').waitFor();

    const astrid = await site.open('astrid', '/assets', PHONE);
    await button(astrid, 'Views').click();
    await astrid.getByRole('menuitem', { name: 'By custody' }).waitFor();
    expect(await astrid.getByRole('menuitem', { name: 'Only mine' }).count()).toBe(0);
    await astrid.getByRole('menuitem', { name: 'By custody' }).click();
    await button(astrid, out!).click();
    await eventually(() => astrid.getByRole('main').getByRole('listitem').count()).toBe(groups[1].count);
    expect(new URL(astrid.url()).searchParams.get('columns')).toBe('model,book_value,custody');
    await expectAccessible(astrid, 'grouped cards');
  });

  test("a ref's list opens where it fits, and a group's label stays whole", async () => {
    const page = await site.open('maeve', '/assets?columns=book_value,model,tag');
    await pick(page, 15, 'model');
    await press(page, 'Enter');
    await page.getByRole('option').nth(5).waitFor();
    await eventually(() =>
      page.getByRole('listbox').evaluate((list) => list.getBoundingClientRect().bottom),
    ).toBeLessThan(800);

    await page.goto('/assets?columns=book_value,model,tag&group=custody');
    const label = cell(page, 0, 'book_value').getByText('In store');
    await label.waitFor();
    await eventually(() =>
      label.evaluate((text) => text.closest('strong')!.scrollWidth - text.closest('strong')!.clientWidth),
    ).toBe(0);
    expect((await label.boundingBox())!.width).toBeGreaterThan(40);
  });

  test('a dashboard leads to the records behind a figure, and a reader changes nothing', async () => {
    const page = await site.open('astrid', '/overview', CLIPBOARD);
    const count = async (filter = 'true') => `${(await site.admin.list('asset', { filter })).length} assets`;
    await page
      .getByRole('link', { name: /Checked out/ })
      .first()
      .click();
    await heading(page, 'Checked out').waitFor();
    await page.getByText(await count("custody == 'checked_out'"), { exact: true }).waitFor();
    await pick(page, 0, 'model');
    await paste(page, 'Zed lamp');
    await page.getByText('0 cells pasted. Left as it was: Model.').waitFor();
    await button(page, 'Show all assets').click();
    await page.getByText(await count(), { exact: true }).waitFor();
  });

  test.each(['light', 'dark'] as const)('it is accessible in %s', async (colorScheme) => {
    const page = await site.open('maeve', `${MODELS}&group=category`, { colorScheme });
    await pick(page, 1, 'lifetime_months');
    await type(page, 'many\n');
    await drafts(page).waitFor();
    await press(page, 'Shift+ArrowDown', 'Shift+Space', 'ArrowLeft', 'Enter');
    await page.getByRole('option', { name: 'Laptops' }).waitFor();
    await expectAccessible(page, 'groups, a draft, selected rows and an editor');
    await press(page, 'Escape');
    await page.getByRole('button', { name: /^Columns/ }).click();
    await button(page, 'Pin Name').waitFor();
    await expectAccessible(page, 'the columns');
    await press(page, 'Escape');
    await button(page, 'Delete').click();
    await button(page.getByRole('dialog'), 'Delete').click();
    await button(page, 'OK').waitFor();
    await expectAccessible(page, 'outcomes');
  });
});
