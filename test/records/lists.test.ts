import { beforeAll, expect, it } from 'vitest';
import { definition, useApp } from '../support/app.ts';
import { ok, outcome } from '../support/client.ts';
import { onBothDatabases } from '../support/databases.ts';

const SOURCE = definition(`
entities:
  customer:
    fields: { name: text, parent: { type: ref, to: customer } }
  ticket:
    fields:
      title: text
      customer: { type: ref, to: customer, inverse: tickets }
      priority: { type: choice, values: { low: null, medium: null, high: { label: Burning } } }
      tags: { type: choice, values: [bug, idea], multiple: true }
      points: integer
      cost: decimal
      due: date
      urgent: boolean
      double: { type: decimal, formula: cost * 2 }
`);

onBothDatabases('lists and totals', (kind) => {
  const app = useApp(kind, SOURCE, { NINEFOLD_MAX_REPLY_RECORDS: '40' });
  let zeta, acme;

  beforeAll(async () => {
    zeta = (await app.admin.create('customer', { name: 'Zeta' })).id;
    acme = (await app.admin.create('customer', { name: 'acme Ärger', parent: zeta })).id;
    for (const [title, customer, priority, points, cost, due, tags, urgent] of [
      ['banana', zeta, 'high', 3, '10.10', '2026-02-01', ['bug'], true],
      ['Apple', acme, 'low', null, '0.20', '2026-01-15', [], false],
      ['cherry 100%', acme, 'medium', 3, null, null, ['bug', 'idea'], null],
      [null, null, null, 10, '-5.00', '2026-01-31', [], true],
      ['apple', zeta, 'low', 3, '10.10', null, ['idea'], null],
    ]) {
      await app.admin.create('ticket', { title, customer, priority, points, cost, due, tags, urgent });
    }
  });

  const titles = async (query) => (await app.admin.list('ticket', query)).map(({ title }) => title);

  it.each([
    ['', ['banana', 'Apple', 'cherry 100%', null, 'apple']],
    ['title', ['Apple', 'apple', 'banana', 'cherry 100%', null]],
    ['-title', ['cherry 100%', 'banana', 'apple', 'Apple', null]],
    ['priority,-cost', ['apple', 'Apple', 'cherry 100%', 'banana', null]],
    ['customer', ['Apple', 'cherry 100%', 'banana', 'apple', null]],
    ['-customer.parent.name,points', ['cherry 100%', 'Apple', 'banana', 'apple', null]],
    ['double', [null, 'Apple', 'banana', 'apple', 'cherry 100%']],
    ['-urgent,due', [null, 'banana', 'Apple', 'cherry 100%', 'apple']],
    ['tags,-created_at', ['banana', 'cherry 100%', 'apple', null, 'Apple']],
  ])('sorts by "%s", with empty values last, and pages through it', async (sort, expected) => {
    expect(await titles({ sort })).toEqual(expected);
    expect(await titles({ sort, offset: 2, limit: 2 })).toEqual(expected.slice(2, 4));
    for (const limit of [1, 2]) {
      const paged = [];
      for (let after = ''; after !== null;) {
        const page = ok(await app.admin.get('/records/ticket', { sort, limit, after }));
        paged.push(...page.items.map(({ title }) => title));
        after = page.next;
      }
      expect(paged).toEqual(expected);
    }
  });

  it.each([
    [{ filter: "priority != 'low' && double >= -10" }, ['banana', null]],
    [{ filter: "due < '2026-02-01'" }, ['Apple', null]],
    [{ filter: "'idea' in tags && customer.name == 'Zeta'" }, ['apple']],
    [{ filter: '!urgent' }, ['Apple', 'cherry 100%', 'apple']],
    [{ filter: 'customer.tickets.sum(t, t.points) == 6' }, ['banana', 'apple']],
    [{ filter: "title == \"x' OR '1'='1\"" }, []],
    [{ search: 'APPLE' }, ['Apple', 'apple']],
    [{ search: 'äRGER' }, ['Apple', 'cherry 100%']],
    [{ search: 'zeta app' }, ['apple']],
    [{ search: 'burning' }, ['banana']],
    [{ search: '%' }, ['cherry 100%']],
    [{ search: '_' }, []],
    [{ search: '10' }, ['cherry 100%', null]],
  ])('finds %j', async (query, expected) => {
    expect(await titles(query)).toEqual(expected);
    expect(ok(await app.admin.get('/records/ticket', { ...query, count: true, limit: 1 })).total).toBe(
      expected.length,
    );
  });

  it('picks fields, and expands refs and lists', async () => {
    const [ticket] = await app.admin.list('ticket', {
      filter: `customer == '${acme}'`,
      fields: 'title,customer.parent.name',
      limit: 1,
    });
    expect(ticket).toEqual({
      id: ticket.id,
      title: 'Apple',
      customer: { id: acme, parent: { id: zeta, name: 'Zeta' } },
    });
    const customer = await app.admin.read('customer', acme, { expand: 'tickets', titles: true });
    expect(customer).toMatchObject({
      _title: 'acme Ärger',
      _titles: { parent: 'Zeta' },
      tickets: [{ title: 'Apple' }, { title: 'cherry 100%' }],
    });
  });

  it('totals exactly, by a field or an expression', async () => {
    const groups = async (query) => ok(await app.admin.get('/aggregate/ticket', query)).groups;
    expect(await groups({ sum: 'cost,points,double', avg: 'cost,points', min: 'due', max: 'title' })).toEqual(
      [
        {
          key: null,
          count: 5,
          sum: { cost: '15.40', points: 19, double: '30.80' },
          avg: { cost: '3.85', points: '4.75' },
          min: { due: '2026-01-15' },
          max: { title: 'cherry 100%' },
        },
      ],
    );
    expect(await groups({ group: "start_of(due, 'month')" })).toEqual([
      { key: '2026-01-01', count: 2 },
      { key: '2026-02-01', count: 1 },
      { key: null, count: 2 },
    ]);
    expect(await groups({ group: 'customer', search: 'apple', sum: 'cost' })).toEqual([
      { key: zeta, title: 'Zeta', count: 1, sum: { cost: '10.10' } },
      { key: acme, title: 'acme Ärger', count: 1, sum: { cost: '0.20' } },
    ]);
    expect(await groups({ group: 'priority', filter: 'false' })).toEqual([]);
  });

  it.each([
    ['filter=titel == 1', 'Did you mean "title"?'],
    ["filter=title = 'a'", 'Compare with ==.'],
    ["filter=priority == 'hihg'", 'Did you mean "high"?'],
    ['filter=title', 'Expected true or false'],
    ['filter=old.title == title', 'cannot be used in a filter'],
    ['filter=cost * 999999999999999999 > 0', 'out of range'],
    ["filter=customer.parent.parent.parent.parent.name == 'a'", 'NINEFOLD_MAX_FILTER_REFS'],
    [`filter=${'('.repeat(33)}true${')'.repeat(33)}`, 'NINEFOLD_MAX_EXPRESSION_DEPTH'],
    [`filter=${'!'.repeat(3000)}true`, 'NINEFOLD_MAX_EXPRESSION_DEPTH'],
    [`filter=title == '${'a'.repeat(4000)}'`, 'NINEFOLD_MAX_EXPRESSION_LENGTH'],
    ['filtr=true', 'Did you mean "filter"?'],
    ['sort=title;drop table ticket', 'has no field'],
    ['sort=title.length', 'is not a ref'],
    ['expand=title', 'is not a ref or a list'],
    ['limit=1001', 'NINEFOLD_MAX_PAGE_RECORDS'],
    ['limit=0', 'at least 1'],
    ['offset=-1', 'whole number'],
    ['count=yes', 'true or false'],
    ['after=nonsense', 'is not the "next"'],
    [`sort=due&after=${Buffer.from('["due","soon","x"]').toString('base64url')}`, 'is not the "next"'],
    ['search=a%00', 'invalid character'],
  ])('refuses bad request %#', async (query, words) => {
    const reply = await app.admin.get(`/records/ticket?${query}`);
    expect(outcome(reply)).toBe('400 BAD_REQUEST');
    expect(reply.body.detail).toContain(words);
  });

  it('refuses a total of the wrong type, an unknown entity and a reply past the limit', async () => {
    expect(outcome(await app.admin.get('/aggregate/ticket', { sum: 'title' }))).toBe('400 BAD_REQUEST');
    expect((await app.admin.get('/records/tickets')).body).toMatchObject({
      code: 'NOT_FOUND',
      detail: expect.stringContaining('"ticket"'),
    });
    expect(outcome(await app.admin.get('/records/ticket/%00'))).toBe('404 NOT_FOUND');
    expect(
      outcome(await app.admin.get('/records/ticket', { expand: 'customer.tickets.customer.tickets' })),
    ).toBe('413 TOO_LARGE');
  });
});

onBothDatabases('a runaway filter', (kind) => {
  const app = useApp(kind, SOURCE, { NINEFOLD_MAX_READ_SECONDS: '1' });

  it('is stopped at the limit, and the app goes on', async () => {
    await app.admin.create('ticket', { points: 1 });
    const many = JSON.stringify(Array.from({ length: 100 }, (_, index) => index));
    const filter = ['a', 'b', 'c', 'd', 'e'].reduce(
      (body, name) => `${many}.exists(${name}, ${body})`,
      'a + b + c + d + e + points < 0',
    );
    const reply = await app.admin.get('/records/ticket', { filter });
    expect(reply.body).toMatchObject({
      code: 'BUSY',
      detail: expect.stringContaining('NINEFOLD_MAX_READ_SECONDS'),
    });
    expect(await app.admin.list('ticket')).toHaveLength(1);
  });
});
