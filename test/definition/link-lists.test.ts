import { expect, it, onTestFinished } from 'vitest';
import { definition, load, startApp } from '../support/app.ts';
import { ok } from '../support/client.ts';
import { onBothDatabases } from '../support/databases.ts';

const ONE = 'tools: { type: ref, to: tool }';
const SEVERAL = 'tools: { type: ref, to: tool, multiple: true, inverse: jobs }';

const source = (field: string, rules = '') =>
  definition(`
entities:
  tool:
    fields: { name: text, secret: boolean }
  job:
    fields:
      name: text
      ${field}
  use:
    fields: { job: { type: ref, to: job, inverse: uses }, tool: { type: ref, to: tool } }
roles:
  worker:
    grants: [{ entity: job, can: [read] }, { entity: tool, can: [read], where: "!secret" }]
${rules}`);

const brief = ({ findings }) => findings.map(({ kind, count }) => `${kind} ${count}`).sort();

onBothDatabases('a change to or from a multiple ref', (kind) => {
  async function start(field: string) {
    const app = await startApp(kind, source(field));
    onTestFinished(() => app.stop());
    const tools = [];
    for (const name of ['Drill', 'Saw, small', 'Laser'])
      tools.push((await app.admin.create('tool', { name, secret: name === 'Laser' })).id);
    const apply = async (next: string, rules?: string) =>
      brief(await app.instance.changes.apply(load(source(next, rules)), { allowDataLoss: true }));
    const values = async (name = 'tools') => (await app.admin.list('job')).map((job) => job[name]);
    const users = async () =>
      (await app.admin.list('tool', { expand: 'jobs' })).map(({ jobs }) => jobs.length);
    return { app, tools, apply, values, users };
  }

  it('keeps a single link, also in the trash, and tells of lists that no longer fit', async () => {
    const { app, tools, apply, values, users } = await start(ONE);
    const [drill, saw, laser] = tools;
    const [roof, , gone] = [
      await app.admin.create('job', { tools: drill }),
      await app.admin.create('job'),
      await app.admin.create('job', { tools: laser }),
    ];
    for (const path of [`job/${gone.id}`, `tool/${laser}`])
      ok(await app.admin.delete(`/records/${path}`), 204);
    expect(await apply(SEVERAL)).toEqual(['converted 2']);
    for (const path of [`tool/${laser}`, `job/${gone.id}`])
      ok(await app.admin.post(`/records/${path}/restore`));
    expect([await values(), await users()]).toEqual([
      [[drill], [], [laser]],
      [1, 0, 1],
    ]);

    await app.admin.update('job', roof.id, { tools: [saw, laser] });
    expect(await apply(ONE)).toEqual(['converted 1', 'not_converted 1']);
    expect(await values()).toEqual([null, null, laser]);
    const worker = await app.person(['worker']);
    expect((await worker.history('job', roof.id))[0]).toMatchObject({
      changes: { tools: { old: [drill], new: [saw] } },
      titles: { [saw]: 'Saw, small' },
    });
  });

  it('goes from text to links, to choices, and back', async () => {
    const { app, tools, apply, values, users } = await start('tools: text');
    const [drill, saw, laser] = tools;
    for (const text of ['saw, small, Drill', 'Laser; Borer', null])
      await app.admin.create('job', { tools: text });
    const { findings } = await app.instance.changes.plan(load(source(SEVERAL)));
    expect(findings).toContainEqual(
      expect.objectContaining({ kind: 'not_converted', values: [{ value: 'Borer', count: 1 }] }),
    );
    expect(await apply(SEVERAL.replace(' }', ', map: { Borer: Drill } }'))).toEqual([
      'converted 1',
      'mapped 1',
    ]);
    expect([await values(), await users()]).toEqual([
      [[saw, drill], [laser, drill], []],
      [2, 1, 1],
    ]);

    expect(await apply('tools: text')).toEqual(['converted 2']);
    expect(await values()).toEqual(['Saw, small; Drill', 'Laser, Drill', null]);
    await apply(SEVERAL);
    const choices = 'tools: { type: choice, multiple: true, values: ["Saw, small", Laser, Drill] }';
    expect(await apply(choices)).toEqual(['converted 2']);
    expect(await values()).toEqual([['Saw, small', 'Drill'], ['Laser', 'Drill'], []]);
    expect(await apply(SEVERAL)).toEqual(['converted 2']);
    expect(await values()).toEqual([[saw, drill], [laser, drill], []]);
  });

  it('is filled from a table of pairs, is previewed, and follows a rename', async () => {
    const { app, tools, apply, values, users } = await start('note: text');
    const twin = (await app.admin.create('tool', { name: 'Drill' })).id;
    const [roof, wall] = [await app.admin.create('job'), await app.admin.create('job')];
    for (const [job, tool] of [
      [roof, twin],
      [roof, tools[1]],
      [wall, twin],
    ])
      await app.admin.create('use', { job: job.id, tool });
    const filled = SEVERAL.replace(' }', ', fill: "uses.map(u, u.tool)" }');
    const breaking = async (field: string) =>
      (
        await app.instance.changes.plan(load(source(field, 'rules: { tool: [{ always: jobs.size() < 2 }] }')))
      ).findings.flatMap(({ rule, samples }) => (rule ? samples.map(({ id }) => id) : []));
    expect(await breaking(filled)).toEqual([twin]);
    await apply(filled);
    expect(await values()).toEqual([[twin, tools[1]], [twin]]);

    const renamed = SEVERAL.replace('tools: {', 'kit: { was: tools,');
    expect(await breaking(renamed)).toEqual([twin]);
    expect(await apply(renamed)).toEqual([]);
    await app.admin.update('job', wall.id, { kit: [tools[0]] });
    expect(await users()).toEqual([1, 1, 0, 1]);
  });
});
