import { describe, expect, it } from 'vitest';
import { DEFAULT_LIMITS } from '../../src/core/limits.ts';
import { profileFiles } from '../../src/sheets/infer/profile-files.ts';
import { fileOf, formula, workbookOf } from './files.ts';
import { infer, inferOne, lines } from './infer.ts';

const _ = null;

/** The options of `workbookOf` that give its first sheet these tables, by the attributes of each. */
function excelTables(...tables: string[]) {
  const relations = tables.map((__, at) => `<Relationship Id="t${at}" Type="x/table" Target="t${at}.xml"/>`);
  return {
    parts: {
      'xl/_rels/s0.xml.rels': `<Relationships>${relations.join('')}</Relationships>`,
      ...Object.fromEntries(tables.map((attributes, at) => [`xl/t${at}.xml`, `<table ${attributes}/>`])),
    },
  };
}

const book = async (sheets, options?) => infer({ 'book.xlsx': await workbookOf(sheets, options) });
const headersOf = ({ proposal }, id = 0) => proposal.tables[id].columns.map(({ header }) => header);
const kindsOf = ({ proposal }, id = 0) =>
  proposal.tables[id].left_out.map(({ row, kind }) => `${row} ${kind}`);

describe("a workbook's own tables", () => {
  const scores = [
    ['Site', 'Score'],
    ['North', 10],
    ['South', 20],
  ];

  it('end before their totals row, whatever it says', async () => {
    const result = await book(
      { Scores: [['Scores of May'], ...scores, ['Middle', 15], ['Checked by', 'Ann']] },
      excelTables('name="Table1" ref="A2:B5" totalsRowCount="1"'),
    );
    expect(result.rows).toEqual({ score: scores.slice(1) });
    expect(kindsOf(result)).toEqual(['1 title', '5 total', '6 note']);
  });

  it('take in what was typed right below or beside them, and report what stands apart', async () => {
    const rows = [
      ['Site', 'Score', 'Rank'],
      ['North', 10, 3, _, 'ask Bo'],
      ['South', 20, 2],
      ['East', 30, 1],
    ];
    const result = await book({ Scores: rows }, excelTables('name="Table1" ref="A1:B3"'));
    expect(result.rows.score).toEqual([
      ['North', 10, 3],
      ['South', 20, 2],
      ['East', 30, 1],
    ]);
    expect(result.notices).toContain('no table has them: "ask Bo" (E2)');
  });

  it('may touch each other, and give their names', async () => {
    const rows = [
      ['Site', 'Score', 'Room', 'Seats'],
      ['North', 10, 'Loft', 8],
      ['South', 20],
    ];
    const result = await book(
      { Data: rows },
      excelTables('name="tblSites" ref="A1:B3"', 'name="Rooms" ref="C1:D2"'),
    );
    expect(result.rows).toEqual({ site: scores.slice(1), room: [['Loft', 8]] });
    expect(result.proposal.tables.map(({ cells }) => cells)).toEqual(['A1:B3', 'C1:D2']);
  });
});

describe('several tables in a file', () => {
  const both = {
    product: [
      ['Rope', 4],
      ['Tarp', 5],
      ['Peg', 6],
    ],
    supplier: [
      ['Acme', 'Ulm', 3],
      ['Bolt', 'Bern', 9],
    ],
  };

  it.each([
    [
      'below',
      'Products\nName,Qty\nRope,4\nTarp,5\nPeg,6\n\nSuppliers\n\nName,Town,Days\nAcme,Ulm,3\nBolt,Bern,9\n',
    ],
    [
      'beside',
      'Products,,,Suppliers,,\nName,Qty,,Name,Town,Days\nRope,4,,Acme,Ulm,3\nTarp,5,,Bolt,Bern,9\nPeg,6,,,,\n',
    ],
    [
      'lower down beside',
      'Products,,,,,\nName,Qty,,,,\nRope,4,,Suppliers,,\nTarp,5,,Name,Town,Days\nPeg,6,,Acme,Ulm,3\n,,,Bolt,Bern,9\n',
    ],
  ])('are found %s each other, and named by their titles', async (__, content) => {
    const { rows, notices } = await infer({ 'shop.csv': content });
    expect(rows).toEqual(both);
    expect(notices).not.toMatch(/shorter|second table/);
  });

  it.each([
    ['a blank row', 'Name,Qty\nRope,4\n\nTarp,5\n\n\nPeg,6\n', 3],
    ['a record without a number', 'Name,Qty\nRope,4\n\nNet,TBD\nTarp,5\nPeg,6\n', 4],
    ['a blank row among texts', 'Name,Town\nAnn,Ulm\nBo,Rom\n\n\nCy,Bern\nDi,Graz\n', 4],
    ['a repeated header', 'Name,Qty\nRope,4\n\nName,Qty\nTarp,5\n', 2],
    ['a spacer column', 'Name,Qty,,Town,Days\nRope,4,,Ulm,3\nTarp,5,,Bern,9\n', 2],
    [
      'a spacer before sparse columns',
      'Name,Qty,,Remark,By\nRope,4,,old,Ann\nTarp,5,,,\nPeg,6,,new,Bo\nNet,7,,,\n',
      4,
    ],
    [
      'a spacer before figures that are yet to come',
      'Name,Plan,,Spent,Left\nRope,4,,1,3\nTarp,5,,2,3\nPeg,6,,,\n',
      3,
    ],
    ['lines about the export', 'Report,Stock\nAuthor,Ann\n\nName,Qty,Town\nRope,4,Ulm\nTarp,5,Bern\n', 2],
  ])('are not made of one that has %s', async (__, content, rows) => {
    const { proposal } = await infer({ 'shop.csv': content });
    expect(proposal.tables.map((table) => table.rows)).toEqual([rows]);
  });

  it('are found below and beside a table that is too long to hold in memory', async () => {
    const side = ['Room,Seats', 'Loft,8', 'Hall,90'];
    const long = lines(`No,Item,Qty,,${side[0]}`, 9000, (n) => `${n},Item ${n},${n % 7},,${side[n] ?? ','}`);
    const { proposal, rows } = await infer({
      'orders.csv': `${long}\nSuppliers\nName,Town\nAcme,Ulm\nBolt,Bern\n`,
    });
    expect(proposal.tables.map((table) => [table.entity, table.rows, table.columns.length])).toEqual([
      ['order', 9000, 3],
      ['room', 2, 2],
      ['supplier', 2, 2],
    ]);
    expect(rows.order.at(-1)).toEqual([9000, 'Item 9000', 5]);
  });

  it('are one table for whoever names the row of the header', async () => {
    const { rows } = await inferOne('Name,Qty\nRope,4\n\nMaker,Town\nAcme,Ulm\n', { headerRow: 1 });
    expect(rows).toHaveLength(3);
  });
});

describe('settings', () => {
  const settings = [
    ['VAT rate', [0.19, '0%'], 'since 2007'],
    ['Payment days', 30],
  ];
  const orders = [
    ['Item', 'Net', 'Town'],
    ['Rope', 10, 'Ulm'],
    ['Tarp', 20, 'Bern'],
    ['Peg', 5, 'Graz'],
  ];
  const read = async (sheets) => {
    const path = fileOf('book.xlsx', await workbookOf(sheets));
    const profile = await profileFiles([{ path, name: 'book.xlsx' }], { limits: DEFAULT_LIMITS });
    return {
      tables: profile.files[0].map(({ rows, columns }) => [rows, columns.length]),
      settings: profile.settings.map(({ label, value, remark }) => [label, value.text, remark]),
    };
  };

  it.each([
    ['on a sheet of their own', { Orders: orders, Settings: settings }],
    ['under a header', { Orders: orders, More: [['Parameter', 'Value'], ...settings] }],
    ['above a table', { Orders: [...settings, [], ...orders] }],
    ['beside a table', { Orders: orders.map((row, at) => [...row, _, ...(settings[at] ?? [])]) }],
  ])('are found %s', async (__, sheets) => {
    expect(await read(sheets)).toEqual({
      tables: [[3, 3]],
      settings: [
        ['VAT rate', '0.19', 'since 2007'],
        ['Payment days', '30', ''],
      ],
    });
  });

  it('are not made of a list of rates, nor of the only table', async () => {
    const rates = [
      ['Grade', 'Rate'],
      ['Junior', 55],
      ['Lead', 110],
    ];
    expect(await read({ Orders: orders, Settings: rates })).toEqual({
      tables: [
        [3, 3],
        [2, 2],
      ],
      settings: [],
    });
    expect(
      await read({
        Settings: [
          ['Parameter', 'Value'],
          ['Days', 30],
        ],
      }),
    ).toEqual({ tables: [[1, 2]], settings: [] });
  });
});

describe('a header of two rows', () => {
  it('gives a name its group where it says too little alone', async () => {
    const rows = [
      ['Staff list'],
      ['Name', 'Contact', _, 'Billing', _, 'Shipping', _],
      [_, 'Email', 'Phone', 'Town', 'Street', 'Town', 'Gate'],
      ['Ann', 'ann@example.com', 'none', 'Ulm', 'Long Lane', 'Bern', 'North'],
      ['Bo', 'bo@example.com', 'none', 'Graz', 'High Road', 'Rom', 'South'],
    ];
    const result = await book({ Staff: rows }, { merged: ['A1:G1', 'A2:A3', 'B2:C2', 'D2:E2', 'F2:G2'] });
    expect(headersOf(result).join()).toBe(
      'Name,Email,Phone,Billing Town,Billing Street,Shipping Town,Shipping Gate',
    );
    expect(result.rows.staff).toHaveLength(2);
  });

  it('is not made of a merged title', async () => {
    const result = await book(
      { Stock: [['Stock'], ['Item', 'Min', 'Max'], ['Rope', 1, 5]] },
      { merged: ['A1:C1'] },
    );
    expect(headersOf(result)).toEqual(['Item', 'Min', 'Max']);
  });
});

describe('rows that are no records', () => {
  it('are subtotals and the headings of sections, which the records keep', async () => {
    const result = await book({
      Budget: [
        ['Item', 'Owner', 'Amount'],
        ['Income'],
        ['Fees', 'Ann', 50],
        ['Gifts', 'Bo', 20],
        ['All income', _, formula('SUM(C3:C4)', 70)],
        [],
        ['Costs'],
        ['Rent', 'Cy', 30],
        ['Costs total', _, 30],
        ['Left over', _, formula('C5-C9', 40)],
      ],
    });
    expect(result.rows.budget).toEqual(
      [
        ['Fees', 'Ann', 50, 'Income'],
        ['Gifts', 'Bo', 20, 'Income'],
        ['Rent', 'Cy', 30, 'Costs'],
      ].map(([a, b, c, d]) => [a, b, expect.toSatisfy((value) => Number(value) === c), d]),
    );
    expect(kindsOf(result)).toEqual(['2 section', '5 total', '7 section', '9 total', '10 total']);
  });

  it('are not a company or a product called Total', async () => {
    const long = lines('Item,Kind,Price', 700, (n) => (n === 600 ? 'Colgate Total,,4' : `Item ${n},Soap,3`));
    expect((await inferOne(long)).rows).toHaveLength(700);
    expect((await inferOne('Firm,Litres\nShell,5\nTotal,5\nEsso,7\n')).rows).toHaveLength(3);
  });

  it('are formulas that were filled down ahead of the records', async () => {
    const row = (n, item, qty, balance) => [
      formula('ROW()-1', n - 1),
      item,
      qty,
      formula(`SUM(C$2:C${n})`, balance),
    ];
    const rows = [
      ['No', 'Item', 'Qty', 'Balance'],
      row(2, 'Rope', 4, 4),
      row(3, 'Tarp', 5, 9),
      row(4, _, _, 9),
      row(5, _, _, 9),
    ];
    const result = await book({ Stock: rows });
    expect(kindsOf(result)).toEqual(['4 unused', '5 unused']);
    expect(result.notices).toContain('2 rows from 4 to 5 have only formulas');
  });

  it('are not the rows of a schedule that formulas work out', async () => {
    const row = (n, extra) => [
      formula('ROW()-1', n - 1),
      extra,
      formula(`A${n}*2`, 2 * n - 2),
      formula(`A${n}*3`, 3 * n - 3),
    ];
    const { proposal } = await book({
      Loan: [['No', 'Extra', 'Interest', 'Paid'], row(2, 5), row(3, _), row(4, _), row(5, _)],
    });
    expect(proposal.tables[0].rows).toBe(4);
  });
});

describe('a cross-tab', () => {
  const sales = 'Region,Jan,Feb,Mar,Total\nNorth,1,2,3,6\nSouth,4,,6,10\nWest,,,,0\nTotal,5,2,9,16\n';

  it('becomes records, with every cell accounted for', async () => {
    const { headers, rows, notices, table } = await inferOne(sales);
    expect(table.title).toBe('region');
    expect(headers).toEqual(['Region', 'Month', 'Value']);
    expect(rows.map(String)).toEqual([
      'North,Jan,1',
      'North,Feb,2',
      'North,Mar,3',
      'South,Jan,4',
      'South,Mar,6',
      'West,,',
    ]);
    expect(notices).toMatch(
      /5 records, and 4 are empty[^]*1 row has no value[^]*Total: Left out[^]*Row 5 is a total/,
    );
  });

  it.each([{ wide: true }, { tables: { 0: { wide: true } }, split: 'ask' as const }])(
    'stays wide with %j',
    async (options) => {
      const { headers, table } = await inferOne(sales, options);
      expect(headers).toEqual(['Region', 'Jan', 'Feb', 'Mar', 'Total']);
      expect(table.cross_tab).toEqual({ is_wide: true, rows: 3 });
    },
  );

  it.each([
    [',2022,2023,2024\nNorth,10,20,30\nSouth,40,50,60\n', 'Name,Year,Value', 'North,2022,10'],
    ['Team,Mär 24,Apr 24,Mai 24,Q2\nRot,1,2,3,6\nBlau,4,5,6,15\n', 'Team,Month,Value', 'Rot,Mär 24,1'],
    [
      'Team,Q1 Plan,Q1 Actual,Q2 Plan,Q2 Actual,Q3 Plan,Q3 Actual\nRed,11,12,13,14,15,16\nBlue,21,22,23,24,25,26\n',
      'Team,Quarter,Plan,Actual',
      'Red,Q1,11,12',
    ],
    [
      'Name,2024-05-01,2024-05-02,2024-05-03\nAnn,early,late,early\nBo,late,,late\n',
      'Name,Date,Value',
      'Ann,2024-05-01,early',
    ],
  ])('is read from %j', async (content, headers, first) => {
    const result = await inferOne(content);
    expect([result.headers.join(), result.rows[0].join()]).toEqual([headers, first]);
  });

  it.each([
    ['the questions of a survey', 'Name,Q1,Q2,Q3,Q4,Q5\nAnn,11,12,13,14,15\nBo,21,22,23,24,25\n'],
    ['four answers on a scale', 'Name,Q1,Q2,Q3,Q4\nAnn,1,5,3,4\nBo,2,2,3,5\n'],
    ['sizes', 'Shoe,36,38,40\nClog,1,2,4\nBoot,7,5,6\n'],
    ['an amount that would be repeated', 'Team,Budget,Jan,Feb,Mar\nRed,100,1,2,3\nBlue,200,4,5,6\n'],
    ['a total that is not the sum', 'Team,Jan,Feb,Mar,Total\nRed,1,2,3,9\nBlue,4,5,6,15\n'],
    ['rows of different kinds', 'Line,2022,2023,2024\nRevenue,€100,€120,€150\nMargin,10%,12%,15%\n'],
  ])('is not made of %s', async (__, content) => {
    expect((await inferOne(content)).headers.join()).toBe(content.split('\n')[0]);
  });

  it('stays wide where formulas or other tables use it, unless a person says otherwise', async () => {
    const Plan = [
      ['Team', 'Jan', 'Feb', 'Mar'],
      ['Red', 1, 2, 3],
      ['Blue', 4, 5, 6],
    ];
    const files = {
      'book.xlsx': await workbookOf({ Plan, Summary: [['January', formula('SUM(Plan!B2:B3)', 5)]] }),
    };
    expect((await infer(files)).notices).toContain('keeps those columns, because formulas use them');
    expect(headersOf(await infer(files, { tables: { 0: { wide: false } } }))).toEqual([
      'Team',
      'Month',
      'Value',
    ]);
    const linked = await book({
      Teams: Plan,
      Players: [
        ['Name', 'Team'],
        ['Ann', 'Red'],
        ['Bo', 'Blue'],
        ['Cy', 'Red'],
      ],
    });
    expect(linked.proposal.tables[1].columns[1].link).toMatchObject({ to: 'team' });
  });
});

describe('a sheet that is laid out for people', () => {
  const carried = ({ proposal }, id = 0) =>
    proposal.tables[id].columns.filter((one) => one.formula?.carried).map(({ header }) => header);

  it('keeps a small table below a caption with a value, beside its own summary', async () => {
    const result = await book({
      Week: [
        ['Week number', 19],
        ['Day', 'Person', 'Hours', 'Pay'],
        ['Monday', 'Ann', 2, formula('C3*20', 40)],
        ['Tuesday', 'Bob', 3, formula('C4*20', 60)],
        ['Friday', 'Ann', 1, formula('C5*20', 20)],
        [],
        [],
        [_, 'Person', 'Cost'],
        [_, 'Ann', formula('SUMIF($B$3:$B$5,B9,$D$3:$D$5)', 60)],
        [_, 'Bob', formula('SUMIF($B$3:$B$5,B10,$D$3:$D$5)', 60)],
      ],
      Sites: [
        ['Site', 'Score'],
        ['North', 10],
        ['South', 20],
      ],
    });
    expect(headersOf(result)).toEqual(['Day', 'Person', 'Hours', 'Pay']);
    expect(carried(result)).toEqual(['Pay']);
  });

  it("finds an invoice's lines between its addresses and its tax", async () => {
    const result = await book({
      Invoice: [
        ['Bill to:', 'Clinic', 'Number:', 'A-7'],
        ['Town:', 'Leeds', 'Terms:', 'Net 30'],
        ['Item', 'Quantity', 'Each', 'Price'],
        ['Gauze', 2, 4, formula('B4*C4', 8)],
        ['Tape', 3, 5, formula('B5*C5', 15)],
        ['Pins', 1, 7, formula('B6*C6', 7)],
        [_, _, 'Invoice subtotal', formula('SUM(D4:D6)', 30)],
        [_, _, 'Tax rate', [0.1, '0%']],
        [_, _, 'Sales tax', formula('D7*D8', 3)],
        [_, _, 'Total', formula('D7+D9', 33)],
      ],
    });
    expect(result.rows.invoice.map(([item]) => item)).toEqual(['Gauze', 'Tape', 'Pins']);
    expect(carried(result)).toEqual(['Price']);
  });

  it.each(['above', 'below'])(
    "takes a rota's weekdays %s its dates for part of the header",
    async (where) => {
      const dates = Array.from({ length: 9 }, (__, at): [number, string] => [46_083 + at, 'yyyy-mm-dd']);
      const weekdays = 'Mon Tue Wed Thu Fri Sat Sun Mon Tue'.split(' ');
      const [upper, lower] = where === 'above' ? [weekdays, dates] : [dates, weekdays];
      const people = ['Ann', 'Bob', 'Cy', 'Dee'].map((name, at) => [
        name,
        ...dates.map((__, day) => (day === at ? 'A' : 'P')),
        formula(`COUNTIF(B${at + 3}:J${at + 3},"P")`, 8),
      ]);
      const result = await book({ Rota: [['Name', ...upper], [_, ...lower, 'Present'], ...people] });
      expect(headersOf(result).slice(0, 2)).toEqual(['Name', '2026-03-02']);
      expect(result.rows.rota).toHaveLength(4);
      expect(carried(result)).toEqual(['Present']);
    },
  );

  it("joins columns to a workbook's own table that have their names above it and their totals below", async () => {
    const people = ['Ann', 'Bob', 'Cy', 'Dee', 'Eve'].map((name, at) => [
      ...[name, 'Yard', 1, 2, 3, 4, _],
      formula(`SUM(C${at + 3}:F${at + 3})`, 10),
    ]);
    const result = await book(
      {
        Pay: [
          [_, _, 'Hours', _, 'Overtime', _, _, 'All'],
          ['Name', 'Site', 'Early', 'Late', 'Early', 'Late'],
          ...people,
          [_, _, _, _, _, _, _, formula('SUM(H3:H7)', 50)],
        ],
      },
      excelTables('name="Table1" ref="A2:B7"'),
    );
    expect(result.proposal.tables).toHaveLength(1);
    expect(headersOf(result)).toContain('Overtime Early');
    expect(carried(result)).toEqual(['All']);
  });
});
