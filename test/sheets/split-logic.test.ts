import { expect, it } from 'vitest';
import { allRecords, appFrom } from '../import-export/support.ts';
import { fileOf, workbookOf } from './files.ts';
import { SALES } from './flat-sales.ts';
import { withFormulas } from './formula-sheets.ts';
import { validation } from './validated-workbook.ts';

/** Columns A to I are those of the sheet of sales. One line has a price of its own. */
const [HEADER, ...ROWS] = SALES.trim()
  .replace('Lamp,19.00,3', 'Lamp,19.00,3\n1004,2024-03-06,Alder Ltd,buy@alder.example,Leeds,P-1,Rope,4.00,50')
  .split('\n')
  .map((line) => line.split(',').map((text) => (/^[\d.]+$/.test(text) ? Number(text) : text)));
const amountOf = (row) => row[7] * row[8];
const SHEET = withFormulas([HEADER, ...ROWS], {
  Amount: ['H{r}*I{r}', ROWS.map(amountOf)],
  Label: ['C{r}&" in "&E{r}', ROWS.map((row) => `${row[2]} in ${row[4]}`)],
  'Order total': [
    'SUMIF(A:A,A{r},J:J)',
    ROWS.map(([order]) =>
      ROWS.filter((row) => row[0] === order).reduce((sum, row) => sum + amountOf(row), 0),
    ),
  ],
});

it("computes a split sheet's formulas through the links, and from a row's own value where it has one", async () => {
  const file = fileOf('sales.xlsx', await workbookOf({ Sales: SHEET }));
  const { editor, tables } = await appFrom('SQLite', [file], 'UTC', { split: 'all' });
  expect(tables.map(({ entity }) => entity)).toEqual(['order_line', 'order', 'customer', 'product']);
  expect(tables[0].columns.flatMap(({ formula }) => formula ?? [])).toMatchObject(
    Array(3).fill({ carried: true, agree: 13, rows: 13 }),
  );
  await editor.update('product', (await allRecords(editor, 'product'))[0].id, { price: 5 });
  await editor.update('customer', (await allRecords(editor, 'customer'))[0].id, { city: 'Ely' });
  const lines = await allRecords(editor, 'order_line');
  expect(
    [0, 6, 11].map((at) => [Number(lines[at].amount), lines[at].label, Number(lines[at].order_total)]),
  ).toEqual([
    [10, 'Alder Ltd in Ely', 22],
    [200, 'Alder Ltd in Ely', 257],
    [35, 'Alder Ltd in Bath', 47],
  ]);
});

it("holds a split sheet's validations for the tables that their columns move to", async () => {
  const written = [
    validation('A2:A99', 'whole greaterThan', [1000]),
    validation('C2:C99', 'textLength lessThan', [12]),
    validation('D2:D99', 'custom', ['D2<>C2']),
    validation('E2:E99', 'list', ['"Leeds,York,Hull,Bath,Ely"']),
    validation('G2:G99', 'custom', ['LEN(G2)+I2>0']),
    validation('I2:I99', 'custom', ['I2*H2<=500']),
  ];
  const after = `<dataValidations>${written.join('')}</dataValidations>`;
  const file = fileOf('sales.xlsx', await workbookOf({ Sales: [HEADER, ...ROWS] }, { after }));
  const { editor, tables } = await appFrom('SQLite', [file], 'UTC', { split: 'all' });
  const left = tables.flatMap(({ columns }) => columns).filter((one) => one.validation?.carried === false);
  expect(left.map(({ header }) => header)).toEqual(['Product name']);
  const statusOf = async (entity: string, values: object) =>
    (await editor.patch(`/records/${entity}/${(await allRecords(editor, entity))[0].id}`, values)).status;
  for (const [entity, taken, refused] of [
    ['order', { order_no: 2000 }, { order_no: 7 }],
    ['customer', { name: 'Ash Ltd' }, { name: 'Ash and Sons Ltd' }],
    ['customer', { city: 'Ely' }, { city: 'Rome' }],
    ['customer', { name: 'a@b.example' }, { email: 'a@b.example' }],
    ['order_line', { qty: 100 }, { qty: 200 }],
  ] as const)
    expect([await statusOf(entity, taken), await statusOf(entity, refused)]).toEqual([200, 422]);
});
