import fc from 'fast-check';
import { beforeAll, expect, it } from 'vitest';
import { fold } from '../../src/core/text/fold.ts';
import { searchIndexOf } from '../../src/server/db/entities/search-index.ts';
import { identifier, sql } from '../../src/server/db/sql.ts';
import { OPERATOR } from '../../src/server/records/actor.ts';
import { definition, load, useApp } from '../support/app.ts';
import { ok } from '../support/client.ts';
import { onBothDatabases } from '../support/databases.ts';
import { listen } from '../support/events.ts';
import { fill } from './support.ts';

/* Each fast way of answering is held against the plain meaning of the question. */

const seed = Number(process.env.NINEFOLD_TEST_SEED ?? 8);
const numRuns = Number(process.env.NINEFOLD_TEST_RUNS ?? 60);

const APP = definition(`
entities:
  user:
    fields: { manager: { type: ref, to: user } }
  task:
    fields:
      name: text
      note: longtext
      size: integer
      stage: { type: choice, values: [open, shut] }
      due: date
      shared: boolean
      owner: { type: ref, to: user }
      helper: { type: ref, to: user }
      place: { type: ref, to: place }
  place:
    fields: { name: text }
  payment:
    fields: { amount: decimal, parts: integer }
screens:
  tasks: { type: table, entity: task, sort: [due] }
roles:
  staff:
    grants:
      - { entity: task, can: [read], where: owner == me }
      - { entity: task, can: [read], where: owner.manager == me && stage == 'open' }
      - { entity: task, can: [read], where: helper == me || shared }
`);

const WORDS = [
  'Straße',
  'STRASSE',
  'İzmir',
  'ΟΔΟΣ',
  'ᲥᲐᲠᲗᲣᲚᲘ',
  '東京都庁',
  '100%_',
  'a"b"c',
  "d'or",
  'x\\y*z',
  'OR',
  'NEAR(',
  '🙂🙃🙂',
  '007',
  'plain',
];
const text = fc.option(
  fc.array(fc.constantFrom(...WORDS), { minLength: 1, maxLength: 2 }).map((words) => words.join(' ')),
);

onBothDatabases('shortcuts', (kind) => {
  const app = useApp(kind, APP);
  let people, places, tasks;

  const anyTask = () =>
    fc.record({
      name: text,
      note: text,
      size: fc.constantFrom(null, 7, 700, 1234),
      stage: fc.constantFrom(null, 'open', 'shut'),
      due: fc.constantFrom(null, '2026-01-01', '2026-01-02', '2026-01-03'),
      shared: fc.constantFrom(null, false, false, false, true),
      owner: fc.constantFrom(null, ...people.map(({ id }) => id)),
      helper: fc.constantFrom(null, null, ...people.map(({ id }) => id)),
      place: fc.constantFrom(null, ...places.keys()),
    });

  async function addTasks(count, offset) {
    const bodies = fc.sample(anyTask(), { seed: seed + offset, numRuns: count });
    const ids = await fill(app, 'task', count, (n) => bodies[n]);
    return bodies.map((body, n) => ({ ...body, id: ids[n] }));
  }

  beforeAll(async () => {
    people = [];
    while (people.length < 4) people.push(await app.person(['staff'], `Q${people.length}`));
    for (const { id } of people.slice(1, 3)) await app.admin.update('user', id, { manager: people[0].id });
    const names = ['Harbour', 'İzmir quay'];
    places = new Map(
      (await fill(app, 'place', 2, (n) => ({ name: names[n] }))).map((id, n) => [id, names[n]]),
    );
    // The first are indexed for search at once. The rest, and the changes, are too few for that.
    tasks = [...(await addTasks(250, 0)), ...(await addTasks(20, 1))];
    for (const [n, name] of fc.sample(text, { seed, numRuns: 15 }).entries())
      await app.admin.update('task', Object.assign(tasks[n * 18], { name }).id, { name });
  });

  const mayRead = (task, { id }) =>
    task.owner === id ||
    task.helper === id ||
    task.shared === true ||
    (id === people[0].id && task.stage === 'open' && [people[1].id, people[2].id].includes(task.owner));

  it('a page that is merged from several grants is that part of the whole list', async () => {
    const question = fc.record({
      who: fc.constantFrom(...people),
      sort: fc.constantFrom('due', '-due', 'name,-size', 'id'),
      filter: fc.constantFrom('true', "stage == 'open'", 'size * 2 > 20'),
      limit: fc.integer({ min: 1, max: 30 }),
      offset: fc.constantFrom(0, 0, 3, 40),
    });
    const property = fc.asyncProperty(question, async ({ who, sort, filter, limit, offset }) => {
      const all = await app.admin.list('task', { sort, filter, limit: 1000 });
      const expected = all.filter((task) => mayRead(task, who)).map(({ id }) => id);
      const page = ok(await who.get('/records/task', { sort, filter, limit, offset, count: true }));
      const next = page.next ? await who.list('task', { sort, filter, limit, after: page.next }) : [];
      expect([...page.items, ...next].map(({ id }) => id)).toEqual(
        expected.slice(offset, offset + 2 * limit),
      );
      expect(page.total).toBe(expected.length);
    });
    await fc.assert(property, { seed, numRuns });
  });

  async function expectSearchesToAgree() {
    const pieces = WORDS.flatMap((word) => [
      word,
      [...word].slice(1).join(''),
      [...word].slice(0, 3).join(''),
    ]);
    for (const search of new Set([
      ...pieces,
      '700',
      '0700',
      '234',
      '1234',
      'shut',
      'harb',
      'nowhere',
      'plain 007',
    ])) {
      const holds = (task, word) =>
        [task.name, task.note, task.stage, places.get(task.place)].some((one) =>
          fold(one ?? '').includes(fold(word)),
        ) ||
        (/^\d+$/.test(word) && task.size === Number(word));
      const expected = tasks.filter((task) =>
        search
          .toLowerCase()
          .split(' ')
          .every((word) => holds(task, word)),
      );
      const found = await app.admin.list('task', { search, fields: 'id', limit: 1000 });
      expect(
        found.map(({ id }) => id),
        search,
      ).toEqual(expected.map(({ id }) => id));
    }
  }

  it('a search finds what is indexed, what is not yet, and what has changed since', expectSearchesToAgree);

  it.runIf(kind === 'SQLite')('a long write leaves nothing for searches to read by themselves', async () => {
    const records = await app.instance.definitions.current();
    const bodies = Array.from({ length: 300 }, (_, n) => ({ body: { name: `Quay ${n}` } }));
    await records.write(OPERATOR, async (writer) => {
      await writer.createAll(records.app.entities.get('place'), bodies);
      await writer.checkpoint();
    });
    const { name } = searchIndexOf(records.app.entities.get('place'));
    const count = sql`SELECT count(*) FROM ${identifier(name)}`;
    expect(await app.instance.database.lookUp((connection) => connection.all(count))).toEqual([[302n]]);
  });

  it('a sum that outgrows 64 bits on its way is exact', async () => {
    await fill(app, 'payment', 30, (n) => ({ amount: `${n < 20 ? '' : '-'}9999999999999999.99` }));
    const { groups } = ok(await app.admin.get('/aggregate/payment', { sum: 'amount' }));
    expect(groups[0].sum.amount).toBe('99999999999999999.90');
  });

  it('each stream hears of the records that its person may read', async () => {
    const streams = await Promise.all(people.map(listen));
    const added = await addTasks(40, 2);
    const last = await app.admin.create('task', { shared: true });
    tasks.push(...added, last);
    for (const [index, stream] of streams.entries()) {
      const expected = [...added, last].filter((task) => mayRead(task, people[index]));
      const heard = await stream.until(`change task ${last.id}`);
      expect(heard).toEqual(expected.map(({ id }) => `change task ${id}`));
      stream.close();
    }
  });

  it('statements that were prepared for a field follow it to another type', async () => {
    const records = async () => {
      for (let time = 0; time < 8; time++) {
        const { id } = await app.admin.create('payment', { parts: 1 });
        await app.admin.update('payment', id, { parts: 2 });
      }
      return (await app.admin.list('payment', { filter: 'parts == 2' })).map(({ parts }) => parts);
    };
    expect(await records()).toEqual(Array(8).fill(2));
    const retyped = load(APP.replace('parts: integer', 'parts: decimal'));
    expect((await app.instance.changes.apply(retyped)).applied).toBe(true);
    expect(await records()).toEqual(Array(16).fill('2.00'));
  });

  it('a search still agrees after a searched field is renamed', async () => {
    const renamed = load(
      (await app.instance.definitions.current()).app.source.replace(
        'note: longtext',
        'remark: { type: longtext, was: note }',
      ),
    );
    expect((await app.instance.changes.apply(renamed)).applied).toBe(true);
    await expectSearchesToAgree();
  });
});
