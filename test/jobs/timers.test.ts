import { expect, it, onTestFinished, vi } from 'vitest';
import { OPERATOR } from '../../src/server/records/actor.ts';
import { listRecords } from '../../src/server/records/read/list.ts';
import { Instance } from '../../src/server/instance.ts';
import { readSettings } from '../../src/server/settings.ts';
import { definition, load, useApp } from '../support/app.ts';
import { ok, outcome } from '../support/client.ts';
import { databaseEnvironment, onBothDatabases, scratchFolder } from '../support/databases.ts';
import { column, itemsAt, PATIENTLY } from '../workflows/support.ts';

const SERVED = definition(`
entities:
  loan:
    fields:
      fee: integer
      by_nobody: boolean
      status: { type: state, values: [out, overdue, back] }
  egg:
    fields:
      status: { type: state, values: [raw, boiled] }
workflows:
  loan:
    hand_in: { to: back }
    fine:
      every: 0 0 29 2 *
      from: out
      to: overdue
      when: fee > 0
      do:
        - set: { fee: fee * 2, by_nobody: "me == null && !has_role('admin')" }
        - { create: loan, values: { fee: 1 } }
  egg:
    boil: { every: "* * * * * *", from: raw, to: boiled }
rules:
  loan:
    - { check: fee < 100, message: "{fee} is too much." }
    - { check: fee < 10, on: [fine], warn: true }
`);

const DAILY = definition(`
entities:
  counter:
    fields: { count: { type: integer, default: 0 } }
workflows:
  counter:
    count_up: { every: 0 3 * * *, do: [{ set: { count: count + 1 } }] }
`);

onBothDatabases('timers', (kind) => {
  const app = useApp(kind, SERVED);

  it('run by the clock while the app is served', async () => {
    const { id } = await app.admin.create('egg');
    await expect
      .poll(() => app.admin.read('egg', id), PATIENTLY)
      .toMatchObject({ status: 'boiled', updated_by: null });
    expect((await app.admin.history('egg', id))[0].action).toBe('boil');
  });

  it('log and skip a refused record, and show their runs to admins alone', async () => {
    const loans = [];
    for (const fee of [1, 60, 0, 20, 2]) loans.push(await app.admin.create('loan', { fee }));
    await app.admin.run('loan', loans[4].id, 'hand_in');
    const run = ok(await app.admin.post('/timers/loan.fine/run'));
    expect(run).toMatchObject({
      done: 2,
      refused: 1,
      refusals: [{ id: loans[1].id, message: '120 is too much.' }],
    });
    expect(await column(app.admin, 'loan', 'fee')).toEqual([2, 60, 0, 40, 2, 1, 1]);
    expect(await app.admin.read('loan', loans[0].id)).toMatchObject({ status: 'overdue', by_nobody: true });
    expect(await itemsAt(app.admin, '/timer-runs', { timer: 'loan.fine' })).toEqual([run]);
    expect((await itemsAt(app.admin, '/timers'))[0].next_at).toMatch(/-02-28T23:00:00/);

    const other = await app.person([]);
    for (const reply of [
      await other.get('/timers'),
      await other.get('/timer-runs'),
      await other.post('/timers/loan.fine/run'),
    ])
      expect(outcome(reply)).toBe('403 FORBIDDEN');
    expect(outcome(await app.admin.post('/timers/loan.hand_in/run'))).toBe('404 NOT_FOUND');
  });

  /** Servers on one database, which look at the clock only when they are told the time. */
  async function cluster(counters: number) {
    const [folder, settings] = [scratchFolder(), readSettings(databaseEnvironment(kind))];
    async function start() {
      const instance = await Instance.open(folder, settings);
      onTestFinished(() => instance.close());
      await instance.definitions.beginIfEmpty(load(DAILY));
      const records = await instance.definitions.current();
      const { timers } = instance.jobs;
      const look = (time) => timers.runDue(records, new Date(time));
      return { records, timers, look, at: (time) => look(time).then(() => timers.idle()) };
    }
    const { records, timers } = await start();
    const counter = records.app.entities.get('counter');
    await records.write(OPERATOR, (writer) =>
      writer.createAll(
        counter,
        Array.from({ length: counters }, () => ({ body: {} })),
      ),
    );
    const read = () => records.read(OPERATOR, (reader) => listRecords(reader, counter, { limit: 1000 }));
    return {
      start,
      counts: async () => [...new Set((await read()).items.map(({ count }) => count))],
      runs: () => timers.runs(undefined, { limit: 99 }),
    };
  }

  it("tick in the app's time zone, on one server, and once for all that were missed", async () => {
    const { start, counts, runs } = await cluster(3);
    const servers = [await start(), await start()];
    for (const [time, count] of [
      ['2020-01-10T12:00:00Z', 0],
      ['2020-01-11T01:58:00Z', 0],
      ['2020-01-11T02:00:00Z', 1],
      ['2020-01-11T03:00:00Z', 1],
      ['2020-07-01T00:58:00Z', 2],
      ['2020-07-01T01:00:00Z', 3],
    ]) {
      await Promise.all(servers.map((server) => server.look(time)));
      await Promise.all(servers.map((server) => server.timers.idle()));
      expect(await counts(), time).toEqual([count]);
    }
    expect((await runs()).map(({ done }) => done)).toEqual([3, 3, 3]);
  });

  it('finish a tick that a stopped server left half done, and reach each record once', async () => {
    const { start, counts, runs } = await cluster(5);
    const first = await start();
    await first.at('2020-01-10T12:00:00Z');
    const write = first.records.write.bind(first.records);
    vi.spyOn(first.records, 'write')
      .mockImplementationOnce(write)
      .mockImplementationOnce((...given) => (void first.timers.stop(), write(...given)));
    await first.at('2020-01-11T02:00:00Z');
    expect(await counts()).toEqual([1, 0]);

    await (await start()).at('2020-01-11T02:00:05Z');
    expect(await counts()).toEqual([1]);
    expect(await runs()).toMatchObject([{ done: 3 }, { done: 2, finished_at: null }]);
  });

  it('take over the tick of a server that has gone silent', async () => {
    const { start, counts } = await cluster(2);
    const [silent, other] = [await start(), await start()];
    await silent.at('2020-01-10T12:00:00Z');
    const write = silent.records.write.bind(silent.records);
    let wake;
    const asleep = new Promise((resolve) => (wake = resolve));
    vi.spyOn(silent.records, 'write').mockImplementation((...given) => asleep.then(() => write(...given)));
    await silent.look('2020-01-11T02:00:00Z');
    await other.at('2020-01-11T02:00:30Z');
    const waited = await counts();
    await other.at('2020-01-11T02:01:30Z');
    const takenOver = await counts();
    wake();
    await silent.timers.idle();
    expect([waited, takenOver, await counts()]).toEqual([[0], [1], [1]]);
  });
});
