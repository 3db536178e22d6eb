import { existsSync } from 'node:fs';
import { afterEach, expect, it } from 'vitest';
import { definition, load, startApp, type TestApp } from '../support/app.ts';
import { ok, outcome } from '../support/client.ts';
import { onBothDatabases } from '../support/databases.ts';

const SOURCE = definition(`
entities:
  client:
    key: code
    fields:
      name: text
      code: { type: text, unique: true }
  job:
    fields:
      name: text
      number: sequence
      customer: text
      price: text
      starts: date
      ends: date
      scan: file
      owner: { type: ref, to: user }
      status: { type: state, values: [open, held, done] }
      # fields
  part:
    fields: { job: { type: ref, to: job, owned: true, inverse: parts }, name: text, count: integer }
workflows:
  job:
    hold: { to: held }
rules:
  job:
    # rules
roles:
  clerk:
    grants:
      - { entity: job, can: [read, hold], where: owner == me, except: [price] }
`);

type Edits = [string | RegExp, string][];
const edited = (edits: Edits, source = SOURCE) =>
  edits.reduce((text, [old, fresh]) => (expect(text).toMatch(old), text.replace(old, fresh)), source);
const brief = ({ findings }: { findings: { kind: string; subject: string; count: number }[] }) =>
  findings.map(({ kind, subject, count }) => `${kind} ${subject} ${count}`).sort();

onBothDatabases('plan and apply', (kind) => {
  let app: TestApp;
  afterEach(() => app.stop());

  async function start() {
    app = await startApp(kind, SOURCE);
    const [ann, ben] = [await app.person(['clerk'], 'Ann'), await app.person(['clerk'], 'Ben')];
    const acme = await app.admin.create('client', { name: 'Acme', code: 'A1' });
    const job = (values: object) => app.admin.create('job', values);
    const roof = await job({
      name: 'Roof',
      customer: 'a1',
      price: '12.5',
      owner: ann.id,
      starts: '2026-01-01',
      ends: '2026-01-10',
      parts: [{ name: 'Tile', count: 9 }],
    });
    const wall = await job({
      name: 'Wall',
      customer: 'Acme',
      price: 'ask',
      owner: ben.id,
      starts: '2026-01-02',
      ends: '2026-01-03',
    });
    const door = await job({
      name: 'Door',
      customer: 'Nobody',
      price: '3.125',
      owner: ben.id,
      starts: '2026-01-10',
      ends: '2026-01-11',
    });
    await job({ name: 'Gate', starts: '2026-02-01', ends: '2026-02-01' });
    await ann.run('job', roof.id, 'hold');
    return { ann, ben, acme, roof, wall, door, changes: app.instance.changes };
  }

  it('renames entities, fields, actions and roles, and keeps history, numbers and files', async () => {
    const { ann, roof, changes } = await start();
    const scan = ok(await app.admin.post('/files?name=a.txt', 'bytes'), 201);
    await app.admin.update('job', roof.id, { scan });
    const renamed = edited([
      [
        '  job:\n    fields:\n      name: text\n      number: sequence\n      customer: text',
        '  task:\n    was: job\n    fields:\n      customer: { type: text, was: name }\n      serial: { type: sequence, was: number }\n      name: { type: text, was: customer }',
      ],
      ['scan: file', 'paper: { type: file, was: scan }'],
      ['count: integer', 'amount: { type: integer, was: count }'],
      ['to: job', 'to: task'],
      ['job:\n    hold: {', 'task:\n    pause: { was: hold,'],
      ['job:\n    # rules', 'task:'],
      ['clerk:', 'worker:\n    was: clerk'],
      ['entity: job, can: [read, hold]', 'entity: task, can: [read, pause]'],
    ]);
    const plan = await changes.plan(load(renamed));
    expect(plan).toMatchObject({ verdict: 'ready', access: [] });
    expect(plan.changes.filter((change) => change.kind === 'rename')).toHaveLength(8);
    expect(plan.changes.filter((change) => ['addition', 'removal'].includes(change.kind))).toEqual([]);
    const applied = await changes.apply(load(renamed));
    expect(existsSync(applied.backup!)).toBe(true);

    expect(await ann.read('task', roof.id)).toMatchObject({
      customer: 'Roof',
      name: 'a1',
      serial: '1',
      paper: scan,
    });
    expect((await ann.get(`/files/${scan.id}`)).text).toBe('bytes');
    expect((await app.admin.create('task')).serial).toBe('5');
    expect((await ann.history('task', roof.id)).slice(1)).toMatchObject([
      { action: 'pause', label: 'Pause' },
      {
        changes: { customer: { new: 'Roof' }, name: { new: 'a1' } },
        lines: [{ changes: { amount: { new: 9 } } }],
      },
    ]);

    expect(await changes.apply(load(renamed))).toMatchObject({ verdict: 'unchanged', applied: false });
    expect((await changes.apply(load(`${renamed}# A comment, and no second swap.\n`))).changes).toEqual([]);
    expect(await changes.apply(load(await changes.sourceOf(1)))).toMatchObject({
      applied: true,
      verdict: 'ready',
    });
    expect(await ann.read('job', roof.id)).toMatchObject({ name: 'Roof', customer: 'a1', number: '1', scan });
    expect((await ann.history('job', roof.id)).at(-1).changes.name.new).toBe('Roof');
    expect((await changes.revisions()).map(({ revision }) => revision)).toEqual([4, 3, 2, 1]);
  });

  it('counts no loss where a new field keeps the texts that do not convert', async () => {
    const { wall, changes } = await start();
    const withCopy = (fill: string) =>
      load(edited([['price: text', `price: decimal\n      as_typed: { type: text, fill: ${fill} }`]]));
    expect(brief(await changes.plan(withCopy('customer')))).toContain('not_converted job.price 1');
    const plan = await changes.plan(withCopy('price'));
    expect(brief(plan).filter((line) => /^(copied|not_converted)/.test(line))).toEqual([
      'copied job.price 1',
    ]);
    expect(plan.findings.find(({ kind }) => kind === 'copied')!.effect).toBe('informs');
    await changes.apply(withCopy('price'), { allowDataLoss: true });
    expect(await app.admin.read('job', wall.id)).toMatchObject({ price: null, as_typed: 'ask' });
  });

  it('names a record by its title where the handbook speaks of it', async () => {
    const { ann, changes } = await start();
    await changes.apply(load(edited([['# rules', `- { check: "owner != '${ann.id}'" }`]])));
    const handbook = JSON.stringify(ok(await app.admin.get('/handbook')));
    expect(handbook).toMatch(/Owner is not .?Ann/);
    expect(handbook).not.toContain(ann.id);
  });

  it('says which values would not convert, and loses them only when allowed', async () => {
    const { acme, roof, wall, door, changes } = await start();
    const converted = load(
      edited([
        ['price: text', 'price: decimal'],
        ['customer: text', 'customer: { type: ref, to: client }'],
      ]),
    );
    const plan = await changes.plan(converted);
    expect(plan.verdict).toBe('loses_data');
    expect(brief(plan)).toEqual([
      'converted job.customer 2',
      'converted job.price 1',
      'not_converted job.customer 1',
      'not_converted job.price 1',
      'rounded job.price 1',
    ]);
    expect(plan.findings.find(({ kind }) => kind === 'rounded')!.samples).toEqual([
      { entity: 'job', id: door.id, title: 'Door', value: '3.125' },
    ]);
    expect((await changes.apply(converted)).applied).toBe(false);
    expect((await app.admin.read('job', wall.id)).price).toBe('ask');

    await app.admin.create('job', { price: 'later' });
    await expect(changes.apply(converted, { allowDataLoss: true, approved: plan })).rejects.toThrow(
      'have changed since',
    );
    await changes.apply(converted, { allowDataLoss: true });
    expect(await app.admin.list('job', { limit: 3 })).toMatchObject([
      { price: '12.50', customer: acme.id },
      { price: null, customer: acme.id },
      { price: '3.13', customer: null },
    ]);
    expect((await app.admin.history('job', roof.id)).at(-1).changes.price).toEqual({
      old: null,
      new: '12.5',
      retyped: true,
    });
    expect(outcome(await app.admin.delete(`/records/client/${acme.id}`))).toBe('409 IN_USE');
  });

  it('strands no record, in the trash either, until map and fill say where it goes', async () => {
    const { roof, changes } = await start();
    ok(await app.admin.delete(`/records/job/${roof.id}`), 204);
    const narrowed = edited([
      ['[open, held, done]', '[open, waiting, done]'],
      ['to: held', 'to: waiting'],
      ['# fields', 'heading: { type: text, required: true }'],
    ]);
    const refused = await changes.apply(load(narrowed), { allowDataLoss: true });
    expect([refused.applied, ...brief(refused)]).toEqual([
      false,
      'required job.heading 3',
      'stranded job.status 1',
    ]);

    const filling = (fill: string) =>
      load(
        edited(
          [
            ['waiting, done]', 'waiting, done], map: { held: waiting }'],
            ['required: true', `required: true, fill: "${fill}"`],
          ],
          narrowed,
        ),
      );
    expect(brief(await changes.plan(filling('nme')))).toContain('fault job.heading 0');
    const applied = await changes.apply(filling("name + ': ' + string(parts.size())"));
    expect(brief(applied)).toEqual(['filled job.heading 4', 'mapped job.status 1']);
    expect(ok(await app.admin.post(`/records/job/${roof.id}/restore`))).toMatchObject({
      status: 'waiting',
      heading: 'Roof: 0',
    });
    await changes.apply(load(SOURCE), { allowDataLoss: true });
    expect((await app.admin.read('job', roof.id)).status).toBe('held');
  });

  it('counts the records that break a new rule, by the values as they will be', async () => {
    const { changes } = await start();
    const rules = [
      'no_overlap: { from: starts, to: ends }',
      'unique: [owner]',
      'always: "parts.sum(p, p.count) <= price"',
      "check: name != 'Gate'",
      "lock: status == 'held'",
    ];
    const strict = load(
      edited([
        ['price: text', 'price: { type: decimal, scale: 3, map: { ask: 0 }, fill: "-1" }'],
        ['# rules', rules.map((rule) => `- ${rule}`).join('\n    ')],
      ]),
    );
    expect(brief(await changes.plan(strict)).filter((line) => line.includes(' job '))).toEqual([
      'broken_check job 1',
      'broken_invariant job 1',
      'broken_invariant job 2',
      'broken_invariant job 3',
      'locked job 1',
    ]);
    expect((await changes.apply(strict, { allowDataLoss: true })).applied).toBe(false);
  });

  it('says who gains and loses which fields of how many records', async () => {
    const { changes } = await start();
    const { access } = await changes.plan(
      load(
        edited([
          [
            'can: [read, hold], where: owner == me, except: [price] }',
            "can: [read], where: status == 'open', except: [price, customer] }\n  public:\n    grants: [{ entity: client, can: [read], fields: [name] }]",
          ],
        ]),
      ),
    );
    expect(access.filter(({ entity }) => entity !== 'part').map(({ message }) => message)).toEqual([
      'Anyone, even without signing in, can now read all clients: 1 record.',
      'Someone with the role “Clerk” can now read all clients: Ann, 1 record; Ben, 1 record.',
      'Someone with the role “Clerk” can now read jobs where Status is “Open”: Ann, 3 records; Ben, 1 record.',
      'Someone with the role “Clerk” can no longer read jobs where Owner is the acting person, except where Status is “Open”: Ann, 1 record.',
      'Someone with the role “Clerk” can no longer read Customer of jobs where Owner is the acting person: Ben, 2 records; Ann, 1 record.',
      'Someone with the role “Clerk” can no longer run “Hold” on jobs where Owner is the acting person: Ben, 2 records; Ann, 1 record.',
    ]);
  });

  it('suggests "was" for a drop beside a like addition, and never shows a dropped past under a new field', async () => {
    const { ann, roof, changes } = await start();
    const replaced = edited([
      ['price: text', 'cost: text'],
      ['except: [price]', 'except: [cost]'],
      ['  client:', '  clients:'],
    ]);
    const { findings } = await changes.plan(load(replaced));
    expect(findings.map(({ advice }) => /"was: \w+"/.exec(advice!)?.[0])).toEqual([
      '"was: client"',
      '"was: price"',
    ]);
    await changes.apply(load(replaced), { allowDataLoss: true });
    await changes.apply(load(edited([['# fields', 'price: text']], replaced)));
    expect(JSON.stringify(await ann.history('job', roof.id))).not.toContain('12.5');
  });

  it('stops a request that began under the definition before', async () => {
    const { changes } = await start();
    const stale = await app.instance.definitions.current();
    await changes.apply(load(edited([['# fields', 'note: text']])));
    const admin = { me: null, roles: ['admin'] };
    await expect(
      stale.write(admin, (writer) => writer.create(stale.entity(admin, 'job'), {})),
    ).rejects.toMatchObject({ code: 'BUSY' });
  });
});
