import Big from 'big.js';
import fc from 'fast-check';
import { beforeAll, describe, expect, it } from 'vitest';
import { parse } from 'yaml';
import { loadDefinition } from '../../src/core/definition/load-definition.ts';
import { makeEdit } from '../../src/core/editing/edits.ts';
import { removeWithUses } from '../../src/core/editing/removal.ts';
import { DEFAULT_LIMITS } from '../../src/core/limits.ts';
import { narrowed } from '../../src/core/protocol/selection.ts';
import { definition, load, useApp } from '../support/app.ts';
import { ok, type Client } from '../support/client.ts';
import { onBothDatabases } from '../support/databases.ts';

const ENTITIES = `
entities:
  firm:
    fields: { name: text, since: date }
  deal:
    fields:
      name: text
      stage: { type: choice, values: [lead, offer, won] }
      tags: { type: choice, values: [hot, big], multiple: true }
      firm: { type: ref, to: firm }
      contact: email
      amount: { type: decimal, currency: EUR }
      margin: decimal
      seats: integer
      due: date
      met_at: datetime
      total: { type: decimal, formula: amount * seats }
      contract: file
  fee:
    fields: { kind: text, code: text, price: { type: decimal, currency: code } }
`;
const APP = definition(`${ENTITIES}
roles:
  seller:
    grants:
      - { entity: firm, can: [read], where: name != 'Secret' }
      - { entity: deal, can: [read], where: seats != 3, except: [margin] }
screens:
  sales:
    type: pivot
    entity: deal
    where: stage != 'lead' && seats != 4
    rows: [firm, stage]
    columns: start_of(due, 'month')
    avg: amount
  margins: { type: pivot, entity: deal, rows: stage, sum: margin }
  home:
    type: dashboard
    filters: { Period: [deal.due, firm.since], Stage: deal.stage }
    tiles:
      - { entity: deal, sum: amount, group: stage, series: firm }
      - { screen: sales }
`);

const query = (...pairs: string[][]) => String(new URLSearchParams(pairs));
const cellsOf = (pivot) =>
  pivot.rows.flatMap((row) =>
    row.cells.map((cell) => ({ ...cell, down: row.keys, across: pivot.columns[cell.column].keys })),
  );

onBothDatabases('a pivot', (kind) => {
  const app = useApp(kind, APP);
  let ann: Client;

  beforeAll(async () => {
    ann = await app.person(['seller']);
    const firms: string[] = [];
    for (const name of ['Zeta', 'Secret', 'Ärger', '=1+1'])
      firms.push((await app.admin.create('firm', { name })).id);
    const among = (...values) => fc.constantFrom(null, ...values);
    const deal = fc.record({
      stage: among('lead', 'offer', 'won'),
      tags: among(['hot'], ['hot', 'big']),
      firm: among(...firms),
      contact: among('a@example.com', 'A@example.com'),
      amount: among('0.10', '-7.00', '1234.56', '9.99'),
      seats: among(1, 2, 3, 10),
      due: among('2025-12-31', '2026-01-01', '2026-01-31', '2026-04-01'),
      met_at: among('2026-01-31T23:30:00Z', '2026-01-31T22:30:00Z'),
    });
    const requests = fc
      .sample(fc.noBias(deal), { seed: 16, numRuns: 60 })
      .map((body) => ({ method: 'POST', path: '/records/deal', body }));
    ok(await app.admin.post('/batch', { requests }));
  });

  it('has in every cell and subtotal the figure of the records that the cell leads to', async () => {
    const layouts = [
      { rows: ['due:year', 'due:month'], columns: ['stage'], total: 'sum', of: 'amount' },
      { rows: ['firm', 'tags'], columns: ['met_at:month'], total: 'avg', of: 'seats' },
      { rows: ['contact'], columns: ['due:quarter', 'amount > 1'], total: 'max', of: 'total' },
      { rows: ['due:week'], columns: [], total: 'sum', of: 'total' },
      { rows: [], columns: ['firm.name'], total: 'min', of: 'due' },
    ];
    const spelt = (grouping: string) => grouping.replace(/(.*):(.*)/, "start_of($1, '$2')");
    for (const { rows, columns, total, of } of layouts) {
      const asked = [
        ...rows.map((one) => ['rows', spelt(one)]),
        ...columns.map((one) => ['columns', spelt(one)]),
      ];
      const cells = cellsOf(ok(await ann.get(`/pivot/deal?${query(...asked, [total, of])}`)));
      expect(cells.length).toBeGreaterThan(3);
      for (const { down, across, value, count } of cells) {
        const pairs = (keys, by: string[]) => keys.map((key, level) => [by[level], String(key ?? '')]);
        const screen = narrowed('', ...pairs(down, rows), ...pairs(across, columns));
        const [behind] = ok(await ann.get('/aggregate/deal', { screen, [total]: of })).groups;
        expect({ value, count }, screen).toEqual({ value: behind[total][of], count: behind.count });
      }
    }
  });

  it('averages the records that the caller may read, and orders them as a table does', async () => {
    const pivot = ok(await ann.get('/pivot/deal', { screen: 'sales' }));
    const amounts = (await ann.list('deal', { screen: 'sales', limit: 100 })).flatMap(
      ({ amount }) => amount ?? [],
    );
    const mean = amounts.reduce((sum, amount) => sum.plus(amount), new Big(0)).div(amounts.length);
    expect(Number(cellsOf(pivot).at(-1).value)).toBeCloseTo(mean.toNumber(), 6);
    expect(pivot.rows.filter(({ keys }) => keys.length === 1).map(({ title }) => title)).toEqual([
      '=1+1',
      'Ärger',
      'Zeta',
      null,
      undefined,
    ]);
    expect(pivot.columns.map(({ keys }) => keys)).toEqual([
      ['2025-12-01'],
      ['2026-01-01'],
      ['2026-04-01'],
      [null],
      [],
    ]);
    const { down, across, count } = cellsOf(pivot).find(
      (cell) => cell.down.length + cell.across.length === 3,
    );
    const screen = narrowed('sales', ...[...down, ...across].map((key, at) => [at, key ?? '']));
    expect(await ann.list('deal', { screen })).toHaveLength(count);
  });

  it('gives the same from its index as from the table', async () => {
    const layout = [
      ['rows', 'firm'],
      ['rows', 'stage'],
      ['columns', "start_of(due, 'month')"],
      ['avg', 'amount'],
    ];
    const asked = query(['screen', 'sales'], ...layout);
    const pivot = ok(await app.admin.get('/pivot/deal', { screen: 'sales' }));
    expect(pivot.rows.length).toBeGreaterThan(10);
    expect(pivot).toEqual(ok(await app.admin.get(`/pivot/deal?${asked}`)));
    expect(ok(await app.admin.get('/pivot/deal', { screen: 'home.1' }))).toEqual(
      ok(await app.admin.get('/pivot/deal', { rows: 'stage', columns: 'firm', sum: 'amount' })),
    );
  });

  it('gives a tile its series, and applies a filter to it', async () => {
    const filter = "due >= date('2026-01-01')";
    const tile = ok(await ann.get('/tiles/home.1', { filter }));
    const pivot = ok(await ann.get('/pivot/deal', { screen: 'home.1', filter }));
    expect(pivot.columns_by).toMatchObject([{ label: 'Firm' }]);
    expect(pivot.rows.map(({ cells }) => cells.at(-1).value)).toEqual(
      [...tile.groups, tile].map(({ value }) => value),
    );
    expect(tile.count).toBe((await ann.list('deal', { filter, limit: 100 })).length);
    expect(ok(await ann.get('/app')).screens.find(({ name }) => name === 'home').filters).toEqual([
      { label: 'Period', fields: [{ entity: 'deal', path: 'due' }] },
      { label: 'Stage', fields: [{ entity: 'deal', path: 'stage' }] },
    ]);
  });

  it('never adds up different currencies, and exports names as text', async () => {
    const fees = [
      ['=SUM(A1)', 'EUR', '1.50'],
      ['=SUM(A1)', 'EUR', '-4.00'],
      ['Post', 'USD', '2.00'],
      ['Post', 'EUR', null],
    ];
    for (const [name, code, price] of fees) await app.admin.create('fee', { kind: name, code, price });
    const asked = { rows: 'kind', sum: 'price' };
    expect(cellsOf(ok(await app.admin.get('/pivot/fee', asked)))).toMatchObject([
      { value: '-2.50', unit: 'EUR' },
      { value: '2.00', unit: 'USD' },
      { value: null, unit: null, count: 4 },
    ]);
    expect((await app.admin.get('/pivot/fee/export', asked)).text.trim().split('\r\n')).toEqual([
      'Kind,Sum of price,Sum of price / Currency',
      "'=SUM(A1),-2.50,EUR",
      'Post,2.00,USD',
      'Total,,Several currencies',
    ]);
    const workbook = await fetch(`${app.admin.url}/api/pivot/deal/export?screen=sales&format=xlsx`, {
      headers: ann.headers,
    });
    expect([workbook.status, (await workbook.text()).slice(0, 2)]).toEqual([200, 'PK']);
  });

  it('is empty without records, and refuses what it cannot work out', async () => {
    expect(ok(await ann.get('/pivot/deal', { filter: 'false' }))).toMatchObject({ rows: [], columns: [] });
    expect(ok(await ann.get('/app')).screens.map(({ name }) => name)).not.toContain('margins');
    ok(await ann.get('/pivot/deal', { screen: 'margins' }), 404);
    for (const asked of [
      { sum: 'margin' },
      { rows: 'margin' },
      { rows: 'contract' },
      { sum: 'name' },
      { sum: 'seats', avg: 'seats' },
      { screen: '["sales",[7,"x"]]' },
      { screen: '["sales"' },
    ])
      ok(await ann.get('/pivot/deal', asked), 400);
  });
});

onBothDatabases('a pivot with too many groups', (kind) => {
  const app = useApp(kind, APP, { NINEFOLD_MAX_REPLY_RECORDS: '450' });

  it('is refused in words, and never cut', async () => {
    for (const first of [0, 230]) {
      const requests = Array.from({ length: 230 }, (_, at) => ({
        method: 'POST',
        path: '/records/deal',
        body: { seats: first + at },
      }));
      ok(await app.admin.post('/batch', { requests }));
    }
    const refusal = async (asked) => (await app.admin.get('/pivot/deal', asked)).body.detail;
    expect(await refusal({ rows: 'seats' })).toContain('more than 450 cells');
    expect(await refusal({ columns: 'seats', filter: 'seats < 401' })).toContain('more than 400 columns');
  });
});

describe('the keys of reports', () => {
  const dashboard = (keys: string) => `type: dashboard, tiles: [{ entity: deal }], ${keys}`;
  it.each([
    ['type: pivot, entity: deal', 'needs "rows" or "columns"'],
    ['type: pivot, entity: deal, rows: contract', 'Files make no groups'],
    ['type: pivot, entity: deal, rows: stage, sum: name', 'no sum of text'],
    ['type: pivot, entity: deal, rows: [name, stage, firm, due, seats]', 'at most 4'],
    ['type: dashboard, tiles: [{ entity: deal, series: stage }]', 'needs "group"'],
    ['type: dashboard, tiles: [{ entity: deal, group: firm, series: stage, chart: pie }]', 'one series'],
    [dashboard('filters: { When: due }'), 'no entity "due"'],
    [dashboard('filters: { When: [deal.due, deal.met_at] }'), 'a field of deal already'],
    [dashboard('filters: { When: [firm.since, deal.stage] }'), 'offers periods'],
    [dashboard('filters: { Seats: deal.seats }'), 'of the type integer'],
  ])('are checked in %s', (keys, fault) => {
    const { problems } = loadDefinition(definition(`${ENTITIES}screens: { one: { ${keys} } }`));
    expect(problems.map(({ message }) => message)).toEqual([expect.stringContaining(fault)]);
  });

  it('lose what is removed, and a pivot goes with a part of its condition', () => {
    const without = (field: string) =>
      parse(removeWithUses(APP, ['entities', 'deal', 'fields', field], DEFAULT_LIMITS).source).screens;
    expect(without('firm')).toMatchObject({ sales: { rows: ['stage'] } });
    expect(without('firm').home.tiles[0]).toEqual({ entity: 'deal', sum: 'amount', group: 'stage' });
    expect(without('due').home.filters).toEqual({ Period: ['firm.since'], Stage: 'deal.stage' });
    expect(without('due').sales.columns).toBeUndefined();
    expect(Object.keys(without('seats'))).toEqual(['margins', 'home']);
  });

  it('follow renames', () => {
    const app = load(APP);
    const renamed = makeEdit(
      { app, applied: app, limits: DEFAULT_LIMITS },
      { kind: 'rename_field', entity: 'deal', from: 'due', to: 'closes' },
      { kind: 'rename_entity', from: 'deal', to: 'sale' },
    );
    expect(parse(renamed.source).screens).toMatchObject({
      sales: { columns: "start_of(closes, 'month')" },
      home: { filters: { Period: ['sale.closes', 'firm.since'], Stage: 'sale.stage' } },
    });
  });
});
