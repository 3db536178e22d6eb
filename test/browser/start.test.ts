import { describe, expect, test } from 'vitest';
import {
  chooseFiles,
  createAdmin,
  downloaded,
  dropFiles,
  expectAccessibleTwice,
  openRow,
  startLink,
  useEmptyFolder,
} from './files.ts';
import { loseNextReply, writesOf } from './shop-support.ts';
import { button, choose, control, eventually, hasChromium, heading, link, textOf } from './support.ts';

const FILES = {
  'old.csv': 'Thing,Count\nBall,4\nNet,2\n',
  'teams.csv': 'id,Name\n1,Reds\n2,Blues\n',
  'players.csv':
    'Season list\n\nName,team_id,Joined,Shirt,Locker\nAnn,2,03/04/2024,17,A\nBo,1,05/06/2024,29,B\nCy,2,07/08/2024,40,C\n',
};

describe.skipIf(!hasChromium)('starting from spreadsheets', () => {
  const site = useEmptyFolder({ NINEFOLD_MAX_UPLOAD_BYTES: '100000' });

  test('needs the printed link', async () => {
    const page = await site.open(null, '/');
    await heading(page, 'There is no app here yet').waitFor();
  });

  test('says why files are not taken', async () => {
    const page = await site.open(null, startLink(site));
    await chooseFiles(page, 'Choose files', {
      'scan.pdf': '%PDF-1.4',
      'huge.csv': 'a,b\n'.repeat(500_000),
      'teams.csv': FILES['teams.csv'],
    });
    await textOf(page.getByRole('alert')).toMatch(/scan.pdf is a PDF.*huge.csv has too many bytes/);
    await chooseFiles(page, 'Choose files', { 'teams.csv': 'a\n1\n' });
    await textOf(page.getByRole('alert')).toContain('teams.csv is here already');
    await textOf(page.getByRole('list', { name: 'Your files' })).toBe('teams.csv');
    await expectAccessibleTwice(page, 'files');
  });

  test('makes the app as corrected, and leads into it', async () => {
    const page = await site.open(null, startLink(site));
    const table = (name: string) => page.getByRole('navigation').getByRole('button', { name });
    const typeOf = (column: string) => eventually(() => control(page, `Type of ${column}`).inputValue());
    await button(page, 'Choose files').waitFor();
    await dropFiles(page, FILES);

    await table('Players').click();
    await typeOf('team_id').toBe('Link to Teams');
    await typeOf('Shirt').toBe('Whole number');
    await textOf(page.getByRole('region', { name: 'Players' })).toMatch(
      /Row 1 stands above the header.*Ann Bo Cy/,
    );
    expect(await button(page, 'Create app').isDisabled()).toBe(true);
    await expectAccessibleTwice(page, 'proposal');

    await page.getByLabel('Day first: April 3').check();
    await eventually(() => control(page, 'Dates and numbers').inputValue()).toBe('English (United Kingdom)');
    await textOf(page.getByRole('main')).toContain('03/04/2026 means April 3');
    await control(page, 'Dates and numbers').fill('austra');
    await page.keyboard.press('Enter');
    await page.getByRole('listbox').waitFor({ state: 'hidden' });
    await control(page, 'Time zone').fill('kolkata');
    await control(page, 'Type of Shirt').click();
    await page.getByRole('option', { name: 'Text', exact: true }).click();
    await control(page, 'Name of team_id').fill('Side');
    await control(page, 'Keep Locker').uncheck();
    await choose(page, 'Type of team_id', 'Lines of Teams');
    await typeOf('team_id').toBe('Lines of Teams');

    // A link to a table that is then left out is a problem until either is taken back.
    await table('Teams').click();
    await control(page, 'Include this table').uncheck();
    await textOf(page.getByRole('alert').first()).toContain('It cannot be that link');
    await control(page, 'Include this table').check();

    await button(page, 'Add or remove files').click();
    await button(page, 'Remove old.csv').click();
    await button(page, 'Review the tables').click();
    await page.reload();
    await textOf(page.getByRole('main')).toContain('2 tables · 1 link · 5 rows');
    await control(page, 'App name').fill('Club');
    const writes = writesOf(page);
    await button(page, 'Create app').dblclick();

    await createAdmin(page, 'Club');
    expect(writes.filter((path) => path === '/api/start/spreadsheets')).toHaveLength(1);
    await link(page, 'Teams').click();
    await openRow(page, 'Blues');
    await textOf(page.getByRole('table', { name: 'Players' })).toMatch(
      /^Name Joined Shirt Ann 3 Apr 2024 17 Cy 7 Aug 2024 40/,
    );
    const app = await (await page.request.get('/api/app')).json();
    expect(app).toMatchObject({ locale: 'en-AU', timezone: 'Asia/Kolkata' });
    const { items } = await (await page.request.get('/api/records/player?sort=name')).json();
    expect(items[0]).toMatchObject({ shirt: '17', side: expect.any(String) });
    expect(items[0]).not.toHaveProperty('locker');

    await page.goto(startLink(site));
    await heading(page, 'Teams').waitFor();
  });
});

describe.skipIf(!hasChromium)('starting from spreadsheets with a misspelt name', () => {
  const site = useEmptyFolder();

  test("lists the cells to mend, in the browser's language", async () => {
    const page = await site.open(null, startLink(site), { locale: 'de-DE' });
    await button(page, 'Dateien auswählen').waitFor();
    await dropFiles(page, {
      'Kunden.csv': 'Name,Ort\nAdler GmbH,Bonn\nBerg AG,Kiel\nConrad,Ulm\nDorn KG,Jena\n',
      'Rechnungen.csv':
        'Nr,Kunde,Datum\nR-1,Adler GmbH,25.03.2024\nR-2,Adler GbmH,04.05.2024\nR-3,Conrad,26.03.2024\nR-4,Dorn KG,27.03.2024\nR-5,Zeiss,28.03.2024\n',
    });
    await button(page.getByRole('alert'), 'Rechnungen').click();
    await textOf(page.getByRole('main')).toMatch(
      /Kunde: 2 Werte haben keinen Treffer in Kunden.*Tag zuerst, da die Spalte "25.03.2024" in Zeile 2 enthält/,
    );
    expect(await button(page, 'App anlegen').isDisabled()).toBe(true);
    await expectAccessibleTwice(page, 'cells without a match');
    await button(page, 'Vorschläge übernehmen').click();
    await choose(page, 'Was mit Zeiss geschehen soll', 'Zelle leer lassen');
    await textOf(page.getByRole('main')).toMatch(
      /nimmt "Adler GbmH" für "Adler GmbH".*In 1 Zelle leer gelassen.*"Zeiss" in Zeile 6.*2 Tabellen · 1 Verknüpfung/,
    );
    await button(page, 'Spalte als Text behalten').click();
    await textOf(page.getByRole('main')).toContain('2 Tabellen · 0 Verknüpfungen');
  });
});

describe.skipIf(!hasChromium)('starting from an example', () => {
  const site = useEmptyFolder();

  test('lets one in as a sample person, even where the first reply is lost', async () => {
    const page = await site.open(null, startLink(site));
    const example = page.getByRole('button', { name: /^Expenses/ });
    await loseNextReply(page, /\/api\/start\/example/);
    await example.click();
    await page.getByText('The server cannot be reached').waitFor();
    await example.click();
    await heading(page, 'Expenses is ready').waitFor();
    await expectAccessibleTwice(page, 'ready');
    expect(await link(page, 'Create my admin account').getAttribute('href')).toMatch(/#\S+$/);
    const { lines } = await downloaded(page, () => button(page, 'Download them').click());
    expect(lines).toContainEqual(
      expect.stringMatching(/^"Emma Lindqvist","employee","emma@example.com","\w+"$/),
    );

    await button(page, 'Sign in as Emma Lindqvist').click();
    await heading(page, 'My claims').waitFor();
    await page.getByRole('gridcell', { name: /^EXP-/ }).first().waitFor();
  });
});
