import { readFileSync } from 'node:fs';
import { beforeAll, expect, it } from 'vitest';
import { load, useApp } from '../support/app.ts';
import { ok } from '../support/client.ts';
import { onBothDatabases } from '../support/databases.ts';
import { fill, watch } from './support.ts';

const APP = readFileSync(new URL('../../bench/app.yaml', import.meta.url), 'utf8');
const ROWS = 12_000;
const STATUSES = ['new', 'open', 'pending', 'solved', 'closed'];
const PAGE = { filter: "status == 'open'", sort: 'due', expand: 'customer' };

onBothDatabases('what the database is asked', (kind) => {
  const app = useApp(kind, APP);
  const isSqlite = kind === 'SQLite';
  let agent, lead, tickets, customers;

  beforeAll(async () => {
    [agent, lead] = [await app.person(['agent']), await app.person(['lead'])];
    const others = await fill(app, 'user', 10, (n) => ({
      name: `Owner ${n}`,
      email: `owner${n}@example.com`,
      manager: n < 8 ? lead.id : null,
    }));
    const owners = [agent.id, ...others];
    customers = await fill(app, 'customer', 1000, (n) => ({ name: `Customer ${n}` }));
    tickets = await fill(app, 'ticket', ROWS, (n) => ({
      title: `Late invoice for the printer on the second floor ref${100_000 + n}`,
      status: STATUSES[n % 5],
      amount: n,
      due: new Date(Date.UTC(2026, 0, (n * 37) % 700)).toISOString().slice(0, 10),
      owner: owners[n % owners.length],
      customer: customers[n % customers.length],
    }));
    await app.instance.analyse();
  });

  const read = (who, path, query = {}) =>
    watch(app, 'read', 'ticket', async () => ok(await who.get(path, query)));
  // A co-routine is the set of owners.
  const WHOLE_TABLE = isSqlite
    ? /SCAN ticket$|SCAN t(?!1$)\d+$|(?<!CO-ROUTINE t1[^]*)SCAN t1$/m
    : /Seq Scan on ticket/;
  const BY_OWNER = isSqlite
    ? /INDEX _ix_ticket_\w+ \(owner=\? AND status=\?/
    : /Index Cond: \(\(owner = .*\(status = /;

  it('for a page: an index that has it in order, and one query more for each expanded ref', async () => {
    const { reply, statements, plan } = await read(agent, '/records/ticket', PAGE);
    expect(reply.items).toHaveLength(50);
    expect(plan).toMatch(BY_OWNER);
    expect(plan).not.toMatch(/TEMP B-TREE|Sort/);
    expect(statements).toHaveLength(3);
    expect((await read(agent, '/records/ticket', { ...PAGE, limit: 200 })).statements).toHaveLength(3);
  });

  it('for a page under two grants: the same index, for each owner', async () => {
    const { reply, plan } = await read(lead, '/records/ticket', PAGE);
    expect(new Set(reply.items.map(({ owner }) => owner)).size).toBe(8);
    expect(plan).toMatch(BY_OWNER);
    expect(plan).not.toMatch(WHOLE_TABLE);
  });

  it('for a deep page: nothing but an index for the records that it skips', async () => {
    const { plan } = await read(app.admin, '/records/ticket', { sort: 'due', offset: 3000 });
    expect(plan).toMatch(/COVERING INDEX _ix_ticket_|Index Only Scan using _ix_ticket_/);
    expect(plan).not.toMatch(WHOLE_TABLE);
  });

  it('for a sort or a group beyond a ref: a join, and no query of its target for each record', async () => {
    const { reply, plan } = await read(app.admin, '/records/ticket', { sort: '-customer', limit: 1 });
    expect(reply.items[0].customer).toBe(customers[999]);
    const grouped = await read(app.admin, '/aggregate/ticket', { group: 'owner.manager' });
    expect(grouped.reply.groups.map(({ key }) => key)).toEqual([lead.id, null]);
    for (const one of [plan, grouped.plan]) expect(one).toMatch(/LEFT-JOIN|(Left|Right) Join/);
  });

  it('for a rare word: the search index', async () => {
    const { reply, plan } = await read(app.admin, '/records/ticket', { search: 'REF107777', count: true });
    expect([reply.total, reply.items[0].id]).toEqual([1, tickets[7777]]);
    expect(plan).toMatch(/VIRTUAL TABLE INDEX \d+:M|Bitmap Index Scan on _ix_ticket_\w+s /);
    expect(plan).not.toMatch(WHOLE_TABLE);
  });

  it('for a tile: one pass over an index that holds all that it reads', async () => {
    const { reply, statements, plan } = await read(app.admin, '/tiles/overview.1');
    expect([reply.count, reply.value]).toEqual([ROWS, `${(ROWS * (ROWS - 1)) / 2}.00`]);
    expect(plan).toMatch(/COVERING INDEX _ix_ticket_|Index Only Scan using _ix_ticket_/);
    expect(statements.filter((text) => text.includes('"ticket"'))).toHaveLength(1);
  });

  it.skipIf(!isSqlite)(
    'for the plan of a change: no index walked out of order, and no table joined to itself',
    async () => {
      const planOf = async (table, old, fresh) =>
        (
          await watch(app, 'withRollback', table, () =>
            app.instance.changes.plan(load(APP.replace(old, fresh))),
          )
        ).plan;
      expect(await planOf('_next_ticket', 'amount: { type: decimal', 'amount: { type: integer')).toMatch(
        /^SCAN \w+\n/,
      );
      const narrowed = await planOf('ticket', 'owner == me', "owner == me && status != 'closed'");
      expect(narrowed).toMatch(/COVERING INDEX _ix_ticket_\w+ \(owner=\?\)/);
      expect(narrowed).not.toMatch(/CORRELATED/);
    },
  );

  it('for one record: a fixed number of statements', async () => {
    const body = { title: 'New', status: 'new', amount: 1, owner: agent.id, customer: customers[0] };
    const created = await watch(app, 'write', 'ticket', () => agent.create('ticket', body));
    const { id } = created.reply;
    const updated = await watch(app, 'write', 'ticket', () => agent.update('ticket', id, { status: 'open' }));
    const got = await read(agent, `/records/ticket/${id}`);
    expect([created, updated, got].map(({ statements }) => statements.length)).toEqual([7, 6, 2]);
    expect([created.plan, updated.plan, got.plan].join('\n')).not.toMatch(WHOLE_TABLE);
  });
});
