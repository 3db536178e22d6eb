import type { Connection } from '../database.ts';
import { sql } from '../sql.ts';

/** The reply to a write with an idempotency key, and a digest of its request. */
export interface StoredReply {
  request: string;
  reply: string;
}

export async function findReply(connection: Connection, key: string): Promise<StoredReply | null> {
  const [row] = await connection.all(sql`SELECT request, reply FROM _replies WHERE key = ${key}`);
  return row ? { request: row[0] as string, reply: row[1] as string } : null;
}

export function storeReply(
  connection: Connection,
  key: string,
  { request, reply }: StoredReply,
  now: string,
): Promise<void> {
  return connection.run(sql`INSERT INTO _replies VALUES (${key}, ${request}, ${reply}, ${now})`);
}

export function removeRepliesBefore(connection: Connection, moment: string): Promise<void> {
  return connection.run(sql`DELETE FROM _replies WHERE at < ${moment}`);
}
