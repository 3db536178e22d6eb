import { readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import Big from 'big.js';
import { describe, expect, it } from 'vitest';
import { DEFAULT_LIMITS } from '../../src/core/limits.ts';
import { openFile } from '../../src/sheets/read/open-file.ts';
import { startApp } from '../support/app.ts';
import { hasPublicData, PUBLIC_DATA } from '../support/command.ts';
import { onBothDatabases } from '../support/databases.ts';
import { allRecords, appFrom, contentOf, exported, importing } from './support.ts';

const readJson = (file: string) => JSON.parse(readFileSync(join(PUBLIC_DATA, file), 'utf8'));
const truth = hasPublicData ? readJson('truth.json') : { tables: [], references: [], format_suite: [] };

/** Files that refer to each other are read as a folder, and the rest one by one. */
const linkedFolders = new Set(truth.references.map(({ file }) => dirname(file)));
const inputOf = ({ file }) => (linkedFolders.has(dirname(file)) ? dirname(file) : file);
const INPUTS = [...new Set<string>(truth.tables.map(inputOf))];

const TYPE_NAMES = { longtext: ['text'], decimal: ['decimal', 'currency', 'percent'] };

function figure({ op, row }, values) {
  const filled = values.filter((value) => value !== null);
  const plain = (value) => String(value).replace('.000Z', '');
  if (op === 'empty') return values.length - filled.length;
  if (op === 'distinct') return new Set(filled.map((value) => String(value).trim())).size;
  if (op === 'count_true') return filled.filter((value) => value === true).length;
  if (op === 'sum') return filled.reduce((sum, value) => sum.plus(value), new Big(0)).toFixed();
  if (op === 'cell') return plain(values[row - 1]);
  return plain(filled.toSorted().at({ min: 0, max: -1 }[op]));
}

describe.skipIf(!hasPublicData)('public spreadsheets (skipped without ../shared/data/public)', () => {
  onBothDatabases('init', (kind) => {
    // Reading a file is the same for both databases, so the second gets only the linked ones.
    const inputs = kind === 'SQLite' ? INPUTS : INPUTS.filter((input) => linkedFolders.has(input));
    it.each(inputs)('gives the rows, types, links and figures of %s', async (input) => {
      const { editor, tables } = await appFrom(kind, [join(PUBLIC_DATA, input)]);
      const expectedTables = truth.tables.filter((table) => inputOf(table) === input);
      expect(tables).toHaveLength(expectedTables.length);

      const links = tables.flatMap(({ file, columns }) =>
        columns.flatMap(({ header, link }) =>
          link
            ? [[file, header, tables[link.table].file, tables[link.table].columns[link.column].header]]
            : [],
        ),
      );
      const references = truth.references.filter((reference) => inputOf(reference) === input);
      expect(links.sort()).toEqual(
        references
          .map((one) => [basename(one.file), one.column, basename(one.to_file), one.to_column])
          .sort(),
      );

      for (const expected of expectedTables) {
        const table = tables.find(
          ({ file, sheet }) => file === basename(expected.file) && sheet === (expected.sheet ?? null),
        );
        const column = (name) =>
          /^#\d+$/.test(name)
            ? table.columns[name.slice(1) - 1]
            : table.columns.find(({ header }) => header === name);
        const records = await allRecords(editor, table.entity);
        expect(records).toHaveLength(expected.rows);
        expect(table).toMatchObject({ header_row: expected.header_row, encoding: expected.encoding ?? null });
        expect(table.columns.map(({ header }) => header)).toEqual(expected.headers);
        if (expected.key)
          expect(table.unique ?? [table.key]).toEqual(expected.key.map((name) => column(name).field));

        for (const [name, accepted] of Object.entries(expected.types)) {
          const { type, link } = column(name);
          const own = link ? tables[link.table].columns[link.column].type : type;
          expect(
            (TYPE_NAMES[own] ?? [own]).some((one) => accepted.includes(one)),
            `${name} is ${own}`,
          ).toBe(true);
        }
        for (const check of expected.checks) {
          const { field, link, type, unit } = column(check.column);
          const keyField = link && tables[link.table].columns[link.column].field;
          const keys =
            link &&
            new Map((await allRecords(editor, link.to)).map((target) => [target.id, target[keyField]]));
          const values = records.map((record) =>
            keys && record[field] ? keys.get(record[field]) : record[field],
          );
          const found = figure(check, values);
          // The figures of a workbook's percentages are given as it stores them, as fractions.
          const isFraction = unit === '%' && table.sheet !== null && check.op === 'sum';
          const expectedValue = isFraction ? new Big(check.value).times(100).toFixed() : check.value;
          const isDecimalCell = check.op === 'cell' && type === 'decimal';
          expect(isDecimalCell ? new Big(found).toFixed() : found, JSON.stringify(check)).toBe(expectedValue);
        }
      }
    });

    it('carries Northwind into an empty app by export and import', async () => {
      const { editor, source, tables } = await appFrom(kind, [join(PUBLIC_DATA, 'northwind')]);
      const order =
        'category supplier product region territory employee employee_territory customer shipper order order_detail';
      expect(order.split(' ').sort()).toEqual(tables.map(({ entity }) => entity).sort());
      for (const format of kind === 'SQLite' ? ['csv', 'xlsx'] : ['json']) {
        const copy = await startApp(kind, source);
        try {
          for (const entity of order.split(' ')) {
            const file = await exported(editor, entity, { format });
            expect((await importing(copy.admin, entity, file, { name: `file.${format}` })).refused).toEqual(
              [],
            );
          }
          // A record's totals are whole only once its lists have come too.
          for (const entity of order.split(' ')) {
            expect(contentOf(await allRecords(copy.admin, entity))).toEqual(
              contentOf(await allRecords(editor, entity)),
            );
          }
        } finally {
          await copy.stop();
        }
      }
    });
  });

  it.each(truth.format_suite)('parses $file to its cells', async ({ file, expected }) => {
    const [source] = await openFile(
      { path: join(PUBLIC_DATA, file), name: file },
      { limits: DEFAULT_LIMITS },
    );
    const rows = [];
    for await (const batch of source.read()) rows.push(...batch.map(({ cells }) => cells));
    const [headers, ...records] = rows;
    expect(
      records.map((cells) => Object.fromEntries(headers.map((header, at) => [header, cells[at]]))),
    ).toEqual(readJson(expected));
  });
});
