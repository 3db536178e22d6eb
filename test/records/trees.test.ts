import { beforeAll, expect, it } from 'vitest';
import { loadDefinition } from '../../src/core/definition/load-definition.ts';
import { definition, useApp } from '../support/app.ts';
import { ok, outcome, type Client } from '../support/client.ts';
import { onBothDatabases } from '../support/databases.ts';
import { batch, told } from '../workflows/support.ts';

const TREE = definition(`
entities:
  topic:
    fields: { name: text, secret: boolean, parent: { type: ref, to: topic, tree: true } }
roles:
  reader:
    grants: [{ entity: topic, can: [read, update], where: secret != true }]
`);

it.each([
  ['{ type: ref, to: user, tree: true }', 'a ref to topic itself'],
  ['{ type: ref, to: topic, tree: true, required: true }', 'cannot be required'],
  ['{ type: ref, to: topic, tree: true, multiple: true }', 'cannot have "tree"'],
  [
    '{ type: ref, to: topic, tree: true }, other: { type: ref, to: topic, tree: true }',
    'by "parent" already',
  ],
])('refuses the tree %s', (field, fault) => {
  const { problems } = loadDefinition(TREE.replace('{ type: ref, to: topic, tree: true }', field));
  expect(problems).toMatchObject([{ message: expect.stringContaining(fault) }]);
});

onBothDatabases('a tree', (kind) => {
  const app = useApp(kind, TREE);
  const ids: Record<string, string> = {};
  let reader: Client;
  const move = (name: string, parent: string) =>
    app.admin.patch(`/records/topic/${ids[name]}`, { parent: ids[parent] });
  const lines = (items) =>
    items.map(({ name, _outline }) => `${'-'.repeat(_outline.depth)}${name}:${_outline.children}`).join(' ');
  const outline = async (who: Client, query = {}) =>
    lines(await who.list('topic', { outline: true, sort: 'name', ...query }));

  beforeAll(async () => {
    reader = await app.person(['reader']);
    for (const name of ['b', 'a', 'ab', 'ba', 'aa', 'aba', 'abaa'])
      ids[name] = (
        await app.admin.create('topic', { name, parent: ids[name.slice(0, -1)], secret: name === 'ab' })
      ).id;
  });

  it('refuses a circle of any length, also one that a batch closes', async () => {
    expect(told(await move('a', 'a'))).toBe(
      '422 BAD_VALUE@parent: Parent cannot be this topic itself, or one that is below it.',
    );
    expect(outcome(await move('a', 'abaa'))).toBe('422 BAD_VALUE@parent');
    const swap = await batch(
      app.admin,
      ['PATCH', `/api/records/topic/${ids.a}`, { parent: ids.b }],
      ['PATCH', `/api/records/topic/${ids.b}`, { parent: ids.a }],
    );
    expect(swap.status).toBe(422);
    const both = await Promise.all([move('a', 'b'), move('b', 'a')]);
    expect(both.map(({ status }) => status).sort()).toEqual([200, 422]);
    for (const name of ['a', 'b']) await app.admin.update('topic', ids[name]!, { parent: null });
  });

  it('is listed as an outline, page by page, folded and filtered', async () => {
    const whole = 'a:2 -aa:0 -ab:1 --aba:1 ---abaa:0 b:1 -ba:0';
    expect(await outline(app.admin)).toBe(whole);
    const query = { outline: true, sort: 'name', limit: 4 };
    const first = ok(await app.admin.get('/records/topic', query));
    const second = ok(await app.admin.get('/records/topic', { ...query, after: first.next }));
    expect([lines([...first.items, ...second.items]), second.next]).toEqual([whole, null]);
    expect(await outline(app.admin, { folded: `${ids.ab},${ids.b}` })).toBe('a:2 -aa:0 -ab:1 b:1');
    expect(await outline(app.admin, { filter: "name != 'a'", offset: 1, limit: 2 })).toBe('ab:1 -aba:1');
  });

  it('shows nothing of a hidden record, nor what lies above it', async () => {
    expect(await outline(reader)).toBe('a:1 -aa:0 aba:1 -abaa:0 b:1 -ba:0');
    const path = async (who: Client) =>
      (await who.read('topic', ids.abaa!, { titles: true }))._path.map(({ title }) => title);
    expect([await path(app.admin), await path(reader)]).toEqual([['a', 'ab', 'aba'], ['aba']]);
  });

  it('offers a record no parent from its own branch', async () => {
    const offered = await app.admin.list('topic', { for: 'topic.parent', record: ids.ab, sort: 'name' });
    expect(offered.map(({ name }) => name)).toEqual(['a', 'aa', 'b', 'ba']);
  });
});
