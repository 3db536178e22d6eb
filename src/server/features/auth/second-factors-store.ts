import type { Connection } from '../../db/database.ts';
import { sql } from '../../db/sql.ts';

export interface SecondFactor {
  userId: string;
  /** In base 32. Codes are computed from it, so it cannot be kept as a hash. */
  secret: string;
  /** Null until its owner has given one correct code. Until then, sign-ins do not ask for it. */
  confirmedAt: string | null;
  /** The 30-second step of the last code that was accepted. */
  lastStep: number;
  recoveryHashes: string[];
}

export async function secondFactorOf(connection: Connection, userId: string): Promise<SecondFactor | null> {
  const [row] = await connection.all(
    sql`SELECT secret, confirmed_at, last_step, recovery_hashes FROM _second_factors WHERE user_id = ${userId}`,
  );
  if (!row) return null;
  const [secret, confirmedAt, lastStep, hashes] = row as [string, string | null, unknown, string];
  return {
    userId,
    secret,
    confirmedAt,
    lastStep: Number(lastStep),
    recoveryHashes: JSON.parse(hashes) as string[],
  };
}

export async function storeSecondFactor(
  connection: Connection,
  { userId, secret, confirmedAt, lastStep, recoveryHashes }: SecondFactor,
): Promise<void> {
  await connection.run(sql`
    INSERT INTO _second_factors
    VALUES (${userId}, ${secret}, ${confirmedAt}, ${BigInt(lastStep)}, ${JSON.stringify(recoveryHashes)})
    ON CONFLICT (user_id) DO UPDATE SET secret = excluded.secret, confirmed_at = excluded.confirmed_at,
      last_step = excluded.last_step, recovery_hashes = excluded.recovery_hashes`);
}

export function removeSecondFactor(connection: Connection, userId: string): Promise<void> {
  return connection.run(sql`DELETE FROM _second_factors WHERE user_id = ${userId}`);
}
