import { describe, expect, onTestFinished, test } from 'vitest';
import { addTablesEdits, withLinksStated } from '../../src/client/builder/tables/sheet-edits.ts';
import { makeEdit } from '../../src/core/editing/edits.ts';
import { DEFAULT_LIMITS } from '../../src/core/limits.ts';
import type { Corrections } from '../../src/core/protocol/proposal.ts';
import { allRecords, appFrom, importing, resultOf, upload } from '../import-export/support.ts';
import { definition, load, startApp } from '../support/app.ts';
import { ok } from '../support/client.ts';
import { onBothDatabases, type DatabaseKind } from '../support/databases.ts';
import { fileOf, formula, workbookOf } from './files.ts';
import { PRODUCTS, SHOP, withFormulas } from './formula-sheets.ts';
import { infer } from './infer.ts';

type Sheets = Parameters<typeof workbookOf>[0];
const day = (iso: string): [number, string] => [Date.parse(iso) / 86_400_000 + 25_569, 'yyyy-mm-dd'];

async function proposed(sheets: Sheets, corrections: Corrections = {}, options = {}) {
  const { proposal, notices } = await infer({ 'book.xlsx': await workbookOf(sheets, options) }, corrections);
  expect(proposal.problems).toEqual([]);
  const column = (header: string) =>
    proposal.tables.flatMap(({ columns }) => columns).find((one) => one.header === header);
  return { proposal, notices, column, of: (header: string) => column(header).formula };
}

async function started(kind: DatabaseKind, sheets: Sheets, corrections: Corrections = {}) {
  const file = await workbookOf(sheets);
  const { editor, tables, source } = await appFrom(kind, [fileOf('book.xlsx', file)], 'UTC', corrections);
  const left = tables.flatMap(({ columns }) => columns).filter((one) => one.formula?.carried === false);
  return {
    ...{ editor, file, source },
    reasons: Object.fromEntries(left.map(({ header, formula: { reason } }) => [header, reason])),
    values: async (entity: string, field: string) =>
      (await allRecords(editor, entity)).map(({ [field]: value }) =>
        /^-?[\d.]+$/.test(value) ? Number(value) : value,
      ),
    edit: async (entity: string, index: number, values: object) =>
      editor.update(entity, (await allRecords(editor, entity))[index].id, values),
  };
}

const AMOUNTS = [
  ['Who', 'Amount'],
  ['Ann', 10],
  ['Bob', 30],
  ['Cy', 20],
  ['Dee', 40],
];

describe('a column of formulas', () => {
  test('becomes a formula that reads well, with its proof', async () => {
    const { of, column } = await proposed(SHOP);
    expect(column('Item').link).toMatchObject({ to: 'product' });
    expect(of('Price')).toMatchObject({
      source: '=VLOOKUP(B2,Products!$A$2:$C$9,3,FALSE)',
      expression: 'item.price',
      outcome: 'All 5 results agree with the workbook.',
    });
    expect(of('Total').outcome).toBe(
      '4 of 5 agree with the workbook; row 4 was typed over, and keeps its value.',
    );
    expect(of('Spread')).toMatchObject({
      carried: false,
      reason: 'Ninefold does not have the function BESSELJ.',
    });
    expect(column('Spread').help).toMatch(/=BESSELJ\(C2,1\)\. It no longer computes.*BESSELJ/);
  });

  test('may be shared, fill a range, or use names', async () => {
    const shared = (text: string, value: number) => ({
      xml: `><f t="shared" si="0">${text}</f><v>${value}</v>`,
    });
    const array = { xml: '><f t="array" ref="D2:D5">B2:B5*2</f><v>20</v>' };
    const rows = withFormulas(AMOUNTS, {
      Plus: [
        '',
        [shared('B2+1', 11), shared('', 31), shared('', 21), shared('', 41)].map((cell) => ({ cell })),
      ],
      Twice: ['', [array, 60, 40, 80].map((cell) => ({ cell }))],
      Taxed: ['Amounts*Tax_rate', [2, 6, 4, 8]],
      Loose: ['B{r}*Notes!A2', [2, 6, 4, 8]],
      Named: ['_xlfn.LET(_xlpm.x,B{r}-5,_xlpm.x*_xlpm.x)', [25, 625, 225, 1225]],
    });
    const names = { Amounts: 'Pay!$B$2:$B$5', Tax_rate: 'Notes!$A$2' };
    const settings = `<definedNames>${Object.entries(names)
      .map(([name, text]) => `<definedName name="${name}">${text}</definedName>`)
      .join('')}</definedNames>`;
    const { of, proposal } = await proposed({ Pay: rows, Notes: [['Tax'], [0.2]] }, {}, { settings });
    for (const header of ['Plus', 'Twice', 'Taxed', 'Loose', 'Named'])
      expect(of(header), header).toMatchObject({ agree: 4, carried: true });
    expect(of('Taxed').expression).toContain('TAX_RATE');
    expect(proposal.constants).toEqual([{ name: 'TAX_RATE', label: 'Tax', value: 0.2 }]);
  });

  test.each([
    [
      'B{r}*2',
      [20, 60, 41, 80],
      'one row differs from what the workbook saved: row 4 has "41", and the formula gives "40"',
    ],
    ['[1]Rates!$A$1*B{r}', [20, 60, 40, 80], 'It reads another file.'],
    ['B{r}*#REF!', ['#REF!', '#REF!', '#REF!', '#REF!'], 'does not exist'],
    ['INDIRECT("B"&ROW())', [10, 30, 20, 40], 'works out which cells to read'],
    ['RAND()', [0.1, 0.2, 0.3, 0.4], 'random'],
    ['SUM(B{r}:B$5)', [100, 90, 60, 40], 'moves from row to row'],
    ['MAX(C{p},B{r})', [10, 30, 30, 40], 'depends on its own column'],
    ['B{r}*2', [20, 60, { cell: 'free' }, 80], 'Row 4 was typed over with "free"'],
    ['B{r}*2', [undefined, undefined, undefined, undefined], 'no saved results'],
    ['B{r}*(', [1, 2, 3, 4], 'cannot read it'],
  ])('%s keeps its values, and says why', async (text, results, reason) => {
    const { of } = await proposed({ Pay: withFormulas(AMOUNTS, { Result: [text, results] }) });
    expect(of('Result')).toMatchObject({ carried: false, reason: expect.stringContaining(reason) });
  });

  test('is proved as of the day on which the workbook was worked out', async () => {
    const rows = [
      ['Task', 'Due'],
      ['Paint', day('2020-03-10')],
      ['Sand', day('2020-02-20')],
      ['Seal', day('2020-03-02')],
    ];
    const { of } = await proposed({
      Tasks: withFormulas(rows, {
        Left: ['B{r}-TODAY()', [9, -10, 1]],
        Late: ['IF(B{r}<TODAY(),"Late","")', ['', 'Late', '']],
      }),
    });
    for (const header of ['Left', 'Late']) expect(of(header).outcome).toMatch(/^All 3 .* as of 2020-03-01/);
  });

  test('is not made of a few formulas among typed values', async () => {
    const rows = withFormulas(AMOUNTS, {
      Fee: ['', [1, formula('B3/10', 3), formula('2+5', 7), 4].map((cell) => ({ cell }))],
    });
    const { of, notices } = await proposed({ Pay: rows });
    expect(of('Fee')).toBeUndefined();
    expect(notices).toContain('Fee: One cell has a formula. It keeps its value');
  });

  test('follows corrections, or keeps its values', async () => {
    const corrected = (columns: object) => proposed(SHOP, { tables: { 0: { columns } } });
    expect((await corrected({ 3: { values_only: true } })).of('Total').carried).toBe(true);
    expect((await corrected({ 3: { values_only: true } })).of('Price').reason).toBe(
      'You chose to keep plain values.',
    );
    expect((await corrected({ 3: { include: false } })).of('Total').expression).toContain('item.price');
    expect((await corrected({ 2: { label: 'Pieces' } })).of('Total').expression).toContain('pieces');
    expect((await corrected({ 2: { type: 'text' } })).of('Total').carried).toBe(true);
    expect((await corrected({ 1: { link: null } })).of('Price').expression).toBe('product.price');
    expect((await corrected({ 2: { include: false } })).of('Total').reason).toBe(
      'It reads Qty, which is left out.',
    );
    const withoutProducts = await proposed(SHOP, { tables: { 1: { include: false } } });
    expect(withoutProducts.of('Price').reason).toBe('It reads Products, which is left out.');
    expect(withoutProducts.of('Total').carried).toBe(true);
  });

  test('says which rows differ only because a cell was tidied or a link mended', async () => {
    const rows = withFormulas(
      [
        ['Buyer', 'Item'],
        ['Ann', 'A1'],
        ['Bob', 'B2 '],
        ['Cy', 'C3'],
        ['Dee', 'Z9'],
        ['Eve', 'A1'],
      ],
      {
        Cost: ['IFERROR(VLOOKUP(B{r},Products!A:C,3,0),0)', [2.5, 0, 4, 0, 2.5]],
        Twice: ['C{r}*2', [5, 0, 8, 0, 5]],
      },
    );
    const { of, column } = await proposed({ Sales: rows, Products: PRODUCTS }, { unmatched: 'empty' });
    expect(column('Item').type).toBe('ref');
    for (const header of ['Cost', 'Twice'])
      expect(of(header).outcome).toMatch(
        /^4 of 5 agree with the workbook; row 3 now differs, since it reads a cell that was tidied/,
      );
  });

  test('may look a record up by two keys, however that is spelled', async () => {
    const tests = '(Prices!$A$2:$A$5=B{r})*(Prices!$B$2:$B$5=C{r})';
    const orders = [
      ['Who', 'Item', 'Size'],
      ['Ann', 'Hook', 'L'],
      ['Bob', 'Rope', 'S'],
      ['Cy', 'Hook', 'S'],
    ];
    const { of } = await proposed({
      Orders: withFormulas(orders, {
        Matched: [`INDEX(Prices!$C$2:$C$5,MATCH(1,INDEX(${tests},0),0))`, [2, 3, 1]],
        Filtered: [`INDEX(FILTER(Prices!$C$2:$C$5,${tests}),1)`, [2, 3, 1]],
        Latest: [`LOOKUP(2,1/(${tests}),Prices!$C$2:$C$5)`, [4, 3, 1]],
      }),
      Prices: [
        ['Item', 'Size', 'Price'],
        ['Hook', 'S', 1],
        ['Hook', 'L', 2],
        ['Rope', 'S', 3],
        ['Hook', 'L', 4],
      ],
    });
    const found = 'db.price.filter(p, p.item.lower() == item.lower() && p.size.lower() == size.lower())';
    expect(of('Matched').expression).toBe(`${found}.first().price`);
    expect(of('Filtered').expression).toBe(`${found}.first().price`);
    expect(of('Latest').expression).toBe(`${found}.last().price`);
  });

  test('takes two spellings of a choice for one', async () => {
    const rows = [
      ['Who', 'Status'],
      ['Ann', 'Open'],
      ['Bob', 'open'],
      ['Cy', 'Done'],
      ['Dee', 'Open'],
    ];
    const { of, column } = await proposed({
      Jobs: withFormulas(rows, { Counts: ['IF(B{r}="OPEN",5,2)', [5, 5, 2, 5]] }),
    });
    expect([column('Status').type, of('Counts').agree]).toEqual(['choice', 4]);
  });

  test('gives a choice the values that it asks about', async () => {
    const rows = [
      ['Who', 'Status'],
      ['Ann', 'Open'],
      ['Bob', 'Done'],
      ['Cy', 'Open'],
    ];
    const { column } = await proposed({
      Jobs: withFormulas(rows, { Counts: ['IF(B{r}="Cancelled",0,2)', [2, 2, 2]] }),
    });
    expect(column('Status').values).toContain('Cancelled');
  });
});

onBothDatabases('carried formulas', (kind) => {
  test('keep what was typed over them until it is cleared', async () => {
    const { values, edit, editor, file } = await started(kind, SHOP);
    await edit('product', 0, { price: 3 });
    expect(await values('sale', 'total')).toEqual([6, 10, 9, 12, 20]);
    await edit('sale', 2, { total_typed: null });
    expect(await values('sale', 'total')).toEqual([6, 10, 12, 12, 20]);
    expect(await values('sale', 'share')).toEqual([0.1, 0.166667, 0.2, 0.2, 0.333333]);
    expect(await values('sale', 'spread')).toEqual([0.58, 0.44, -0.07, 0.34, 0.58]);
    expect(await importing(editor, 'sale', file, { name: 'book.xlsx' })).toMatchObject({
      saved: true,
      created: 5,
    });
  });

  test('come along when a table is added to a running app, and follow links to its own tables', async () => {
    const running = definition(`
constants: { RATE: 1 }
entities:
  buyer: { key: code, fields: { code: { type: text, unique: true } } }`);
    const site = await startApp(kind, running);
    onTestFinished(site.stop);
    const { admin } = site;
    for (const code of ['K-1', 'K-2']) await admin.create('buyer', { code });
    const rows = withFormulas(
      [
        ['Buyer', 'Amount'],
        ['K-1', 10],
        ['K-2', 30],
        ['K-1', 20],
      ],
      {
        Tax: ['B{r}*Notes!$A$2', [2, { cell: 7 }, 4]],
        Tag: ['A{r}&":"&B{r}', ['K-1:10', 'K-2:30', 'K-1:20']],
      },
    );
    const uploads = [
      await upload(admin, 'book.xlsx', await workbookOf({ Pays: rows, Notes: [['Rate'], [0.2]] })),
    ];
    const request = { uploads, existing: ['buyer', 'user'] };
    const proposal = await resultOf(admin, '/tables/proposal', request);
    const app = load(running);
    const { source } = makeEdit(
      { app, applied: app, limits: DEFAULT_LIMITS },
      ...addTablesEdits(proposal, app),
    );
    expect(source).toContain('RATE_2');
    const change = {
      source,
      digest: ok(await admin.get('/definition')).digest,
      approved: { revision: 1, findings: [] },
    };
    await resultOf(admin, '/tables', {
      ...request,
      corrections: { tables: withLinksStated(proposal) },
      change,
    });
    const records = await allRecords(admin, 'pay');
    expect(records.map(({ tax }) => Number(tax))).toEqual([2, 7, 4]);
    expect(await admin.update('pay', records[0].id, { amount: 5, buyer: records[1].buyer })).toMatchObject({
      tag: 'K-2:5',
    });
  });

  test('keep an emptied cell empty, and the value of another formula', async () => {
    const rows = withFormulas([...AMOUNTS, ['Eve', 5], ['Flo', 6]], {
      Fee: ['B{r}/10', [1, { cell: null }, { cell: formula('B4/5', 4) }, 4, 0.5, 0.6]],
      Sum: ['B{r}+C{r}', [11, 30, 24, 44, 5.5, 6.6]],
    });
    const { values, edit, reasons } = await started(kind, { Pays: rows });
    expect([reasons, await values('pay', 'fee')]).toEqual([{}, [1, null, 4, 4, 0.5, 0.6]]);
    await edit('pay', 1, { fee_left_empty: false });
    expect(await values('pay', 'sum')).toEqual([11, 33, 24, 44, 5.5, 6.6]);
  });

  test('look up keys that have no match, in any case, and lose none of them', async () => {
    const sales = withFormulas(
      [
        ['Buyer', 'Item'],
        ['Ann', 'a1'],
        ['Bob', 'Z9'],
        ['Cy', 'B2'],
        ['Dee', null],
        ['Eve', 'C3'],
      ],
      {
        What: [
          'IF(B{r}="","",IFERROR(INDEX(Products!B:B,MATCH(B{r},Products!A:A,0)),"Unknown"))',
          ['Hook', 'Unknown', 'Rope', '', 'Clamp'],
        ],
        Cost: ['_xlfn.XLOOKUP(C{r},Products!B:B,Products!C:C,0)', [2.5, 0, 10, 0, 4]],
      },
    );
    const { values, edit, editor, reasons } = await started(kind, { Sales: sales, Products: PRODUCTS });
    expect([reasons, await values('sale', 'item')]).toEqual([{}, ['a1', 'Z9', 'B2', null, 'C3']]);
    await editor.create('product', { code: 'z9', name: 'Nail', price: 1 });
    await edit('sale', 2, { item: 'Q7' });
    expect(await values('sale', 'what')).toEqual(['Hook', 'Nail', 'Unknown', null, 'Clamp']);
    expect(await values('sale', 'cost')).toEqual([2.5, 1, 0, 0, 4]);
  });

  test('run on from an opening balance, and read the row above', async () => {
    const rows = withFormulas(
      [
        ['Entry', 'In', 'Out'],
        ['Opening', null, null],
        ['Fees', 50, null],
        ['Rent', null, 30],
        ['Gift', 5, 1],
      ],
      {
        Balance: ['D{p}+B{r}-C{r}', [{ cell: 100 }, 150, 120, 124]],
        Received: ['E{p}+B{r}', [{ cell: formula('B2', 0) }, 50, 50, 55]],
        Change: ['D{r}-D{p}', [{ cell: null }, 50, -30, 4]],
        Rank: ['RANK(D{r},D$2:D$5)', [4, 1, 3, 2]],
        Line: ['ROW()-1', [1, 2, 3, 4]],
        Moves: ['IF(B{r}>0,N(I{p})+1,N(I{p})-C{r})', [0, 1, -29, -28]],
        Receipt: ['IF(B{r}="","",MAX(J$1:J{p})+1)', ['', 1, '', 2]],
      },
    );
    const { values, edit, editor, reasons, source } = await started(kind, { Entries: rows });
    expect(reasons).toEqual({});
    expect(source).toContain('OPENING_BALANCE');
    await edit('entry', 1, { source_in: 10 });
    await editor.create('entry', { entry: 'Tea', out: 2 });
    expect(await values('entry', 'balance')).toEqual([100, 110, 80, 84, 82]);
    expect(await values('entry', 'received')).toEqual([0, 10, 10, 15, 15]);
    expect(await values('entry', 'change')).toEqual([null, 10, -30, 4, -2]);
    expect(await values('entry', 'rank')).toEqual([2, 1, 5, 3, 4]);
    expect(await values('entry', 'moves')).toEqual([0, 1, -29, -28, -30]);
    expect(await values('entry', 'receipt')).toEqual([null, 1, null, 2, null]);
    expect(await values('entry', 'line')).toEqual([1, 2, 3, 4, 5]);
  });

  test('go on from a value that was typed over a running total', async () => {
    // The first style is that of the first date.
    const weekAfter = (row: number, iso: string) => ({
      cell: { xml: ` s="1"${formula(`D${row}+7`, day(iso)[0]).xml}` },
    });
    const rows = withFormulas(AMOUNTS, {
      Balance: ['C{p}+B{r}', [{ cell: formula('B2', 10) }, 40, 60, { cell: 95 }]],
      Due: [
        'D{p}+7',
        [
          { cell: day('2026-03-02') },
          weekAfter(2, '2026-03-09'),
          { cell: day('2026-03-17') },
          weekAfter(4, '2026-03-24'),
        ],
      ],
    });
    const { values, edit, editor, reasons } = await started(kind, { Entries: rows });
    expect(reasons).toEqual({});
    await editor.create('entry', { who: 'Eve', amount: 5 });
    expect(await values('entry', 'balance')).toEqual([10, 40, 60, 95, 100]);
    expect((await values('entry', 'due')).slice(2)).toEqual(['2026-03-17', '2026-03-24', '2026-03-31']);
    await edit('entry', 3, { balance_typed: null });
    await edit('entry', 1, { balance_typed: 0 });
    expect(await values('entry', 'balance')).toEqual([10, 0, 20, 60, 65]);
  });

  test('read the row below, and cells that OFFSET and INDEX only spell out', async () => {
    const rows = withFormulas(AMOUNTS, {
      Gap: ['B{n}-B{r}', [20, -10, 20, -40]],
      Around: ['SUM(B{p}:B{n})', [40, 60, 90, 60]],
      Running: ['SUM(OFFSET(E{r},-1,0),B{r})', [10, 40, 60, 100]],
      Gathered: ['SUM(INDEX(B:B,2):B{r})', [10, 40, 60, 100]],
      Last: ['N(INDEX(B:B,ROW()-1))', [0, 10, 30, 20]],
      Picked: ['N(OFFSET($B$1,B{r}/10,0))', [10, 20, 30, 40]],
    });
    const { values, editor, reasons } = await started(kind, { Entries: rows });
    expect(Object.keys(reasons)).toEqual(['Picked']);
    await editor.create('entry', { who: 'Eve', amount: 5 });
    expect(await values('entry', 'gap')).toEqual([20, -10, 20, -35, -5]);
    expect(await values('entry', 'around')).toEqual([40, 60, 90, 65, 45]);
    expect(await values('entry', 'running')).toEqual([10, 40, 60, 100, 105]);
    expect(await values('entry', 'gathered')).toEqual([10, 40, 60, 100, 105]);
    expect(await values('entry', 'last')).toEqual([0, 10, 30, 20, 40]);
  });

  test('find the same row of another sheet by the name that both have', async () => {
    const month = (...costs: [string, number][]) => [['Item', 'Cost'], ...costs];
    const { values, edit, editor, reasons } = await started(kind, {
      Years: withFormulas([['Item', 'Limit'], ...month(['Rent', 30], ['Food', 9], ['Fuel', 8]).slice(1)], {
        Spent: ['Winters!B{r}+Summers!B{n}', [21, 5, 7]],
        Muddled: ['Springs!B{r}*2', [2, 4, 6]],
      }),
      Winters: month(['Rent', 10], ['Food', 2], ['Fuel', 3]),
      Summers: [['Costs of the summer'], ...month(['Rent', 11], ['food', 3], ['Fuel', 4])],
      Springs: month(['Food', 1], ['Rent', 2], ['Fuel', 3]),
    });
    expect(reasons).toEqual({ Muddled: expect.stringContaining('by its place in another table') });
    await edit('winter', 1, { cost: 12 });
    await editor.create('summer', { item: 'Ice', cost: 6 });
    await editor.create('year', { item: 'Ice' });
    // The winter has no such row, and a blank cell counts as 0.
    expect(await values('year', 'spent')).toEqual([21, 15, 7, 6]);
  });

  test('count working days with another weekend, and with holidays', async () => {
    const spans = [
      ['Who', 'Starts', 'Days'],
      ['Ann', day('2026-03-05'), 2],
      ['Bob', day('2026-03-09'), 7],
    ];
    const lastDay = 'WORKDAY.INTL(B{r},C{r},"0000001",Holidays!$B$2:$B$3)';
    const { values, edit, reasons } = await started(kind, {
      Trips: withFormulas(spans, {
        Lasts: [`${lastDay}-B{r}`, [4, 9]],
        Worked: ['NETWORKDAYS.INTL(B{r},B{r}+C{r},7)', [1, 6]],
      }),
      Holidays: [
        ['Name', 'Day'],
        ['Spring', day('2026-03-06')],
        ['Fair', day('2026-03-14')],
      ],
    });
    expect(reasons).toEqual({});
    await edit('trip', 0, { days: 3 });
    expect(await values('trip', 'lasts')).toEqual([5, 9]);
    expect(await values('trip', 'worked')).toEqual([2, 6]);
  });

  test('follow the record that a fixed cell belongs to', async () => {
    const rows = withFormulas(AMOUNTS, { Ropes: ['B{r}/Products!$C$3', [1, 3, 2, 4]] });
    const { values, edit } = await started(kind, { Pays: rows, Products: PRODUCTS });
    await edit('product', 1, { price: 5 });
    expect(await values('pay', 'ropes')).toEqual([2, 6, 4, 8]);
  });

  test('bring a closing balance forward, and let the first row fail on the header', async () => {
    const rows = withFormulas(
      [
        ['Week', 'Made', 'Sold'],
        ['W1', 5, 3],
        ['W2', 4, 2],
        ['W3', 1, 8],
      ],
      {
        Opening: ['E{p}', [{ cell: 10 }, 12, 14]],
        Closing: ['D{r}+B{r}-C{r}', [12, 14, 7]],
        Trend: ['IFERROR(C{r}-C{p},0)', [0, -1, 6]],
      },
    );
    const { values, edit, reasons } = await started(kind, { Weeks: rows });
    expect(reasons).toEqual({});
    await edit('week', 0, { sold: 4 });
    expect(await values('week', 'opening')).toEqual([10, 11, 13]);
    expect(await values('week', 'closing')).toEqual([11, 13, 6]);
    expect(await values('week', 'trend')).toEqual([0, -2, 6]);
  });

  test('write out a grand total, do not round what others read, and compare ticks as words', async () => {
    const rows = withFormulas(
      [
        ['Who', 'Amount', 'Paid'],
        ['Ann', 10, 'Yes'],
        ['Bob', 30, 'No'],
        ['Cy', 20, null],
        ['Dee', 40, 'Yes'],
      ],
      {
        Third: ['B{r}/3', [10 / 3, 10, 20 / 3, 40 / 3]],
        Back: ['ROUND(D{r}*3000,2)', [10_000, 30_000, 20_000, 40_000]],
        Part: ['B{r}/$B$6', [0.1, 0.3, 0.2, 0.4]],
        Chase: ['IF(C{r}="no","Call "&A{r},"")', ['', 'Call Bob', '', '']],
      },
    );
    const { values, edit, reasons } = await started(kind, {
      Pays: [...rows, ['Total', formula('SUM(B2:B5)', 100)]],
    });
    expect(reasons).toEqual({});
    await edit('pay', 0, { amount: 110, paid: false });
    expect(await values('pay', 'back')).toEqual([110_000, 30_000, 20_000, 40_000]);
    expect(await values('pay', 'part')).toEqual([0.55, 0.15, 0.1, 0.2]);
    expect(await values('pay', 'chase')).toEqual(['Call Ann', 'Call Bob', null, null]);
  });

  test('may be the key that another sheet looks up, along a chain of sheets', async () => {
    const sheets = {
      Bookings: withFormulas(
        [
          ['Guest', 'Room'],
          ['Ann', 'N-1'],
          ['Bob', 'S-1'],
          ['Cy', 'N-1'],
          ['Dee', 'N-2'],
        ],
        {
          Keeper: [
            'VLOOKUP(INDEX(Rooms!A:A,MATCH(B{r},Rooms!C:C,0)),Wings!A:B,2,0)',
            ['Ida', 'Jo', 'Ida', 'Ida'],
          ],
        },
      ),
      Rooms: withFormulas(
        [
          ['Wing', 'Door'],
          ['N', 1],
          ['N', 2],
          ['S', 1],
        ],
        {
          Code: ['A{r}&"-"&B{r}', ['N-1', 'N-2', 'S-1']],
          Stays: ['COUNTIF(Bookings!B:B,C{r})', [2, 1, 1]],
        },
      ),
      Wings: [
        ['Letter', 'Warden'],
        ['N', 'Ida'],
        ['S', 'Jo'],
      ],
    };
    const { values, edit, editor, file, reasons, source } = await started(kind, sheets);
    expect(reasons).toEqual({});
    expect(source).toMatch(/formula: room\.wing\.warden[^]*formula: bookings\.size\(\)/);
    expect(await importing(editor, 'booking', file, { name: 'book.xlsx' })).toMatchObject({
      saved: true,
      created: 4,
    });
    await edit('room', 1, { door: 7 });
    expect(await values('room', 'code')).toEqual(['N-1', 'N-7', 'S-1']);
    expect(await values('room', 'stays')).toEqual([4, 2, 2]);
  });
});
