import type { Connection } from '../../db/database.ts';
import { sql } from '../../db/sql.ts';

export async function storedLanguage(connection: Connection, userId: string): Promise<string | null> {
  const [row] = await connection.all(sql`SELECT language FROM _preferences WHERE user_id = ${userId}`);
  return (row?.[0] as string | null | undefined) ?? null;
}

export function storeLanguage(
  connection: Connection,
  userId: string,
  language: string | null,
): Promise<unknown> {
  return connection.run(sql`
    INSERT INTO _preferences (user_id, language) VALUES (${userId}, ${language})
    ON CONFLICT (user_id) DO UPDATE SET language = excluded.language`);
}
