import type { AccessDetail, SignInMethod } from '../../../core/protocol/access-log.ts';
import type { Me } from '../../../core/protocol/app-view.ts';
import type { Refusal } from '../../../core/protocol/problems.ts';
import type { RecordMessages } from '../../../core/messages/topics.ts';
import type { Connection } from '../../db/database.ts';
import { logAccess, type AccessOrigin } from '../access-log/service.ts';
import { codeNeeded, confirmedFactorOf, spendCode, wrongCode } from './codes.ts';
import { issueSecret } from './secrets.ts';
import { meOf, type Account } from '../users/service.ts';

export interface SignIn {
  me: Me;
  secret: string;
}

export interface SignInAttempt {
  /** How the person has proved who they are. */
  method: SignInMethod;
  code?: string;
  source: AccessOrigin;
  messages: RecordMessages;
  /** Runs only if the person is admitted, just before their sign-in is created. */
  onAdmission?: () => Promise<unknown>;
}

/**
 * The only place where a sign-in is created, so that no sign-in method can skip the second factor or the
 * access log.
 */
export async function admit(
  connection: Connection,
  user: Account,
  { method, code, source, messages, onAdmission }: SignInAttempt,
): Promise<SignIn | Refusal> {
  const detail: AccessDetail = { method };
  const factor = await confirmedFactorOf(connection, user.id);
  if (factor) {
    if (!code) return codeNeeded(messages);
    const spent = await spendCode(connection, factor, code, messages);
    if (!spent) {
      await logAccess(
        connection,
        'sign_in_failed',
        user,
        { ...source, by: null },
        { method, reason: 'wrong_code' },
      );
      return wrongCode(messages);
    }
    detail.second_factor = spent;
  }
  await onAdmission?.();
  await logAccess(connection, 'sign_in', user, { ...source, by: user }, detail);
  const { secret } = await issueSecret(connection, 'sign_in', user.id, {
    name: source.userAgent,
    address: source.address,
  });
  return { me: meOf(user), secret };
}
