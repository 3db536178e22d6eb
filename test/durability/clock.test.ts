import { existsSync } from 'node:fs';
import { afterEach, describe, expect, it, onTestFinished, vi } from 'vitest';
import { ClockWatch } from '../../src/server/clock.ts';
import { newId } from '../../src/server/records/ids.ts';
import { Instance } from '../../src/server/instance.ts';
import { readSettings } from '../../src/server/settings.ts';
import { definition, load, startApp } from '../support/app.ts';
import { onBothDatabases, type DatabaseKind } from '../support/databases.ts';
import { emptyPlace } from '../support/deployment.ts';
import { startMailbox } from '../support/mailbox.ts';
import { itemsAt, PATIENTLY } from '../workflows/support.ts';

const SOURCE = definition(`
entities:
  counter:
    fields: { count: integer }
workflows:
  counter:
    remind: { input: { to: { type: ref, to: user } }, do: [{ notify: input.to, message: Count. }] }
    add: { every: '0 3 * * *', do: [{ set: { count: 1 } }] }
`);
const YEAR_MS = 365 * 24 * 60 * 60 * 1000;

afterEach(() => vi.useRealTimers());

/** Under default settings. `at` lets the server look at the clock, and counts the timer's runs and the backups. */
async function start(kind: DatabaseKind) {
  const { folder, env } = emptyPlace(kind);
  const instance = await Instance.open(folder, readSettings(env));
  onTestFinished(() => instance.close());
  await instance.definitions.beginIfEmpty(load(SOURCE));
  const { jobs, backupSchedule, backups } = instance;
  async function at(time: string) {
    const [records, now] = [await instance.definitions.current(), new Date(`${time}+01:00`)];
    await jobs.timers.runDue(records, now);
    await backupSchedule.runDue(records, now);
    await Promise.all([jobs.timers.idle(), backupSchedule.idle()]);
    return [(await jobs.timers.runs(undefined, { limit: 99 })).length, (await backups.folder.list()).length];
  }
  return { at, backups };
}

onBothDatabases('timers and daily backups', (kind) => {
  it('go on after a clock that was a year ahead', async () => {
    const { at } = await start(kind);
    expect(await at('2030-01-10T12:00')).toEqual([0, 0]);
    expect(await at('2031-01-10T12:00')).toEqual([1, 1]);
    expect(await at('2030-01-10T12:01')).toEqual([1, 1]);
    expect(await at('2030-01-11T02:59')).toEqual([1, 1]);
    expect(await at('2030-01-11T03:00')).toEqual([2, 2]);
    expect(await at('2030-01-12T03:00')).toEqual([3, 3]);
  });

  it('run no extra time for a clock that was a year behind', async () => {
    const { at } = await start(kind);
    await at('2030-01-10T12:00');
    expect(await at('2029-01-10T12:00')).toEqual([0, 0]);
    expect(await at('2030-01-10T12:01')).toEqual([0, 0]);
    expect(await at('2030-01-11T03:00')).toEqual([1, 1]);
  });
});

onBothDatabases('a mail', (kind) => {
  it('that was queued or put off while the clock was a year ahead is sent once it is right', async () => {
    const mailbox = await startMailbox();
    const app = await startApp(kind, SOURCE, { ...mailbox.environment, NINEFOLD_URL: 'https://app.example' });
    onTestFinished(() => app.stop().then(mailbox.stop));
    const [ann, bob] = [await app.person(['admin'], 'Ann'), await app.person(['admin'], 'Bob')];
    const counter = await app.admin.create('counter');
    const remind = ({ id }) => app.admin.run('counter', counter.id, 'remind', { to: id });

    vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + YEAR_MS });
    mailbox.isDown = true;
    await remind(ann);
    await expect
      .poll(() => itemsAt(app.admin, '/deliveries'), PATIENTLY)
      .toMatchObject([{ status: 'pending', result: expect.stringContaining('Try later') }]);
    await remind(bob);
    vi.useRealTimers();

    mailbox.isDown = false;
    for (const address of ['ann@example.com', 'bob@example.com']) await mailbox.take(address);
  });
});

describe('a clock that leaps', () => {
  it('holds scheduled work until it is back, or has stayed for a minute', () => {
    vi.useFakeTimers({ toFake: ['Date', 'performance'] });
    const [clock, now] = [new ClockWatch(), Date.now()];
    const steadyAt = (time: number) => (vi.setSystemTime(time), clock.isSteady());
    expect([now + YEAR_MS, now, now - YEAR_MS, now + YEAR_MS / 365].map(steadyAt)).toEqual([
      false,
      true,
      false,
      true,
    ]);
    expect(steadyAt(now + YEAR_MS)).toBe(false);
    vi.advanceTimersByTime(60_000);
    expect(clock.isSteady()).toBe(true);
  });

  it('leaves no later id a year ahead', () => {
    vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + YEAR_MS });
    const ahead = newId();
    vi.useRealTimers();
    expect(newId().slice(0, 5) < ahead.slice(0, 5)).toBe(true);
  });

  it("does not let the backup that it misdated take a later one's place", async () => {
    const { backups } = await start('SQLite');
    const backUp = async () => (await backups.onSchedule(1, AbortSignal.any([]))).path;
    vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + YEAR_MS });
    await backUp();
    vi.useRealTimers();
    const [first, second] = [await backUp(), await backUp()];
    expect([first, second].map(existsSync)).toEqual([false, true]);
  });
});
