import type { Me } from '../../../core/protocol/app-view.ts';
import type { NewSecondFactor, RecoveryCodes } from '../../../core/protocol/auth.ts';
import { Refusal } from '../../../core/protocol/problems.ts';
import { localized, recordMessages } from '../../../core/messages/topics.ts';
import type { Connection, Database } from '../../db/database.ts';
import { endSignIns } from '../../db/stores/credentials.ts';
import {
  removeSecondFactor,
  secondFactorOf,
  storeSecondFactor,
  type SecondFactor,
} from './second-factors-store.ts';
import type { Definitions } from '../../records/definitions.ts';
import { logAccess, type AccessOrigin } from '../access-log/service.ts';
import { confirmedFactorOf, newRecoveryCodes, newTotpKey, spendCode, wrongCode } from './codes.ts';
import { digest } from './secrets.ts';
import type { Credential, SignIns } from './sign-ins.ts';
import { attempt } from './throttle.ts';
import { requireUser } from '../users/service.ts';

const WRONG_STATES = {
  begun: 'No second factor is waiting to be confirmed.',
  confirmed: 'You have no second factor.',
};

/** Setting up and removing a second factor. Signing in with one is in `admit`. */
export class SecondFactors {
  constructor(
    private readonly database: Database,
    private readonly definitions: Definitions,
    private readonly signIns: SignIns,
  ) {}

  async begin(me: Me, password: string, source: AccessOrigin): Promise<NewSecondFactor> {
    await this.signIns.requirePassword(me, password, source);
    const key = await newTotpKey((await this.definitions.current()).app.name, me.email);
    await this.database.write(async (connection) => {
      if (await confirmedFactorOf(connection, me.id))
        throw new Refusal(
          'WRONG_STATE',
          localized((messages) => messages.hasSecondFactor),
        );
      await storeSecondFactor(connection, {
        userId: me.id,
        secret: key.secret,
        confirmedAt: null,
        lastStep: 0,
        recoveryHashes: [],
      });
    });
    return key;
  }

  /** The user's other sign-ins end, since they were made without it. */
  confirm(me: Me, code: string, credential: Credential, source: AccessOrigin): Promise<RecoveryCodes> {
    return this.withCode(me, 'begun', code, source, async (connection, factor) => {
      await endSignIns(connection, me.id, digest(credential.secret));
      await logAccess(connection, 'second_factor_added', me, source);
      return giveRecoveryCodes(connection, { ...factor, confirmedAt: new Date().toISOString() });
    });
  }

  renewRecoveryCodes(me: Me, code: string, source: AccessOrigin): Promise<RecoveryCodes> {
    return this.withCode(me, 'confirmed', code, source, async (connection, factor) => {
      await logAccess(connection, 'recovery_codes_renewed', me, source);
      return giveRecoveryCodes(connection, factor);
    });
  }

  removeOwn(me: Me, code: string, source: AccessOrigin): Promise<void> {
    return this.withCode(me, 'confirmed', code, source, (connection) => remove(connection, me, source));
  }

  /** For admins and the command line, when someone has lost both their device and their recovery codes. */
  removeFor(userId: string, source: AccessOrigin): Promise<void> {
    return this.database.write(async (connection) => {
      const user = await requireUser(await this.definitions.current(connection), connection, userId);
      if (!(await confirmedFactorOf(connection, user.id)))
        throw new Refusal('NOT_FOUND', `${user.name} has no second factor.`);
      await remove(connection, user, source);
    });
  }

  private withCode<T>(
    me: Me,
    state: keyof typeof WRONG_STATES,
    code: string,
    source: AccessOrigin,
    work: (connection: Connection, factor: SecondFactor) => Promise<T>,
  ): Promise<T> {
    return attempt(this.database, async (connection) => {
      const messages = recordMessages(source.language ?? (await this.definitions.current(connection)).app);
      const factor = await secondFactorOf(connection, me.id);
      if (!factor || (factor.confirmedAt ? 'confirmed' : 'begun') !== state)
        throw new Refusal('WRONG_STATE', WRONG_STATES[state]);
      if (!(await spendCode(connection, factor, code, messages))) return wrongCode(messages);
      return work(connection, (await secondFactorOf(connection, me.id))!);
    });
  }
}

async function giveRecoveryCodes(connection: Connection, factor: SecondFactor): Promise<RecoveryCodes> {
  const { codes, recoveryHashes } = newRecoveryCodes();
  await storeSecondFactor(connection, { ...factor, recoveryHashes });
  return { recovery_codes: codes };
}

async function remove(connection: Connection, user: Me, source: AccessOrigin): Promise<void> {
  await removeSecondFactor(connection, user.id);
  await logAccess(connection, 'second_factor_removed', user, source);
}
