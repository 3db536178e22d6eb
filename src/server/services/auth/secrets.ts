import { createHash, randomBytes } from 'node:crypto';
import type { Connection } from '../../db/database.ts';
import { storeSecret, type SecretKind, type StoredSecret } from '../../db/stores/credentials.ts';
import { newId } from '../../records/ids.ts';

const HOUR = 60 * 60;

export const LIFETIME_SECONDS = { sign_in: 30 * 24 * HOUR, first_admin: 24 * HOUR, token: null };

/** A secret is 256 random bits, so a fast hash is enough to make a stolen database useless for signing in. */
export function digest(secret: string): string {
  return createHash('sha256').update(secret).digest('hex');
}

export async function issueSecret(
  connection: Connection,
  kind: SecretKind,
  userId: string | null,
  name: string | null = null,
): Promise<StoredSecret & { secret: string }> {
  const secret = (kind === 'token' ? 'nf_' : '') + randomBytes(32).toString('base64url');
  const now = Date.now();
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
  };
  await storeSecret(connection, stored);
  return { ...stored, secret };
}
