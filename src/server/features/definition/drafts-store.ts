import type { KeptDraft } from '../../../core/protocol/definition.ts';
import type { Connection } from '../../db/database.ts';
import { sql } from '../../db/sql.ts';

export async function findDraft(connection: Connection, userId: string): Promise<KeptDraft | null> {
  const [row] = await connection.all(sql`SELECT draft FROM _drafts WHERE user_id = ${userId}`);
  return row ? (JSON.parse(row[0] as string) as KeptDraft) : null;
}

export function storeDraft(connection: Connection, userId: string, draft: KeptDraft): Promise<void> {
  return connection.run(sql`
    INSERT INTO _drafts (user_id, draft) VALUES (${userId}, ${JSON.stringify(draft)})
    ON CONFLICT (user_id) DO UPDATE SET draft = excluded.draft`);
}

export function deleteDraft(connection: Connection, userId: string): Promise<void> {
  return connection.run(sql`DELETE FROM _drafts WHERE user_id = ${userId}`);
}
