import type { Connection } from '../../db/database.ts';
import { sql } from '../../db/sql.ts';

/**
 * Also removes counters that reset after `latest`. They were started while the clock ran ahead, and would
 * lock someone out until then.
 */
export function removeOldAttempts(connection: Connection, now: string, latest: string): Promise<void> {
  return connection.run(sql`DELETE FROM _attempts WHERE resets_at <= ${now} OR resets_at > ${latest}`);
}

export async function attemptsOf(
  connection: Connection,
  subject: string,
): Promise<{ count: number; resetsAt: string } | null> {
  const [row] = await connection.all(sql`SELECT count, resets_at FROM _attempts WHERE subject = ${subject}`);
  return row ? { count: Number(row[0]), resetsAt: row[1] as string } : null;
}

export function countAttempt(
  connection: Connection,
  subject: string,
  count: number,
  resetsAt: string,
): Promise<void> {
  return connection.run(
    sql`INSERT INTO _attempts VALUES (${subject}, ${BigInt(count)}, ${resetsAt}) ON CONFLICT (subject) DO UPDATE SET count = _attempts.count + excluded.count`,
  );
}

export function uncountAttempt(connection: Connection, subject: string): Promise<void> {
  return connection.run(sql`UPDATE _attempts SET count = count - 1 WHERE subject = ${subject} AND count > 0`);
}

export function forgetAttempts(connection: Connection, subject: string): Promise<void> {
  return connection.run(sql`DELETE FROM _attempts WHERE subject = ${subject}`);
}
