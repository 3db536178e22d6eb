import type { SchemaKey } from '../../../core/definition/schema-keys.ts';
import type { Notice } from '../../../core/protocol/notices.ts';
import type { Connection } from '../database.ts';
import { NOTHING, sql, type Sql } from '../sql.ts';
import { appendToFeed } from './feed.ts';
import { newestFirst, type PageRequest } from './paging.ts';

/** A field of one record, the record itself, or its list of the records that refer to it through the field. */
export interface SourceRecord {
  /** This property name is part of the stored JSON. */
  thing: SchemaKey;
  id: string;
  isList?: true;
  /** For a formula that can mask a value: a digest of its result. */
  value?: string;
}

/** An entity or a field across many records, with a digest of each condition under which it was readable. */
export interface SourceGrants {
  /** This property name is part of the stored JSON. */
  thing: SchemaKey;
  grants: string[];
}

/** Something that a value in a notice was read from. */
export type NoticeSource = SourceRecord | SourceGrants;

export interface NoticePiece {
  text: string;
  sources: NoticeSource[];
}

/** A notice's text in pieces. Entities and fields have the names that they had in `revision`. */
export interface NoticeParts {
  revision: number;
  pieces: (string | NoticePiece)[];
  /** Another record than the notice's own, which it leads to while all of the sources may be read. */
  leadsTo?: { entity: SchemaKey; id: string; sources: NoticeSource[] };
}

/** A notice as it was worded then. What its recipient is shown of it is decided each time that they read it. */
export interface StoredNotice extends Notice {
  userId: string;
  /** For a mention. The comment's text is not copied into the notice. */
  commentId: string | null;
  /** For the message of a `notify` step, unless Ninefold 0.1.0 stored it. */
  parts: NoticeParts | null;
}

export async function storeNotice(
  connection: Connection,
  { id, userId, message, at, record, commentId, parts }: Omit<StoredNotice, 'read'>,
): Promise<void> {
  await appendToFeed(connection, [{ kind: 'notice', user: userId }]);
  await connection.run(
    sql`INSERT INTO _notices (id, user_id, message, at, entity, record_id, comment_id, parts)
        VALUES (${id}, ${userId}, ${message}, ${at}, ${record && record.entity}, ${record && record.id}, ${commentId}, ${parts && JSON.stringify(parts)})`,
  );
}

async function selectNotices(
  connection: Connection,
  rest: Sql,
  texts = sql`message, parts`,
): Promise<StoredNotice[]> {
  const rows = await connection.all(
    sql`SELECT id, user_id, at, entity, record_id, read_at, comment_id, ${texts} FROM _notices${rest}`,
  );
  return rows.map(
    ([id, userId, at, entity, recordId, readAt, commentId, message, parts]) =>
      ({
        id,
        userId,
        message,
        at,
        read: readAt !== null,
        record: entity && { entity, id: recordId },
        commentId,
        parts: parts && (JSON.parse(parts as string) as unknown),
      }) as StoredNotice,
  );
}

export function noticesOf(
  connection: Connection,
  userId: string,
  page: PageRequest,
): Promise<StoredNotice[]> {
  return selectNotices(connection, newestFirst([sql`user_id = ${userId}`], page));
}

/**
 * Selects unread notices for counting. Those about a record come without their text, since access to the
 * record alone decides whether they are shown.
 */
export function unreadNoticesOf(
  connection: Connection,
  userId: string,
  page: PageRequest,
): Promise<StoredNotice[]> {
  const texts = sql`CASE WHEN entity IS NULL THEN message ELSE '' END, CASE WHEN entity IS NULL THEN parts END`;
  return selectNotices(
    connection,
    newestFirst([sql`user_id = ${userId}`, sql`read_at IS NULL`], page),
    texts,
  );
}

export async function findNotice(connection: Connection, id: string): Promise<StoredNotice | undefined> {
  return (await selectNotices(connection, sql` WHERE id = ${id}`))[0];
}

/**
 * Call this after a comment is edited or deleted. It deletes the notices and mail of everyone whom the
 * comment no longer mentions.
 */
export async function followComment(
  connection: Connection,
  commentId: string,
  mentioned: string[],
): Promise<void> {
  for (const { id, userId } of await selectNotices(connection, sql` WHERE comment_id = ${commentId}`)) {
    await appendToFeed(connection, [{ kind: 'notice', user: userId }]);
    if (mentioned.includes(userId)) continue;
    await connection.run(sql`DELETE FROM _outbox WHERE notice_id = ${id}`);
    await connection.run(sql`DELETE FROM _notices WHERE id = ${id}`);
  }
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
