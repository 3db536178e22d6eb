import Papa from 'papaparse';
import { describe, expect, it, onTestFinished } from 'vitest';
import { typedEntry } from '../../src/client/fields/read-entry.ts';
import { fileOf, workbookOf } from '../sheets/files.ts';
import { inferOne } from '../sheets/infer.ts';
import { definition, load, startApp, useApp } from '../support/app.ts';
import { onBothDatabases } from '../support/databases.ts';
import { appFrom, importing } from '../import-export/support.ts';

const rowsOf = (header: string, cells: unknown[]) => [
  ['Name', header],
  ...cells.map((cell, index) => [`row ${index}`, cell]),
];

/** Cells that are all text make a CSV file, and any others a workbook. */
async function fileWith(header: string, cells: unknown[]) {
  const rows = rowsOf(header, cells);
  return cells.every((cell) => typeof cell === 'string')
    ? { name: 'things.csv', content: Papa.unparse(rows) }
    : { name: 'things.xlsx', content: await workbookOf({ Things: rows }) };
}

async function inferred(header: string, cells: unknown[]) {
  const { name, content } = await fileWith(header, cells);
  const { table, rows, notices } = await inferOne(content, {}, name);
  return { ...table.columns[1], cells: rows.map((row) => row[1]), notices };
}

const formatted = (format: string, ...numbers: number[]) => numbers.map((number) => [number, format]);
const THIRDS = Array.from({ length: 12 }, (_, index) => String((index * 3 + 10) / 3));

describe('init', () => {
  it.each([
    ['Discount', formatted('0.0%', 0.15, 0.075, 1), { unit: '%', cells: ['15.0', '7.5', '100.0'] }],
    ['Done', formatted('0%', 1, 0), { unit: '%', cells: ['100.00', '0.00'] }],
    ['Share', [...formatted('0%', 1 / 3), 0.5, '20%'], { unit: '%', cells: ['33.33', '50.00', '20.00'] }],
    ['Share', ['15%', '20%'], { unit: '%', cells: ['15.00', '20.00'] }],
    ['Fee', formatted('0.00 "CHF"', 5), { currency: 'CHF' }],
    ['Load', formatted('0" kg"', 5), { unit: 'kg', cells: ['5.00'] }],
  ])('gives %s %j its unit', async (header, cells, expected) => {
    expect(await inferred(header, cells)).toMatchObject({ type: 'decimal', ...expected });
  });

  it.each([
    [[...formatted('"£"0.00', 5), ...formatted('[$€-407]0.00', 5)], '"5 £" in row 2 and "5 €" in row 3'],
    [[...formatted('0 "CHF"', 5), ...formatted('0 "EUR"', 6)], '"5 CHF" in row 2 and "6 EUR" in row 3'],
    [[...formatted('0%', 0.2), 15], '"20%" in row 2 and "15" in row 3'],
    [['€5', 'EUR 6', '7', '£8'], '"€5" in row 2 and "£8" in row 5'],
    [['15%', '０.１５'], '"15%" in row 2 and "０.１５" in row 3'],
    [['15%', '0.15'], '"15%" in row 2 and "0.15" in row 3'],
  ])('makes no one number of %j', async (cells, why) => {
    expect(await inferred('Value', cells)).toMatchObject({
      type: 'text',
      notices: expect.stringContaining(why),
    });
  });

  it.each([
    ['Price', formatted('"£"#,##0.00', 12.5, 10 / 3), ['12.50', '3.33']],
    ['Hours', formatted('0.000', 12.5, 10 / 3), ['12.500', '3.333']],
    ['Price', formatted('0.00', 2.675, 10 / 3), ['2.675', '3.333']],
    ['Price', ['12.5', '3.3333333333333335'], ['12.50', '3.33']],
    ['Balance', ['12.5', '1.1368683772161603e-13'], ['12.50', '0.00']],
    ['Weight', [12.5, 10 / 3], ['12.500000', '3.333333']],
    ['Weight', ['3.50000000000000'], ['3.50000000']],
    ['Weight', ['0.30000000000000004', '1'], ['0.3', '1.0']],
    ['Latitude', ['51.96', '40.0708007812534'], ['51.9600000000000', '40.0708007812534']],
  ])('keeps the places of %s %j that count', async (header, cells, values) => {
    expect((await inferred(header, cells)).cells).toEqual(values);
  });

  it('says where it rounded, and keeps most places of a column that is all long numbers', async () => {
    expect((await inferred('Price', [1, 10 / 3])).notices).toMatch(
      /Price: A computed number was rounded.*row 3/,
    );
    expect(await inferred('Reading', THIRDS)).toMatchObject({ scale: 13 });
  });

  it.each([
    ['Hours', formatted('0.00', 60, 40), 'decimal'],
    ['No. of hours', formatted('#,##0.0', 1, 0), 'decimal'],
    ['Hours', ['60.00', '40.00'], 'decimal'],
    ['Length', ['60.0', '40.0'], 'decimal'],
    ['Value', ['$60', '$40'], 'decimal'],
    ['Unit price (EUR)', ['60', '40'], 'decimal'],
    ['Cost centre', ['60', '40'], 'integer'],
    ['Seats', formatted('#,##0', 60, 40), 'integer'],
    ['Year', ['2007.0', '2008.0'], 'integer'],
    ['Floor', ['3.0', '', '4.0'], 'integer'],
    ['Order no', formatted('0.00', 60, 40), 'integer'],
  ])('makes %s %j a %s', async (header, cells, type) => {
    const column = await inferred(header, cells);
    expect(column.type).toBe(type);
    expect(column.scale ?? 1).toBeGreaterThan(0);
  });

  it('takes outer spaces off texts, but not off an outline or a long text', async () => {
    const padded = ['Acme', ' Acme', 'Acme\u00a0', '\u200bAcme\n', '   Acme'];
    expect(await inferred('Firm', padded)).toMatchObject({ type: 'text', cells: Array(5).fill('Acme') });
    expect((await inferred('Firm', ['   Acme', '    Bay', 'Coastal'])).cells).toEqual([
      'Acme',
      'Bay',
      'Coastal',
    ]);
    for (const cells of [['All', '  North', '    Kiel', '  South'], ['  one\ntwo\n']])
      expect(await inferred('Firm', cells)).toMatchObject({ type: 'longtext', cells });
    const stages = Array(3).fill(['on hold', 'on\u00a0hold', 'won\u200b', 'won']).flat();
    expect((await inferred('Stage', stages)).values).toEqual(['on hold', 'won']);
  });

  it.each([
    ['9999-12-31 23:59:59', 'America/New_York', 'text'],
    ['9999-12-31 23:59:59', 'Europe/Berlin', 'datetime'],
    ['0001-01-01', 'Europe/Berlin', 'text'],
    ['0001-01-01', 'UTC', 'datetime'],
    ['9999-12-31T23:59:59-14:00', 'UTC', 'text'],
  ])('makes times with %s among them, in %s, a %s', async (cell, timezone, type) => {
    const { content } = await fileWith('Valid until', ['2026-03-01 09:30:00', cell]);
    const { types, notices } = await inferOne(content, { timezone });
    expect(types[1]).toBe(type);
    expect(notices.includes(`"${cell}" in row 3 lies outside the years`)).toBe(type === 'text');
  });

  it('keeps times as text where one may have a year or an hour', async () => {
    expect(await inferred('At', ['Jan 5 10', 'Jan 6 2010 09:30'])).toMatchObject({
      type: 'text',
      notices: expect.stringContaining('"Jan 5 10" in row 2 may end in a year or an hour'),
    });
  });
});

onBothDatabases('an app that was made from a workbook', (kind) => {
  it('takes later percentages, large amounts, fractions, and the workbook again', async () => {
    const book = await workbookOf({
      Items: [
        ['Code', 'Discount', 'Price', 'Hours'],
        ['A-1', [0.15, '0.0%'], [12.5, '"£"#,##0.00'], [60, '0.00']],
        ['A-2', [1, '0.0%'], [10 / 3, '"£"#,##0.00'], [40, '0.00']],
      ],
    });
    const { editor } = await appFrom(kind, [fileOf('items.xlsx', book)]);
    const more = await importing(editor, 'item', 'Code,Discount,Price,Hours\nA-3 ,20%,"12,000",61.5\n');
    expect(more.refused).toEqual([]);
    const again = await importing(editor, 'item', book, { name: 'items.xlsx', match: 'code' });
    expect(again).toMatchObject({ refused: [], unchanged: 2 });
    expect(await editor.list('item')).toMatchObject([
      { discount: '15.0', price: '12.50', hours: '60.00' },
      { discount: '100.0', price: '3.33', hours: '40.00' },
      { code: 'A-3', discount: '20.0', price: '12000.00', hours: '61.50' },
    ]);
  });
});

describe('an import', () => {
  const source = `format: 1
app: { name: Test, locale: de-DE }
entities:
  thing:
    fields:
      name: text
      points: { type: decimal, unit: "%" }
      fraction: { type: decimal, scale: 3 }
      allocated: { type: decimal, label: "% Allocated" }
      euros: { type: decimal, currency: EUR }
      count: integer`;
  const app = useApp('SQLite', source);

  async function imported(field: string, cells: unknown[]) {
    const { name, content } = await fileWith(field, cells);
    const { refused } = await importing(app.admin, 'thing', content, { name });
    if (refused.length > 0) return refused.map(({ message }) => message);
    return (await app.admin.list('thing')).slice(-cells.length).map((record) => record[field]);
  }

  it.each([
    ['points', formatted('0%', 0.15), ['15.00']],
    ['points', [15, 0.5], ['15.00', '0.50']],
    ['points', ['15%', '20'], ['15.00', '20.00']],
    ['points', ['15%', '0.2'], ['Points könnte 0,2% oder 20% sein.']],
    ['fraction', formatted('0%', 0.15), ['0.150']],
    ['fraction', ['0.15', '20%'], ['0.150', '0.200']],
    ['allocated', formatted('0%', 0.75), ['0.75']],
    ['euros', formatted('0%', 0.15), ['Euros muss in EUR angegeben sein.']],
    ['euros', formatted('"£"0', 40), ['Euros muss in EUR angegeben sein.']],
    ['count', formatted('0%', 1), [expect.stringContaining('100 oder 1')]],
    [
      'fraction',
      ['$5', '€6'],
      [expect.stringContaining('USD und EUR'), expect.stringContaining('EUR und USD')],
    ],
  ])('into %s reads %j as %j', async (field, cells, expected) => {
    expect(await imported(field, cells)).toEqual(expected);
  });

  it('asks what 1.250 means where people would type it for 1250', async () => {
    const field = load(source).entities.get('thing').fields.get('fraction');
    expect(typedEntry(field, '1.250', { locale: 'de-DE', timezone: 'UTC' }).value).toBe('1250');
    const { content } = await fileWith('fraction', ['1.250']);
    await expect(importing(app.admin, 'thing', content)).rejects.toThrow();
    expect(await importing(app.admin, 'thing', content, { decimal: 'comma' })).toMatchObject({ created: 1 });
    expect((await app.admin.list('thing')).at(-1).fraction).toBe('1250.000');
  });
});

describe('a conversion reads its column as a whole', () => {
  async function converted(type: string, texts: string[], locale?: string) {
    const sourceWith = (spec: string) =>
      definition(`entities: { thing: { fields: { value: ${spec} } } }`).replace(
        'name: Test',
        locale ? `$&, locale: ${locale}` : '$&',
      );
    const app = await startApp('SQLite', sourceWith('text'));
    onTestFinished(() => app.stop());
    for (const value of texts) await app.admin.create('thing', { value });
    const { verdict, findings } = await app.instance.changes.apply(load(sourceWith(type)), {
      allowDataLoss: true,
    });
    const values = (await app.admin.list('thing')).map(({ value }) => value);
    return { verdict, values, said: findings.map(({ message }) => message).join('\n') };
  }

  it.each([
    ['date', ['03/04/2024', '25/03/2024'], 'en-US', ['2024-04-03', '2024-03-25'], 'without loss in 2'],
    ['date', ['03/04/2024'], 'en-GB', ['2024-04-03'], 'read with the day first'],
    ['date', ['03/04/2024'], undefined, [null], 'could be 2024-04-03 or 2024-03-04'],
    ['decimal', ['1.250', '0,5'], undefined, ['1250.00', '0.50'], 'without loss in 2'],
    ['decimal', ['1.250'], 'de-DE', [null], 'könnte 1,250 oder 1250 sein'],
    ['decimal', ['1,200.50', '$30', '7'], undefined, ['1200.50', '30.00', '7.00'], 'without their $'],
    ['decimal', ['$30', '€7', '1'], undefined, [null, null, '1.00'], 'cannot hold both USD and EUR'],
  ])('to a %s from %j in %s', async (type, texts, locale, values, said) => {
    expect(await converted(type, texts, locale)).toEqual({
      verdict: values.includes(null) ? 'loses_data' : 'ready',
      values,
      said: expect.stringContaining(said),
    });
  });
});
