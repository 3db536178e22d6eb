import { join } from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import { analyse } from '../../src/core/analysis/analyse.ts';
import { loadDefinition } from '../../src/core/definition/load-definition.ts';
import { checkExpression } from '../../src/core/expression/check.ts';
import { MOST_LINKS } from '../../src/core/fields/ref.ts';
import { Wording } from '../../src/core/handbook/wording.ts';
import { DEFAULT_LIMITS } from '../../src/core/limits.ts';
import { exported, importing } from '../import-export/support.ts';
import { fill } from '../speed/support.ts';
import { definition, load, useApp } from '../support/app.ts';
import { ok, outcome } from '../support/client.ts';
import { onBothDatabases, scratchFolder } from '../support/databases.ts';
import { listen } from '../support/events.ts';

const SOURCE = definition(`
entities:
  tool:
    fields: { name: text, price: decimal, secret: boolean, broken: boolean }
  tag:
    key: number
    fields: { number: { type: integer, unique: true } }
  job:
    fields:
      name: text
      tools: { type: ref, to: tool, multiple: true, inverse: jobs, where: "!it.broken" }
      tags: { type: ref, to: tag, multiple: true, on_delete: clear }
      watchers: { type: ref, to: user, multiple: true, initial: me }
      waits_for: { type: ref, to: job, multiple: true }
      budget: decimal
      cost: { type: decimal, formula: "tools.sum(t, t.price)" }
  task:
    fields:
      job: { type: ref, to: job }
      needs: { type: ref, to: tag, multiple: true, required: true }
workflows:
  job:
    invite:
      input: { who: { type: ref, to: user } }
      do:
        - set: { watchers: "watchers + [input.who, me]" }
        - { notify: watchers, message: "{name} needs {tools.size()}: {tools}" }
rules:
  job:
    - { always: "budget == null || cost <= budget", message: Too dear. }
    - { check: "name != 'Fixed' || tools == old.tools", on: [update], message: "It had {old.tools.size()}." }
  tool:
    - { always: "name != 'Crane' || jobs.size() <= 1", message: It is taken. }
roles:
  worker:
    grants:
      - { entity: job, can: [read, create, update, invite], where: me in watchers }
      - { entity: task, can: [read], where: me in job.watchers }
      - { entity: tool, can: [read], where: "!secret" }
      - { entity: user, can: [read] }
`);

describe('the definition of a multiple ref', () => {
  const faultsOf = (keys: string, more = '') =>
    loadDefinition(
      definition(
        `entities:\n  b:\n    fields: { name: text, kin: { type: ref, to: b, multiple: true } }\n  a:\n    fields: { name: text, bs: { type: ref, to: b, multiple: true${keys} } }\n${more}`,
      ),
    ).problems.map(({ message }) => message);

  it.each([
    [', owned: true', '', /cannot have "owned"/],
    [', unique: true', '', /cannot have "unique"/],
    [', on_delete: cascade', '', /not deleted with one of them/],
    [', required: true, on_delete: clear', '', /cannot be cleared/],
    [', default: [x]', '', /no literal default/],
    [', formula: db.b', '', /cannot have "multiple"/],
    ['', '    title: bs', /single value/],
    ['', 'rules: { a: [{ unique: [name, bs] }] }', /multiple ref cannot stand here/],
    ['', 'screens: { all: { type: table, entity: a, columns: [bs.name] } }', /holds several records/],
    ['', `rules: { b: [{ check: "ancestors(self, 'kin').size() < 3" }] }`, /not multiple/],
  ])('is refused with %s%s', (keys, more, fault) => {
    expect(faultsOf(keys, more)).toEqual([expect.stringMatching(fault)]);
  });

  it('is told in words, also where it is compared with what it was', () => {
    const app = load(SOURCE);
    const entity = app.entities.get('job');
    const scope = { app, entity, limits: DEFAULT_LIMITS, place: 'a test', names: ['me', 'old'] };
    const words = (text: string) =>
      new Wording({ app, entity }).words(checkExpression(text, scope), 'condition');
    expect(words('me in watchers')).toBe('the acting person is among Watchers');
    expect(words('tools != old.tools')).toBe(words('name != old.name').replace('Name', 'Tools'));
  });

  it('starts from one record, or from a list of them', () => {
    for (const initial of ['db.b.first()', '[db.b.first(), db.b.last()]', 'db.b.take(2)'])
      expect(faultsOf(`, initial: ${initial}`)).toEqual([]);
  });

  it('gets a warning where a formula tells of hidden links, and none for a search by index', () => {
    const warned = (old: string, text: string) =>
      analyse(load(SOURCE.replace(old, text))).map(({ code }) => code);
    expect(warned('tools.sum(t, t.price)', 'tools.size()')).toContain('FORMULA_DISCLOSES');
    expect(warned('tools.sum(t, t.price)', 'watchers.size()')).not.toContain('FORMULA_DISCLOSES');
    const counting = (test: string) => warned('tools == old.tools', `db.job.filter(j, ${test}).size() < 3`);
    expect(counting('self in j.waits_for')).not.toContain('TABLE_SCAN');
    expect(counting('j.waits_for.size() > 0')).toContain('TABLE_SCAN');
  });
});

onBothDatabases('a multiple ref', (kind) => {
  const app = useApp(kind, SOURCE);
  let ann, ben, drill, saw, laser;
  const tool = async (name: string, more = {}) => (await app.admin.create('tool', { name, ...more })).id;
  const tag = async (number: number) => (await app.admin.create('tag', { number })).id;
  const stored = async (id: string, field = 'tools') => (await app.admin.read('job', id))[field];
  const names = async (who, entity: string, query: object) =>
    (await who.list(entity, query)).map(({ name }) => name);

  beforeAll(async () => {
    [ann, ben] = [await app.person(['worker'], 'Ann'), await app.person(['worker'], 'Ben')];
    [drill, saw] = [await tool('Drill', { price: 10 }), await tool('Saw, small', { price: 5 })];
    laser = await tool('Laser', { price: 100, secret: true });
  });

  it('holds ids in the given order, each once, and is read from both sides', async () => {
    const job = await app.admin.create('job', { name: 'Roof', tools: [saw, drill, saw] });
    await app.admin.create('job', { name: 'Wall', tools: [drill] });
    expect(job).toMatchObject({ tools: [saw, drill], tags: [], watchers: [app.admin.id], cost: '15.00' });
    expect(await app.admin.update('job', job.id, { tools: [drill, saw] })).toMatchObject({ version: 2 });
    expect(await app.admin.read('job', job.id, { titles: true, expand: 'tools' })).toMatchObject({
      tools: [{ name: 'Drill' }, { name: 'Saw, small' }],
      _titles: { tools: ['Drill', 'Saw, small'], tags: [] },
    });
    expect(await app.admin.list('tool', { fields: 'jobs.name', limit: 2 })).toMatchObject([
      { jobs: [{ name: 'Roof' }, { name: 'Wall' }] },
      { jobs: [{ name: 'Roof' }] },
    ]);
    expect((await app.admin.history('job', job.id))[0]).toMatchObject({
      changes: { tools: { old: [saw, drill], new: [drill, saw] } },
      titles: { [drill]: 'Drill', [saw]: 'Saw, small' },
    });
    expect(await names(app.admin, 'job', { filter: `'${saw}' in tools` })).toEqual(['Roof']);
    for (const search of ['small', 'sm']) expect(await names(app.admin, 'job', { search })).toEqual(['Roof']);
    expect(await names(app.admin, 'job', { sort: 'tools' })).toEqual(['Wall', 'Roof']);
    expect(ok(await app.admin.get('/aggregate/job', { group: 'tools' })).groups).toEqual([
      { key: 'Drill', count: 1 },
      { key: 'Drill, Saw, small', count: 1 },
    ]);
    expect((await app.admin.get('/aggregate/job', { sum: 'tools.price' })).text).toContain('holds several');
    await app.admin.update('job', job.id, { tools: null });
    expect(await names(app.admin, 'job', { filter: `'${saw}' in tools` })).toEqual([]);
  });

  it('refuses what is no list of records that may be chosen', async () => {
    const [worn, rusty] = [await tool('Worn'), await tool('Rusty', { broken: true })];
    for (const tools of [drill, [null], ['nothing', 'none'], [drill, rusty]])
      expect(outcome(await app.admin.post('/records/job', { tools }))).toBe('422 BAD_VALUE@tools');
    expect(outcome(await app.admin.post('/records/task', { needs: [] }))).toBe('422 REQUIRED@needs');
    const many = Array.from({ length: MOST_LINKS + 1 }, (_, index) => `id${index}`);
    expect((await app.admin.post('/records/job', { tools: many })).text).toContain('at most 1,000');

    const job = await app.admin.create('job', { tools: [worn] });
    await app.admin.update('tool', worn, { broken: true });
    await app.admin.update('job', job.id, { tools: [worn, drill] });
    expect(await names(app.admin, 'tool', { for: 'job.tools', record: job.id })).not.toContain('Rusty');
  });

  it('holds rules when either side changes', async () => {
    const [pump, crane] = [await tool('Pump', { price: 10 }), await tool('Crane')];
    const job = await app.admin.create('job', { budget: 20, tools: [drill, pump, crane] });
    expect((await app.admin.patch(`/records/tool/${pump}`, { price: 11 })).text).toContain('Too dear.');
    expect((await app.admin.post('/records/job', { tools: [saw, crane] })).text).toContain('It is taken.');
    await app.admin.update('job', job.id, { tools: [drill] });
    await app.admin.update('tool', pump, { price: 11 });
    await app.admin.create('job', { tools: [saw, crane] });
  });

  it('opens records to the people on it, whom steps add and notify', async () => {
    const job = await ann.create('job', { name: 'Shed', tools: [drill] });
    await app.admin.update('job', job.id, { tools: [drill, laser] });
    await app.admin.create('task', { job: job.id, needs: [await tag(1)] });
    expect([await ben.list('job'), await ben.list('task')]).toEqual([[], []]);
    expect((await ann.run('job', job.id, 'invite', { who: ben.id })).watchers).toEqual([ann.id, ben.id]);
    expect(await names(ben, 'job', {})).toEqual(['Shed']);
    expect(await ben.list('task')).toMatchObject([{ job: job.id, needs: [] }]);
    expect(ok(await ben.get('/notices')).items).toMatchObject([{ message: 'Shed needs 1: Drill' }]);
    expect(outcome(await ben.patch(`/records/job/${job.id}`, { watchers: [ann.id] }))).toBe('403 FORBIDDEN');
    expect(ok(await ben.get('/defaults/job'))).toEqual({
      values: { watchers: [ben.id] },
      titles: { watchers: ['Ben'] },
    });
  });

  it('neither shows nor drops the links to records that the caller may not read', async () => {
    const { id } = await app.admin.create('job', {
      name: 'Vault',
      tools: [laser, drill],
      watchers: [ann.id],
    });
    expect(await ann.update('job', id, { tools: [drill] })).toMatchObject({ tools: [drill], version: 1 });
    expect(await ann.update('job', id, { tools: [saw] })).toMatchObject({ tools: [saw] });
    expect(await stored(id)).toEqual([laser, saw]);
    await ann.update('job', id, { name: 'Safe' });
    await ann.update('job', id, { tools: [] });
    expect(await stored(id)).toEqual([laser]);
    const guess = async (guessed: string) =>
      (await ann.patch(`/records/job/${id}`, { tools: [guessed] })).body;
    expect(await guess(laser)).toEqual(await guess('nothing'));
    for (const filter of [`'${laser}' in tools`, "tools.exists(t, t.name == 'Laser')", 'tools.size() > 0'])
      expect(await names(ann, 'job', { filter })).not.toContain('Safe');

    await app.admin.update('job', id, { tools: [] });
    expect((await ann.history('job', id)).map(({ changes }) => changes.tools)).toEqual([
      { old: [saw], new: [] },
      undefined,
      { old: [drill], new: [saw] },
      { old: [], new: [drill] },
    ]);
    await app.admin.update('job', id, { tools: [laser] });
    await app.admin.update('job', id, { name: 'Fixed' });
    expect((await ann.patch(`/records/job/${id}`, { tools: [saw] })).text).toContain('It had 0.');
  });

  it('keeps a target from being deleted, or loses it, also from the trash', async () => {
    const [ladder, red, blue, green] = [await tool('Ladder'), await tag(11), await tag(12), await tag(13)];
    const { id } = await app.admin.create('job', { tools: [drill, ladder], tags: [red, blue, green] });
    expect(outcome(await app.admin.delete(`/records/tool/${ladder}`))).toBe('409 IN_USE');
    ok(await app.admin.delete(`/records/tag/${blue}`), 204);
    expect(await stored(id, 'tags')).toEqual([red, green]);

    for (const path of [`job/${id}`, `tag/${red}`, `tool/${ladder}`])
      ok(await app.admin.delete(`/records/${path}`), 204);
    expect(outcome(await app.admin.post(`/records/job/${id}/restore`))).toBe('422 BAD_VALUE@tools');
    ok(await app.admin.post(`/records/tool/${ladder}/restore`));
    expect(ok(await app.admin.post(`/records/job/${id}/restore`))).toMatchObject({
      tools: [drill, ladder],
      tags: [green],
    });
    expect((await app.admin.history('job', id))[0].changes).toEqual({
      tags: { old: [red, green], new: [green] },
    });
    expect(outcome(await app.admin.delete(`/records/tool/${ladder}`))).toBe('409 IN_USE');
  });

  it('tells a listener of a record that they gain and lose', async () => {
    const { id } = await app.admin.create('job');
    const stream = await listen(ben);
    for (const watchers of [[ben.id], []]) {
      await app.admin.update('job', id, { watchers });
      expect(await stream.until(`change job ${id}`)).toContain(`change job ${id}`);
    }
    stream.close();
  });

  it('comes back from a backup, in both directions', async () => {
    const { id } = await app.admin.create('job', { tools: [saw, drill], watchers: [ben.id] });
    const seen = async () => [
      await ben.read('job', id),
      await app.admin.read('tool', saw, { expand: 'jobs' }),
    ];
    const [before, file] = [await seen(), join(scratchFolder(), 'backup.zip')];
    await app.instance.backups.write(file);
    await app.admin.update('job', id, { tools: [], watchers: [] });
    await app.instance.backups.restore(file, true);
    expect(await seen()).toEqual(before);
  });

  it('is imported from names with separators, which may be those of later rows', async () => {
    const [one, other] = [await tag(21), await tag(345), await tag(21345)];
    const rows = [
      'Name,Tools,Tags,Waits for',
      'First,"Saw, small, drill","21,345",Second; Third',
      'Second,"Drill,""Saw, small""",345,',
      'Third,,,Second',
    ];
    expect(await importing(app.admin, 'job', rows.join('\n'))).toMatchObject({ created: 3 });
    const [first, second, third] = await app.admin.list('job', {
      filter: "name in ['First', 'Second', 'Third']",
    });
    expect(first).toMatchObject({
      tools: [saw, drill],
      tags: [one, other],
      waits_for: [second.id, third.id],
    });
    expect([second.tools, third.tools]).toEqual([[drill, saw], []]);
    const { refused } = await importing(app.admin, 'job', 'Name,Tools\nFourth,Drill; Hammer');
    expect(JSON.stringify(refused)).toContain('Hammer');
  });

  it('is unchanged by importing its export, whatever the names and whoever exports', async () => {
    const odd = ['A; B', 'A', 'B', 'A, B', 'Twin, x', 'Twin, x', '"Q"', '=1+1', '[x]', '1,000', null];
    const tools = await fill(app, 'tool', odd.length, (index) => ({ name: odd[index] }));
    const lists = [tools, ...tools.map((id) => [id]), tools.slice(1, 3), [laser, tools[4], drill]];
    await fill(app, 'job', lists.length, (index) => ({ tools: lists[index], watchers: [ben.id, ann.id] }));
    for (const [who, format] of [
      [app.admin, 'csv'],
      [app.admin, 'xlsx'],
      [app.admin, 'json'],
      [ben, 'csv'],
    ]) {
      const file = await exported(who, 'job', { format, fields: 'id,tools,tags,watchers,waits_for' });
      const result = await importing(who, 'job', file, { name: `jobs.${format}`, match: 'id' });
      expect(result, format).toMatchObject({ refused: [], updated: 0, unchanged: result.rows });
    }
  });
});
