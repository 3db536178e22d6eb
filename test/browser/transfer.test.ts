import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { workbookOf } from '../sheets/files.ts';
import {
  chooseFiles,
  createAdmin,
  downloaded,
  dropFiles,
  expectAccessibleTwice,
  exportAs,
  startLink,
  useEmptyFolder,
} from './files.ts';
import {
  button,
  choose,
  control,
  eventually,
  expectAccessible,
  expenses,
  hasChromium,
  heading,
  link,
  textOf,
  useSite,
  workshop,
} from './support.ts';

describe.skipIf(!hasChromium)('import and export', () => {
  const site = useSite(expenses);
  const limits = async () =>
    Object.fromEntries((await site.admin.list('category')).map(({ name, limit }) => [name, limit]));

  test('refused rows come back with row, column and reason, and the corrected file goes in', async () => {
    await site.givePasswords('fiona');
    const before = await limits();
    const [known] = Object.keys(before);
    const page = await site.open('fiona', '/r/category');
    await link(page, 'Import').click();

    await chooseFiles(page, 'Choose a file', { 'limits.csv': `Name,Cap\n${known},77\nStamps,=lots\n,5\n` });
    await choose(page, 'Field for Cap', 'Limit');
    await page.getByLabel('Update the record with the same name').check();
    await textOf(page.getByRole('table', { name: 'Preview' })).toMatch(
      /€77.00 3 Stamps =lots Limit must be a number/,
    );
    await button(page, 'Import 3 rows').click();
    await textOf(page.getByRole('table', { name: 'Refused rows' })).toMatch(
      /3 Cap =lots Limit must be a number.* 4 Name /,
    );
    await expectAccessibleTwice(page, 'refused rows');
    const { name, lines } = await downloaded(page, () => button(page, 'Download').click());
    expect(name).toBe('limits - refused rows.csv');
    expect(lines).toEqual([
      '"Row","Column","Value","Reason"',
      expect.stringContaining(`"3","Cap","'=lots","Limit must be a number`),
      expect.stringMatching(/^"4","Name",/),
    ]);
    expect(await limits()).toEqual(before);

    // The mapping follows the headers, wherever they now stand.
    await dropFiles(page, { 'limits.csv': `Cap,Name\n77,${known}\n12.5,Stamps\n` });
    await button(page, 'Import 2 rows').waitFor();
    await button(page, 'Check only').click();
    await page.getByText('1 added, 1 updated, 0 unchanged.').waitFor();
    expect(await limits()).toEqual(before);
    await button(page, 'Import 2 rows').click();
    await heading(page, '2 rows imported').waitFor();
    await expectAccessible(page, 'imported');
    expect(await limits()).toEqual({ ...before, [known]: '77.00', Stamps: '12.50' });
    await link(page, 'Go to Categories').click();
    await page.getByRole('gridcell', { name: 'Stamps' }).waitFor();
  });

  test('someone who may only read a table is offered no import', async () => {
    await site.givePasswords('emma');
    const page = await site.open('emma', '/r/category');
    await button(page, 'Export').waitFor();
    expect(await link(page, 'Import').count()).toBe(0);
    await page.goto('/r/category/import');
    await heading(page, 'Nothing here').waitFor();
  });

  test("an export has the view's screen, search, filter, sort and columns", async () => {
    await site.givePasswords('emma');
    const view = { filter: 'owner.email == "emma@example.com" && total > 60', sort: 'total' };
    const wanted = await site.admin.list('claim', { ...view, search: 'er' });
    expect(wanted.length).toBeGreaterThan(1);
    expect(wanted.length).toBeLessThan((await site.admin.list('claim', view)).length);

    const page = await site.open('emma', '/');
    await heading(page, 'My claims').waitFor();
    await page.goto(`${page.url()}?search=er&where=total:over:60&sort=total&columns=number,total`);
    const csv = await exportAs(page, 'CSV');
    expect(csv.name).toBe('My claims.csv');
    expect(csv.lines).toEqual(['Number,Total', ...wanted.map(({ number, total }) => `${number},${total}`)]);
    expect(JSON.parse((await exportAs(page, 'JSON')).bytes.toString())).toMatchObject(
      wanted.map(({ number, total }) => ({ number, total })),
    );
    await button(page, 'Export').click();
    await page.getByRole('menu').waitFor();
    await expectAccessible(page, 'export menu');
  });
});

describe.skipIf(!hasChromium)('importing into an empty table', () => {
  const site = useSite((folder) => {
    workshop(folder);
    const rule =
      '{ check: hours == null || hours <= 40, warn: true, field: hours, message: That is over a week. }';
    const file = join(folder, 'app.yaml');
    writeFileSync(file, readFileSync(file, 'utf8').replace('rules:\n', `rules:\n  job: [${rule}]\n`));
  });

  test('shows progress, and a cancelled import changes nothing', async () => {
    const page = await site.open('admin', '/r/job/import');
    await chooseFiles(page, 'Choose a file', {
      'jobs.csv': `Summary,Hours\n${'Mend the gate,3\n'.repeat(200_000)}`,
    });
    await button(page, 'Import 200,000 rows').click();
    await page.locator('[role=dialog] [role=progressbar][aria-valuenow]').waitFor();
    await expectAccessible(page, 'progress');
    await button(page, 'Cancel').click();
    await page.getByText('The import was stopped.').waitFor();
    // Writes take turns, so this one answers only when the import has ended.
    await site.admin.post('/records/job', { summary: 'Afterwards' });
    expect(await site.admin.list('job')).toMatchObject([{ summary: 'Afterwards' }]);
  });

  test('lists the rows with a warning, and imports them once that is confirmed', async () => {
    const roofs = () => site.admin.list('job', { search: 'roof' });
    const page = await site.open('admin', '/r/job/import');
    await chooseFiles(page, 'Choose a file', {
      'jobs.csv': 'Summary,Hours\nPatch the roof,3\nNew roof,90\n',
    });
    await button(page, 'Import 2 rows').click();
    await textOf(page.getByRole('table', { name: 'Warnings' })).toMatch(
      /Reason 3 Hours 90 That is over a week.$/,
    );
    await expectAccessible(page, 'warnings');
    expect(await roofs()).toEqual([]);
    await button(page, 'Import 2 rows anyway').click();
    await heading(page, '2 rows imported').waitFor();
    expect(await roofs()).toHaveLength(2);
  });

  test('takes the chosen sheet, and its own export back unchanged', async () => {
    const page = await site.open('admin', '/r/customer');
    await heading(page, 'No customers here').locator('..').getByRole('link', { name: 'Import' }).click();
    const sheets = {
      Customers: [
        ['Name', 'Email'],
        ['Former', 'former@example.com'],
      ],
      Current: [
        ['Name', 'Email'],
        ['=Mill', 'mill@example.com'],
        ['Forge', 'forge@example.com'],
      ],
    };
    await chooseFiles(page, 'Choose a file', { 'book.xlsx': await workbookOf(sheets) });
    await eventually(() => control(page, 'Sheet').inputValue()).toBe('Customers');
    await choose(page, 'Sheet', 'Current');
    await button(page, 'Import 2 rows').click();
    await link(page, 'Go to Customers').click();
    await page.getByRole('gridcell', { name: '=Mill' }).waitFor();

    const { name, bytes } = await exportAs(page, 'Excel workbook', 'All fields, with record IDs');
    await link(page, 'Import').click();
    await chooseFiles(page, 'Choose a file', { [name]: bytes });
    await page.getByLabel('Update the record with the same record ID').check();
    await button(page, 'Import 2 rows').click();
    await page.getByText('0 added, 0 updated, 2 unchanged.').waitFor();
  });
});

describe.skipIf(!hasChromium).each([
  ['America/Los_Angeles', 'Pacific/Auckland'],
  ['Pacific/Auckland', 'America/Los_Angeles'],
])('with the server in %s', (serverZone, otherZone) => {
  const site = useEmptyFolder({ TZ: serverZone });

  test('plain dates stay the same, for a browser there and one across the date line', async () => {
    const first = await site.open(null, startLink(site), { timezoneId: serverZone });
    await chooseFiles(first, 'Choose files', {
      'visits.csv': 'Name,Day\nNew year,2024-01-01\nSpring,2024-03-10\n',
    });
    await button(first, 'Create app').click();
    await createAdmin(first, 'App');
    await heading(first, 'Visits').waitFor();

    const second = await site.open('admin', '/r/visit/import', { timezoneId: otherZone });
    await chooseFiles(second, 'Choose a file', { 'more.csv': 'Name,Day\nAutumn,07/04/2024\n' });
    await second.getByLabel('Day first: April 7').check();
    await textOf(second.getByRole('table', { name: 'Preview' })).toContain('Autumn Apr 7, 2024');
    await button(second, 'Import 1 row').click();
    await heading(second, '1 row imported').waitFor();

    for (const page of [first, second]) {
      await page.goto('/r/visit?sort=day');
      const days = page.getByRole('gridcell', { name: '2024' });
      await eventually(() => days.allInnerTexts()).toEqual(['Jan 1, 2024', 'Mar 10, 2024', 'Apr 7, 2024']);
      const { lines } = await exportAs(page, 'CSV');
      expect(lines).toEqual(['Name,Day', 'New year,2024-01-01', 'Spring,2024-03-10', 'Autumn,2024-04-07']);
    }
  });
});
