import { randomInt } from 'node:crypto';
import type { AccessDetail } from '../../../core/protocol/access-log.ts';
import type { NewSecondFactor } from '../../../core/protocol/auth.ts';
import { invalid, type Refusal } from '../../../core/protocol/problems.ts';
import type { RecordMessages } from '../../../core/messages/topics.ts';
import type { Connection } from '../../db/database.ts';
import { secondFactorOf, storeSecondFactor, type SecondFactor } from './second-factors-store.ts';
import { digest } from './secrets.ts';
import { countAttempts, resetCounter } from './throttle.ts';

const WRONG_CODES = 5;
const RECOVERY_CODES = 10;
/** Without the letters that pass for digits. Sixteen of these are 80 bits, which a fast hash protects. */
const ALPHABET = '0123456789abcdefghjkmnpqrstvwxyz';

/** People type codes with spaces, hyphens and capitals. */
const plain = (code: string): string => code.toLowerCase().replace(/[\s-]/g, '');

export const codeNeeded = (messages: RecordMessages): Refusal =>
  invalid([{ code: 'REQUIRED', field: 'code', message: messages.codeNeeded }]);

export const wrongCode = (messages: RecordMessages): Refusal =>
  invalid([{ code: 'BAD_VALUE', field: 'code', message: messages.wrongCode }]);

export async function newTotpKey(app: string, email: string): Promise<NewSecondFactor> {
  const { TOTP } = await import('otpauth');
  // A colon divides the issuer from the account.
  const totp = new TOTP({ issuer: app.replaceAll(':', ''), label: email });
  return { secret: totp.secret.base32, uri: totp.toString() };
}

export function newRecoveryCodes(): { codes: string[]; recoveryHashes: string[] } {
  const group = (): string => Array.from({ length: 4 }, () => ALPHABET[randomInt(ALPHABET.length)]).join('');
  const codes = Array.from({ length: RECOVERY_CODES }, () => Array.from({ length: 4 }, group).join('-'));
  return { codes, recoveryHashes: codes.map((code) => digest(plain(code))) };
}

export async function confirmedFactorOf(
  connection: Connection,
  userId: string,
): Promise<SecondFactor | null> {
  const factor = await secondFactorOf(connection, userId);
  return factor?.confirmedAt ? factor : null;
}

/** The TOTP time step of a code, if it is at most one step from now and later than the last one used. */
async function stepOf({ secret, lastStep }: SecondFactor, token: string): Promise<number | null> {
  if (!/^\d{6}$/.test(token)) return null;
  const { TOTP } = await import('otpauth');
  const [totp, timestamp] = [new TOTP({ secret }), Date.now()];
  const drift = totp.validate({ token, timestamp, window: 1, afterCounter: lastStep });
  return drift === null ? null : totp.counter({ timestamp }) + drift;
}

/**
 * Uses up a code, and says which kind it was, or null for a wrong one. The transaction must commit either way. Guesses
 * count against the account from any address, since whoever makes them is past the first factor.
 */
export async function spendCode(
  connection: Connection,
  factor: SecondFactor,
  typed: string,
  messages: RecordMessages,
): Promise<NonNullable<AccessDetail['second_factor']> | null> {
  const counter = { subject: ['code', factor.userId], most: WRONG_CODES };
  await countAttempts(connection, [counter], messages.tooManyAttempts);
  const [step, hash] = [await stepOf(factor, plain(typed)), digest(plain(typed))];
  if (step === null && !factor.recoveryHashes.includes(hash)) return null;
  await storeSecondFactor(connection, {
    ...factor,
    lastStep: step ?? factor.lastStep,
    recoveryHashes: factor.recoveryHashes.filter((other) => other !== hash),
  });
  await resetCounter(connection, counter);
  return step === null ? 'recovery_code' : 'code';
}
