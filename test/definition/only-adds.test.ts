import { beforeAll, expect, it } from 'vitest';
import { definition, useApp } from '../support/app.ts';
import { ok } from '../support/client.ts';
import { onBothDatabases } from '../support/databases.ts';

const SOURCE = definition(`
screens:
  jobs: { type: table, entity: job, columns: [name, kind] }
  overview:
    type: dashboard
    tiles:
      - { entity: job }
  # screens
entities:
  job:
    fields:
      name: text
      price: decimal
      kind: { type: choice, values: [big, small] }
      status: { type: state, values: [open, done] }
      owner: { type: ref, to: user }
      # fields
  memo:
    fields: { name: text }
  # entities
workflows:
  job:
    finish: { to: done }
    # actions
rules:
  job:
    # rules
roles:
  clerk:
    grants:
      - { entity: job, can: [read, create, update, finish], where: owner == me, except: [price] }
      # grants
  guest:
    grants: [{ entity: job, can: [read], fields: [name, kind] }]
  # roles
`);

const AT_ONCE: Record<string, string[]> = {
  'a field': ['# fields', 'due: date'],
  'a field with its column, which one role may not read': [
    '# fields',
    'due: date',
    '[name, kind] }\n',
    '[name, kind, due] }\n',
  ],
  'a formula over what its readers read': ['# fields', 'loud: { type: text, formula: name }'],
  'a table': ['# entities', 'site: { fields: { name: text } }'],
  'lines, which go with their parent': [
    '# entities',
    'part: { fields: { job: { type: ref, to: job, owned: true, inverse: parts } } }',
  ],
  'a value': ['[big, small]', '[big, small, tiny]'],
  'a status': ['[open, done]', '[open, done, lost]'],
  'a screen': ['# screens', 'board: { type: board, entity: job, by: kind }'],
  'a tile': ['- { entity: job }', '- { entity: job }\n      - { entity: job, group: kind }'],
  'an action': ['# actions', 'reopen: { to: open }'],
  'a role that may do nothing': ['# roles', 'intern:'],
  'a rule that no record breaks': ['# rules', "- check: name != 'Gate'"],
  'a rule about edits': ['# rules', '- check: name == old.name'],
  'another order of columns': ['columns: [name, kind]', 'columns: [kind, name]'],
  'another order of values': ['[big, small]', '[small, big]'],
};

const AFTER_ITS_PLAN: Record<string, string[]> = {
  'a grant': ['# grants', '- { entity: memo, can: [read] }'],
  'a grant on a new table': ['# entities', 'site:', '# grants', '- { entity: site, can: [read] }'],
  'a permission': ['can: [read],', 'can: [read, delete],'],
  'a field that was hidden': ['fields: [name, kind]', 'fields: [name, kind, price]'],
  'an included role': ['  guest:', '  guest:\n    includes: clerk'],
  'a formula over what is hidden': ['# fields', 'double: { type: decimal, formula: price * 2 }'],
  'a screen that shows a role less than it says': [
    '# screens',
    'prices: { type: table, entity: job, columns: [price] }',
  ],
  'a table that becomes lines': [
    '{ name: text }',
    '{ name: text, job: { type: ref, to: job, owned: true, inverse: memos } }',
  ],
  'a field that existing records get a value in': ['# fields', 'size: { type: integer, default: 1 }'],
  'a required field': ['# fields', 'due: { type: date, required: true }'],
  'a rule that a record breaks': ['# rules', "- check: name != 'Roof'"],
  'a lock that holds': ['# rules', "- lock: name == 'Roof'"],
  'a timer': ['# actions', "sweep: { every: '0 3 * * *', to: done }"],
  'another first status': ['[open, done]', '[done, open]'],
  'a column less': ['columns: [name, kind]', 'columns: [name]'],
};

function edited([old, fresh, ...rest]: string[], source = SOURCE): string {
  if (old === undefined) return source;
  expect(source).toContain(old);
  return edited(rest, source.replace(old, fresh!));
}

onBothDatabases('a change that only adds', (kind) => {
  const app = useApp(kind, SOURCE);
  const plan = async (source: string) => ok(await app.admin.post('/definition/plan', { source }));
  beforeAll(async () => {
    const ann = await app.person(['clerk']);
    await app.admin.create('job', { name: 'Roof', price: '5', owner: ann.id });
  });

  it.each(Object.entries(AT_ONCE))('may be %s', async (_, edits) => {
    expect(await plan(edited(edits))).toMatchObject({ verdict: 'ready', only_adds: true });
  });

  it.each(Object.entries(AFTER_ITS_PLAN))('is not %s', async (_, edits) => {
    expect((await plan(edited(edits))).only_adds).toBe(false);
  });

  it('is applied without a backup, and taken back with one', async () => {
    async function apply(source: string) {
      const [approved, { digest }] = [await plan(source), ok(await app.admin.get('/definition'))];
      return ok(await app.admin.post('/definition/apply', { source, digest, approved }));
    }
    expect(await apply(edited(AT_ONCE['a field']!))).toMatchObject({ applied: true, backup: null });
    expect(await apply(SOURCE)).toMatchObject({ applied: true, backup: expect.any(String) });
  });
});
