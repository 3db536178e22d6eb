import { expect, it } from 'vitest';
import { addTablesEdits } from '../../src/client/builder/tables/sheet-edits.ts';
import { loadDefinition } from '../../src/core/definition/load-definition.ts';
import { makeEdit } from '../../src/core/editing/edits.ts';
import { DEFAULT_LIMITS } from '../../src/core/limits.ts';
import { appFrom } from '../import-export/support.ts';
import { ok } from '../support/client.ts';
import { fileOf, formula, workbookOf } from './files.ts';
import { infer } from './infer.ts';

const day = (serial: number) => [serial, 'yyyy-mm-dd'];
/** The dates are in January, February and March of 2026. */
const Orders = [
  ['Item', 'Region', 'Status', 'Net', 'Day'],
  ['Rope', 'North', 'Paid', 10, day(46027)],
  ['Tarp', 'South', 'Open', 20, day(46030)],
  ['Peg', 'North', 'Paid', 5, day(46060)],
  ['Net', 'South', 'Paid', 40, day(46090)],
];
const byRegion = (row: number, result: number) =>
  formula(`SUMIFS(Orders!D:D,Orders!B:B,A${row},Orders!C:C,"paid")`, result);
const Summary = [
  ['Orders', formula('COUNTA(Orders!A:A)-1', 4)],
  ['Large orders', formula('COUNTIF(Orders!D2:D99,">15")', 2)],
  ['Mean', formula('ROUND(AVERAGE(Orders!D2:D99),0)', 19)],
  ['Per order', formula('SUM(Orders!D:D)/B1', 18.75)],
  ['Largest', formula('MAX(Orders!D:D)', 99)],
  [],
  ['Region', 'Paid'],
  ['North', byRegion(8, 15)],
  ['South', byRegion(9, 40)],
  ['Total', formula('SUM(B8:B9)', 55)],
];

it('makes a dashboard whose tiles give the figures of a summary, and go on for new records', async () => {
  const path = fileOf('shop.xlsx', await workbookOf({ Orders, Summary }));
  const { editor, tables } = await appFrom('sqlite', [path]);
  expect(tables.filter(({ include }) => include).map(({ entity }) => entity)).toEqual(['order']);
  const tile = async (number: number) => ok(await editor.get(`/tiles/summary.${number}`));
  const values = await Promise.all([1, 2, 3, 4].map(async (number) => Number((await tile(number)).value)));
  expect(values).toEqual([4, 2, 18.75, 55]);

  ok(await editor.post('/records/order', { item: 'Axe', region: 'West', status: 'Paid', net: 7 }), 201);
  const { groups } = await tile(5);
  expect(groups.map(({ key, value }) => [key, Number(value)])).toEqual([
    ['South', 40],
    ['North', 15],
    ['West', 7],
  ]);
});

it('reports the figures that no tile gives', async () => {
  const { proposal, notices } = await infer({ 'shop.xlsx': await workbookOf({ Orders, Summary }) });
  expect(proposal.dashboards[0].tiles.map(({ label }) => label)).toEqual([
    'Orders',
    'Large orders',
    'Net: average',
    'Paid: Total',
    'Paid by Region',
  ]);
  expect(notices).toMatch(/total one of its columns: B4 "Per order"/);
  expect(notices).toContain('B5 "Largest" was left out: the workbook has 99, but the records give 40.');
});

it('links nothing to a summary, even if a person makes a table of it', async () => {
  const files = {
    'shop.xlsx': await workbookOf({
      Orders,
      Summary: [
        ['Region', 'Paid'],
        ['North', byRegion(2, 15)],
        ['South', byRegion(3, 40)],
      ],
    }),
  };
  const { proposal } = await infer(files, { tables: { 1: { include: true } } });
  expect(proposal.tables.map(({ rows, include }) => [rows, include])).toEqual([
    [4, true],
    [2, true],
  ]);
  expect(proposal.tables[0].columns[1]).toMatchObject({ type: 'text', link: null });
  expect(proposal.tables[0].columns[1].links.map(({ table }) => table)).not.toContain(1);
});

it('makes one chart of the sums between the first days of months', async () => {
  const month = (row: number, first: number, result: number) => [
    day(first),
    formula(`SUMIFS(Orders!D:D,Orders!E:E,">="&A${row},Orders!E:E,"<"&EDATE(A${row},1))`, result),
  ];
  const Months = [['From', 'Sales'], month(2, 46023, 30), month(3, 46054, 5), month(4, 46082, 40)];
  const { proposal } = await infer({ 'shop.xlsx': await workbookOf({ Orders, Months }) });
  expect(proposal.dashboards).toEqual([
    {
      label: 'Months',
      tiles: [{ label: 'Sales by month', entity: 'order', sum: 'net', group: "start_of(day, 'month')" }],
    },
  ]);
});

it.each([
  [40, /became the dashboard "Report"/, 1],
  [41, /pivot table may be out of date/, 0],
])(
  'reads a pivot table from its definition, and holds it to its saved figure %i',
  async (south, notice, count) => {
    const relation = (type: string, target: string) =>
      `<Relationships><Relationship Id="a" Type="x/${type}" Target="${target}"/></Relationships>`;
    const parts = {
      'xl/_rels/s0.xml.rels': relation('pivotTable', 'pivot.xml'),
      'xl/_rels/pivot.xml.rels': relation('pivotCacheDefinition', 'cache.xml'),
      'xl/cache.xml': `<pivotCacheDefinition><worksheetSource ref="A1:E5" sheet="Orders"/><cacheField name="Item"/><cacheField name="Region"/>
      <cacheField name="Status"><s v="Paid"/><s v="Open"/></cacheField><cacheField name="Net"/></pivotCacheDefinition>`,
      'xl/pivot.xml': `<pivotTableDefinition name="P"><location ref="A1:B3"/><pivotField/><pivotField/>
      <pivotField><item x="1"/><item x="0"/></pivotField><pivotField/><rowFields><field x="1"/></rowFields>
      <pageField fld="2" item="1"/><dataField name="Sum of Net" fld="3"/></pivotTableDefinition>`,
    };
    const Report = [
      ['Row Labels', 'Sum of Net'],
      ['North', 15],
      ['South', south],
    ];
    const { proposal, notices } = await infer({
      'shop.xlsx': await workbookOf({ Report, Orders }, { parts }),
    });
    expect(proposal.tables.map(({ entity }) => entity)).toEqual(['order']);
    expect(notices).toMatch(notice);
    const tile = {
      label: 'Sum of Net by Region',
      entity: 'order',
      sum: 'net',
      group: 'region',
      where: expect.stringMatching(/status.*paid/i),
    };
    expect(proposal.dashboards.flatMap(({ tiles }) => tiles)).toEqual(Array(count).fill(tile));
  },
);

it('takes no choice from a list that a summary has', async () => {
  const after =
    '<dataValidation type="list" showErrorMessage="1" sqref="B2:B99"><formula1>Summary!$A$8:$A$9</formula1></dataValidation>';
  const { proposal } = await infer({
    'shop.xlsx': await workbookOf({ Orders, Summary }, { after }),
  });
  expect(proposal.tables[0].columns[1].type).toBe('text');
  expect(proposal.tables[0].columns[1].validation.reason).toContain('does not limit them');
});

it('adds the dashboard to a running app, under a name that is free', async () => {
  const { proposal } = await infer({ 'shop.xlsx': await workbookOf({ Orders, Summary }) });
  const { app } = loadDefinition(
    'format: 1\napp: { name: A }\nentities:\n  note: { fields: { text: text } }\nscreens:\n  summary: { type: table, entity: note }\n',
  );
  const edited = makeEdit({ app, applied: app, limits: DEFAULT_LIMITS }, ...addTablesEdits(proposal, app));
  expect(edited.screens.find(({ type }) => type === 'dashboard')).toMatchObject({
    label: 'Summary',
    tiles: { length: 5 },
  });
});
