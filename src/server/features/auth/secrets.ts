import { hash, randomBytes } from 'node:crypto';
import type { Connection } from '../../db/database.ts';
import {
  findSecret,
  removeExpiredSecrets,
  removeSecret,
  storeSecret,
  type SecretKind,
  type StoredSecret,
} from '../../db/stores/credentials.ts';
import { newId } from '../../records/ids.ts';

export const HOUR = 60 * 60;

export const LIFETIME_SECONDS = {
  sign_in: 30 * 24 * HOUR,
  first_admin: 24 * HOUR,
  invitation: 7 * 24 * HOUR,
  reset: 2 * HOUR,
  second_step: HOUR / 6,
  token: null,
  feed: null,
};

export const randomSecret = (): string => randomBytes(32).toString('base64url');

/** A secret is 256 random bits, so a fast hash is enough to make a stolen database useless for signing in. */
export function digest(secret: string): string {
  return hash('sha256', secret);
}

const secretFor = (kind: SecretKind): string => (kind === 'token' ? 'nf_' : '') + randomSecret();

/** Gives a new secret, and ends the old one. */
export async function replaceSecret(connection: Connection, stored: StoredSecret): Promise<string> {
  const secret = secretFor(stored.kind);
  await removeSecret(connection, stored);
  await storeSecret(connection, { ...stored, hash: digest(secret) });
  return secret;
}

export async function issueSecret(
  connection: Connection,
  kind: SecretKind,
  userId: string | null,
  { name = null, address = null }: Partial<Pick<StoredSecret, 'name' | 'address'>> = {},
): Promise<StoredSecret & { secret: string }> {
  const secret = secretFor(kind);
  const now = Date.now();
  if (userId) await removeExpiredSecrets(connection, userId, new Date(now).toISOString());
  const lifetime = LIFETIME_SECONDS[kind];
  const expiresAt = lifetime === null ? null : new Date(now + lifetime * 1000).toISOString();
  const stored = {
    id: newId(),
    hash: digest(secret),
    kind,
    userId,
    name,
    createdAt: new Date(now).toISOString(),
    expiresAt,
    address,
  };
  await storeSecret(connection, stored);
  return { ...stored, secret };
}

export function liveSecret(
  connection: Connection,
  kind: SecretKind,
  secret: string,
): Promise<StoredSecret | null> {
  return findSecret(connection, kind, digest(secret), new Date().toISOString());
}
