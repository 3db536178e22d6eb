import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { ok } from '../support/client.ts';
import {
  cell,
  clipboard,
  CLIPBOARD,
  cursor,
  drafts,
  paste,
  pick,
  press,
  row,
  selected,
  type,
} from './grid-support.ts';
import { eventually, expectAccessible, hasChromium, textOf, useSite } from './support.ts';

// No example has a warning on an update, a German locale, or a column of every type.
const ORDERS = `
format: 1
app: { name: Orders, locale: de-DE, timezone: Asia/Tokyo }
entities:
  client:
    title: name
    key: code
    fields: { name: text, code: { type: integer, unique: true } }
  order:
    fields:
      item: { type: text, required: true }
      note: longtext
      client: { type: ref, to: client }
      size: { type: choice, values: { s: { label: Klein }, l: { label: Groß } } }
      tags: { type: choice, multiple: true, values: { a: { label: 'Holz, roh' }, b: { label: Metall } } }
      price: { type: decimal, currency: EUR }
      paid: boolean
      due: date
      at: datetime
      opens: time
      scan: file
  line:
    fields: { name: text, place: integer }
rules:
  order:
    - { check: 'price == null || price < 5000', warn: true, message: Das ist teuer. }
    - { lock: paid && size == 'l', message: Bezahlt ist bezahlt. }
`;
const ALL = '/r/order?columns=item,note,client,size,tags,price,paid,due,at,opens';

describe.skipIf(!hasChromium)('the grid and spreadsheets', () => {
  const site = useSite((folder) => {
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, 'app.yaml'), ORDERS);
  });
  const german = { ...CLIPBOARD, locale: 'de-DE' };
  const wide = { ...german, viewport: { width: 2200, height: 700 } };
  const orders = (search = '') => eventually(() => site.admin.list('order', { search }));
  const clients: string[] = [];
  beforeAll(async () => {
    for (const [code, name] of ['Ärzte AG', 'Meier', 'Meier'].entries())
      clients.push((await site.admin.create('client', { name, code: code + 10 })).id);
  });

  test('a block is pasted into an empty table, copied back, and undone', async () => {
    const page = await site.open('admin', ALL, wide);
    await pick(page, 0, 'item');
    await paste(
      page,
      [
        '=1+1\t"Zwei\nZeilen, ""zitiert"""\tärzte ag\tKLEIN\tHolz, roh, Metall\t1.234,50 €\tWAHR\t01.03.2026\t02.03.2026 00:30\t9:30',
        '5" Nagel\t\t12\t\t\t-3\tnein\t\t\t',
        'Dritte\t\tMeier\tMittel\t\t1.5\t\t\t\t',
        '',
      ].join('\r\n'),
    );
    await orders().toMatchObject([
      {
        item: '=1+1',
        note: 'Zwei\nZeilen, "zitiert"',
        client: clients[0],
        size: 's',
        tags: ['a', 'b'],
        price: '1234.50',
        paid: true,
        due: '2026-03-01',
        at: '2026-03-01T15:30:00.000Z',
        opens: '09:30:00',
      },
      { item: '5" Nagel', client: clients[2], price: '-3.00', paid: false },
    ]);
    await textOf(drafts(page)).toContain(
      'Client: „Meier“ passt zu mehreren Einträgen. Wählen Sie einen aus der Liste. Size hat keine Option „Mittel“.',
    );
    await page.getByText('2 Orders', { exact: true }).waitFor();
    await selected(page).toBe(30);

    await press(page, 'Shift+ArrowUp', 'Control+c');
    await clipboard(page).toBe(
      `'=1+1\t"Zwei\nZeilen, ""zitiert"""\tÄrzte AG\tKlein\tHolz, roh, Metall\t1234,50\tJa\t01.03.2026\t02.03.2026 00:30\t09:30\n` +
        '5" Nagel\t\tMeier\t\t\t-3,00\tNein\t\t\t',
    );
    await pick(page, 3, 'item');
    await press(page, 'Control+v');
    await orders().toMatchObject([{}, {}, { item: '=1+1', tags: ['a', 'b'] }, { client: clients[2] }]);

    await press(page, 'Control+z', 'Control+z');
    await orders().toEqual([]);
    await drafts(page).waitFor({ state: 'detached' });
    await press(page, 'Control+y');
    await orders().toMatchObject([{ item: '=1+1' }, { item: '5" Nagel' }]);
    await textOf(drafts(page)).toContain('1 Zeile ist nicht gespeichert');
  });

  test('the warnings of a paste are asked once, and declined rows stay as drafts', async () => {
    const page = await site.open('admin', '/r/order?columns=item,price&where=item:starts:Los', german);
    await site.admin.create('order', { item: 'Los 0' });
    await pick(page, 0, 'item');
    await paste(page, 'Los 1\t6000\nLos 2\t10\nLos 3\t7000\nLos 4\t8000');
    const dialog = page.getByRole('dialog');
    await textOf(dialog.getByRole('alert')).toBe('Das ist teuer. (3 Zeilen)');
    await press(page, 'Escape');
    await textOf(drafts(page)).toContain('3 Zeilen sind nicht gespeichert');
    await orders('Los').toMatchObject([{ item: 'Los 0' }, { item: 'Los 2' }]);
    await drafts(page).getByRole('button').first().click();
    await dialog.locator('[type=submit]').click();
    await orders('Los').toMatchObject(['6000.00', '10.00', '7000.00', '8000.00'].map((price) => ({ price })));
    await drafts(page).waitFor({ state: 'detached' });
  });

  test('each type has its control, and a locked row says why', async () => {
    const { id } = await site.admin.create('order', { item: 'Regal' });
    const page = await site.open('admin', `${ALL},scan&search=Regal`, wide);
    await pick(page, 0, 'note');
    await type(page, 'a');
    await press(page, 'Shift+Enter');
    await type(page, 'b\t');
    await press(page, 'Enter');
    await page.getByRole('option', { name: 'Ärzte AG' }).click();
    await type(page, '\tkl\t');
    await type(page, 'met\nholz');
    await expectAccessible(page, 'the choices of a cell');
    await type(page, '\t2,5\t \t1.3.26\t1.3.26 8:00\t930\t\n');
    await page
      .getByRole('dialog')
      .locator('[type=file]')
      .setInputFiles({ name: 'plan.txt', mimeType: 'text/plain', buffer: Buffer.from('plan') });
    await page.getByRole('dialog').getByRole('link', { name: 'plan.txt' }).waitFor();
    await page.getByRole('dialog').locator('[type=submit]').click();
    await orders('Regal').toMatchObject([
      {
        note: 'a\nb',
        client: clients[0],
        size: 's',
        price: '2.50',
        paid: true,
        due: '2026-03-01',
        at: '2026-02-28T23:00:00.000Z',
        opens: '09:30:00',
        scan: { name: 'plan.txt' },
      },
    ]);
    expect((await site.admin.read('order', id)).tags.sort()).toEqual(['a', 'b']);
    await cursor(page).toBe('0 scan');

    await cell(page, 0, 'size').dblclick();
    await page.getByRole('option', { name: 'Groß' }).click();
    await page.waitForResponse(
      async (reply) => reply.url().endsWith('/permissions') && (await reply.json()).locked,
    );
    await eventually(async () => {
      await press(page, 'Escape', 'F2');
      return page.getByText('Bezahlt ist bezahlt.').count();
    }).toBe(1);
  });

  test('a long list keeps its place through changes, and copies rows that were never in view', async () => {
    const requests = Array.from({ length: 600 }, (_, place) => ({
      method: 'POST',
      path: '/api/records/line',
      body: { name: `Line ${place}`, place },
    }));
    ok(await site.admin.post('/batch', { requests }));
    const page = await site.open('admin', '/r/line?sort=place', german);
    await page.getByText('600 Lines').waitFor();
    await pick(page, 0, 'place');
    await press(page, 'Control+Shift+ArrowDown', 'Control+c');
    await clipboard(page).toBe(requests.map(({ body }) => body.place).join('\n'));

    await pick(page, 590, 'name');
    await press(page, 'PageUp', 'PageUp', 'ArrowDown', 'Shift+ArrowDown');
    const focused = page.locator('[role=gridcell]:focus');
    const [name, { y }] = [await focused.innerText(), (await focused.boundingBox())!];
    const place = Number(name.slice(5));
    await site.admin.create('line', { name: 'First', place: -1 });
    await cursor(page).toBe(`${place + 1} name`);
    await selected(page).toBe(2);
    await eventually(async () => (await focused.boundingBox())?.y).toBe(y);

    // A row whose new value sorts it elsewhere stays put until it is left.
    await press(page, 'ArrowRight');
    await type(page, '-5');
    const reloaded = page.waitForResponse(/records\/line\?/);
    await press(page, 'Shift+Tab');
    await reloaded;
    await type(page, 'Moved\n');
    await textOf(focused).toBe(`Line ${place + 1}`);
    await press(page, 'Control+Home');
    await textOf(row(page, 0)).toBe('Moved -5');
  });
});
