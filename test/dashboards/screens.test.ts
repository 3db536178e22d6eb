import { beforeAll, describe, expect, it } from 'vitest';
import { loadDefinition } from '../../src/core/definition/load-definition.ts';
import { definition, useApp } from '../support/app.ts';
import { ok, outcome, type Client } from '../support/client.ts';
import { onBothDatabases } from '../support/databases.ts';

const ENTITIES = `
entities:
  firm:
    fields: { name: text }
  deal:
    fields:
      name: { type: text, required: true }
      stage: { type: choice, values: [lead, offer, won] }
      tags: { type: choice, values: [hot, big], multiple: true }
      firm: { type: ref, to: firm }
      owner: { type: ref, to: user, required: true, initial: me }
      amount: { type: decimal, currency: EUR }
      margin: decimal
      seats: integer
      signed: boolean
      due: date
      met_at: datetime
      call_time: time
      contract: file
      total: { type: decimal, formula: amount * seats }
  item:
    fields:
      deal: { type: ref, to: deal, owned: true, inverse: items }
      name: text
  tip:
    fields: { text: { type: text, required: true }, verdict: text }
`;

const FIGURES = {
  all: '',
  mine: 'where: owner == me, sum: amount',
  average: 'avg: seats',
  latest: 'max: due',
  nothing: 'where: seats > 99, avg: amount',
  margin: 'sum: margin',
  at_a_loss: 'where: margin < 0',
  by_margin: 'group: margin',
  by_stage: 'sum: amount, group: stage, chart: pie',
  by_firm: 'sum: amount, group: firm',
  by_firm_name: 'group: firm.name',
  by_name: 'group: name',
  by_tags: 'group: tags',
  by_month: `group: "start_of(met_at, 'month')", chart: line`,
  by_due: 'group: due',
  by_moment: 'group: met_at',
  by_time: 'group: call_time',
  by_year: 'group: year(due)',
  by_signed: 'group: signed',
  by_size: 'group: amount > 100',
  by_third: 'group: amount / 3',
  by_total: 'group: total',
};
const tile = (label: string) => `sales.${Object.keys(FIGURES).indexOf(label) + 1}`;

const APP = definition(`${ENTITIES}
roles:
  public:
    grants: [{ entity: tip, can: [create], fields: [text] }]
  seller:
    grants:
      - { entity: firm, can: [read], where: name != 'Secret' }
      - { entity: deal, can: [read, create], where: owner == me, except: [margin, met_at] }
screens:
  sales:
    type: dashboard
    tiles:
${Object.entries(FIGURES)
  .map(([label, keys]) => `      - { label: ${label}, entity: deal, ${keys} }`)
  .join('\n')}
      - { screen: funnel, label: Where we stand }
      - { screen: margins }
  funnel: { type: board, entity: deal, where: stage != 'won', by: stage, card: [firm.name, margin], sort: [-margin, name] }
  margins: { type: table, entity: deal, roles: [admin] }
  meetings: { type: calendar, entity: deal, from: met_at }
  deadlines: { type: calendar, entity: deal, from: due, color: stage }
  new_deal: { type: form, entity: deal, fields: [margin, items, name] }
  tell_us: { type: form, entity: tip, path: /tips/new, thanks: Noted., roles: [public] }
`);

onBothDatabases('screens', (kind) => {
  const app = useApp(kind, APP);
  let ann: Client;
  const figure = async (who: Client, label: string) => ok(await who.get(`/tiles/${tile(label)}`));
  const groups = async (who: Client, label: string) =>
    (await figure(who, label)).groups.map(({ key, title, value }) => [title ?? key, value]);
  const screensOf = async (who: Client) =>
    Object.fromEntries(ok(await who.get('/app')).screens.map((screen) => [screen.name, screen]));

  beforeAll(async () => {
    ann = await app.person(['seller']);
    const [acme, secret] = [
      await app.admin.create('firm', { name: 'A=b & c' }),
      await app.admin.create('firm', { name: 'Secret' }),
    ];
    const deals = [
      // In Berlin, this meeting is in February.
      {
        name: 'One',
        stage: 'won',
        firm: acme.id,
        owner: ann.id,
        amount: '0.10',
        margin: '1.50',
        seats: 1,
        signed: true,
        due: '2026-03-01',
        met_at: '2026-01-31T23:30:00Z',
        call_time: '09:30',
        tags: ['hot', 'big'],
      },
      {
        name: 'Two',
        stage: 'lead',
        firm: secret.id,
        owner: ann.id,
        amount: '0.20',
        margin: '-2.00',
        seats: 2,
        signed: false,
        due: '2025-12-31',
        met_at: '2026-01-31T22:30:00Z',
        tags: ['hot'],
      },
      {
        name: 'Three',
        stage: 'lead',
        firm: secret.id,
        amount: '1000.00',
        seats: 2,
        met_at: '2026-04-02T10:00:00Z',
      },
      { name: 'Four' },
    ];
    for (const deal of deals) await app.admin.create('deal', deal);
  });

  it('gives each person the screens, fields and tiles that they may use', async () => {
    const { sales, funnel, deadlines, new_deal, ...others } = await screensOf(ann);
    expect(Object.keys(others)).toEqual(['tell_us', 'firm']);
    expect(funnel).toMatchObject({ by: 'stage', sort: ['name'], card: [{ path: 'firm.name' }] });
    expect(deadlines).toMatchObject({ from: 'due', to: null, color: 'stage', card: [] });
    expect(new_deal.fields).toEqual(['items', 'name']);
    const labels = sales.tiles.map(({ label }) => label);
    expect(Object.keys(FIGURES).filter((label) => !labels.includes(label))).toEqual([
      'margin',
      'at_a_loss',
      'by_margin',
      'by_month',
      'by_moment',
    ]);
    expect(sales.tiles.filter(({ type }) => type === 'screen')).toEqual([
      { type: 'screen', label: 'Where we stand', screen: funnel },
    ]);
  });

  it('says how to show a figure and its groups', async () => {
    const tiles = Object.fromEntries((await screensOf(app.admin)).sales.tiles.map((one) => [one.label, one]));
    expect(tiles).toMatchObject({
      all: { total: 'count', value: { type: 'integer' }, chart: null, key: null },
      average: { total: 'avg', value: { type: 'decimal', scale: 1 } },
      by_stage: { value: { currency: 'EUR' }, chart: 'pie', key: { type: 'choice' } },
      by_firm: { chart: 'bar', key: { type: 'ref', to: 'firm' }, period: null },
      by_month: { key: { type: 'date' }, period: 'month' },
      by_year: { key: { type: 'integer' } },
      by_size: { key: { type: 'boolean' } },
    });
  });

  it('shows a guest a public form and nothing else', async () => {
    const { screens, entities } = ok(await app.anonymous.get('/app'));
    expect(screens).toMatchObject([{ type: 'form', path: '/tips/new', fields: ['text'], thanks: 'Noted.' }]);
    expect(entities.map(({ name, fields }) => [name, fields.map((field) => field.name)])).toEqual([
      ['tip', ['text']],
    ]);
    expect(Object.keys(await app.anonymous.create('tip', { text: 'Psst' }))).toEqual(['id']);
    expect(outcome(await app.anonymous.get(`/tiles/${tile('all')}`))).toBe('404 NOT_FOUND');
  });

  it('counts and totals exactly, over what the caller may read', async () => {
    const values = async (who: Client) => {
      const found = [];
      for (const label of ['all', 'mine', 'average', 'latest', 'nothing'])
        found.push((await figure(who, label)).value);
      return found;
    };
    expect(await values(app.admin)).toEqual([4, '1000.00', '1.666666666667', '2026-03-01', null]);
    expect(await values(ann)).toEqual([2, '0.30', '1.5', '2026-03-01', null]);
    for (const name of [tile('margin'), tile('by_margin'), 'sales.0', 'sales', 'funnel'])
      expect(outcome(await ann.get(`/tiles/${name}`)), name).toBe('404 NOT_FOUND');
  });

  it('lets an admin, and nobody else, try a tile that is not saved', async () => {
    const keys = JSON.stringify({ entity: 'deal', where: '4 / 2 == 2', sum: 'amount', group: 'stage' });
    const path = `/tiles/${encodeURIComponent(keys)}`;
    const tried = ok(await app.admin.get(path)).groups;
    const saved = (await figure(app.admin, 'by_stage')).groups;
    expect(tried.map(({ key, value }) => [key, value])).toEqual(saved.map(({ key, value }) => [key, value]));
    expect(await app.admin.list('deal', { screen: tried[0].screen })).toHaveLength(tried[0].count);
    expect(outcome(await ann.get(path))).toBe('404 NOT_FOUND');
    expect(outcome(await ann.get(`/records/deal?${new URLSearchParams({ screen: keys })}`))).toBe(
      '400 BAD_REQUEST',
    );
    for (const faulty of ['{', '{}', '{"entity":"deal","sum":"name"}', '{"entity":"deal","nothing":1}'])
      expect(outcome(await app.admin.get(`/tiles/${encodeURIComponent(faulty)}`)), faulty).toBe(
        '404 NOT_FOUND',
      );
  });

  it("orders groups by a choice's values, by size or by the app's calendar", async () => {
    expect(await groups(app.admin, 'by_stage')).toMatchObject([
      ['lead', '1000.20'],
      ['won', '0.10'],
      [null, expect.anything()],
    ]);
    expect((await groups(app.admin, 'by_firm')).map(([name]) => name)).toEqual(['Secret', 'A=b & c', null]);
    expect(await groups(app.admin, 'by_month')).toEqual([
      ['2026-01-01', 1],
      ['2026-02-01', 1],
      ['2026-04-01', 1],
      [null, 1],
    ]);
  });

  it('keeps the name of a record that the caller may not read out of the groups', async () => {
    for (const label of ['by_firm', 'by_firm_name']) {
      const reply = await ann.get(`/tiles/${tile(label)}`);
      expect(ok(reply).groups).toHaveLength(2);
      expect(reply.text).not.toContain('Secret');
    }
  });

  it('leads from every figure and group to exactly the records behind it', async () => {
    for (const who of [app.admin, ann]) {
      for (const { label, type, chart } of (await screensOf(who)).sales.tiles) {
        if (type !== 'figure') continue;
        const whole = await figure(who, label);
        const behind = async ({ screen, count }) => {
          const ids = (await who.list('deal', { screen })).map(({ id }) => id);
          expect(ids, `${label}: ${screen}`).toHaveLength(count);
          return ids;
        };
        const all = await behind(whole);
        const parts = await Promise.all(whole.groups.map(behind));
        expect(parts.flat().sort(), label).toEqual(chart ? all.sort() : []);
      }
    }
  });

  it("applies a board's condition, and refuses a selection that is none", async () => {
    expect((await app.admin.list('deal', { screen: 'funnel' })).map(({ name }) => name)).toEqual([
      'Two',
      'Three',
      'Four',
    ]);
    const keys = { by_due: 'soon', by_year: '1e3', by_signed: 'maybe', all: '1' };
    for (const screen of [
      'funnel=lead',
      'tell_us',
      ...Object.entries(keys).map(([label, key]) => `${tile(label)}=${key}`),
    ])
      expect(outcome(await app.admin.get('/records/deal', { screen })), screen).toBe('400 BAD_REQUEST');
    expect(outcome(await app.admin.get('/records/firm', { screen: 'funnel' }))).toBe('400 BAD_REQUEST');
  });

  it('cannot be used to probe a hidden field', async () => {
    expect(await ann.list('deal', { screen: `${tile('by_margin')}=1.50` })).toEqual([]);
    expect(await app.admin.list('deal', { screen: `${tile('by_margin')}=1.50` })).toHaveLength(1);
  });

  it('keeps the largest of too many groups, and says how many are left out', async () => {
    const requests = [...Array(40).keys(), 7].map((n) => ({
      method: 'POST',
      path: '/api/records/deal',
      body: { name: `Deal ${n}` },
    }));
    ok(await app.admin.post('/batch', { requests }));
    const { groups: shown, left_out, value } = await figure(app.admin, 'by_name');
    expect([shown.length, left_out, value, shown[0].key]).toEqual([30, 14, 45, 'Deal 7']);
  });
});

describe('a faulty screen', () => {
  const dashboard = (keys: string) => `{ type: dashboard, tiles: [{ ${keys} }] }`;
  it.each([
    ['{ type: board, entity: deal }', 'MISSING_KEY', '"by"'],
    ['{ type: board, entity: deal, by: amount }', 'TYPE_MISMATCH', 'choice, state, or ref'],
    ['{ type: board, entity: deal, by: tags }', 'TYPE_MISMATCH', 'several values'],
    ['{ type: calendar, entity: deal, from: call_time }', 'TYPE_MISMATCH', 'date or datetime'],
    ['{ type: calendar, entity: deal, from: due, to: met_at }', 'TYPE_MISMATCH', 'takes a date,'],
    ['{ type: form, entity: deal, fields: [name, total] }', 'NOT_ALLOWED', '"total"'],
    ['{ type: form, entity: deal, fields: [stage] }', 'MISSING_KEY', '"name" is required'],
    ['{ type: form, entity: deal, fields: [nme] }', 'UNKNOWN_NAME', '"name"'],
    ['{ type: form, entity: deal, path: /api/apply }', 'RESERVED_NAME', '/api/apply'],
    [dashboard('label: What'), 'MISSING_KEY', '"entity" or "screen"'],
    [dashboard('screen: one'), 'UNKNOWN_NAME', 'table, board, calendar, timeline or pivot'],
    [dashboard('entity: deal, sum: name'), 'TYPE_MISMATCH', 'no sum'],
    [dashboard('entity: deal, max: contract'), 'TYPE_MISMATCH', 'no max'],
    [dashboard('entity: deal, sum: amount, avg: amount'), 'CONFLICT', 'one total'],
    [dashboard('entity: deal, chart: pie'), 'MISSING_KEY', '"group"'],
    [dashboard('entity: deal, group: contract'), 'TYPE_MISMATCH', 'contract != null'],
  ])('%s is refused', (screen, code, words) => {
    const { problems } = loadDefinition(definition(`${ENTITIES}screens:\n  one: ${screen}\n`));
    expect(problems).toMatchObject([{ code, message: expect.stringContaining(words) }]);
  });
});
