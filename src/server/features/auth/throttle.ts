import { Refusal } from '../../../core/protocol/problems.ts';
import type { RecordMessages } from '../../../core/messages/topics.ts';
import type { Connection, Database, Work } from '../../db/database.ts';
import {
  attemptsOf,
  countAttempt,
  forgetAttempts,
  removeOldAttempts,
  uncountAttempt,
} from './attempts-store.ts';
import { networkOf } from '../../network-address.ts';
import { digest } from './secrets.ts';

const WINDOW_MS = 15 * 60 * 1000;

export interface Guess {
  email: string;
  address: string | null;
}

export interface Counter {
  subject: (string | boolean)[];
  /** If this is given, each network has its own counter. */
  address?: string | null;
  most: number;
}

const keyOf = ({ subject, address }: Counter): string =>
  digest(JSON.stringify([subject, address ? networkOf(address) : null]));

/** Counts attempts in a window of 15 minutes, or refuses them where a counter would pass its limit. */
export async function countAttempts(
  connection: Connection,
  counters: Counter[],
  refusal: (values: { minutes: number }) => string,
  count = 1,
): Promise<void> {
  const now = Date.now();
  await removeOldAttempts(
    connection,
    new Date(now).toISOString(),
    new Date(now + 2 * WINDOW_MS).toISOString(),
  );
  for (const counter of counters) {
    const attempts = (await attemptsOf(connection, keyOf(counter))) ?? {
      count: 0,
      resetsAt: new Date(now + WINDOW_MS).toISOString(),
    };
    if (attempts.count + count > counter.most) {
      const retryAfterSeconds = Math.ceil((Date.parse(attempts.resetsAt) - now) / 1000);
      throw Object.assign(
        new Refusal('RATE_LIMITED', refusal({ minutes: Math.ceil(retryAfterSeconds / 60) })),
        {
          retryAfterSeconds,
        },
      );
    }
    await countAttempt(connection, keyOf(counter), count, attempts.resetsAt);
  }
}

/** The lowest limit is for one account from one address, so that a stranger cannot easily lock its owner out. */
function countersOf({ email, address }: Guess): Counter[] {
  return [
    { subject: ['guesses at an account from one address', email], address, most: 8 },
    { subject: ['guesses at an account', email], most: 40 },
    { subject: ['guesses'], address, most: 200 },
  ];
}

/** Counts a guess before it is tested, so that sending many in parallel does not get past the limit. */
export function countGuess(connection: Connection, guess: Guess, messages: RecordMessages): Promise<void> {
  return countAttempts(connection, countersOf(guess), messages.tooManyGuesses);
}

export async function uncountGuess(connection: Connection, guess: Guess): Promise<void> {
  const [own, ...shared] = countersOf(guess);
  await resetCounter(connection, own!);
  for (const counter of shared) await takeBackAttempt(connection, counter);
}

export function resetCounter(connection: Connection, counter: Counter): Promise<void> {
  return forgetAttempts(connection, keyOf(counter));
}

export function takeBackAttempt(connection: Connection, counter: Counter): Promise<void> {
  return uncountAttempt(connection, keyOf(counter));
}

/** A write that returns its refusal instead of throwing it, so that the failure stays counted and logged. */
export async function attempt<T>(database: Database, work: Work<T | Refusal>): Promise<T> {
  const outcome = await database.write(work);
  if (outcome instanceof Refusal) throw outcome;
  return outcome;
}
