import { afterAll, afterEach, beforeAll, expect, it } from 'vitest';
import { definition, load, startApp } from '../support/app.ts';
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

  beforeAll(async () => {
    app = await startApp(kind, SOURCE);
    task = await app.admin.create('task', { name: 'Same', cost: '1.25', kind: 'b' });
    await app.admin.create('task', { name: 'Same', cost: 2 });
  });
  afterAll(() => app.stop());
  afterEach(() => app.instance.changes.apply(load(SOURCE), { allowDataLoss: true }));

  const edited = (edits) => load(edits.reduce((text, [old, fresh]) => text.replace(old, fresh), SOURCE));
  const adopt = (edits) => app.instance.changes.apply(edited(edits), { onlyAdditions: true });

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
    expect(result).toMatchObject({ applied: true, backup: null });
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
    const third = await app.admin.create('task', { name: 'Third', cost: 3, kind: 'b', project: project.id });
    expect(third.number).toBe('3');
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
      changes: expect.arrayContaining([expect.not.objectContaining({ kind: 'addition' })]),
    });
    expect(await app.instance.changes.plan(edited([[old, fresh]]))).toMatchObject({ verdict: 'ready' });
    const { revision } = (await app.admin.get('/app')).body;
    expect(await app.instance.changes.apply(edited([[old, fresh]]))).toMatchObject({ applied: true });
    expect((await app.admin.get('/app')).body.revision).toBe(revision + 1);
    expect(await app.admin.read('task', task.id)).toEqual(task);
  });

  it.each([
    ['      name: text\n', '', 'dropped'],
    ['name: text', 'name: integer', 'not_converted'],
    ['cost: decimal', 'cost: { type: decimal, scale: 1 }', 'rounded'],
    ['[a, b]', '[a]', 'stranded'],
    ['name: text', 'name: { type: text, max: 2 }', 'misfit'],
    ['# fields', 'due: { type: date, required: true }', 'required'],
    ['# rules', '- unique: [name]', 'broken_invariant'],
  ])('is not applied unasked when "%s" becomes "%s"', async (old, fresh, kind) => {
    expect((await adopt([[old, fresh]])).applied).toBe(false);
    const outcome = await app.instance.changes.apply(edited([[old, fresh]]));
    expect(outcome).toMatchObject({
      applied: false,
      findings: expect.arrayContaining([expect.objectContaining({ kind })]),
    });
    expect(await app.admin.read('task', task.id)).toEqual(task);
  });
});
