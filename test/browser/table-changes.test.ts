import type { Page } from 'playwright-core';
import { describe, expect, test } from 'vitest';
import { ok } from '../support/client.ts';
import {
  cell,
  CLIPBOARD,
  drafts,
  header,
  holdRequests,
  loseNextReply,
  paste,
  pick,
  press,
  row,
  tick,
  type,
} from './grid-support.ts';
import {
  button,
  choose,
  control,
  eventually,
  hasChromium,
  heading,
  PHONE,
  testApp,
  textOf,
  useSite,
} from './support.ts';

const BATCH = '**/api/batch?*';

describe.skipIf(!hasChromium)('a change in a table does what it says, once', () => {
  const site = useSite(testApp('grocer'));
  const orders = (prefix: string) =>
    site.admin.list('order', { filter: `name.startsWith("${prefix}")`, sort: 'name', limit: 1000 });
  const stored = (prefix: string, field = 'name') =>
    eventually(async () => (await orders(prefix)).map((order) => order[field]));

  async function make(batch: string, count: number) {
    const requests = Array.from({ length: count }, (_, index) => ({
      method: 'POST',
      path: '/records/order',
      body: { name: `${batch} ${index + 100}`, batch, margin: index },
    }));
    ok(await site.admin.post('/batch', { requests }));
    return orders(batch);
  }

  const address = (batch: string) =>
    `/r/order?where=batch:is:${batch}&sort=name&columns=name,batch,margin,reminders`;
  const open = (batch: string) => site.open('admin', address(batch), CLIPBOARD);

  async function editField(page: Page, label: string, value: string) {
    await button(page, 'Edit a field').click();
    await choose(page, 'Field', label);
    await control(page, 'New value').fill(value);
    await button(page.getByRole('dialog'), 'Save').click();
  }

  test('Undo takes back an edit of ticked rows, and says so only where it did', async () => {
    await make('undo', 2);
    const page = await open('undo');
    await tick(page, 1);
    await tick(page, 2);
    await editField(page, 'Margin', '7');
    await textOf(cell(page, 1, 'margin')).toBe('7');
    await tick(page, 1);
    await button(page, 'Remind').click();
    await textOf(cell(page, 0, 'reminders')).toBe('1');
    await button(page, 'Undo').click();
    await page.getByText('That cannot be undone.').waitFor();
    await stored('undo', 'margin').toEqual([7, 7]);
    await button(page, 'Undo').click();
    await page.getByText('Undone.').waitFor();
    expect(await orders('undo')).toMatchObject([{ margin: 0 }, { margin: 1 }]);

    // An undo that comes while the edit is on its way is meant for that edit.
    await tick(page, 2);
    const release = await holdRequests(page, BATCH);
    await editField(page, 'Margin', '9');
    await button(page, 'Undo').click();
    release();
    await page.getByText('Undone.').waitFor();
    expect(await orders('undo')).toMatchObject([{ margin: 0 }, { margin: 1, version: 5 }]);
  });

  test('rows that are pasted past the end of a view stay on show, though they do not match it', async () => {
    await make('past', 1);
    const page = await open('past');
    await pick(page, 0, 'name');
    await paste(page, 'past a\tpast\npast b\tpast\npast c\tother\npast d\t');
    await page.getByText('3 orders added.').waitFor();
    await page.getByText('2 new rows are saved but do not match this view.').waitFor();
    await textOf(row(page, 3)).toBe('past d 0');
    await pick(page, 3, 'batch');
    await type(page, 'past\n');
    await page.getByText('1 new row is saved but does not match this view.').waitFor();
    await textOf(cell(page, 3, 'name')).toBe('past c');
    await press(page, 'Control+z', 'Control+z');
    await stored('past').toEqual(['past 100']);
    await page.getByText('not match this view').waitFor({ state: 'detached' });
  });

  test('a row that leaves the view loses its tick, and one that is only far away keeps it', async () => {
    const [moved, gone, last] = await make('tick', 250);
    const page = await open('tick');
    for (const number of [1, 2, 3]) await tick(page, number);
    await button(page, 'Edit a field').click();
    await site.admin.update('order', moved.id, { name: 'tick 999' });
    await site.admin.update('order', gone.id, { batch: 'other' });
    await heading(page, 'Edit 2 orders').waitFor();
    await choose(page, 'Field', 'Reminders');
    await control(page, 'New value').fill('5');
    await button(page.getByRole('dialog'), 'Save').click();
    await page.getByText('done for 2 orders.').waitFor();
    expect(await site.admin.list('order', { filter: 'reminders == 5' })).toMatchObject([
      { id: moved.id },
      { id: last.id },
    ]);

    await page.goto('/r/order?search=tick&group=batch&columns=name');
    await tick(page.locator('[data-row="1"]'), 1);
    await page.getByText('1 selected').waitFor();
    await cell(page, 0, 'name').click();
    await page.getByText('1 selected').waitFor({ state: 'detached' });

    await page.setViewportSize(PHONE.viewport);
    await page.goto(address('tick'));
    await page.getByRole('checkbox', { name: `Select ${last.name}` }).click();
    await page.getByText('1 selected').waitFor();
    await site.admin.update('order', last.id, { batch: 'other' });
    await page.getByText('1 selected').waitFor({ state: 'detached' });
  });

  test('a view whose filter cannot be applied shows no rows, totals or export', async () => {
    await make('view', 2);
    const query = 'where=batch:is:view&where=margin:under:4711';
    ok(
      await site.admin.post('/views', {
        entity: 'order',
        screen: null,
        name: 'Thin margins',
        shared: true,
        query,
      }),
      201,
    );
    await site.admin.create('user', { name: 'Pat', email: 'pat@example.com', roles: ['packer'] });
    await site.givePasswords('pat');
    const page = await site.open('pat', '/r/order');
    const stopped = heading(page, 'This view cannot be shown');
    await button(page, 'Views').click();
    await page.getByRole('menuitem', { name: 'Thin margins' }).click();
    await stopped.waitFor();
    expect(await page.getByRole('row').count()).toBe(0);
    expect(await button(page, 'Export').isDisabled()).toBe(true);
    expect(page.url()).not.toMatch(/4711|margin/);
    await button(page, 'Show the rows without that filter').click();
    await page.getByText('2 orders', { exact: true }).waitFor();
    await button(page, 'Views').waitFor();

    for (const where of [
      'margin:over:1',
      'gone:filled',
      'reminders:contains:1',
      'reminders:is:many',
      'country:none:Atlantis',
    ]) {
      await page.evaluate((next) => history.pushState(null, '', next), '/r/order');
      await stopped.waitFor({ state: 'detached' });
      await page.evaluate((next) => history.pushState(null, '', next), `/r/order?where=${where}`);
      await stopped.waitFor();
    }
  });

  test('after a lost reply, a row is made once, whether it is retried, typed on, reloaded or undone', async () => {
    await make('lost', 1);
    const page = await site.open(
      'admin',
      '/r/order?where=name:starts:lost&sort=name&columns=name,margin',
      CLIPBOARD,
    );
    page.on('dialog', (asked) => void asked.accept());
    async function losing(gesture: () => Promise<void>) {
      await pick(page, 0, 'name');
      await press(page, 'Control+End', 'Home', 'ArrowDown');
      await loseNextReply(page, BATCH);
      await gesture();
      await drafts(page).waitFor();
    }
    async function settled(...names: string[]) {
      await drafts(page).waitFor({ state: 'detached' });
      await page.getByText('Saving…').waitFor({ state: 'detached' });
      await stored('lost').toEqual(['lost 100', ...names]);
      await eventually(() => page.locator('[role=row][data-row]').count()).toBe(names.length + 2);
    }

    await losing(() => type(page, 'lost a\n'));
    await button(page, 'Try again').click();
    await settled('lost a');

    await losing(() => type(page, 'lost b\t'));
    await type(page, '5\n');
    await settled('lost a', 'lost b');
    await stored('lost', 'margin').toEqual([0, null, 5]);

    await losing(() => paste(page, 'lost c\nlost d'));
    await page.reload();
    await button(page, 'Try again').click();
    await settled('lost a', 'lost b', 'lost c', 'lost d');

    await losing(() => paste(page, 'lost e\nlost f'));
    await press(page, 'Control+z');
    await page.getByText('Undone.').waitFor();
    await settled('lost a', 'lost b', 'lost c', 'lost d');
  });

  test('after a lost reply, a command on ticked rows and its undoing are carried out once', async () => {
    await make('bulk', 2);
    const page = await open('bulk');
    const selectAll = () => page.getByRole('checkbox', { name: 'Select all rows' }).click();
    await selectAll();
    await loseNextReply(page, BATCH);
    await button(page, 'Remind').click();
    await textOf(cell(page, 0, 'reminders')).toBe('1');
    await button(page, 'OK').click();
    await button(page, 'Remind').click();
    await page.getByText('Remind: done for 2 orders.').waitFor();
    await stored('bulk', 'reminders').toEqual([1, 1]);

    await selectAll();
    await loseNextReply(page, BATCH);
    await editField(page, 'Margin', '8');
    await button(page, 'Try again').click();
    await page.getByText('Change margin: done for 2 orders.').waitFor();
    await button(page, 'Undo').click();
    await stored('bulk', 'margin').toEqual([0, 1]);

    await selectAll();
    await button(page, 'Delete').click();
    await button(page.getByRole('dialog'), 'Delete').click();
    await page.getByText('Delete: done for 2 orders.').waitFor();
    await loseNextReply(page, BATCH);
    await button(page, 'Undo').click();
    await page.getByText('Undo again to finish.').waitFor();
    await button(page, 'Undo').click();
    await page.getByText('Undone.').waitFor();
    await stored('bulk', 'margin').toEqual([0, 1]);
  });

  test('a double click runs a command once, and saves a view once, also when the reply is lost', async () => {
    await make('twice', 1);
    const page = await open('twice');
    await tick(page, 1);
    await button(page, 'Remind').dblclick();
    await page.getByText('Remind: done for 1 order.').waitFor();
    await stored('twice', 'reminders').toEqual([1]);

    for (const name of ['Twice', 'Twice lost']) {
      await button(page, name === 'Twice' ? 'Views' : 'Twice').click();
      await page.getByRole('menuitem', { name: 'Save as a new view' }).click();
      await control(page, 'Name').fill(name);
      if (name === 'Twice lost') {
        await loseNextReply(page, '**/api/views');
        await press(page, 'Enter');
        await page.getByRole('dialog').getByRole('alert').waitFor();
      }
      await button(page, 'Save').dblclick();
      await button(page, name).waitFor();
    }
    const { items } = ok(await site.admin.get('/views', { entity: 'order' }));
    expect(items.filter(({ name }: { name: string }) => name.startsWith('Twice'))).toHaveLength(2);
  });

  test('renaming a view does not share it again, nor bring back its old filter', async () => {
    const view = { entity: 'order', screen: null, name: 'Stale', shared: true, query: 'where=batch:is:a' };
    const { id } = ok(await site.admin.post('/views', view), 201);
    const page = await site.open('admin', '/r/order');
    await button(page, 'Views').click();
    await page.getByRole('menuitem', { name: 'Stale' }).click();
    await button(page, 'Stale').click();
    await page.getByRole('menuitem', { name: /^Rename/ }).click();
    await control(page, 'Name').fill('Fresh');
    const elsewhere = { shared: false, query: 'where=batch:is:b' };
    ok(await site.admin.send('PUT', `/views/${id}`, { ...view, ...elsewhere }));
    await button(page, 'Save').click();
    await page.getByRole('dialog').waitFor({ state: 'detached' });
    expect(ok(await site.admin.get('/views', { entity: 'order' })).items).toContainEqual(
      expect.objectContaining({ id, name: 'Fresh', ...elsewhere }),
    );
  });

  // It changes the definition, so it comes last.
  test('a draft, an open cell and a dialog keep their text when their field is renamed', async () => {
    await make('rename', 2);
    const page = await site.open('admin', '/r/order?search=rename&sort=name');
    await page.route(BATCH, (route) => route.abort(), { times: 1 });
    await pick(page, 0, 'margin');
    await type(page, '41\n42');
    await drafts(page).waitFor();
    async function rename(from: string, to: string) {
      const { source: before, digest } = ok(await site.admin.get('/definition'));
      const source = before
        .replace(new RegExp(`${from}: .*`), `${to}: { type: integer, was: ${from} }`)
        .replace(`[${from}]`, `[${to}]`);
      const approved = ok(await site.admin.post('/definition/plan', { source }));
      ok(await site.admin.post('/definition/apply', { source, approved, digest }));
    }
    await rename('margin', 'profit');
    await header(page, 'profit').waitFor();
    await press(page, 'Enter');
    await button(page, 'Try again').click();
    await stored('rename', 'profit').toEqual([41, 42]);

    await tick(page, 1);
    await button(page, 'Edit a field').click();
    await choose(page, 'Field', 'Profit');
    await control(page, 'New value').fill('43');
    await rename('profit', 'gain');
    await eventually(() => control(page, 'Field').inputValue()).toBe('Gain');
    await button(page.getByRole('dialog'), 'Save').click();
    await stored('rename', 'gain').toEqual([43, 42]);
  });
});
