import { describe, expect, it } from 'vitest';
import { addTablesEdits, withLinksStated } from '../../src/client/builder/tables/sheet-edits.ts';
import { readCondition } from '../../src/core/conditions/read.ts';
import { vocabularyOf, type NameLabels } from '../../src/core/conditions/scope.ts';
import { loadDefinition } from '../../src/core/definition/load-definition.ts';
import { makeEdit } from '../../src/core/editing/edits.ts';
import { DEFAULT_LIMITS as limits } from '../../src/core/limits.ts';
import { allRecords, appFrom, resultOf, upload } from '../import-export/support.ts';
import { definition, load, useApp } from '../support/app.ts';
import { ok } from '../support/client.ts';
import { onBothDatabases } from '../support/databases.ts';
import { fileOf, workbookOf } from './files.ts';
import { infer, inferOne } from './infer.ts';
import { bookings, day, extended, names, NEW_YEAR, validation } from './validated-workbook.ts';

/** The second column of a table whose first names its rows. */
async function validated(header: string, cells, written: string, options = {}) {
  const rows = [['Job', header], ...cells.map((cell, at) => [`Job ${at}`, cell])];
  const book = await workbookOf({ Jobs: rows }, { after: written, ...options });
  const { table, notices, rows: read } = await inferOne(book, {}, 'jobs.xlsx');
  return { ...table.columns[1], ...table.columns[1].validation, notices, read: read.map((row) => row[1]) };
}

describe('bounds', () => {
  it.each([
    ['whole', [1, 5], [2, 3], { type: 'integer', min: 1, max: 5 }],
    ['whole greaterThan', [0], [2, 3], { min: 1 }],
    ['whole lessThan', [10], [2, 3], { max: 9 }],
    ['whole notBetween', [5, 7], [2, 3], { rule: { check: 'value < 5 || value > 7' } }],
    ['whole notEqual', [0], [2, 3], { rule: { check: 'value != 0', message: 'Value must not be 0.' } }],
    [
      'whole',
      [1, 5],
      [2, 2.5],
      { broken_rows: [3], rule: { check: 'value == floor(value) && value >= 1 && value <= 5' } },
    ],
    [
      'decimal greaterThan',
      [0],
      [2, 3],
      { type: 'decimal', rule: { check: 'value > 0', when: 'value != null' } },
    ],
    ['decimal', [0.001, '1E+307'], [2, 3], { scale: 3, min: 0.001 }],
    [
      'decimal',
      [0, 0.25],
      [
        [0.1, '0%'],
        [0.2, '0%'],
      ],
      { unit: '%', min: 0, max: 25 },
    ],
    [
      'date greaterThanOrEqual',
      [NEW_YEAR],
      [day(NEW_YEAR - 1), day(NEW_YEAR)],
      { broken_rows: [2], rule: { check: "value >= date('2026-01-01')" } },
    ],
    [
      'date lessThanOrEqual',
      ['TODAY()'],
      [day(40_000), day(40_001)],
      { rule: { check: 'value <= today', when: 'value != null && value != old.value' } },
    ],
    [
      'time',
      [0.375, 0.708333333333333],
      [
        [0.5, 'h:mm'],
        [0.6, 'h:mm'],
      ],
      { rule: { check: "value >= time('09:00') && value <= time('17:00')" } },
    ],
    [
      'time lessThanOrEqual',
      [0.5],
      [
        [0.25, '[h]:mm'],
        [0.125, '[h]:mm'],
      ],
      { unit: 'h', max: 12 },
    ],
    ['textLength lessThanOrEqual', [8], ['ab', 'abc'], { type: 'text', max: 8 }],
    [
      'textLength equal',
      [5],
      [12345, 1234],
      { type: 'text', broken_rows: [3], rule: { check: 'value.size() == 5' } },
    ],
  ])('%s %j over %j', async (kind, bounds, cells, expected) => {
    expect(await validated('Value', cells, validation('B2:B99', kind, bounds))).toMatchObject({
      carried: true,
      ...expected,
    });
  });

  it('count days as their workbook does', async () => {
    const written = validation('B2:B99', 'date lessThan', [NEW_YEAR - 1462]);
    const { rule } = await validated('Due', [day(40_000), day(40_001)], written, { date1904: true });
    expect(rule.check).toBe("due < date('2026-01-01')");
  });

  it('only warn where the workbook takes the value all the same', async () => {
    for (const style of [{ errorStyle: 'warning' }, { errorStyle: 'information' }, { showErrorMessage: 0 }]) {
      const column = await validated('Size', [2, 3], validation('B:B', 'whole', [1, 5], style));
      expect([column.max, column.rule.warn]).toEqual([undefined, true]);
    }
  });
});

it.each([
  ['ISNUMBER(FIND("@",B2))', ['a@b', 'ab'], "value.contains('@')"],
  ['AND(LEN(B2)>=2,LEN(B2)<=3)', ['ab', 'abcd'], 'value.size() >= 2 && value.size() <= 3'],
  ['WEEKDAY(B2,2)<6', [day(NEW_YEAR), day(NEW_YEAR + 2)], 'weekday(value) < 6'],
  ['OR(B2="",B2>0)', [4, -4], 'value > 0'],
  ['IF(B2>10,B2<20,TRUE)', [3, 40], '!(value > 10) || value < 20'],
])('carries the custom formula %s', async (formula, cells, check) => {
  const column = await validated('Value', cells, validation('B2:B99', 'custom', [formula]));
  expect(column).toMatchObject({ rule: { check }, broken_rows: [3] });
});

it('takes a bound from a fixed cell as a constant', async () => {
  const book = await workbookOf(
    {
      Jobs: [
        ['Job', 'Size'],
        ['Paint', 3],
        ['Sand', 30],
      ],
      Settings: [
        ['Largest size', 20],
        ['Tax rate', 0.2],
      ],
    },
    { after: { Jobs: validation('B2:B99', 'whole', [1, 'Settings!$B$1']) } },
  );
  expect((await infer({ 'jobs.xlsx': book })).proposal.tables[0].columns[1].validation).toMatchObject({
    rule: {
      check: 'size >= 1 && size <= LARGEST_SIZE',
      message: 'Size must be between 1 and {LARGEST_SIZE}.',
    },
    broken_rows: [3],
  });
});

describe('a column that is empty so far', () => {
  it.each([
    [validation('B2:B99', 'whole greaterThan', [0]), null, { type: 'integer' }],
    [validation('B2:B99', 'date greaterThan', [1]), null, { type: 'date' }],
    [validation('B2:B99', 'time', [0, 0.5]), null, { type: 'time' }],
    [validation('B2:B99', 'list', ['"Yes, No,N/A"']), null, { type: 'choice', values: ['Yes', 'No', 'N/A'] }],
    [validation('B2:B99', 'list', ['"1,2,3"']), null, { type: 'integer', min: 1, max: 3 }],
    ['', ['', '[$€-407] #,##0.00'], { type: 'decimal', currency: 'EUR' }],
    ['', ['', 'dd/mm/yyyy'], { type: 'date' }],
    ['', ['', '[h]:mm'], { type: 'decimal', unit: 'h' }],
  ])('gets its type from %s %j', async (written, cell, expected) => {
    expect(await validated('Value', [cell, cell], written)).toMatchObject(expected);
  });
});

describe('lists', () => {
  it('take the spelling of their values, and are put together from the pieces that pasting leaves', async () => {
    const pieces =
      validation('B2:B3 B5:B99', 'list', ['"Open,Done,N/A"']) +
      validation('B4', 'list', ['"Open,Done,Late"']);
    const column = await validated('Status', ['open', 'Done', 'Late', 'N/A'], pieces);
    expect(column).toMatchObject({
      values: ['Open', 'Done', 'N/A', 'Late'],
      read: ['Open', 'Done', 'Late', 'N/A'],
      broken: 0,
    });
    expect(column.summary).toContain('spelling is taken for "open"');
  });

  it.each([
    'Lists!$A$2:$A$9',
    'Lists!$A:$A',
    'Sizes',
    'INDIRECT("Lists!A2:A4")',
    'OFFSET(Lists!$A$1,1,0,COUNTA(Lists!$A:$A)-1,1)',
  ])('come from %s, whose sheet is then no table', async (list) => {
    const book = await workbookOf(
      {
        Jobs: [
          ['Job', 'Size'],
          ['Paint', 'Small'],
          ['Sand', 'Large'],
        ],
        Lists: [['Size'], ['Small'], ['Huge'], ['Large']],
      },
      { after: { Jobs: extended('B2:B99', list) }, settings: names({ Sizes: 'Lists!$A$2:$A$4' }) },
    );
    const { proposal, notices } = await infer({ 'jobs.xlsx': book });
    expect(proposal.tables.map(({ include }) => include)).toEqual([true, false]);
    expect(proposal.tables[0].columns[1].values).toEqual(['Small', 'Huge', 'Large']);
    expect(notices).toContain('only holds lists');
  });
});

it('says why a validation is not carried', async () => {
  expect((await validated('Size', [2, 'big', 3], validation('B2:B99', 'whole', [1, 5]))).reason).toContain(
    '"big" in row 3',
  );
  const unknown = await validated('Size', [2, 3], validation('B2:B99', 'custom', ['CELL("width",B2)>3']));
  expect(unknown).toMatchObject({ carried: false, summary: expect.stringContaining('CELL') });
  const strays = validation('B3', 'whole', [1, 5]) + validation('H20', 'list', ['"a,b"']);
  const { notices } = await validated('Size', [1, 2, 3, 4], strays);
  expect(notices).toMatch(
    /of B3 is not carried, because only a few[^]*of H20 is not carried, because no column/,
  );
});

onBothDatabases('an app from a workbook with validations', (kind) => {
  it('takes and refuses what the workbook does, and keeps the rows that break a rule editable', async () => {
    const { editor, tables } = await appFrom(kind, [fileOf('bookings.xlsx', await bookings())]);
    const columns = Object.fromEntries(tables[0].columns.map((column) => [column.field, column]));
    const broken = tables[0].columns.filter(({ validation }) => validation?.broken_rows.join() === '3');
    expect(broken.map(({ field }) => field)).toEqual([
      'end',
      'guests',
      'status',
      'dish',
      'remark',
      'host',
      'phone',
    ]);
    expect([columns.room.type, columns.guests.help]).toEqual(['ref', 'With the host.']);

    const [first, second, third] = await allRecords(editor, 'booking');
    const edit = ({ id }, values) => editor.patch(`/records/booking/${id}`, values);
    const refusal = async (values) => {
      const { status, body } = await edit(first, values);
      return status === 200 ? 'accepted' : body.errors.map(({ message }) => message).join();
    };
    expect(await refusal({ code: 'b-2' })).toBe('That code is taken.');
    expect(await refusal({ code: 'B-2' })).toContain('That code is taken.');
    expect(await refusal({ end: '2025-12-31' })).toBe('End must not be before Start.');
    expect(await refusal({ guests: 13 })).toBe('Guests: Give {1 to 12}.');
    expect(await refusal({ status: 'Lost' })).toBe('Status must be one of Asked, Held, Booked.');
    expect(await refusal({ dish: 'Cake' })).toBe('Dish must be one of the values that go with the kind.');
    expect(await refusal({ remark: 'too long' })).toBe('Remark must have at most 5 characters.');
    expect(await refusal({ host: 'Dee' })).toMatch(/^Host must be one of the staff/);
    expect(await refusal({ phone: 'a3' })).toBe('No two records may have the same phone.');
    const warned = await edit(first, { deposit: 201 });
    expect(warned.body).toMatchObject({
      code: 'NEEDS_CONFIRMATION',
      errors: [{ message: 'That is a lot.' }],
    });

    ok(await edit(first, { status: 'Booked', dish: 'Stew', guests: null, host: 'Cy', end: '2026-01-01' }));
    ok(await edit(second, { code: 'B-9' }));
    ok(await edit(third, { end: '1999-01-01' }));
    ok(await editor.post('/records/booking', {}), 201);
    expect((await editor.post('/records/booking', { guests: 0 })).status).toBe(422);

    const { items } = ok(await editor.get(`/records/booking/${first.id}/comments`));
    expect(items).toMatchObject([{ text: 'Room: By the window', by: { name: 'Spreadsheet note' } }]);
  });
});

it('writes rules that the builder shows as sentences, but for those that are turned off', async () => {
  const off = { tables: { 0: { columns: { 4: { validation: false }, 5: { validation: false } } } } };
  const { source, tables, editor } = await appFrom(
    'SQLite',
    [fileOf('bookings.xlsx', await bookings())],
    'UTC',
    off,
  );
  ok(await editor.post('/records/booking', { guests: 500, status: 'Anything' }), 201);

  const { app } = loadDefinition(source);
  const labels = new Proxy({} as NameLabels, { get: () => () => '' });
  const vocabulary = vocabularyOf(
    { app, limits },
    { entity: app.entities.get('booking'), names: ['me', 'old'] },
    labels,
  );
  const texts = tables[0].columns.flatMap(({ validation }) =>
    validation?.rule?.check ? [validation.rule.check, validation.rule.when] : [],
  );
  expect(texts).toHaveLength(14);
  for (const text of texts)
    expect(JSON.stringify(readCondition(vocabulary, text, limits)), text).not.toContain('"kind":"text"');
});

describe('a running app', () => {
  const blank = definition('entities:\n');
  const site = useApp('SQLite', blank);

  it("takes a workbook's tables with their rules, notes and screens, and the rows that break a rule", async () => {
    const { admin } = site;
    const request = { uploads: [await upload(admin, 'bookings.xlsx', await bookings())], existing: [] };
    const proposal = await resultOf(admin, '/tables/proposal', request);
    const app = load(blank);
    const { source } = makeEdit({ app, applied: app, limits }, ...addTablesEdits(proposal, app));
    const { digest } = ok(await admin.get('/definition'));
    const { items } = await resultOf(admin, '/tables', {
      ...request,
      corrections: { tables: withLinksStated(proposal) },
      change: { source, digest, approved: { revision: 1, findings: [] } },
    });
    expect(items[0]).toMatchObject({ saved: true, created: 3 });
    expect(load(source).screens.map(({ name }) => name)).toContain('booking_board');
    expect((await admin.post('/records/booking', { guests: 13 })).status).toBe(422);
    const [{ id }] = await admin.list('booking', { sort: 'code' });
    expect(ok(await admin.get(`/records/booking/${id}/comments`)).items).toHaveLength(1);
  });
});
