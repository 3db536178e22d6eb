import type { LinkKind } from '../../../core/protocol/auth.ts';
import type { Connection } from '../database.ts';
import { sql, type Sql } from '../sql.ts';
import { appendToFeed } from './feed.ts';

export type SecretKind = 'sign_in' | 'token' | 'feed' | 'first_admin' | 'second_step' | LinkKind;

/** A cookie, API token, calendar feed or link. Only the hash of the secret itself is kept. */
export interface StoredSecret {
  id: string;
  hash: string;
  kind: SecretKind;
  userId: string | null;
  /** A token's name, a feed's screen, or the browser of a sign-in. */
  name: string | null;
  createdAt: string;
  expiresAt: string | null;
  address: string | null;
}

const IS_LINK = sql`kind IN ('invitation', 'reset')`;

/** How far the clocks of two servers may differ. */
const CLOCK_SKEW_MS = 5 * 60_000;

/** A secret that was made while the clock ran ahead would outlast its lifetime, so it counts as expired. */
function isLive(now: string): Sql {
  const latest = new Date(Date.parse(now) + CLOCK_SKEW_MS).toISOString();
  return sql`(expires_at IS NULL OR (expires_at > ${now} AND created_at <= ${latest}))`;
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
  { hash, id, kind, userId, name, createdAt, expiresAt, address }: StoredSecret,
): Promise<void> {
  return connection.run(
    sql`INSERT INTO _secrets VALUES (${hash}, ${id}, ${kind}, ${userId}, ${name}, ${createdAt}, ${expiresAt}, ${address})`,
  );
}

async function secretsWhere(connection: Connection, condition: Sql): Promise<StoredSecret[]> {
  const rows = await connection.all(
    sql`SELECT hash, id, kind, user_id, name, created_at, expires_at, address FROM _secrets WHERE ${condition} ORDER BY id`,
  );
  return rows.map(
    ([hash, id, kind, userId, name, createdAt, expiresAt, address]) =>
      ({ hash, id, kind, userId, name, createdAt, expiresAt, address }) as StoredSecret,
  );
}

export async function findSecret(
  connection: Connection,
  kind: SecretKind,
  hash: string,
  now: string,
): Promise<StoredSecret | null> {
  return (
    (await secretsWhere(connection, sql`hash = ${hash} AND kind = ${kind} AND ${isLive(now)}`))[0] ?? null
  );
}

/** Finds the secret's user and the applied revision. Every request needs both, so one statement fetches them. */
export async function holderOf(
  connection: Connection,
  kind: SecretKind,
  hash: string,
): Promise<{ revision: number; userId: string | null; chosenLanguage: string | null }> {
  const [row] = await connection.all(
    sql`SELECT (SELECT max(revision) FROM _definitions), user_id,
          (SELECT language FROM _preferences WHERE _preferences.user_id = _secrets.user_id)
        FROM (SELECT 1) AS asked LEFT JOIN _secrets ON hash = ${hash} AND kind = ${kind} AND ${isLive(new Date().toISOString())}`,
  );
  const [revision, userId, chosenLanguage] = row as [unknown, string | null, string | null];
  return { revision: Number(revision), userId, chosenLanguage };
}

/** The user's secrets that have not expired, oldest first. */
export function secretsOf(connection: Connection, kind: SecretKind, userId: string): Promise<StoredSecret[]> {
  return secretsWhere(
    connection,
    sql`user_id = ${userId} AND kind = ${kind} AND ${isLive(new Date().toISOString())}`,
  );
}

export async function removeSecret(connection: Connection, { hash, userId }: StoredSecret): Promise<void> {
  await connection.run(sql`DELETE FROM _secrets WHERE hash = ${hash}`);
  if (userId) await appendToFeed(connection, [{ kind: 'revocation', user: userId }]);
}

/** Returns whether the link is still valid. */
export async function replaceLinkHash(
  connection: Connection,
  id: string,
  hash: string,
  now: string,
): Promise<boolean> {
  const [link] = await secretsWhere(connection, sql`id = ${id} AND ${IS_LINK} AND ${isLive(now)}`);
  if (link) await connection.run(sql`UPDATE _secrets SET hash = ${hash} WHERE hash = ${link.hash}`);
  return link !== undefined;
}

export function renameFeeds(connection: Connection, fromScreen: string, toScreen: string): Promise<void> {
  return connection.run(
    sql`UPDATE _secrets SET name = ${toScreen} WHERE kind = 'feed' AND name = ${fromScreen}`,
  );
}

export function removeLinks(connection: Connection, userId: string): Promise<void> {
  return connection.run(sql`DELETE FROM _secrets WHERE user_id = ${userId} AND ${IS_LINK}`);
}

export function removeFirstAdminLinks(connection: Connection): Promise<void> {
  return connection.run(sql`DELETE FROM _secrets WHERE user_id IS NULL AND kind = 'first_admin'`);
}

export function removeExpiredSecrets(connection: Connection, userId: string, now: string): Promise<void> {
  return connection.run(sql`DELETE FROM _secrets WHERE user_id = ${userId} AND NOT ${isLive(now)}`);
}

/** Ends all of a user's sign-ins, tokens, feeds and links but the one with this hash. Gives the names of the tokens. */
export async function removeSecretsOf(
  connection: Connection,
  userId: string,
  exceptHash = '',
): Promise<string[]> {
  const theirs = sql`user_id = ${userId} AND hash <> ${exceptHash}`;
  const tokens = await secretsWhere(connection, sql`${theirs} AND kind = 'token'`);
  await connection.run(sql`DELETE FROM _secrets WHERE ${theirs}`);
  await appendToFeed(connection, [{ kind: 'revocation', user: userId }]);
  return tokens.map(({ name }) => name ?? '');
}

/** Also ends the sign-ins that are still waiting for a second factor. */
export async function endSignIns(connection: Connection, userId: string, exceptHash = ''): Promise<void> {
  await connection.run(
    sql`DELETE FROM _secrets WHERE user_id = ${userId} AND kind IN ('sign_in', 'second_step') AND hash <> ${exceptHash}`,
  );
  await appendToFeed(connection, [{ kind: 'revocation', user: userId }]);
}
