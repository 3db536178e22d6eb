import type { Connection } from '../database.ts';
import { sql } from '../sql.ts';
import { MAYBE_TEXT, type StorageMigration } from './migration.ts';

const BATCH = 1000n;

/** How 0.1.0 worded a mention, before the comment's text. */
const MENTIONS = [
  { phrase: ' mentioned you on ', ending: ': ' },
  { phrase: ' hat Sie bei „', ending: '“ erwähnt: ' },
];

/** The comment that mentioned the user at that moment, when it was written or in an edit. */
async function findMention(
  connection: Connection,
  recordId: string,
  userId: string,
  at: string,
): Promise<string | undefined> {
  const comments = (await connection.all(
    sql`SELECT id, mentions, at, edited_at FROM _comments
        WHERE record_id = ${recordId} AND at <= ${at} AND coalesce(edited_at, at) >= ${at} ORDER BY id DESC`,
  )) as [string, string, string, string | null][];
  const mentioning = comments.filter(([, mentions]) => mentions.includes(`"${userId}"`));
  return (mentioning.find(([, , ...moments]) => moments.includes(at)) ?? mentioning[0])?.[0];
}

/** Links each mention to its comment and takes the quoted text out of it. One whose comment is gone is deleted. */
async function linkMentions(
  connection: Connection,
  { phrase, ending }: (typeof MENTIONS)[number],
): Promise<void> {
  const pattern = `%${phrase}%${ending}%`;
  // An app's own `notify` step may use the same words, and its notices must not be taken for lost mentions.
  const [isAppsOwn] = await connection.all(
    sql`SELECT 1 FROM _definitions WHERE source LIKE ${`%${phrase.trim()}%`} LIMIT 1`,
  );
  for (let after = ''; ;) {
    const notices = (await connection.all(
      sql`SELECT id, user_id, message, at, record_id FROM _notices
          WHERE id > ${after} AND message LIKE ${pattern} ORDER BY id LIMIT ${BATCH}`,
    )) as [string, string, string, string, string | null][];
    if (notices.length === 0) return;
    for (const [id, userId, message, at, recordId] of notices) {
      after = id;
      // SQLite's LIKE ignores the case of letters.
      if (!message.includes(phrase)) continue;
      const comment = recordId && (await findMention(connection, recordId, userId, at));
      if (comment) {
        const heading = message.slice(
          0,
          message.indexOf(ending, message.indexOf(phrase)) + ending.length - 2,
        );
        await connection.run(
          sql`UPDATE _notices SET comment_id = ${comment}, message = ${heading} WHERE id = ${id}`,
        );
        await connection.run(sql`UPDATE _outbox SET body = ${heading} WHERE notice_id = ${id}`);
      } else if (!isAppsOwn) {
        await connection.run(sql`DELETE FROM _outbox WHERE notice_id = ${id}`);
        await connection.run(sql`DELETE FROM _notices WHERE id = ${id}`);
      }
    }
  }
}

/** A notice and its mail were stored with the same text and moment. */
async function linkMail(connection: Connection): Promise<void> {
  await connection.run(sql`
    UPDATE _outbox SET notice_id = pairs.notice_id
    FROM (
      SELECT mail.id AS mail_id, max(notice.id) AS notice_id
      FROM _outbox mail JOIN _notices notice ON notice.at = mail.created_at AND notice.message = mail.body
      WHERE mail.kind = 'mail' AND notice.id < mail.id
      GROUP BY mail.id
    ) pairs
    WHERE _outbox.id = pairs.mail_id`);
}

/**
 * Stores which values each notice was built from, and links each mail to its notice, so that both follow
 * later changes of access.
 */
export const noticeSources: StorageMigration = {
  newColumns: {
    _notices: { comment_id: MAYBE_TEXT, parts: MAYBE_TEXT },
    _outbox: { notice_id: MAYBE_TEXT },
  },
  newIndexes: {
    _notices: { by_comment: '(comment_id) WHERE comment_id IS NOT NULL' },
    _outbox: { by_notice: '(notice_id) WHERE notice_id IS NOT NULL' },
  },
  async updateRows(connection) {
    await linkMail(connection);
    for (const mention of MENTIONS) await linkMentions(connection, mention);
  },
};
