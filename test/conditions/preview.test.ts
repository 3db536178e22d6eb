import { beforeAll, expect, it } from 'vitest';
import { definition, useApp } from '../support/app.ts';
import { ok } from '../support/client.ts';
import { onBothDatabases } from '../support/databases.ts';

const SOURCE = definition(`
entities:
  task:
    fields:
      name: text
      cost: { type: decimal, currency: EUR }
      owner: { type: ref, to: user }
      helper: { type: ref, to: user }
roles:
  clerk: { grants: [{ entity: task, can: [read] }] }
`);

onBothDatabases('previewing a draft', (kind) => {
  const app = useApp(kind, SOURCE);
  const ask = (request) =>
    app.admin.post('/definition/preview', { source: SOURCE, entity: 'task', ...request });
  const titles = ({ records }) => records.map(({ title }) => title).sort();
  let clerk;

  beforeAll(async () => {
    clerk = await app.person(['clerk']);
    const tasks = [
      { name: 'a', cost: '5', owner: clerk.id },
      { name: 'b', cost: '50' },
      { name: 'b', cost: '70' },
      { name: 'gone' },
    ];
    for (const task of tasks) {
      const { id } = ok(await app.admin.post('/records/task', task), 201);
      if (task.name === 'gone') ok(await app.admin.delete(`/records/task/${id}`), 204);
    }
  });

  it('counts the records that match, for any person', async () => {
    expect(ok(await ask({ where: 'cost > 10' }))).toMatchObject({ total: 3, count: 2 });
    const own = { where: "owner == me && has_role('clerk')" };
    expect(ok(await ask(own))).toEqual({ total: 3, count: 0, records: [] });
    expect(titles(ok(await ask({ ...own, me: clerk.id })))).toEqual(['a']);
    expect(ok(await ask({ where: 'owner == helper' })).count).toBe(2);
    expect(ok(await ask({ where: 'owner == helper', is_grant: true })).count).toBe(0);
  });

  it('counts the records that break a rule, where that can be told', async () => {
    const source = `${SOURCE}rules:\n  task:\n    - check: cost < 60\n    - unique: [name]\n    - check: cost >= old.cost\n`;
    expect(ok(await ask({ source, rule: 0 })).count).toBe(1);
    expect(titles(ok(await ask({ source, rule: 1 })))).toEqual(['b', 'b']);
    expect(ok(await ask({ source, rule: 2 })).count).toBeNull();
  });

  it('works out values on fields that the draft renames and fills, and changes nothing', async () => {
    const source = SOURCE.replace(
      'cost: {',
      'twice: { type: decimal, fill: cost * 2 }\n      price: { was: cost,',
    );
    const { records } = ok(await ask({ source, values: ['price', 'twice + 1', 'owner == null'], limit: 2 }));
    expect(records.map(({ values }) => values)).toEqual([
      ['€5.00', '11.00', 'no'],
      ['€50.00', '101.00', 'yes'],
    ]);
    expect(ok(await app.admin.get('/definition')).applied).toBe(SOURCE);
  });

  it('names what is wrong with a request', async () => {
    const wrong = {
      where: 'cots > 1',
      entity: 'nothing',
      me: 'nobody',
      rule: 0,
      source: 'a: b',
      values: ['old.cost'],
    };
    for (const [key, value] of Object.entries(wrong)) {
      const { status, body } = await ask({ [key]: value });
      expect([status, body.errors[0].field]).toEqual([422, key]);
    }
    const overflow = await ask({ values: ['cost * 99999999999999999 * 99999'] });
    expect(overflow.status).toBe(422);
  });
});
