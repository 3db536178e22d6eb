import { expect, it } from 'vitest';
import { workbookOf } from './files.ts';
import { infer, inferOne, lines } from './infer.ts';

it.each([
  ['Umsaetze_DE89370400440532013000_2024.12.31.csv', 'umsaetze', 'Umsaetze'],
  ['orders_export_1.csv', 'order', 'Orders'],
  ['Bookings (Responses) - Form Responses 1.csv', 'booking', 'Bookings'],
  ['Jan.csv', 'jan', 'Jan'],
])('names the table of %s', async (file, entity, plural) => {
  expect((await inferOne('Name,Count\nAnn,1\n', {}, file)).table).toMatchObject({ entity, plural });
});

it("takes neither the other party's account for a key, nor a balance for a title", async () => {
  const file = lines(
    'Date,Description,Amount,Account no,Balance',
    12,
    (n) => `2024-03-${10 + n},${n % 2 ? 'Rent' : 'Wages'},${n},${9000 + n * 7},${n}.50 CR`,
  );
  expect((await inferOne(file)).table).toMatchObject({ key: null, title: 'description' });
});

it.each([
  ['N° client', 'Nom', 'clients'],
  ['顧客番号', '顧客名', '顧客'],
  ['Код клиента', 'Наименование', 'клиенты'],
])('finds the key, title and link behind %s', async (id, name, table) => {
  const { proposal } = await infer({
    [`${table}.csv`]: lines(`${id},${name}`, 4, (n) => `${n},Firm ${n}`),
    '0.csv': lines(`Total,${id}`, 9, (n) => `${n}0,${(n % 4) + 1}`),
  });
  const [orders, firms] = proposal.tables;
  expect([firms.key, firms.title]).toEqual(firms.columns.map(({ field }) => field));
  expect(orders.columns[1].link).toMatchObject({ to: firms.entity });
});

it('leaves out a count below the table, and subtotals', async () => {
  const { rows, notices } = await inferOne(
    'No,Region,Rep,Units\n1,North,Ann,3\n2,North,Bo,4\n,North Total,,7\n3,South,Cy,5\n\nHeadcount,3,,\n',
  );
  expect(rows.map(([number]) => number)).toEqual([1, 2, 3]);
  expect(notices).toMatch(/Row 4 is a total[^]*Row 7 is a note/);
});

it('repeats a label that is merged down, but not a number', async () => {
  const costs = [
    ['Area', 'Item', 'Cap'],
    ['Office', 'Pens', 50],
    [null, 'Paper'],
    ['Travel', 'Rail', 9],
    [null, 'Taxi', 7],
  ];
  const book = await workbookOf({ Costs: costs }, { merged: ['A2:A3', 'C2:C3'] });
  const { rows, notices } = await inferOne(book, {}, 'costs.xlsx');
  expect(rows).toEqual([
    ['Office', 'Pens', 50],
    ['Office', 'Paper', null],
    ['Travel', 'Rail', 9],
    [null, 'Taxi', 7],
  ]);
  expect(notices).toContain('merged cell was repeated');
  expect(notices).toContain('first row only');
});

it('points out sheets that have the same columns', async () => {
  const month = [
    ['Payee', 'Kind', 'Amount'],
    ['Ann', 'Fuel', 3],
  ];
  const { notices } = await infer({ 'costs.xlsx': await workbookOf({ Jan: month, Feb: month }) });
  expect(notices).toContain('the same columns: Jan, Feb.');
});
