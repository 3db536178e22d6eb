import { afterEach, beforeEach, expect, it } from 'vitest';
import { definition, load, startApp } from '../support/app.ts';
import { outcome } from '../support/client.ts';
import { onBothDatabases } from '../support/databases.ts';

const SOURCE = definition(`
constants: { MOST: 10 }
entities:
  task:
    fields:
      name: text
      cost: decimal
      kind: { type: choice, values: [a, b] }
      status: { type: state, values: [open, done] }
      # fields
  # entities
rules:
  task:
    - { check: cost <= MOST }
    # rules
roles:
  clerk:
    grants:
      - { entity: task, can: [read], where: cost > 0, except: [kind] }
      # grants
  # roles
`);

onBothDatabases('a changed definition', (kind) => {
  let app, task;

  beforeEach(async () => {
    app = await startApp(kind, SOURCE);
    task = await app.admin.create('task', { name: 'Same', cost: '1.25', kind: 'b' });
    await app.admin.create('task', { name: 'Same', cost: 2 });
  });
  afterEach(() => app.stop());

  const adopt = (edits, mode = 'additions') =>
    app.instance.definitions.adopt(
      load(edits.reduce((text, [old, fresh]) => text.replace(old, fresh), SOURCE)),
      mode,
    );

  it('is applied when it only adds, and existing records get what new ones would', async () => {
    const result = await adopt([
      [
        '# fields',
        [
          'note: longtext',
          'project: { type: ref, to: project }',
          'number: sequence',
          'size: { type: integer, required: true, default: 3 }',
          'phase: { type: state, values: [new, old] }',
          'twice: { type: decimal, formula: cost * 2 }',
        ].join('\n      '),
      ],
      [
        '# entities',
        'project: { fields: { name: { type: text, required: true } } }\n  user: { fields: { desk: text } }',
      ],
      ['name: text', 'name: { type: text, label: Title }'],
      ['[a, b]', '[a, c, b]'],
      ['# rules', '- unique: [cost]'],
      [
        'can: [read], where: cost > 0, except: [kind]',
        'can: [read, update], where: cost > 0, except: [kind, note]',
      ],
      [
        '# roles',
        'boss: { includes: [clerk] }\nworkflows: { task: { finish: { state: status, to: done } } }\nscreens: { all: { type: table, entity: task, sort: [name] } }',
      ],
    ]);
    expect(result).toMatchObject({ applied: true, obstacles: [] });
    expect(await app.admin.read('task', task.id)).toEqual({
      ...task,
      note: null,
      project: null,
      number: '1',
      size: 3,
      phase: 'new',
      twice: '2.50',
    });
    const project = await app.admin.create('project', { name: 'P' });
    expect(await app.admin.create('task', { cost: 3, kind: 'c', project: project.id })).toMatchObject({
      number: '3',
    });
    expect(await (await app.person(['boss'])).list('task')).toHaveLength(3);
  });

  it.each([
    ['MOST: 10', 'MOST: 20'],
    [', where: cost > 0', ''],
    ['except: [kind]', 'except: [kind, name]'],
    ['- { check: cost <= MOST }', ''],
    ['name: text', 'name: { type: longtext, required: true }'],
    ['[open, done]', '[new, open, done]'],
    ['[a, b]', '[b]'],
  ])('waits for apply when "%s" becomes "%s"', async (old, fresh) => {
    expect(await adopt([[old, fresh]])).toMatchObject({
      applied: false,
      changes: expect.arrayContaining([expect.objectContaining({ kind: 'edit' })]),
    });
    expect(await adopt([[old, fresh]], 'plan')).toMatchObject({ applied: false, obstacles: [] });
    expect((await app.admin.get('/app')).body.revision).toBe(1);
    expect(await adopt([[old, fresh]], 'all')).toMatchObject({ applied: true });
    expect((await app.admin.get('/app')).body.revision).toBe(2);
    expect(await app.admin.read('task', task.id)).toEqual(task);
  });

  it.each([
    ['      name: text\n', '', 'task.name would be dropped'],
    ['name: text', 'title: text', 'task.name would be dropped'],
    ['name: text', 'name: integer', 'task.name would have to be converted'],
    ['cost: decimal', 'cost: { type: decimal, scale: 3 }', 'task.cost would have to be converted'],
    ['[a, b]', '[a]', 'task.kind would not fit 1 record'],
    ['name: text', 'name: { type: text, max: 2 }', 'task.name would not fit 2 records'],
    ['# fields', 'due: { type: date, required: true }', 'task.due would not fit 2 records'],
    ['# rules', '- unique: [name]', 'share their name'],
  ])('is never applied when "%s" becomes "%s"', async (old, fresh, reason) => {
    expect((await adopt([[old, fresh]])).applied).toBe(false);
    expect(await adopt([[old, fresh]], 'all')).toMatchObject({
      applied: false,
      obstacles: [expect.stringContaining(reason)],
    });
    expect(await app.admin.read('task', task.id)).toEqual(task);
    expect(outcome(await app.admin.post('/records/task', { cost: 1 }))).toBe('201');
    expect(await adopt([['# fields', 'due: date']])).toMatchObject({ applied: true });
  });
});
