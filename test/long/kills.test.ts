import { setTimeout as sleep } from 'node:timers/promises';
import Driver from 'better-sqlite3';
import fc from 'fast-check';
import pg from 'pg';
import { describe, expect, it, type TestContext } from 'vitest';
import { onBothDatabases } from '../support/databases.ts';
import { deploy, sqliteFileOf, type Deployment, type Served } from '../support/deployment.ts';
import { PATIENTLY } from '../workflows/support.ts';
import { KINDS_OF_WRITE, Ledger, LEDGER } from '../durability/ledger.ts';

const SEED = Number(process.env.NINEFOLD_TEST_SEED ?? 20260301);
const KILLS_ON_EACH_DATABASE = Number(process.env.NINEFOLD_TEST_RUNS ?? 50);

/** Tells whether the app is in the middle of a transaction that writes. */
async function transactionWatch(app: Deployment, onTestFinished: TestContext['onTestFinished']) {
  if (app.env.NINEFOLD_DATABASE_URL) {
    const client = new pg.Client(app.env.NINEFOLD_DATABASE_URL);
    await client.connect();
    onTestFinished(() => client.end());
    const open = `SELECT FROM pg_stat_activity
      WHERE datname = current_database() AND backend_xid IS NOT NULL AND state = 'idle in transaction'`;
    return async () => (await client.query(open)).rowCount! > 0;
  }
  // No connection stays open, so that each start has to recover the file by itself.
  return async () => {
    const database = new Driver(sqliteFileOf(app), { timeout: 0 });
    try {
      database.exec('BEGIN IMMEDIATE; ROLLBACK');
      return false;
    } catch (error) {
      if (error.code.startsWith('SQLITE_BUSY')) return true;
      throw error;
    } finally {
      database.close();
    }
  };
}

async function freezeWhen({ pid }: Served, isTime: () => Promise<boolean>) {
  for (const deadline = Date.now() + PATIENTLY.timeout; Date.now() < deadline; await sleep(1)) {
    process.kill(pid, 'SIGSTOP');
    await sleep(1);
    if (await isTime()) return;
    process.kill(pid, 'SIGCONT');
  }
  throw new Error('The server was never seen in a transaction.');
}

// Side by side, since each spends half of its time waiting for one process to start.
describe.concurrent(`killed ${KILLS_ON_EACH_DATABASE} times`, { timeout: 900_000 }, () => {
  onBothDatabases('a server', (kind) => {
    it('loses nothing and saves no half', async ({ onTestFinished }) => {
      const app = await deploy(kind, LEDGER);
      let server = await app.serve();
      onTestFinished(() => void server.stop('SIGKILL'));
      const ledger = await Ledger.open(server.admin);
      const isInTransaction = await transactionWatch(app, onTestFinished);
      const delays = fc.sample(fc.noBias(fc.nat(40)), { seed: SEED, numRuns: KILLS_ON_EACH_DATABASE });

      for (const [round, delay] of delays.entries()) {
        const writers = ledger.keepWriting(server.admin);
        await writers.next(KINDS_OF_WRITE[round % KINDS_OF_WRITE.length]!);
        // By turns: at the very moment of an answer, at any moment, and for certain inside a transaction.
        if (round % 3 > 0) await sleep(delay);
        if (round % 3 === 2) await freezeWhen(server, isInTransaction);
        const [ended] = await Promise.all([server.stop('SIGKILL'), writers.stop()]);
        expect(ended.status, ended.stderr).toBeNull();
        server = await app.serve();
      }

      const undone = await ledger.verify(server.admin, app);
      expect(undone.length, 'writes that a kill cut off').toBeGreaterThanOrEqual(KILLS_ON_EACH_DATABASE);
      expect(new Set(undone.map((write) => write.kind))).toEqual(new Set(KINDS_OF_WRITE));
    });
  });
});
