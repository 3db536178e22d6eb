import { hash, verify } from '@node-rs/argon2';
import type { AccessDetail, NamedUser } from '../../../core/protocol/access-log.ts';
import { MAX_PASSWORD_LENGTH, MIN_PASSWORD_LENGTH } from '../../../core/protocol/constants.ts';
import { invalid } from '../../../core/protocol/problems.ts';
import type { Connection } from '../../db/database.ts';
import {
  endSignIns,
  passwordHashOf,
  removeLinks,
  removeSecretsOf,
  storePasswordHash,
} from '../../db/stores/credentials.ts';
import { logAccess, type AccessOrigin } from '../access-log/service.ts';

// The library's algorithm is Argon2id unless told otherwise.
const COST = { memoryCost: 19 * 1024, timeCost: 2, parallelism: 1 };

let decoy: Promise<string> | undefined;

/** Keyboards compose accented letters in different ways. */
const normalised = (password: string): string => password.normalize('NFKC');

export function hashNewPassword(password: string): Promise<string> {
  if (password.length < MIN_PASSWORD_LENGTH || password.length > MAX_PASSWORD_LENGTH) {
    const message = `A password has from ${MIN_PASSWORD_LENGTH} to ${MAX_PASSWORD_LENGTH} characters.`;
    throw invalid([{ code: 'BAD_VALUE', field: 'password', message }]);
  }
  return hash(normalised(password), COST);
}

/** It takes as long without a hash as with one, so the time does not tell who has an account. */
export async function passwordMatches(stored: string | null, password: string): Promise<boolean> {
  const against = stored ?? (await (decoy ??= hash('decoy', COST)));
  return (
    password.length <= MAX_PASSWORD_LENGTH && (await verify(against, normalised(password))) && stored !== null
  );
}

/**
 * A new password ends the user's links and sign-ins. Where it replaces one, it ends their tokens too, since whoever knew
 * the old one may have made them. The credential with the hash `keep` stays. Gives the names of the revoked tokens.
 */
export async function replacePassword(
  connection: Connection,
  user: NamedUser,
  passwordHash: string,
  source: AccessOrigin,
  { keep, ...detail }: { keep?: string } & Pick<AccessDetail, 'method'> = {},
): Promise<string[]> {
  const isFirst = (await passwordHashOf(connection, user.id)) === null;
  await storePasswordHash(connection, user.id, passwordHash);
  await logAccess(connection, 'password_set', user, source, detail);
  await removeLinks(connection, user.id);
  await endSignIns(connection, user.id, keep);
  const tokens = isFirst ? [] : await removeSecretsOf(connection, user.id, keep);
  for (const token of tokens) await logAccess(connection, 'token_revoked', user, source, { token });
  return tokens;
}
