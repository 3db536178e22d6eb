import type { Comment } from '../../../core/protocol/comments.ts';
import type { Connection } from '../../db/database.ts';
import { sql, type Sql } from '../../db/sql.ts';
import { newestFirst, type PageRequest } from '../../db/stores/paging.ts';

export interface StoredComment extends Pick<Comment, 'id' | 'text' | 'at' | 'edited_at' | 'mentions'> {
  userId: string;
}

export function storeComment(
  connection: Connection,
  recordId: string,
  comment: StoredComment,
): Promise<void> {
  const { id, userId, text, mentions, at, edited_at } = comment;
  return connection.run(
    sql`INSERT INTO _comments VALUES (${id}, ${recordId}, ${userId}, ${text}, ${JSON.stringify(mentions)}, ${at}, ${edited_at})
        ON CONFLICT (id) DO UPDATE SET text = excluded.text, mentions = excluded.mentions, edited_at = excluded.edited_at`,
  );
}

async function selectComments(connection: Connection, rest: Sql): Promise<StoredComment[]> {
  const rows = await connection.all(
    sql`SELECT id, user_id, text, mentions, at, edited_at FROM _comments${rest}`,
  );
  return rows.map(
    ([id, userId, text, mentions, at, edited_at]) =>
      ({
        id,
        userId,
        text,
        mentions: JSON.parse(mentions as string) as unknown,
        at,
        edited_at,
      }) as StoredComment,
  );
}

export function commentsOn(
  connection: Connection,
  recordId: string,
  page: PageRequest,
): Promise<StoredComment[]> {
  return selectComments(connection, newestFirst([sql`record_id = ${recordId}`], page));
}

export async function findComment(
  connection: Connection,
  recordId: string,
  id: string,
): Promise<StoredComment | undefined> {
  return (await selectComments(connection, sql` WHERE id = ${id} AND record_id = ${recordId}`))[0];
}

export function removeComment(connection: Connection, id: string): Promise<void> {
  return connection.run(sql`DELETE FROM _comments WHERE id = ${id}`);
}
