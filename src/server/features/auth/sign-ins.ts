import type { NamedUser } from '../../../core/protocol/access-log.ts';
import type { Me } from '../../../core/protocol/app-view.ts';
import type { SignInView } from '../../../core/protocol/auth.ts';
import type { Viewing } from '../../../core/protocol/viewings.ts';
import { invalid, Refusal } from '../../../core/protocol/problems.ts';
import { localized, recordMessages, type RecordMessages } from '../../../core/messages/topics.ts';
import { findLanguage } from '../../../core/messages/languages.ts';
import type { Database } from '../../db/database.ts';
import {
  endSignIns,
  holderOf,
  passwordHashOf,
  removeSecret,
  secretsOf,
} from '../../db/stores/credentials.ts';
import type { Records } from '../../records/records.ts';
import type { Definitions } from '../../records/definitions.ts';
import { logAccess, type AccessOrigin } from '../access-log/service.ts';
import { viewedBy } from '../viewings/service.ts';
import { admit, type SignIn } from './admission.ts';
import { hashNewPassword, passwordMatches, replacePassword } from './passwords.ts';
import { digest, liveSecret } from './secrets.ts';
import { attempt, countGuess, uncountGuess, type Guess } from './throttle.ts';
import { canonicalEmail, meOf, userByEmail, userById, type Account } from '../users/service.ts';

export interface Credential {
  kind: 'sign_in' | 'token';
  secret: string;
  /** The id of a viewing. The request then acts as the viewed person, or as nobody once the viewing has ended. */
  viewing?: string;
}

export interface Identity {
  records: Records;
  me: Me | null;
  viewing?: Viewing;
  /**
   * The language that the credential's holder has chosen. It also applies while they view the app as someone
   * else.
   */
  language?: string;
}

const LIKE_AN_ADDRESS = /^[\w.+'-]{1,64}@[a-z\d.-]{1,180}\.[a-z]{2,12}$/;

/** Who a request comes from. The user is looked up every time, so a deactivation or a new role holds at once. */
export class SignIns {
  constructor(
    private readonly database: Database,
    private readonly definitions: Definitions,
  ) {}

  identify(credential: Credential | null): Promise<Identity> {
    return this.database.lookUp(async (connection) => {
      if (!credential) return { records: await this.definitions.current(connection), me: null };
      const { revision, userId, chosenLanguage } = await holderOf(
        connection,
        credential.kind,
        digest(credential.secret),
      );
      const language = findLanguage(chosenLanguage ?? '');
      const records = this.definitions.loaded(revision) ?? (await this.definitions.current(connection));
      const user = userId ? await userById(records, connection, userId) : null;
      const me = user?.active ? meOf(user) : null;
      if (!me || credential.viewing === undefined) return { records, me, language };
      return {
        records,
        me: null,
        language,
        ...(await viewedBy(me, credential.viewing, records, connection)),
      };
    });
  }

  async signIn(
    { email, password, code }: { email: string; password: string; code?: string },
    source: AccessOrigin,
  ): Promise<SignIn> {
    const guess = { email: canonicalEmail(email), address: source.address };
    const messages = await this.messages(source);
    const { user, hash, matches } = await this.test(guess, password, source);
    return attempt(this.database, async (connection) => {
      // The user and the password may have been changed while the password was being tested.
      const present =
        user && (await userById(await this.definitions.current(connection), connection, user.id));
      if (matches && present?.active && (await passwordHashOf(connection, present.id)) === hash) {
        await uncountGuess(connection, guess);
        return admit(connection, present, { method: 'password', code, source, messages });
      }
      const reason = !user ? 'no_account' : present?.active ? 'wrong_password' : 'deactivated';
      // What does not look like an address may be a password in the wrong box.
      const typed = !user && LIKE_AN_ADDRESS.test(guess.email) && { email: guess.email };
      await logAccess(
        connection,
        'sign_in_failed',
        user,
        { ...source, by: null },
        { method: 'password', reason, ...typed },
      );
      return new Refusal('UNAUTHENTICATED', messages.wrongSignIn);
    });
  }

  signOut(me: NamedUser, credential: Credential, source: AccessOrigin): Promise<void> {
    return this.database.write(async (connection) => {
      const signIn = await liveSecret(connection, 'sign_in', credential.secret);
      if (!signIn) return;
      await removeSecret(connection, signIn);
      await logAccess(connection, 'sign_out', me, { ...source, by: me });
    });
  }

  /** The newest first. */
  async list(user: Me, credential: Credential): Promise<SignInView[]> {
    const all = await this.database.lookUp((connection) => secretsOf(connection, 'sign_in', user.id));
    return all.reverse().map(({ id, hash, createdAt, expiresAt, address, name }) => ({
      id,
      created_at: createdAt,
      expires_at: expiresAt!,
      address,
      user_agent: name,
      current: hash === digest(credential.secret),
    }));
  }

  revoke(me: Me, id: string, source: AccessOrigin): Promise<void> {
    return this.database.write(async (connection) => {
      const signIn = (await secretsOf(connection, 'sign_in', me.id)).find((candidate) => candidate.id === id);
      if (!signIn)
        throw new Refusal(
          'NOT_FOUND',
          localized((messages) => messages.noSignIn),
        );
      await removeSecret(connection, signIn);
      await logAccess(connection, 'sign_in_revoked', me, source);
    });
  }

  /**
   * Ends all of a user's sign-ins except the current one. When an admin does this for someone else, all of
   * them end.
   */
  revokeOthers(user: Me, credential: Credential, source: AccessOrigin): Promise<void> {
    return this.database.write(async (connection) => {
      await endSignIns(connection, user.id, digest(credential.secret));
      await logAccess(connection, 'sign_in_revoked', user, source);
    });
  }

  /** Ends all of the user's sign-ins and tokens but the one that asks. */
  async changePassword(
    me: Me,
    passwords: { current: string; password: string },
    credential: Credential,
    source: AccessOrigin,
  ): Promise<void> {
    const hash = await hashNewPassword(passwords.password);
    await this.requirePassword(me, passwords.current, source);
    await this.database.write((connection) =>
      replacePassword(connection, me, hash, source, { keep: digest(credential.secret) }),
    );
  }

  /** Asks for the password again, to guard what must not be done by someone who finds a browser signed in. */
  async requirePassword(me: Me, password: string, source: AccessOrigin): Promise<void> {
    const guess = { email: me.email, address: source.address };
    if (!(await this.test(guess, password, source)).matches)
      throw invalid([
        { code: 'BAD_VALUE', field: 'current', message: (await this.messages(source)).wrongPassword },
      ]);
    await this.database.write((connection) => uncountGuess(connection, guess));
  }

  private async messages({ language }: AccessOrigin): Promise<RecordMessages> {
    return recordMessages(language ?? (await this.definitions.current()).app);
  }

  private async test(
    guess: Guess,
    password: string,
    source: AccessOrigin,
  ): Promise<{ user: Account | null; hash: string | null; matches: boolean }> {
    const { user, hash } = await this.database.write(async (connection) => {
      const records = await this.definitions.current(connection);
      await countGuess(connection, guess, recordMessages(source.language ?? records.app));
      const found = await userByEmail(records, connection, guess.email);
      return { user: found, hash: found && (await passwordHashOf(connection, found.id)) };
    });
    return { user, hash, matches: await passwordMatches(hash, password) };
  }
}
