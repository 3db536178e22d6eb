import { beforeAll, expect, it, vi } from 'vitest';
import { sql } from '../../src/server/db/sql.ts';
import { OPERATOR } from '../../src/server/records/actor.ts';
import { definition, useApp } from '../support/app.ts';
import { ok, outcome } from '../support/client.ts';
import { onBothDatabases } from '../support/databases.ts';
import { fill } from './support.ts';

const APP = definition(`
entities:
  item:
    fields: { code: { type: text, unique: true }, size: integer }
roles:
  staff:
    grants: [{ entity: item, can: [read, create] }]
`);

const ENDLESS =
  'db.item.exists(a, db.item.exists(b, db.item.exists(c, a.size > b.size && b.size > c.size && c.size >= a.size && a.size != size)))';

function useItems(kind, count, environment?) {
  const app = useApp(kind, APP, environment);
  const world = { app, other: null, ids: [] };
  beforeAll(async () => {
    world.other = await app.person(['staff']);
    world.ids = await fill(app, 'item', count, (n) => ({ code: `c${n}`, size: n }));
  });
  return world;
}

onBothDatabases('a read without end', (kind) => {
  const world = useItems(kind, 600, { NINEFOLD_MAX_READ_SECONDS: '2' });

  it("others are served during one caller's slow reads, which are stopped at the limit", async () => {
    const { app, other, ids } = world;
    let ended = 0;
    const slow = Array.from({ length: 3 }, () =>
      app.admin.get('/records/item', { filter: ENDLESS }).finally(() => ended++),
    );
    for (const id of ids.slice(0, 5)) expect((await other.read('item', id)).id).toBe(id);
    await other.create('item', { code: 'meanwhile' });
    expect(ended).toBe(0);
    for (const reply of await Promise.all(slow)) {
      expect(outcome(reply)).toBe('503 BUSY');
      expect(reply.body.detail).toContain('NINEFOLD_MAX_READ_SECONDS');
    }
  });
});

onBothDatabases('many callers', (kind) => {
  const world = useItems(kind, 2500);
  const { app } = world;

  it('a read that is slow but ends gives its answer, each time', async () => {
    const filter = 'size < 200 && db.item.filter(o, o.size > size).size() > 2400';
    for (let time = 0; time < 2; time++)
      expect(ok(await app.admin.get('/aggregate/item', { filter })).groups[0].count).toBe(99);
  });

  it('an export that nobody reads holds up no one, and keeps its snapshot', async () => {
    const { url, headers } = app.admin;
    const before = ok(await app.admin.get('/records/item', { count: true, limit: 1 })).total;
    const download = await fetch(`${url}/api/export/item?format=json`, { headers });
    await world.other.create('item', { code: 'too late' });
    expect(await world.other.list('item', { search: 'too late' })).toHaveLength(1);
    expect(await download.json()).toHaveLength(before);
  });

  it('writes that come together each succeed or fail by themselves', async () => {
    const records = await app.instance.definitions.current();
    const item = records.app.entities.get('item');
    const create = (code, dryRun = false) =>
      records.write(OPERATOR, (writer) => writer.create(item, { code }), { dryRun });
    const outcomes = await Promise.allSettled([
      create('g1'),
      create('c1'),
      create('g2', true),
      create('g3'),
      create('g3'),
    ]);
    expect(outcomes.slice(0, 3).map(({ status }) => status)).toEqual(['fulfilled', 'rejected', 'fulfilled']);
    expect(
      outcomes
        .slice(3)
        .map(({ status }) => status)
        .sort(),
    ).toEqual(['fulfilled', 'rejected']);
    const saved = await app.admin.list('item', { filter: "code.startsWith('g')", sort: 'code' });
    expect(saved.map(({ code }) => code)).toEqual(['g1', 'g3']);
  });

  it.runIf(kind === 'SQLite')(
    'writes that share a commit are answered after it, and fail with it',
    async () => {
      const { database } = app.instance;
      const mark = (name) => (connection) => connection.run(sql`INSERT INTO _marks VALUES (${name}, '')`);
      const marks = () =>
        database.lookUp((connection) => connection.all(sql`SELECT 1 FROM _marks WHERE value = ''`));
      // On a busy machine the group would otherwise be closed for having taken too long.
      const clock = vi.spyOn(performance, 'now').mockReturnValue(0);
      const seen = await Promise.all(['a', 'b', 'c'].map((name) => database.write(mark(name)).then(marks)));
      const failing = (connection) =>
        connection.run(sql`ROLLBACK`).then(() => Promise.reject(new Error('Lost')));
      const outcomes = await Promise.allSettled([database.write(mark('d')), database.write(failing)]);
      clock.mockRestore();
      expect(seen.map((rows) => rows.length)).toEqual([3, 3, 3]);
      expect(outcomes.map(({ status }) => status)).toEqual(['rejected', 'rejected']);
      expect(await marks()).toHaveLength(3);
    },
  );
});
