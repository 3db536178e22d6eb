import { readFileSync } from 'node:fs';
import { beforeAll, describe, expect, it } from 'vitest';
import { loadDefinition } from '../../src/core/definition/load-definition.ts';
import { DEFAULT_LIMITS } from '../../src/core/limits.ts';
import { removeWithUses } from '../../src/core/editing/removal.ts';
import { mentionsIn } from '../../src/core/text/mentions.ts';
import { useApp } from '../support/app.ts';
import { ok, outcome } from '../support/client.ts';
import { onBothDatabases } from '../support/databases.ts';
import { act, column, itemsAt, noticesOf, told } from './support.ts';

const SOURCE = readFileSync(new URL('../browser/apps/depot/app.yaml', import.meta.url), 'utf8');

it.each([
  ['arrived: {', 'quantity: {', 'has "quantity" already'],
  [
    "rows: lines.filter(l, l.status == 'open' && l.outstanding > 0)",
    'rows: supplier',
    'needs a list of records',
  ],
  ['record: line.item', 'record: line.receipts', 'leads to one record'],
  ['{ text: text }', '{ text: purchase }', '"text" takes a text'],
  ['{ text: text }', '{ text: text, reply: receive }', 'asks for no text'],
])('a definition with %s turned into %s is refused', (from, to, message) => {
  expect(loadDefinition(SOURCE.replace(from, to)).problems).toContainEqual(
    expect.objectContaining({ message: expect.stringContaining(message) }),
  );
});

it('a ref outlives its conversation, and a table one of its columns', () => {
  const without = (...path: string[]) =>
    loadDefinition(removeWithUses(SOURCE, path, DEFAULT_LIMITS).source).app!;
  const link = without('entities', 'remark', 'fields', 'text')
    .entities.get('remark')!
    .fields.get('purchase')!;
  expect([link.to, link.conversation]).toEqual(['purchase', undefined]);
  const { input } = without('entities', 'bin').entities.get('purchase')!.actions.get('receive')!;
  expect([...input.get('delivery')!.table!.columns.keys()]).toEqual(['arrived']);
});

it.each([
  ['@Ann Lee, look', ['Ann Lee: Ann Lee']],
  ['(@zoe muller.) and @ZOË', ['zoe muller: Zoë Müller', 'ZOË: Zoë Müller']],
  ['@Ann Leeds', ['Ann: Ann Lee, Ann Ray']],
  ["@Ann-Marie's and @Bo\nAnn", ['Ann-Marie: Ann-Marie Kay', 'Bo: Bo']],
  ['bo@Bo.test https://x.test/@Bo @Bob @bo@x.test', []],
])('%j mentions %j', (text, meant) => {
  const people = ['Ann Lee', 'Ann Ray', 'Ann-Marie Kay', 'Zoë Müller', 'Bo'].map((name) => ({
    id: name,
    name,
  }));
  const found = mentionsIn(text, people).map(
    (one) => `${one.typed}: ${one.people.map(({ id }) => id).join(', ')}`,
  );
  expect(found).toEqual(meant);
});

onBothDatabases('a depot', (kind) => {
  const app = useApp(kind, SOURCE);
  let clerk, keeper, mate, bolt, nut, shelf;
  const order = () =>
    clerk.create('purchase', {
      lines: [
        { item: bolt.id, quantity: 10 },
        { item: nut.id, quantity: 5 },
      ],
    });
  const outstanding = ({ id }) =>
    column(clerk, 'purchase_line', 'outstanding', { filter: `purchase.id == '${id}'` });

  beforeAll(async () => {
    clerk = await app.person(['clerk'], 'Ann Lee');
    mate = await app.person(['clerk'], 'Zoë Müller');
    keeper = await app.person(['keeper'], 'Ann Ray');
    bolt = await app.admin.create('item', { name: 'Bolt', code: 'B-1', barcode: '4006381333931' });
    nut = await app.admin.create('item', { name: 'B-1 nut', code: 'B-10' });
    shelf = await app.admin.create('bin', { name: 'A1', item: bolt.id });
  });

  describe('a table of inputs', () => {
    it('starts with the open lines, takes some of them, and then the rest', async () => {
      const purchase = await order();
      const rows = async () =>
        ok(await clerk.get('/defaults/purchase', { action: 'receive', record: purchase.id })).tables.delivery;
      expect(await rows()).toMatchObject([
        { record: { _titles: { item: 'Bolt' } }, values: { arrived: 10 } },
        { values: { arrived: 5 } },
      ]);
      const [first, second] = purchase.lines;
      const delivery = [{ id: second.id }, { id: first.id, arrived: 4, bin: shelf.id }];
      ok(await act(clerk, 'purchase', purchase.id, 'receive', { delivery }));
      expect(await outstanding(purchase)).toEqual([6, 0]);
      expect(await rows()).toMatchObject([{ record: { id: first.id }, values: { arrived: 6 } }]);
      ok(await act(clerk, 'purchase', purchase.id, 'receive'));
      expect(await outstanding(purchase)).toEqual([0, 0]);
    });

    it('names the row or the cell that is wrong, and saves nothing', async () => {
      const [purchase, other] = [await order(), await order()];
      const [{ id }, second] = purchase.lines;
      const send = (delivery) => act(clerk, 'purchase', purchase.id, 'receive', { delivery });
      const refusals = [
        [[], 'REQUIRED@delivery'],
        [{ id }, 'BAD_VALUE@delivery'],
        [[{ id }, { id }], 'BAD_VALUE@delivery.1'],
        [[other.lines[0].id], 'BAD_VALUE@delivery.0'],
        [[null], 'BAD_VALUE@delivery.0'],
        [[{ id, arrived: -1 }], 'BAD_VALUE@delivery.0.arrived'],
        [[{ id, arrived: null }], 'REQUIRED@delivery.0.arrived'],
        [[{ id, arived: 1 }], 'UNKNOWN_FIELD@delivery.0.arived'],
        [[{ id }, { id: second.id, bin: shelf.id }], 'BAD_VALUE@delivery.1.bin'],
      ];
      for (const [delivery, fault] of refusals) expect(outcome(await send(delivery))).toBe(`422 ${fault}`);
      expect(told(await send([{ id, arrived: 11 }]))).toContain('More has arrived');
      expect(await outstanding(purchase)).toEqual([10, 5]);
      const offered = (record) =>
        column(clerk, 'bin', 'name', { for: 'purchase.receive.delivery.bin', record });
      expect([await offered(id), await offered(second.id)]).toEqual([['A1'], []]);
    });

    it('is described to programs and to agents', async () => {
      const { paths } = ok(await clerk.get('/openapi.json'));
      const { schema } =
        paths['/api/records/purchase/{id}/actions/receive'].post.requestBody.content['application/json'];
      expect(schema.properties.delivery.items).toMatchObject({
        required: ['id'],
        properties: { arrived: {}, bin: {} },
      });
      const purchase = await order();
      const tool = async (name, more = {}) => {
        const params = {
          name,
          arguments: { entity: 'purchase', id: purchase.id, action: 'receive', ...more },
        };
        const call = { jsonrpc: '2.0', id: 1, method: 'tools/call', params };
        return ok(await clerk.post('/mcp', call, { accept: 'application/json, text/event-stream' })).result
          .structuredContent;
      };
      const [{ record }] = (await tool('get_action_defaults')).tables.delivery;
      await tool('run_action', { input: { delivery: [{ id: record.id, arrived: 1 }] } });
      expect(await outstanding(purchase)).toEqual([9, 5]);
    });
  });

  it('leads a notice to another record, for as long as its recipient may read that one', async () => {
    await app.admin.update('item', bolt.id, { keeper: keeper.id });
    ok(await act(clerk, 'purchase', (await order()).id, 'receive'));
    expect(await itemsAt(keeper, '/notices')).toMatchObject([
      { message: 'Bolt has arrived: hidden.', record: { entity: 'item', id: bolt.id } },
    ]);
    await app.admin.update('item', bolt.id, { keeper: null });
    expect(await noticesOf(keeper)).toEqual([]);
  });

  it('tells those who are mentioned by hand once, and says who could not be told', async () => {
    const { id, number } = await order();
    const remark = await clerk.create('remark', { purchase: id, text: '@zoe, ask @Ann Ray or @Ann.' });
    expect(remark._skipped.map(({ item }) => item)).toEqual(['@Ann Ray', '@Ann']);
    await clerk.update('remark', remark.id, { text: '@Zoë Müller, never mind.' });
    const comment = ok(
      await clerk.post(`/records/purchase/${id}/comments`, { text: 'Thanks @zoe muller and @Ann' }),
      201,
    );
    expect(comment).toMatchObject({ mentions: [{ id: mate.id, name: 'zoe muller' }], ambiguous: ['Ann'] });
    expect(await itemsAt(mate, '/notices')).toMatchObject([
      { message: `Ann Lee mentioned you on ${number}: Thanks @zoe muller and @Ann` },
      {
        message: `Ann Lee mentioned you on ${number}: @zoe, ask @Ann Ray or @Ann.`,
        record: { entity: 'purchase', id },
      },
    ]);
    expect(await noticesOf(keeper)).toEqual([]);
  });

  it('finds the record with a code before those that only contain it', async () => {
    for (const search of ['b-1', '4006381333931']) {
      const [{ items }] = ok(await clerk.get('/search', { search })).groups;
      expect(items.filter(({ by_code }) => by_code)).toEqual([{ id: bolt.id, title: 'Bolt', by_code: true }]);
      expect(items[0].id).toBe(bolt.id);
    }
    expect(ok(await keeper.get('/search', { search: 'B-1' })).groups).toEqual([]);
  });
});
