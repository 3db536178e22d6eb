import type { Connection } from '../../db/database.ts';
import { sql } from '../../db/sql.ts';

/** How an OpenID Connect provider names a person. Unlike an e-mail address, it never passes to someone else. */
export interface ProviderIdentity {
  issuer: string;
  subject: string;
}

export async function userIdOf(
  connection: Connection,
  { issuer, subject }: ProviderIdentity,
): Promise<string | null> {
  const [row] = await connection.all(
    sql`SELECT user_id FROM _identities WHERE issuer = ${issuer} AND subject = ${subject}`,
  );
  return row ? (row[0] as string) : null;
}

export async function issuersOf(connection: Connection, userId: string): Promise<string[]> {
  const rows = await connection.all(sql`SELECT issuer FROM _identities WHERE user_id = ${userId}`);
  return rows.map(([issuer]) => issuer as string);
}

export function storeIdentity(
  connection: Connection,
  { issuer, subject }: ProviderIdentity,
  userId: string,
  at: string,
): Promise<void> {
  return connection.run(sql`INSERT INTO _identities VALUES (${issuer}, ${subject}, ${userId}, ${at})`);
}

export function removeIdentities(connection: Connection, userId: string): Promise<void> {
  return connection.run(sql`DELETE FROM _identities WHERE user_id = ${userId}`);
}
