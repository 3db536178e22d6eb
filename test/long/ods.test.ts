import { execFile } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { beforeAll, describe, expect, it } from 'vitest';
import { allRecords, appFrom } from '../import-export/support.ts';
import { scratchFolder } from '../support/databases.ts';
import { findProgram } from '../support/programs.ts';

const soffice = findProgram('soffice');
if (!soffice && process.env.NINEFOLD_TEST_NO_SKIP)
  throw new Error('LibreOffice (soffice) is not on the PATH.');
if (!soffice) console.warn('Skipping the comparison of .ods with .xlsx, since soffice is not on the PATH.');

const workbooks = ['workbooks', 'untidy', 'reports'].flatMap((name) => {
  const folder = join(import.meta.dirname, '../fixtures/sheets', name);
  return readdirSync(folder)
    .filter((file) => file.endsWith('.xlsx'))
    .map((file) => join(folder, file));
});

/** The definition without its comments, which name the file, and all values but the ids. */
async function appOf(path: string) {
  const { editor, source, tables } = await appFrom('sqlite', [path]);
  const records = [];
  for (const { entity, columns } of tables.filter(({ include }) => include)) {
    const fields = columns.filter(({ include, link }) => include && !link).map(({ field }) => field);
    records.push((await allRecords(editor, entity)).map((record) => fields.map((field) => record[field])));
  }
  return { definition: source.split('\n').filter((line) => !line.trim().startsWith('#')), records };
}

describe.skipIf(!soffice)('a workbook that LibreOffice saved as .ods', () => {
  let folder: string;
  beforeAll(async () => {
    folder = scratchFolder();
    const profile = `-env:UserInstallation=${pathToFileURL(join(folder, 'profile')).href}`;
    await promisify(execFile)(soffice, [
      '--headless',
      profile,
      '--convert-to',
      'ods',
      '--outdir',
      folder,
      ...workbooks,
    ]);
  }, 120_000);

  it.each(workbooks.map((path) => [basename(path, '.xlsx'), path]))(
    'gives the same app as %s.xlsx',
    async (name, path) => {
      const expected = await appOf(path);
      expect(expected.records.flat()).not.toEqual([]);
      expect(await appOf(join(folder, `${name}.ods`))).toEqual(expected);
    },
  );
});
