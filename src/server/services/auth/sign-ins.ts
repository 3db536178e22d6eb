import type { Me } from '../../../core/protocol/app-view.ts';
import type { Viewing } from '../../../core/protocol/handbook.ts';
import { invalid, Refusal } from '../../../core/protocol/problems.ts';
import { wordsFor, type Words } from '../../../core/words/words.ts';
import type { Database } from '../../db/database.ts';
import {
  endSignIns,
  findSecret,
  passwordHashOf,
  removeExpiredSecrets,
  removeSecret,
  storePasswordHash,
} from '../../db/stores/credentials.ts';
import type { Records } from '../../records/records.ts';
import type { Definitions } from '../migrate/definitions.ts';
import { viewedBy } from './access-log.ts';
import { hashNewPassword, passwordMatches } from './passwords.ts';
import { digest, issueSecret } from './secrets.ts';
import { countGuess, forgiveGuess, type Guess } from './throttle.ts';
import { canonicalEmail, meOf, userByEmail, userById, type Account } from './users.ts';

export interface Credential {
  kind: 'sign_in' | 'token';
  secret: string;
  /** The id of a viewing. The credential then stands for the viewed person, or for nobody once that is over. */
  viewing?: string;
}

export interface Identity {
  records: Records;
  me: Me | null;
  viewing?: Viewing;
}

export interface SignIn {
  me: Me;
  secret: string;
}

/** Who a request comes from. The user is looked up every time, so a deactivation or a new role holds at once. */
export class SignIns {
  constructor(
    private readonly database: Database,
    private readonly definitions: Definitions,
  ) {}

  identify(credential: Credential | null): Promise<Identity> {
    return this.database.lookUp(async (connection) => {
      const records = await this.definitions.current(connection);
      const found =
        credential &&
        (await findSecret(connection, credential.kind, digest(credential.secret), new Date().toISOString()));
      const user = found?.userId ? await userById(records, connection, found.userId) : null;
      const me = user?.active ? meOf(user) : null;
      if (!me || credential?.viewing === undefined) return { records, me };
      return { records, me: null, ...(await viewedBy(me, credential.viewing, records, connection)) };
    });
  }

  async signIn(email: string, password: string, address: string): Promise<SignIn> {
    const guess = { email: canonicalEmail(email), address };
    const wrong = new Refusal('UNAUTHENTICATED', (await this.words()).wrongSignIn);
    const { user, hash } = await this.test(guess, password, wrong);
    return this.database.write(async (connection) => {
      // The password may have been changed while it was being tested.
      if ((await passwordHashOf(connection, user.id)) !== hash) throw wrong;
      await forgiveGuess(connection, guess);
      await removeExpiredSecrets(connection, user.id, new Date().toISOString());
      return { me: meOf(user), secret: (await issueSecret(connection, 'sign_in', user.id)).secret };
    });
  }

  signOut(secret: string): Promise<void> {
    return this.database.write((connection) => removeSecret(connection, digest(secret)));
  }

  /** Ends all of the user's sign-ins but the one that asks. */
  async changePassword(
    me: Me,
    passwords: { current: string; password: string },
    address: string,
    credential: Credential,
  ): Promise<void> {
    const guess = { email: me.email, address };
    const hash = await hashNewPassword(passwords.password);
    await this.test(
      guess,
      passwords.current,
      invalid([{ code: 'BAD_VALUE', field: 'current', message: (await this.words()).wrongPassword }]),
    );
    await this.database.write(async (connection) => {
      await forgiveGuess(connection, guess);
      await storePasswordHash(connection, me.id, hash);
      await endSignIns(connection, me.id, digest(credential.secret));
    });
  }

  private async words(): Promise<Words> {
    return wordsFor((await this.definitions.current()).app.locale);
  }

  private async test(
    guess: Guess,
    password: string,
    refusal: Refusal,
  ): Promise<{ user: Account; hash: string | null }> {
    const { user, hash } = await this.database.write(async (connection) => {
      const records = await this.definitions.current(connection);
      await countGuess(connection, guess, wordsFor(records.app.locale));
      const found = await userByEmail(records, connection, guess.email);
      return { user: found, hash: found && (await passwordHashOf(connection, found.id)) };
    });
    if (!(await passwordMatches(hash, password)) || !user?.active) throw refusal;
    return { user, hash };
  }
}
