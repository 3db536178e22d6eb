import type { Connection } from '../database.ts';
import { sql, type Sql } from '../sql.ts';

export type SecretKind = 'sign_in' | 'token' | 'first_admin';

/** A cookie, API token or link. Only the hash of the secret itself is kept. */
export interface StoredSecret {
  id: string;
  hash: string;
  kind: SecretKind;
  userId: string | null;
  name: string | null;
  createdAt: string;
  expiresAt: string | null;
}

export async function passwordHashOf(connection: Connection, userId: string): Promise<string | null> {
  const [row] = await connection.all(sql`SELECT hash FROM _passwords WHERE user_id = ${userId}`);
  return row ? (row[0] as string) : null;
}

export function storePasswordHash(connection: Connection, userId: string, hash: string): Promise<void> {
  return connection.run(
    sql`INSERT INTO _passwords VALUES (${userId}, ${hash}) ON CONFLICT (user_id) DO UPDATE SET hash = excluded.hash`,
  );
}

export function storeSecret(
  connection: Connection,
  { hash, id, kind, userId, name, createdAt, expiresAt }: StoredSecret,
): Promise<void> {
  return connection.run(
    sql`INSERT INTO _secrets VALUES (${hash}, ${id}, ${kind}, ${userId}, ${name}, ${createdAt}, ${expiresAt})`,
  );
}

async function secretsWhere(connection: Connection, condition: Sql): Promise<StoredSecret[]> {
  const rows = await connection.all(
    sql`SELECT hash, id, kind, user_id, name, created_at, expires_at FROM _secrets WHERE ${condition} ORDER BY id`,
  );
  return rows.map(
    ([hash, id, kind, userId, name, createdAt, expiresAt]) =>
      ({ hash, id, kind, userId, name, createdAt, expiresAt }) as StoredSecret,
  );
}

export async function findSecret(
  connection: Connection,
  kind: SecretKind,
  hash: string,
  now: string,
): Promise<StoredSecret | null> {
  const unexpired = sql`(expires_at IS NULL OR expires_at > ${now})`;
  return (await secretsWhere(connection, sql`hash = ${hash} AND kind = ${kind} AND ${unexpired}`))[0] ?? null;
}

export function secretsOf(connection: Connection, kind: SecretKind, userId: string): Promise<StoredSecret[]> {
  return secretsWhere(connection, sql`user_id = ${userId} AND kind = ${kind}`);
}

export function removeSecret(connection: Connection, hash: string): Promise<void> {
  return connection.run(sql`DELETE FROM _secrets WHERE hash = ${hash}`);
}

export function removeFirstAdminLinks(connection: Connection): Promise<void> {
  return connection.run(sql`DELETE FROM _secrets WHERE user_id IS NULL AND kind = 'first_admin'`);
}

export function removeExpiredSecrets(connection: Connection, userId: string, now: string): Promise<void> {
  return connection.run(sql`DELETE FROM _secrets WHERE user_id = ${userId} AND expires_at <= ${now}`);
}

export function endSignIns(connection: Connection, userId: string, exceptHash = ''): Promise<void> {
  return connection.run(
    sql`DELETE FROM _secrets WHERE user_id = ${userId} AND kind = 'sign_in' AND hash <> ${exceptHash}`,
  );
}
