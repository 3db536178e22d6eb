import { Refusal } from '../../../core/protocol/problems.ts';
import type { Connection } from '../../db/database.ts';
import {
  attemptsOf,
  countAttempt,
  forgetAttempts,
  removeOldAttempts,
  uncountAttempt,
} from '../../db/stores/attempts.ts';
import { digest } from './secrets.ts';

const WINDOW_MS = 15 * 60 * 1000;

export interface Guess {
  email: string;
  address: string;
}

/** The lowest limit is for one account from one address, so that a stranger cannot easily lock its owner out. */
function countersOf({ email, address }: Guess): { subject: string; most: number }[] {
  return [
    { subject: digest(JSON.stringify([email, address])), most: 8 },
    { subject: digest(JSON.stringify([email, null])), most: 40 },
    { subject: digest(JSON.stringify([null, address])), most: 200 },
  ];
}

/** Counts a guess before it is tested, so that many at once gain nothing. */
export async function countGuess(connection: Connection, guess: Guess): Promise<void> {
  const now = Date.now();
  await removeOldAttempts(connection, new Date(now).toISOString());
  for (const { subject, most } of countersOf(guess)) {
    const attempts = await attemptsOf(connection, subject);
    if (attempts && attempts.count >= most) {
      const retryAfterSeconds = Math.ceil((Date.parse(attempts.resetsAt) - now) / 1000);
      const message = `Too many wrong passwords. Try again in ${Math.ceil(retryAfterSeconds / 60)} minutes.`;
      throw Object.assign(new Refusal('RATE_LIMITED', message), { retryAfterSeconds });
    }
    await countAttempt(connection, subject, new Date(now + WINDOW_MS).toISOString());
  }
}

export async function forgiveGuess(connection: Connection, guess: Guess): Promise<void> {
  const [own, ...shared] = countersOf(guess);
  await forgetAttempts(connection, own!.subject);
  for (const { subject } of shared) await uncountAttempt(connection, subject);
}
