import { beforeAll, expect, it } from 'vitest';
import { KINDS, randomExpression } from '../expressions/random-expression.ts';
import { makeRows, WORLD } from '../expressions/world.ts';
import { useApp } from '../support/app.ts';
import { onBothDatabases } from '../support/databases.ts';
import { fuzz, mutateText, ODD_WORDS, type Dice } from './mutations.ts';

const SOURCE = `${WORLD}
roles:
  clerk:
    grants:
      - { entity: thing, can: [read, create], where: owner == me }
      - { entity: thing, can: [read], where: count > 0, except: [price, word] }
      - { entity: part, can: [read], where: thing.done }
`;
const PATHS =
  'id name count price done due opens seen size tags total late heir parent owner parent.parent.due heir.total owner.roles children parts children.parts created_by version'.split(
    ' ',
  );
const WORDS = [...ODD_WORDS, ...PATHS, ...ODD_WORDS.map((word) => `'${word}'`)];

function request(dice: Dice, ids: string[]): [string, [string, string][]] {
  const { below, pick } = dice;
  const paths = () => Array.from({ length: pick([1, 1, 1, 2, 3]) }, () => pick(PATHS)).join();
  const odd = () => pick([...ODD_WORDS, null, 1, 1.5, true, [], {}, pick(ids)]);
  const values = {
    filter: () => randomExpression('boolean', 1 + below(3), below),
    group: () => pick([pick(PATHS), randomExpression(pick(KINDS), 2, below)]),
    search: () => `${pick(WORDS)}${pick(['', ' ', 'abc'])}${pick(WORDS)}`,
    sort: () => pick(['', '-']) + paths(),
    limit: () => pick(['1', '3', '1000']),
    offset: () => pick(['1', '999999999999999']),
    count: () => 'true',
    titles: () => 'true',
    screen: () => pick(['thing', 'thing.1']),
    format: () => pick(['csv', 'json', 'xlsx']),
    for: () => pick(['thing.parent', 'part.thing', 'thing.heir']),
    record: () => pick(ids),
    with: () => JSON.stringify({ [pick(PATHS)]: odd() }),
  };
  const [path, ...groups] = pick([
    ['/records/thing', 'filter'],
    [
      '/records/thing',
      'filter',
      'search',
      'sort',
      'fields',
      'expand',
      'limit',
      'offset',
      'count titles',
      'screen',
      'for record with',
    ],
    ['/records/thing', 'sort after'],
    [`/records/thing/${pick(ids)}`, 'fields', 'expand', 'titles'],
    [`/records/thing/${pick(ids)}/history`, 'limit', 'after'],
    ['/aggregate/thing', 'filter', 'search', 'group', 'group group', 'sum', 'avg', 'min', 'max'],
    ['/export/thing', 'format filter', 'format sort', 'format fields', 'format expand'],
    ['/trash/thing', 'search', 'after'],
    ['/search', 'search'],
  ]);
  const query: [string, string][] = [];
  const cursor = () =>
    Buffer.from(
      JSON.stringify([query.find(([name]) => name === 'sort')?.[1] ?? '', odd(), pick(ids)]),
    ).toString('base64url');
  for (const name of [...new Set([pick(groups), pick(groups)])].flatMap((group) => group.split(' ')))
    query.push([name, name === 'after' ? cursor() : (values[name] ?? paths)()]);
  const victim = pick(query);
  if (below(3) > 0) victim[1] = mutateText(victim[1], dice, WORDS).slice(0, 4500);
  return [
    below(20) === 0
      ? path!.replace(/\w+$/, () => pick([encodeURIComponent(pick(WORDS).toWellFormed()), '%', '%ff']))
      : path!,
    query,
  ];
}

onBothDatabases('mangled filters and parameters', (kind) => {
  const app = useApp(kind, SOURCE);
  let clerk, ids;

  beforeAll(async () => {
    clerk = await app.person(['clerk']);
    const rows = makeRows(1, [app.admin.id, clerk.id]);
    ids = rows.thing.map(({ id }) => id);
    const records = await app.instance.definitions.current();
    await records.write({ me: null, roles: ['admin'] }, async (writer) => {
      for (const [name, list] of Object.entries(rows)) {
        const bodies = list.map(({ id, ...body }) => ({ id, body }));
        await writer.createAll(records.app.entities.get(name)!, bodies, { forwardRefs: true });
      }
    });
  });

  it('are answered, or refused with a reason', { timeout: 3_600_000 }, () =>
    fuzz(
      300,
      (dice) => ({ asAdmin: dice.below(2) === 0, asked: request(dice, ids) }),
      async ({ asAdmin, asked: [path, query] }) => {
        const { status, body } = await (asAdmin ? app.admin : clerk).get(
          `${path}?${new URLSearchParams(query)}`,
        );
        if (status === 200) return 'taken';
        if (status >= 500 || !body?.detail)
          throw new Error(`${JSON.stringify([query, path])} gave ${status}`);
        expect(body.detail).not.toMatch(/undefined|\[object /);
        return 'refused';
      },
    ),
  );
});
