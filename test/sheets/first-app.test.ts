import { describe, expect, it } from 'vitest';
import { allRecords, appFrom } from '../import-export/support.ts';
import { ok } from '../support/client.ts';
import { folderOf, formula, workbookOf } from './files.ts';
import { infer, inferOne, lines } from './infer.ts';

const pick = (values: string[], n: number) => values[n % values.length];
const CLIENTS = lines('Client ID,Name', 3, (n) => `C-${n},Firm ${n}`);
const JOBS = lines(
  'Job,Client ID,Requester,Status,Start,End,Year,Unit price,Amount',
  12,
  (n) =>
    `Job ${n},C-${(n % 3) + 1},${pick(['Ann', 'Bo'], n)},${pick(['Fitting', 'Done', 'Cutting', 'New'], n)},` +
    `2026-${String(n).padStart(2, '0')}-01,2026-${String(n).padStart(2, '0')}-15,2026,2.50,${n}0`,
);

it('makes a board, a calendar, totals and an overview', async () => {
  const { editor, tables } = await appFrom('SQLite', [
    folderOf({ 'clients.csv': CLIENTS, 'jobs.csv': JOBS }),
  ]);
  expect(tables[1].views).toMatchObject([
    { type: 'board', label: 'Jobs by status', by: 'status', card: ['client', 'requester', 'amount'] },
    { type: 'calendar', from: 'start', to: 'end', color: 'status' },
  ]);
  expect(tables[1].columns[3].values).toEqual(['New', 'Cutting', 'Fitting', 'Done']);
  expect((await allRecords(editor, 'client'))[0]).toMatchObject({ job_count: 4, total_amount: '300.00' });
  const tiles = [];
  for (const tile of [1, 2, 3, 4, 5, 6]) tiles.push(ok(await editor.get(`/tiles/overview.${tile}`)));
  expect(tiles.map(({ value }) => Number(value))).toEqual([12, 780, 3, 12, 780, 780]);
  expect(tiles.slice(3).map(({ groups }) => groups.length)).toEqual([4, 12, 3]);
  ok(await editor.post('/records/job', { requester: 'Cy' }), 201);
});

it('adds up no years, numbers, prices or amounts in several currencies', async () => {
  const row = (n: number) =>
    `Part ${n},${pick(['A', 'B', 'C'], n)},${2000 + n},${n}00,${n}.50,${n}%,${n},${pick(['EUR', 'USD'], n)}`;
  const { proposal } = await infer({
    'parts.csv': lines('Part,Kind,Year,Bin no,Unit cost,Profit,Amount,Currency', 12, row),
  });
  expect(proposal.overview.map(({ sum }) => sum)).toEqual([undefined, undefined, undefined]);
});

it('leaves out a total that the parent has, and an overview with nothing to draw', async () => {
  const clients = lines('Client ID,Name,Total amount', 3, (n) => `C-${n},Firm ${n},${n}00`);
  const { proposal } = await infer({ 'clients.csv': clients, 'jobs.csv': JOBS });
  expect(proposal.tables[0].totals.map(({ formula }) => formula)).toEqual(['jobs.size()']);
  expect(
    (await infer({ 'names.csv': lines('Name,Count', 20, (n) => `Name ${n},${n}`) })).proposal.overview,
  ).toEqual([]);
});

it('adds up no total that several rows repeat', async () => {
  const rows = Array.from({ length: 12 }, (_, at) => [
    pick(['North', 'South', 'East'], at),
    5,
    formula(`SUMIF(A:A,A${at + 2},B:B)`, 20),
  ]);
  const { proposal } = await infer({
    'sales.xlsx': await workbookOf({ Sales: [['Area', 'Amount', 'Area total'], ...rows] }),
  });
  expect(proposal.tables[0].columns[2].formula.carried).toBe(true);
  expect(proposal.overview.map(({ sum }) => sum)).toEqual([undefined, 'amount', 'amount']);
});

describe('formats', () => {
  const read = async (header: string, cells) => {
    const rows = [['Job', header], ...cells.map((cell, at) => [`Job ${at}`, cell])];
    const { table, rows: values } = await inferOne(await workbookOf({ Jobs: rows }), {}, 'jobs.xlsx');
    return [table.columns[1].unit, ...values.map(([, value]) => value)];
  };

  it.each([
    [
      'Spent',
      [
        [1 / 72, '[h]:mm'],
        [-0.25, '[h]:mm'],
      ],
      ['h', '0.3333', '-6.0000'],
    ],
    [
      'Spent',
      [
        [26 / 24, 'h:mm'],
        [0.125, 'h:mm'],
      ],
      ['h', '26.00', '3.00'],
    ],
    [
      'Lap',
      [
        [65 / 86_400, 'mm:ss'],
        [125.5 / 86_400, 'mm:ss.0'],
      ],
      ['s', '65.00', '125.50'],
    ],
    ['Hours', ['7:30', '37:15'], ['h', '7.50', '37.25']],
    [
      'Start',
      [
        [0.375, 'h:mm'],
        [0.5, 'h:mm'],
      ],
      [undefined, '09:00:00', '12:00:00'],
    ],
    ['Length', ['3:45', '25:10'], [undefined, '3:45', '25:10']],
    [
      'Lead',
      [
        [3, '0 "days"'],
        [1.125, '0 "days"'],
      ],
      ['days', '3.000', '1.125'],
    ],
    [
      'Sales',
      [
        [3_000_000, '0.0,, "Mio"'],
        [5, '0.0,, "Mio"'],
      ],
      [undefined, 3_000_000, 5],
    ],
  ])('%s: %j', async (header, cells, expected) => expect(await read(header, cells)).toEqual(expected));
});
