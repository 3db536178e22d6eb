import { describe, expect, it } from 'vitest';
import { annotations, formula, RECALCULATED, workbookOf } from './files.ts';
import { inferOne } from './infer.ts';

const read = async (rows, options = {}) =>
  inferOne(await workbookOf({ Parts: rows }, options), {}, 'parts.xlsx');
const column = (rows: unknown[][], position: number) => rows.map((row) => row[position]);

describe('formulas', () => {
  const sheet = (...results) => [
    ['Part', 'Total'],
    ...results.map((result, at) => [`Part ${at}`, result?.xml ? result : formula('1+1', result)]),
  ];

  it('takes the 0 of a program that cannot calculate for no result', async () => {
    for (const options of [RECALCULATED, { after: '<sheetCalcPr fullCalcOnLoad="true"/>' }]) {
      const { rows, notices } = await read([...sheet(0, 0, '0'), ['Typed', 0]], options);
      expect(column(rows, 1)).toEqual([null, null, null, 0]);
      expect(notices).toMatch(/no saved result.*\(rows 2, 3, 4\)/);
    }
  });

  it('does so in the cells that share a formula, or that an array fills', async () => {
    const shared = [
      { xml: '><f t="shared" si="0" ref="B2:B3">1</f><v>0</v>' },
      { xml: '><f t="shared" si="0"/><v>0</v>' },
    ];
    const array = [{ xml: '><f t="array" ref="B4:B5">1</f><v>0</v>' }, { xml: '><v>0</v>' }];
    const { rows } = await read([...sheet(...shared, ...array), ['Typed', 0]], RECALCULATED);
    expect(column(rows, 1)).toEqual([null, null, null, null, 0]);
  });

  it('keeps a 0 that was calculated', async () => {
    expect(column((await read(sheet(0, 0))).rows, 1)).toEqual([0, 0]);
    expect(column((await read(sheet(0, 7, 0), RECALCULATED)).rows, 1)).toEqual([0, 7, 0]);
  });

  it('stores no error as text, whatever its name', async () => {
    expect(column((await read(sheet('#GETTING_DATA', 5, '#NEW!'))).rows, 1)).toEqual([null, 5, null]);
  });
});

it('reads a cell once that has both a value and an inline string', async () => {
  const { rows } = await read(
    [
      ['Part', 'Code', 'Count'],
      [
        { xml: ' t="inlineStr"><v>Relay</v><is><t>Relay</t></is>' },
        { xml: ' t="s"><is><t>R-1</t></is><v>0</v>' },
        { xml: '><v>12</v><is><t>12</t></is>' },
      ],
      [{ xml: ' t="inlineStr"><v>Fuse</v>' }, { xml: '><is><t>F-2</t></is>' }, 3],
    ],
    { strings: '<si><t>R-1</t></si>' },
  );
  expect(rows).toEqual([
    ['Relay', 'R-1', 12],
    ['Fuse', 'F-2', 3],
  ]);
});

describe('links', () => {
  const [A, B] = ['https://example.com/a', 'https://example.com/b'];

  it('take the place of a text that is only there to be clicked on', async () => {
    const { headers, types, rows } = await read(
      [
        ['Part', 'Datasheet', 'Shop'],
        ['Relay', 'open', formula(`HYPERLINK("${A}","buy")`, 'buy')],
        ['Fuse', 'open', formula(`HYPERLINK("${B}","buy")`, 'buy')],
        ['Diode', B, null],
      ],
      annotations({ B2: A, B3: 'https://example.com/a fuse.pdf' }),
    );
    expect([headers, types]).toEqual([
      ['Part', 'Datasheet', 'Shop'],
      ['text', 'url', 'url'],
    ]);
    expect(rows).toEqual([
      ['Relay', A, A],
      ['Fuse', 'https://example.com/a%20fuse.pdf', B],
      ['Diode', B, null],
    ]);
  });

  it('get a column beside a text that is a value, and none where the text is the address', async () => {
    const { headers, rows, table } = await read(
      [
        ['Part', 'Maker', 'Mail', 'Site'],
        ['Relay', 'Acme', 'ann@example.com', 'www.example.com'],
        ['Fuse', 'Acme', 'bo@example.com', null],
      ],
      annotations({ A2: A, A3: B, 'B2:B3': A, C2: 'mailto:ann@example.com', D2: 'http://www.example.com/' }),
    );
    expect(headers).toEqual(['Part', 'Maker', 'Mail', 'Site', 'Part link', 'Maker link']);
    expect(rows).toEqual([
      ['Relay', 'Acme', 'ann@example.com', 'www.example.com', A, A],
      ['Fuse', 'Acme', 'bo@example.com', null, B, A],
    ]);
    expect(table.title).toBe('part');
  });

  it('are worked out from the cells of their row, and reported where they cannot be', async () => {
    const { rows, notices } = await read([
      ['Code', 'Page'],
      [
        'a',
        { xml: ' t="str"><f t="shared" si="0">HYPERLINK("https://example.com/"&amp;A2,"go")</f><v>go</v>' },
      ],
      ['b', { xml: ' t="str"><f t="shared" si="0"/><v>go</v>' }],
      ['c', formula('IF(A4="","",HYPERLINK("https://example.com/" & $A4))', 'go')],
      ['d', formula('HYPERLINK(LOWER(A5),"go")', 'go')],
      ['e', formula('IF(A6="x",HYPERLINK("https://example.com/x"),"none")', 'none')],
    ]);
    expect(column(rows, 2)).toEqual([A, B, 'https://example.com/c', null, null]);
    expect(notices).toMatch(/A link .* was not kept \(rows 5, 6\)/);
  });

  it('are kept where the formula has only a placeholder for its text', async () => {
    const rows = [
      ['Part', 'Shop'],
      ...[A, B].map((url) => [url.at(-1), formula(`HYPERLINK("${url}","buy")`, 0)]),
    ];
    expect(column((await read(rows, RECALCULATED)).rows, 1)).toEqual([A, B]);
  });
});

it("keeps every note: a record's for its comments or a column, a header's as its help, and the rest in a notice", async () => {
  const notes = {
    A1: 'Draft',
    B2: 'Per box,\nnot per piece',
    B3: 'Counted in May',
    A3: 'Order in fours',
    A4: 'Preamble',
  };
  const { after, parts } = annotations({}, notes);
  const threads = {
    'xl/people.xml': '<personList><person id="p" displayName="Bo"/></personList>',
    'xl/threads.xml': `<ThreadedComments><threadedComment ref="A4" personId="p"><text>Still sold?</text></threadedComment>
      <threadedComment ref="A4" personId="p"><text>Yes.</text></threadedComment></ThreadedComments>`,
  };
  const book = await workbookOf(
    { Stock: [['Stock list'], ['Part', 'Count'], ['Relay', 4], ['Fuse', 10], ['Diode', 3]] },
    { after, parts: { ...parts, ...threads } },
  );
  expect((await inferOne(book, {}, 'stock.xlsx')).notices).toContain('notes on 2 records become comments');
  const kept = { tables: { 0: { columns: { 2: { include: true } } } } };
  const { table, rows, notices } = await inferOne(book, kept, 'stock.xlsx');
  expect(rows).toEqual([
    ['Relay', 4, 'Part: Order in fours\nCount: Counted in May'],
    ['Fuse', 10, 'Part: Bo: Still sold?\nBo: Yes.'],
    ['Diode', 3, null],
  ]);
  expect(table.columns).toMatchObject([{}, { help: notes.B2 }, { header: 'Cell notes', type: 'longtext' }]);
  expect(notices).toContain('The note on cell A1 belongs to no record and was left out: "Draft".');
});

it('reads hidden rows and columns, and names them', async () => {
  const { rows, notices } = await read(
    [
      ['Product', 'Price', 'Margin'],
      ['Lamp', 20, 8],
      ['Old lamp', 15, 2],
      ['Desk', 90, 31],
    ],
    {
      hiddenRows: [3],
      before: '<cols><col min="2" max="2" width="9"/><col hidden="1" min="3" max="16384"/></cols>',
    },
  );
  expect(column(rows, 2)).toEqual([8, 2, 31]);
  expect(notices).toContain('row 3 and the column Margin are hidden');
});

it('finds what follows the cells of a long sheet', async () => {
  const rows = Array.from({ length: 1500 }, (_, at) => [`Part ${at}`, formula('1+1', 0)]);
  const { after, parts } = annotations({ A1501: 'https://example.com/last' });
  const result = await read([['Part', 'Total'], ...rows], {
    parts,
    after: `${after}<sheetCalcPr fullCalcOnLoad="1"/>`,
  });
  expect(result.rows.at(-1)).toEqual(['Part 1499', null, 'https://example.com/last']);
});
