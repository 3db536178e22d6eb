import { ADMIN } from '../../../core/definition/names.ts';
import type { Me } from '../../../core/protocol/app-view.ts';
import type { AccountView } from '../../../core/protocol/auth.ts';
import { Refusal } from '../../../core/protocol/problems.ts';
import type { RecordJson } from '../../../core/protocol/records.ts';
import { localized, recordMessages } from '../../../core/messages/topics.ts';
import type { Connection, Database } from '../../db/database.ts';
import { passwordHashOf, removeFirstAdminLinks, storePasswordHash } from '../../db/stores/credentials.ts';
import { issuersOf, removeIdentities } from './identities-store.ts';
import { OPERATOR, type Actor } from '../../records/actor.ts';
import { getRecord } from '../../records/read/list.ts';
import type { Definitions } from '../../records/definitions.ts';
import { COMMAND_LINE, logAccess, type AccessOrigin } from '../access-log/service.ts';
import { admit, type SignIn } from './admission.ts';
import { confirmedFactorOf } from './codes.ts';
import { hashNewPassword, replacePassword } from './passwords.ts';
import { issueSecret, liveSecret } from './secrets.ts';
import { attempt } from './throttle.ts';
import { hasAdmin, meOf, requireUser, userByEmail, type Account } from '../users/service.ts';

export interface NewUser {
  name: string;
  email: string;
  roles: string[];
}

/** Creates users and sets their passwords. */
export class Accounts {
  constructor(
    private readonly database: Database,
    private readonly definitions: Definitions,
  ) {}

  async add(user: NewUser, password: string | null): Promise<RecordJson> {
    const hash = password === null ? null : await hashNewPassword(password);
    return this.database.write((connection) => this.addWithin(connection, user, hash));
  }

  /** For commands that name a user. */
  async withEmail(email: string): Promise<Me> {
    const user = await this.database.lookUp(async (connection) =>
      userByEmail(await this.definitions.current(connection), connection, email),
    );
    if (!user) throw new Refusal('NOT_FOUND', `There is no user with the address ${email}.`);
    if (!user.active) throw new Refusal('FORBIDDEN', `${user.email} has been deactivated.`);
    return meOf(user);
  }

  withId(userId: string): Promise<Me> {
    return this.database.lookUp(async (connection) =>
      meOf(await requireUser(await this.definitions.current(connection), connection, userId)),
    );
  }

  /** The sign-in methods that a user has. */
  describe(userId: string): Promise<AccountView> {
    return this.database.lookUp(async (connection) => {
      const { id } = await requireUser(await this.definitions.current(connection), connection, userId);
      const factor = await confirmedFactorOf(connection, id);
      return {
        has_password: (await passwordHashOf(connection, id)) !== null,
        has_provider_link: (await issuersOf(connection, id)).length > 0,
        second_factor: factor && {
          since: factor.confirmedAt!,
          recovery_codes_left: factor.recoveryHashes.length,
        },
      };
    });
  }

  /** Their next sign-in at the provider is matched by address again. */
  unlinkProvider(userId: string, source: AccessOrigin): Promise<void> {
    return this.database.write(async (connection) => {
      const user = await requireUser(await this.definitions.current(connection), connection, userId);
      if ((await issuersOf(connection, user.id)).length === 0)
        throw new Refusal('NOT_FOUND', `${user.name} is linked to no provider.`);
      await removeIdentities(connection, user.id);
      await logAccess(connection, 'provider_unlinked', user, source);
    });
  }

  /** An admin sets someone's password, which signs them out everywhere. Gives the names of the tokens that it revokes. */
  async setPassword(
    actor: Actor,
    userId: string,
    password: string,
    source: AccessOrigin = COMMAND_LINE,
  ): Promise<string[]> {
    const records = await this.definitions.current();
    const caller = records.caller(actor);
    if (!caller.access.isAdmin) throw caller.forbidden("Only an admin may set someone's password.");
    const hash = await hashNewPassword(password);
    return this.database.write(async (connection) =>
      replacePassword(connection, await requireUser(records, connection, userId), hash, source),
    );
  }

  needsAdmin(): Promise<boolean> {
    return this.database.lookUp(
      async (connection) => !(await hasAdmin(await this.definitions.current(connection), connection)),
    );
  }

  async newFirstAdminSecret(): Promise<string> {
    return (await this.database.write((connection) => issueSecret(connection, 'first_admin', null))).secret;
  }

  /** Works once, and only while there is no admin. */
  async createFirstAdmin(
    secret: string,
    person: { name: string; email: string },
    password: string,
    source: AccessOrigin,
  ): Promise<SignIn> {
    const requireOpen = async (connection: Connection): Promise<void> => {
      const link = await liveSecret(connection, 'first_admin', secret);
      if (link && !(await hasAdmin(await this.definitions.current(connection), connection))) return;
      throw new Refusal(
        'FORBIDDEN',
        localized((messages) => messages.usedAdminLink),
      );
    };
    await this.database.lookUp(requireOpen);
    const hash = await hashNewPassword(password);
    return attempt(this.database, async (connection) => {
      await requireOpen(connection);
      await removeFirstAdminLinks(connection);
      const admin = (await this.addWithin(connection, { ...person, roles: [ADMIN] }, hash)) as RecordJson &
        Account;
      const messages = recordMessages(source.language ?? (await this.definitions.current(connection)).app);
      return admit(connection, admin, { method: 'link', source, messages });
    });
  }

  private async addWithin(connection: Connection, user: NewUser, hash: string | null): Promise<RecordJson> {
    const records = await this.definitions.current(connection);
    const id = await records.writeWithin(connection, OPERATOR, (writer) =>
      writer.create(records.app.user, { ...user }),
    );
    if (hash) await storePasswordHash(connection, id, hash);
    return getRecord({ caller: records.caller(OPERATOR), connection }, records.app.user, id);
  }
}
