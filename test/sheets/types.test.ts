import Papa from 'papaparse';
import { describe, expect, it } from 'vitest';
import { infer, inferOne, lines } from './infer.ts';

async function column(header: string, cells: string[], options = {}, delimiter = ',') {
  const content = Papa.unparse([['Name', header], ...cells.map((cell, index) => [`row ${index}`, cell])], {
    delimiter,
  });
  const { table, rows, notices, problems } = await inferOne(content, options);
  return { ...table.columns[1], cells: rows?.map((row) => row[1]), notices, problems };
}

describe('a small sheet of requests', () => {
  it('takes a Status for a choice as soon as a value repeats', async () => {
    const cells = ['Pending', 'Approved', 'Rejected', 'Pending'];
    expect((await column('Status', cells)).type).toBe('choice');
    expect((await column('Status', cells.slice(1))).type).toBe('text');
    expect((await column('Supplier', cells)).type).toBe('text');
  });

  it('lets the same thing be asked for twice', async () => {
    const items = 'Desk Lamp Chair Mouse Paper Toner Stapler Router Webcam Headset'.split(' ');
    const keyOf = async (second: string) =>
      (
        await inferOne(
          lines(`Item,${second}`, items.length, (n) => `${items[n - 1]},${n % 2 ? 'Old' : 'New'}`),
        )
      ).table.key;
    expect(await keyOf('Status')).toBeNull();
    expect(await keyOf('Range')).toBe('item');
  });
});

describe('a column is judged on all of its values', () => {
  it.each([
    [['1,200', '12,345,678', '7'], { type: 'integer', cells: [1200, 12345678, 7] }],
    [['12,34,567', '5-'], { type: 'integer', cells: [1234567, -5] }],
    [["1'250.50", '３.５'], { type: 'decimal', cells: ['1250.50', '3.50'] }],
    [['1.250', '0,5'], { type: 'decimal', cells: ['1250.0', '0.5'] }],
    [['$1,200', '-$3.50', '($4)'], { currency: 'USD', cells: ['1200.00', '-3.50', '-4.00'] }],
    [[' $ 1,200.00 ', ' $ -   ', ' $  (3.50)'], { currency: 'USD', cells: ['1200.00', '0.00', '-3.50'] }],
    [['="00123"', '="04567"'], { type: 'text', cells: ['00123', '04567'] }],
    [['2024/03/05 10:01:02 AM GMT+1'], { cells: ['2024-03-05T09:01:02.000Z'] }],
    [['€ 25,-', '€ 12,50'], { currency: 'EUR', cells: ['25.00', '12.50'] }],
    [['1,200円', '80円'], { currency: 'JPY', scale: 0, cells: ['1200', '80'] }],
    [['١٬٢٠٠٫٧٥', '٤٥٠'], { cells: ['1200.75', '450.00'] }],
    [['J', 'N'], { cells: [true, false] }],
    [['3,50 €', 'EUR 4'], { currency: 'EUR', cells: ['3.50', '4.00'] }],
    [['42.1%', '0', '7 %'], { unit: '%', cells: ['42.1', '0.0', '7.0'] }],
    [['12 kg', '3.5 kg'], { unit: 'kg', cells: ['12.0', '3.5'] }],
    [['4', 'n/a', '-', '#REF!', 'NULL', '5'], { type: 'integer', cells: [4, null, null, null, null, 5] }],
    [
      ['0.30000000000000004', '1234.5'],
      { cells: ['0.3', '1234.5'], notices: expect.stringContaining('rounded') },
    ],
    [['Y', 'n', ''], { type: 'boolean', cells: [true, false, null] }],
    [['x', '', 'X'], { type: 'boolean', cells: [true, null, true] }],
    [['9:05', '2:30 pm', '12:00 AM'], { type: 'time', cells: ['09:05:00', '14:30:00', '00:00:00'] }],
    [
      ['2024-03-01 08:30+02:00', '1 Mar 2024 9:00 PM UTC'],
      { cells: ['2024-03-01T06:30:00.000Z', '2024-03-01T21:00:00.000Z'] },
    ],
    [['a@example.com', ' b@example.org'], { type: 'email', cells: ['a@example.com', 'b@example.org'] }],
    [['https://example.com/a', 'http://example.org'], { type: 'url' }],
    [['one\ntwo', 'three'], { type: 'longtext', cells: ['one\ntwo', 'three'] }],
    [Array(4).fill(['won', ' lost', 'true']).flat(), { type: 'choice', values: ['lost', 'true', 'won'] }],
  ])('%j', async (cells, expected) => {
    expect(await column('Value', cells)).toMatchObject(expected);
  });

  it.each([
    [['007', '12']],
    [['4111111111111111', '5500000000000004']],
    [['+4917012345678', '+4420794600']],
    [['2E10', '3E5']],
    [['1.2.10', '1.3.11']],
    [['192.168.1.1', '10.0.0.1']],
    [['F', 'F']],
    [['2024-02-30', '2024-02-01']],
    [['None', 'Some', '-', 'N/A']],
  ])('keeps %j as it is', async (cells) => {
    expect(await column('Value', cells)).toMatchObject({ type: 'text', cells });
  });

  it.each([
    [['1', '2', 'about 3'], '"about 3" in row 4 is not a number'],
    [['$5', '€6'], 'it mixes units'],
    [['13/01/2024', '01/13/2024'], 'has the day first, but "01/13/2024" in row 3 the month'],
  ])('keeps %j as text, and says why', async (cells, why) => {
    expect(await column('Value', cells)).toMatchObject({
      type: 'text',
      cells,
      notices: expect.stringContaining(why),
    });
  });

  it('takes a hint from the header', async () => {
    expect((await column('Zip code', ['10115', '80331'])).type).toBe('text');
    expect((await column('Due date', ['20240301', '20241231'])).cells).toEqual(['2024-03-01', '2024-12-31']);
    expect((await column('Due date', ['45352', '45353'])).notices).toContain('serial number');
    expect((await column('Ordered', ['45352', '45353'])).notices).toContain('serial number');
    for (const header of ['手机号', 'Телефон', 'SIRET'])
      expect((await column(header, ['13800000001'])).type).toBe('text');
    expect((await column('Version', ['1.10', '1.1'])).cells).toEqual(['1.10', '1.1']);
    expect((await column('Branch code', ['10-11-12', '20-01-02'])).type).toBe('text');
    expect((await column('Is open', ['1', '0'])).type).toBe('boolean');
    expect((await column('Count', Array(6).fill(['1', '0']).flat())).type).toBe('integer');
  });

  it('sees the one odd value among thousands of different ones', async () => {
    const { types } = await inferOne(`${lines('A,B,C', 5000, (n) => `${n},${n},${n}`)}1,0.5,007\n`);
    expect(types).toEqual(['integer', 'decimal', 'text']);
  });

  it('takes NA for empty only where the table shows that it is', async () => {
    const { rows } = await inferOne('Country,Sex,Mass\nNA,NA,NA\nDE,male,4\nFR,female,5\n');
    expect(rows[0]).toEqual(['NA', null, null]);
    expect((await inferOne('Country,Sex,Mass\nNA,NA,3\nDE,male,4\n')).rows[0]).toEqual(['NA', 'NA', 3]);
  });
});

describe('spellings that can mean two things', () => {
  const unclear = ['03/04/2024', '05/06/2024'];

  it('stops at dates that nothing settles', async () => {
    expect((await column('Due', unclear)).problems).toEqual([
      {
        code: 'DATE_ORDER',
        table: 0,
        column: 1,
        message: expect.stringMatching(/things.csv, Due: .*"03\/04\/2024" in row 2/),
      },
    ]);
    expect((await column('Due', unclear, { dates: 'mdy' })).cells).toEqual(['2024-03-04', '2024-05-06']);
    expect((await column('Due', ['01/01/2024', '02/02/2024'])).problems).toEqual([]);
  });

  it('settles dates by another column of the file, but not by another file', async () => {
    expect((await inferOne('From,To\n03/04/2024,25/04/2024\n')).rows).toEqual([['2024-04-03', '2024-04-25']]);
    const { proposal } = await infer({ 'a.csv': 'From\n03/04/2024\n', 'b.csv': 'To\n25/04/2024\n' });
    expect(proposal.problems).toMatchObject([{ code: 'DATE_ORDER', table: 0 }]);
  });

  it('settles 1.250 by the rest of the file, or else keeps the text', async () => {
    expect((await inferOne('A;B\n1.250;0,5\n')).rows).toEqual([[1250, '0.5']]);
    expect((await inferOne('A;B\n1.250;0.5\n')).rows).toEqual([['1.250', '0.5']]);
    expect(await column('A', ['1.250'], {}, ';')).toMatchObject({
      type: 'text',
      notices: expect.stringContaining('--decimal'),
    });
    expect((await column('A', ['1.250'], { decimal: 'comma' }, ';')).cells).toEqual([1250]);
  });

  it("reads times on the app's clocks, also when they change", async () => {
    const cells = [
      '2024-07-01 12:00',
      '2024-03-31 01:59',
      '2024-03-31 02:30',
      '2024-10-27 02:30',
      '2024-10-27 03:00',
    ];
    expect(await column('At', cells, { timezone: 'Europe/Berlin' })).toMatchObject({
      cells: ['07-01T10:00', '03-31T00:59', '03-31T01:30', '10-27T00:30', '10-27T02:00'].map(
        (time) => `2024-${time}:00.000Z`,
      ),
      notices: expect.stringMatching(/skip was moved forward \(row 4\)/),
    });
  });
});

describe('names', () => {
  it('gives every header a valid name of its own, and a label that reads as words', async () => {
    const headers = [
      'id',
      'Version',
      'in',
      'a b',
      'A-B',
      '2024',
      '???',
      '',
      'x: {y} #z',
      'null',
      'constructor',
      'long '.repeat(20).trim(),
    ];
    const { table } = await inferOne(
      Papa.unparse([headers, headers.map(() => 'v')]),
      { headerRow: 1 },
      'users.csv',
    );
    expect(table.entity).toBe('user_record');
    expect(table.columns.map(({ field }) => field).slice(0, 8)).toEqual([
      ...['source_id', 'source_version', 'source_in', 'a_b', 'a_b_2', 'year_2024', 'column_7', 'column_8'],
    ]);
    const reworded = { id: 'ID', in: 'In', null: 'Null', constructor: 'Constructor' };
    const labels = headers.map((header) => reworded[header] ?? header);
    expect(table.columns.map(({ label }) => label)).toEqual(labels.with(7, 'Column 8'));
  });

  it.each([
    ['01_Order Items (2).csv', 'order_item'],
    ['tblPeople.csv', 'person'],
    ['Склад.csv', 'sklad'],
    ['2024.csv', 'table_2024'],
    ['api.csv', 'api'],
    ['pg_stats.tsv', 'table_pg_stat'],
  ])('calls the records of %s %s', async (file, entity) => {
    expect((await inferOne('a,b\n1,2\n', {}, file)).table.entity).toBe(entity);
  });
});
