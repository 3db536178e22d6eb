import type { Connection } from '../../db/database.ts';
import { sql } from '../../db/sql.ts';

/** A file that waits to be imported. */
export interface WaitingUpload {
  id: string;
  name: string;
  bytes: number;
  usedAt: string;
}

export function storeUpload(
  connection: Connection,
  owner: string,
  { id, name, bytes, usedAt }: WaitingUpload,
): Promise<void> {
  return connection.run(
    sql`INSERT INTO _uploads VALUES (${id}, ${owner}, ${name}, ${BigInt(bytes)}, ${usedAt})`,
  );
}

export async function uploadsOf(
  connection: Connection,
  owner: string,
  since: string,
): Promise<WaitingUpload[]> {
  const rows = await connection.all(
    sql`SELECT id, name, size, used_at FROM _uploads WHERE user_id = ${owner} AND used_at >= ${since}`,
  );
  return rows.map(([id, name, size, usedAt]) => ({ id, name, bytes: Number(size), usedAt }) as WaitingUpload);
}

export function touchUpload(connection: Connection, id: string, at: string): Promise<void> {
  return connection.run(sql`UPDATE _uploads SET used_at = ${at} WHERE id = ${id}`);
}

export function removeUpload(connection: Connection, id: string): Promise<void> {
  return connection.run(sql`DELETE FROM _uploads WHERE id = ${id}`);
}

export async function uploadsUnusedSince(connection: Connection, at: string): Promise<string[]> {
  const rows = await connection.all(sql`SELECT id FROM _uploads WHERE used_at < ${at}`);
  return rows.map(([id]) => id as string);
}
