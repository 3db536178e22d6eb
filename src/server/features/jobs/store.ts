import type { TimerRun } from '../../../core/protocol/jobs.ts';
import type { Connection } from '../../db/database.ts';
import { sql, type Sql } from '../../db/sql.ts';
import { newestFirst, type PageRequest } from '../../db/stores/paging.ts';

export function storeTimerRun(
  connection: Connection,
  { id, timer, started_at, finished_at, done, refused, refusals }: TimerRun,
): Promise<void> {
  return connection.run(sql`
    INSERT INTO _timer_runs VALUES (${id}, ${timer}, ${started_at}, ${finished_at}, ${BigInt(done)}, ${BigInt(refused)}, ${JSON.stringify(refusals)})
    ON CONFLICT (id) DO UPDATE SET finished_at = excluded.finished_at, done = excluded.done, refused = excluded.refused, refusals = excluded.refusals`);
}

export function listTimerRuns(
  connection: Connection,
  timer: string | undefined,
  page: PageRequest,
): Promise<TimerRun[]> {
  return selectTimerRuns(connection, newestFirst(timer ? [sql`timer = ${timer}`] : [], page));
}

export async function findTimerRun(connection: Connection, id: string): Promise<TimerRun | undefined> {
  return (await selectTimerRuns(connection, sql` WHERE id = ${id}`))[0];
}

async function selectTimerRuns(connection: Connection, rest: Sql): Promise<TimerRun[]> {
  const rows = await connection.all(
    sql`SELECT id, timer, started_at, finished_at, done, refused, refusals FROM _timer_runs${rest}`,
  );
  return rows.map(([id, timer, started_at, finished_at, done, refused, refusals]) => ({
    ...({ id, timer, started_at, finished_at } as TimerRun),
    done: Number(done),
    refused: Number(refused),
    refusals: JSON.parse(refusals as string) as TimerRun['refusals'],
  }));
}

export function removeTimerRunsBefore(connection: Connection, moment: string): Promise<void> {
  return connection.run(sql`DELETE FROM _timer_runs WHERE started_at < ${moment}`);
}
