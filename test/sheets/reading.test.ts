import { createSinglebyteEncoder } from '@exodus/bytes/single-byte.js';
import fc from 'fast-check';
import Papa from 'papaparse';
import { describe, expect, it } from 'vitest';
import { DEFAULT_LIMITS } from '../../src/core/limits.ts';
import { CsvRecords } from '../../src/sheets/read/csv-records.ts';
import { openFile } from '../../src/sheets/read/open-file.ts';
import { fileOf, workbookOf, zipOf } from './files.ts';
import { infer, inferOne, lines } from './infer.ts';

const HEADERS = ['Id', 'Name', 'Amount', 'Due', 'Paid'];
const CELLS = [
  ['1', 'Müller, Jürgen', '1250.40', '2024-03-25', 'true'],
  ['2', 'Größe "XL"', '-17.05', '2024-01-02', 'false'],
  ['3', 'Café Zoë', '0.85', '2024-12-31', 'true'],
];
const EXPECTED = [
  [1, 'Müller, Jürgen', '1250.40', '2024-03-25', true],
  [2, 'Größe "XL"', '-17.05', '2024-01-02', false],
  [3, 'Café Zoë', '0.85', '2024-12-31', true],
];
const csv = (config = {}, cells = CELLS) =>
  `${Papa.unparse([HEADERS, ...cells], { newline: '\n', ...config })}\n`;
const withColumn = (at, values, config = {}) =>
  csv(
    config,
    CELLS.map((row, index) => row.with(at, values[index])),
  );
const CLEAN = csv();

describe('the same data, saved another way', () => {
  it.each(
    Object.entries({
      semicolons: csv({ delimiter: ';' }),
      tabs: csv({ delimiter: '\t' }),
      pipes: csv({ delimiter: '|' }),
      'every cell quoted': csv({ quotes: true, newline: '\r\n' }).replace(/"\n$/, '"\r\n'),
      'a space after each separator': csv({ delimiter: ', ' }),
      'a line that names the separator': `sep=;\n${csv({ delimiter: ';' })}`,
      CRLF: CLEAN.replaceAll('\n', '\r\n'),
      CR: CLEAN.replaceAll('\n', '\r'),
      'mixed line ends': CLEAN.replace('Paid\n', 'Paid\r\n').replace('false\n', 'false\r\n'),
      'no last line end': CLEAN.trimEnd(),
      'a byte order mark': `\ufeff${CLEAN}`,
      'UTF-16': Buffer.from(`\ufeff${csv({ delimiter: '\t' })}`, 'utf16le'),
      'Windows-1252': Buffer.from(CLEAN, 'latin1'),
      'blank rows': `\n,,,,\n${CLEAN.replace('\n2,', '\n  \n,,,,\n2,')},,,,\n\n`,
      'an empty last column': CLEAN.replaceAll('\n', ',\n'),
      'an empty first column': CLEAN.replace(/^(?=.)/gm, ','),
      'title rows': `Payments, first quarter\n\n${CLEAN}`,
      'padded title rows': `Payments,,,,\nChecked by Ann,,,,draft\n,,,,\n${CLEAN}`,
      'export details': `# Exported: 2025-05-01\nAccount:,12345\nPeriod,2024\n${CLEAN}`,
      'group names above the header': `Who,,What,,\n${CLEAN}`,
      'units below the header': CLEAN.replace('Paid\n', 'Paid\n,,EUR,,\n'),
      'the header once more': CLEAN.replace('\n3,', `\n${HEADERS.join(',')}\n3,`),
      'a total': `${CLEAN}Total,,1234.20,,\n`,
      'a sum without a label': `${CLEAN},,1234.20,,\n`,
      footnotes: `${CLEAN}\n* Provisional\nSource: the ledger\n`,
      'a code fence': `\`\`\`csv\n${CLEAN}\`\`\`\n`,
      'decimal commas': withColumn(2, ['1.250,40', '-17,05', '0,85'], { delimiter: ';' }),
      'spaces between thousands': withColumn(2, ['1\u00a0250,40', '−17,05', '0,85']),
      "accountants' numbers": withColumn(2, ['1,250.40', '(17.05)', '.85']),
      exponents: withColumn(2, ['1.2504E+03', '-1.705E+01', '8.5E-01']),
      'whole numbers with a point': withColumn(0, ['1.0', '2.0', '3.0']),
      'day first': withColumn(3, ['25/03/2024', '02/01/2024', '31/12/2024']),
      'month first': withColumn(3, ['3/25/24', '1/2/24', '12/31/24']),
      'dates with dots': withColumn(3, ['25.03.2024', '2.1.2024', '31.12.2024']),
      'month names': withColumn(3, ['Monday, March 25th, 2024', '02-JAN-24', '31. Dezember 2024']),
      'dates at midnight': withColumn(3, ['2024/03/25 00:00', '2024-01-02T00:00:00.000', '2024年12月31日']),
      'capitals in booleans': withColumn(4, ['TRUE', 'No', ' yes ']),
    }),
  )('%s', async (_, content) => {
    const { headers, types, rows } = await inferOne(content);
    expect({ headers, types, rows }).toEqual({
      headers: HEADERS,
      types: ['integer', 'text', 'decimal', 'date', 'boolean'],
      rows: EXPECTED,
    });
  });
});

describe('rows', () => {
  it('accounts for every row', async () => {
    const { table, notices } = await inferOne(`Payments\n\n${CLEAN}\nTotal,,1234.20,,\nSource: the ledger\n`);
    expect(table).toMatchObject({ header_row: 3, rows: 3, blank_rows: 2 });
    expect(table.left_out.map(({ row, kind }) => [row, kind])).toEqual([
      [1, 'title'],
      [8, 'total'],
      [9, 'note'],
    ]);
    expect(notices).toContain('Row 9 is a note below the table and was left out: "Source: the ledger".');
  });

  it.each([
    ['a last row with one cell', 'Name,Age\nAnn,30\nBo,41\nCy van Dam,\n'],
    ['such a row after a blank one', 'Name,Age\nAnn Lee,30\nBo,41\n\nCy\n'],
    [
      'a last row of a long name and a number',
      'Name,Age,Town,Note\nAnn,3,Ulm,a\nBo,4,Rom,b\n\nDr. Carl von Linden,5,,\n',
    ],
    ['a first row of one word', 'Amount,Qty\npending,\n5,6\n7,8\n'],
    ['sizes as headers', 'Product,36,38,40\nShirt,4,9,6\nCoat,1,0,2\nHat,3,3,3\n'],
    ['a company called Total', 'Company,Stations\nShell,300\nEsso,250\nTotal,280\n'],
    ['a first row with words among numbers', 'Name,Age\nAnn,unknown\nBo,41\nCy,52\n'],
    ['a first row with blanks', 'Name,Age,Town\nAnn,,\nBo,41,Ulm\nCy,52,Rom\n'],
    ['words under a header that lacks a name', 'Name,,Town\nAnn,a,Ulm\nBo,b,Rom\nCy,c,Bern\n'],
    ['years as headers', 'Country,2019,2020\nFiji,5,6\nPeru,7,8\nChad,9,10\n'],
    ['dates as headers', 'Country,1/22/20,1/23/20\nFiji,5,6\nPeru,7,8\nChad,9,10\n'],
    ['a single column of decimal commas', 'Amount\n1,5\n2,25\n3,75\n'],
    ['a single column with a comma in it', 'Name\nAnn\nLee, Bo\nCy\n'],
  ])('keeps all records of %s', async (_, content) => {
    const { table, headers } = await inferOne(content);
    expect(table).toMatchObject({ header_row: 1, rows: 3, left_out: [] });
    expect(headers.join(',')).toBe(content.split('\n')[0]);
  });

  it.each([
    ['Name,Town,Age\nAnn,Ulm,3\nBo,",4\nCy,",5\nDi,Rom,6\n', 'stray quotes may have joined them (row 3)'],
    ['Name,Qty\nRope,4\nTarp,5\n\nNet,sold out\nPeg,6\n', 'give it a sheet or file of its own (row 5)'],
    ['Item,Qty\nKale,4\nSubtotal,9\nLeek,5\n', 'labelled as a total, but was kept (row 3)'],
    ['name   age\nAnn    30\n', 'read as one column'],
  ])('points out what is doubtful in %j', async (content, notice) => {
    expect((await inferOne(content)).notices).toContain(notice);
  });

  it('keeps the first row of a file without a header', async () => {
    const { rows, notices } = await inferOne('1,Ann,2024-01-05\n2,Bo,2024-02-06\n');
    expect(rows).toEqual([
      [1, 'Ann', '2024-01-05'],
      [2, 'Bo', '2024-02-06'],
    ]);
    expect(notices).toContain('No row looks like a header');
  });

  it('takes the header row that it is told', async () => {
    expect((await inferOne('a,b\nc,d\ne,f\n', { headerRow: 2 })).rows).toEqual([['e', 'f']]);
    expect((await inferOne('a,b\nc,d\n', { headerRow: 0 })).rows).toHaveLength(2);
  });

  it('joins a header of two rows', async () => {
    const { headers, rows } = await inferOne(
      'Town,Summer,,Winter,\n,Min,Max,Min,Max\nUlm,9,30,-8,4\nRom,18,35,2,13\n',
    );
    expect(headers).toEqual(['Town', 'Summer Min', 'Summer Max', 'Winter Min', 'Winter Max']);
    expect(rows).toHaveLength(2);
  });

  it('keeps the cells of ragged rows, and names the rows', async () => {
    const { rows, notices } = await inferOne('Name,Town\nAnn\nBo,Ulm,extra\nCy,Rom\n');
    expect(rows).toEqual([
      ['Ann', null, null],
      ['Bo', 'Ulm', 'extra'],
      ['Cy', 'Rom', null],
    ]);
    expect(notices).toMatch(/shorter than the header.*row 2[^]*more cells than the header.*row 3/);
  });

  it.each([
    ['"Big" Joe', '"Big" Joe'],
    ['"never closed', '"never closed'],
    ['a 5" nail', 'a 5" nail'],
    ['"he said "no" twice"', 'he said "no" twice'],
  ])('loses no row to the stray quote in %s', async (written, read) => {
    for (const last of ['plain', '"quoted"']) {
      const { rows } = await inferOne(`Id,Note,Size\n1,${written},5\n2,next,6\n3,${last},7\n`);
      expect(rows).toEqual([
        [1, read, 5],
        [2, 'next', 6],
        [3, last.replaceAll('"', ''), 7],
      ]);
    }
  });

  it('parses any proper CSV, wherever its chunks end', () => {
    const cell = fc.string({ unit: fc.constantFrom('a', ' ', ',', '"', '\n', '\r', 'é'), maxLength: 5 });
    const table = fc.array(fc.array(cell, { minLength: 3, maxLength: 3 }), { minLength: 1, maxLength: 6 });
    const property = fc.property(
      table,
      fc.constantFrom('\n', '\r\n'),
      fc.integer({ min: 1, max: 9 }),
      (rows, newline, size) => {
        const text = Papa.unparse(rows, { newline }) + newline;
        const records = new CsvRecords(
          { delimiter: ',', newline: '\n', padded: false, width: 3 },
          { name: 'a.csv', path: '' },
        );
        const chunks = text.match(new RegExp(`[^]{1,${size}}`, 'g'));
        const read = [...chunks.flatMap((chunk) => records.push(chunk)), ...records.end()];
        expect(read.map(({ cells }) => cells)).toEqual(rows);
      },
    );
    fc.assert(property, { seed: 1, numRuns: 2000 });
  });
});

describe('encodings', () => {
  const cyrillic = createSinglebyteEncoder('windows-1251')('Имя,Город\nИван,Москва\n');

  it('takes the one that it is told', async () => {
    expect((await inferOne(cyrillic, { encoding: 'cp1251' })).rows).toEqual([['Иван', 'Москва']]);
  });

  it('judges by the first letters beyond ASCII, however late they come', async () => {
    const text = `${lines('Id,Name', 9000, (n) => `${n},the name of this one`)}9001,Müller in der Straße\n`;
    const { rows, notices } = await inferOne(Buffer.from(text, 'latin1'));
    expect(rows.at(-1)).toEqual([9001, 'Müller in der Straße']);
    expect(notices).toContain('read as windows-1252');
  });

  it('refuses bytes that the encoding does not allow', async () => {
    await expect(inferOne(cyrillic, { encoding: 'utf-8' })).rejects.toThrow('is not valid utf-8 text');
    await expect(inferOne(cyrillic, { encoding: 'klingon' })).rejects.toThrow('not a known encoding');
  });
});

describe('workbooks', () => {
  const read = async (cells, options?) => {
    const sheet = [cells.map((_, at) => `Head ${at}`), cells];
    return inferOne(await workbookOf({ Things: sheet }, options), { headerRow: 1 }, 'book.xlsx');
  };

  it('reads dates in both date systems', async () => {
    const cells = (shift) => [
      [45352 - shift, 'dd/mm/yyyy'],
      [45352.75 - shift, 'd mmm yy h:mm'],
      [0.4, 'h:mm AM/PM'],
    ];
    const expected = [['2024-03-01', '2024-03-01T18:00:00.000Z', '09:36:00']];
    expect((await read(cells(0))).rows).toEqual(expected);
    expect((await read(cells(1462), { date1904: true })).rows).toEqual(expected);
    expect(
      (
        await read([
          [59, 'yyyy-mm-dd'],
          [1.5, '[h]:mm'],
        ])
      ).rows,
    ).toEqual([['1900-02-28', '36.00']]);
  });

  it('reads numbers as their formats mean them', async () => {
    const { rows, table } = await read([
      [123, '00000'],
      [0.755, '0%'],
      [12.5, '[$€-407] #,##0.00'],
      1.234,
      0.1 + 0.2,
      1e21,
    ]);
    expect(rows).toEqual([['00123', '75.5', '12.50', '1.234', '0.30', '1000000000000000000000']]);
    expect(table.columns[2].currency).toBe('EUR');
  });

  it('reads saved results, errors and rich text', async () => {
    const strings = '<si><r><t>東</t></r><r><t>京_x000D_\nx</t></r><rPh><t>トウキョウ</t></rPh></si>';
    const cells = [
      '><f>1+1</f><v>2</v>',
      ' t="str"><f>A1</f><v>a</v>',
      ' t="e"><v>#DIV/0!</v>',
      '><f>B2</f>',
      ' t="s"><v>0</v>',
    ];
    const { rows, notices } = await read(
      cells.map((xml) => ({ xml })),
      { strings },
    );
    expect(rows).toEqual([[2, 'a', null, null, '東京\r\nx']]);
    expect(notices).toMatch(/formula has no saved result.*row 2[^]*"#DIV\/0!" was read as empty/);
  });

  it('makes a table of each sheet but the empty ones and the notes', async () => {
    const book = await workbookOf({
      Intro: [['Exported from the ledger'], ['Ask Ann about it']],
      Blank: [],
      Teams: [['Team'], ['Reds'], ['Blues']],
      Players: [
        ['Name', 'Team'],
        ['Ann', 'Reds'],
        ['Bo', 'Reds'],
      ],
    });
    const { rows, notices, proposal } = await infer({ 'club.xlsx': book });
    expect(Object.keys(rows)).toEqual(['team', 'player']);
    expect(proposal.tables[2].columns[1].link.to).toBe('team');
    expect(notices).toMatch(/Blank: Left out, as it is empty[^]*looks like notes/);
  });
});

describe('what is refused at once', () => {
  const open = (name, content, limits = {}) =>
    openFile({ name, path: fileOf(name, content) }, { limits: { ...DEFAULT_LIMITS, ...limits } });
  const book = () => workbookOf({ Things: [['a'], [1]] });

  it.each([
    ['old.xls', () => Buffer.from('d0cf11e0a1b11ae1', 'hex'), 'old Excel file (.xls)'],
    ['report.csv', () => '%PDF-1.7\n', 'is a PDF'],
    ['page.xls', () => '<html><table></table></html>', 'holds HTML or XML'],
    ['cut.xlsx', async () => (await book()).subarray(0, 400), 'damaged or cut-off workbook'],
    ['open.ods', () => zipOf({ 'content.xml': '<a/>' }), 'save it as .xlsx or CSV'],
    ['files.zip', () => zipOf({ 'a.csv': 'a' }), 'unpack it'],
    ['text.xlsx', () => 'a,b\n', 'is not a workbook'],
    ['noise.csv', () => Buffer.from(Array.from({ length: 500 }, (_, at) => at % 16)), 'is not a spreadsheet'],
    ['empty.csv', () => '', 'is empty'],
  ])('%s', async (name, content, message) => {
    await expect(open(name, await content())).rejects.toThrow(message);
  });

  it('a file past a limit', async () => {
    await expect(open('a.csv', CLEAN, { csvBytes: 10 })).rejects.toThrow('NINEFOLD_MAX_CSV_BYTES');
    await expect(open('a.xlsx', await book(), { workbookBytes: 10 })).rejects.toThrow(
      'NINEFOLD_MAX_WORKBOOK_BYTES',
    );
  });
});
