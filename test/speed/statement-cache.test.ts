import fc from 'fast-check';
import QuickLRU from 'quick-lru';
import { expect, it, onTestFinished, vi } from 'vitest';
import { clearStatementCache } from '../../src/server/db/entities/statement-cache.ts';
import { definition, useApp } from '../support/app.ts';
import { onBothDatabases } from '../support/databases.ts';
import { fill } from './support.ts';

const seed = Number(process.env.NINEFOLD_TEST_SEED ?? 13);
const numRuns = Number(process.env.NINEFOLD_TEST_RUNS ?? 120);
const DAY = 24 * 60 * 60 * 1000;

const APP = definition(`
entities:
  task:
    fields:
      name: text
      size: integer
      due: date
      late: { type: boolean, formula: due < today }
      owner: { type: ref, to: user }
  step:
    fields: { task: { type: ref, to: task, owned: true, inverse: steps }, name: text }
screens:
  mine: { type: table, entity: task, where: owner == me }
roles:
  public:
    grants: [{ entity: task, can: [read], where: size == 0, fields: [name, size] }]
  staff:
    grants:
      - { entity: task, can: [read, delete], where: owner == me }
      - { entity: task, can: [read], where: due >= today, except: [size] }
  lead:
    grants: [{ entity: task, can: [read], where: "size > 1 || has_role('staff')" }]
`);

onBothDatabases('a cached statement', (kind) => {
  const app = useApp(kind, APP, { NINEFOLD_BACKUP_SCHEDULE: 'off' });

  it('gives the answer of a fresh one, whoever asks and whenever', async () => {
    const people = [];
    for (const roles of [['staff'], ['staff'], ['lead'], ['lead', 'staff']])
      people.push(await app.person(roles));
    const start = Date.now();
    const tasks = await fill(app, 'task', 24, (n) => ({
      name: `Task ${n % 5}`,
      size: n % 4,
      due: new Date(start + ((n % 3) - 1) * DAY).toISOString().slice(0, 10),
      owner: people[n % 3].id,
      steps: [{ name: `Step of ${n}` }],
    }));
    for (const id of tasks.slice(0, 4)) await app.admin.delete(`/records/task/${id}`);

    const list = fc.record(
      {
        sort: fc.constantFrom('due', '-due'),
        filter: fc.constantFrom('late', 'owner == me'),
        screen: fc.constant('mine'),
        fields: fc.constantFrom('name', 'name,late'),
        expand: fc.constant('steps'),
        limit: fc.constantFrom(2, 5),
        offset: fc.constantFrom(1, 3),
      },
      { requiredKeys: [] },
    );
    const request = fc.oneof(
      fc.tuple(fc.constant('/records/task'), list),
      fc.tuple(
        fc.constantFrom(
          '/records/step',
          '/trash/task',
          ...tasks.slice(2, 8).map((id) => `/records/task/${id}`),
        ),
      ),
    );
    const callers = [...people, app.admin, app.anonymous];
    // Each request is made by several callers on several days, so that they meet in the cache.
    const occasion = fc.record({ caller: fc.nat(callers.length - 1), day: fc.nat(2) });
    const questions = fc
      .sample(fc.tuple(request, fc.array(occasion, { minLength: 4, maxLength: 4 })), {
        seed,
        numRuns: numRuns / 4,
        unbiased: true,
      })
      .flatMap(([[path, query], occasions]) => occasions.map((one) => ({ path, query, ...one })));

    vi.useFakeTimers({ toFake: ['Date'] });
    onTestFinished(() => void vi.useRealTimers());
    async function askAll(beforeEach = () => {}) {
      const answers = [];
      for (const question of questions) {
        beforeEach();
        vi.setSystemTime(start + question.day * DAY);
        const { status, text } = await callers[question.caller].get(question.path, question.query);
        answers.push({ ...question, status, text });
      }
      return answers;
    }

    const fresh = await askAll(clearStatementCache);
    const lookUps = vi.spyOn(QuickLRU.prototype, 'get');
    onTestFinished(() => lookUps.mockRestore());
    expect(await askAll()).toEqual(fresh);
    const hits = lookUps.mock.results.filter(({ value }) => value?.statement);
    expect(hits.length).toBeGreaterThan(numRuns / 5);
    expect(fresh.filter(({ status }) => status === 200).length).toBeGreaterThan(numRuns / 2);
  });
});
