import type { Notice } from '../../../core/protocol/jobs.ts';
import type { Connection } from '../database.ts';
import { NOTHING, sql } from '../sql.ts';
import { appendToFeed } from './feed.ts';
import { newestFirst, type PageRequest } from './paging.ts';

export async function storeNotice(
  connection: Connection,
  userId: string,
  { id, message, at, record }: Omit<Notice, 'read'>,
): Promise<void> {
  await appendToFeed(connection, [{ kind: 'notice', user: userId }]);
  await connection.run(
    sql`INSERT INTO _notices VALUES (${id}, ${userId}, ${message}, ${at}, ${record && record.entity}, ${record && record.id}, NULL)`,
  );
}

export async function noticesOf(
  connection: Connection,
  userId: string,
  page: PageRequest,
): Promise<Notice[]> {
  const rows = await connection.all(
    sql`SELECT id, message, at, entity, record_id, read_at FROM _notices${newestFirst([sql`user_id = ${userId}`], page)}`,
  );
  return rows.map(
    ([id, message, at, entity, recordId, readAt]) =>
      ({ id, message, at, read: readAt !== null, record: entity && { entity, id: recordId } }) as Notice,
  );
}

export async function countUnread(connection: Connection, userId: string): Promise<number> {
  const [row] = await connection.all(
    sql`SELECT count(*) FROM _notices WHERE user_id = ${userId} AND read_at IS NULL`,
  );
  return Number(row?.[0]);
}

export function markRead(
  connection: Connection,
  userId: string,
  ids: string[] | undefined,
  now: string,
): Promise<void> {
  const among = ids ? sql` AND ${connection.dialect.amongIds(sql`id`, ids)}` : NOTHING;
  return connection.run(
    sql`UPDATE _notices SET read_at = ${now} WHERE user_id = ${userId} AND read_at IS NULL${among}`,
  );
}
