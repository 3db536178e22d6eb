import type { Row } from '../../../core/definition/model.ts';
import type { Connection } from '../database.ts';
import { sql } from '../sql.ts';

/* What has just been committed, by any process. Open event streams are served from it. */

export type FeedEntry =
  /** `before` holds former values that grants depend on. */
  | { kind: 'change'; entity: string; id: string; before?: Row }
  /** Too many to list: they are the records that were last updated `at` this moment. */
  | { kind: 'many'; entity: string; at: string }
  | { kind: 'comment'; entity: string; id: string }
  | { kind: 'notice'; user: string }
  | { kind: 'proposal' }
  /** One of the user's sign-ins or tokens has ended. */
  | { kind: 'revocation'; user: string };

export function appendToFeed(connection: Connection, entries: FeedEntry[]): Promise<void> {
  return connection.run(
    sql`INSERT INTO _feed (at, entries) VALUES (${new Date().toISOString()}, ${JSON.stringify(entries)})`,
  );
}

/** Returns the entries committed since the cursor, and the next cursor. With a null cursor, it returns no entries. */
export async function readFeed(
  connection: Connection,
  cursor: string | null,
): Promise<{ cursor: string; entries: FeedEntry[] }> {
  const { mark, since } = connection.dialect.feed;
  const rows = await connection.all(
    sql`SELECT mark, entries FROM (SELECT ${mark} AS mark) AS present
        LEFT JOIN _feed ON ${cursor === null ? sql`FALSE` : since(cursor)} ORDER BY position`,
  );
  return {
    cursor: rows[0]![0] as string,
    entries: rows.flatMap(([, entries]) => JSON.parse((entries as string | null) ?? '[]') as FeedEntry[]),
  };
}

/** The last row stays, so that positions never start again. */
export function removeFeedBefore(connection: Connection, at: string): Promise<void> {
  return connection.run(
    sql`DELETE FROM _feed WHERE at < ${at} AND position < (SELECT max(position) FROM _feed)`,
  );
}
