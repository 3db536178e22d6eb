import { ADMIN } from '../../../core/definition/names.ts';
import type { Me } from '../../../core/protocol/app-view.ts';
import { Refusal } from '../../../core/protocol/problems.ts';
import type { RecordJson } from '../../../core/protocol/records.ts';
import type { Connection, Database } from '../../db/database.ts';
import {
  endSignIns,
  findSecret,
  removeFirstAdminLinks,
  storePasswordHash,
} from '../../db/stores/credentials.ts';
import { OPERATOR, type Actor } from '../../records/actor.ts';
import { getRecord } from '../../records/read/list.ts';
import type { Definitions } from '../migrate/definitions.ts';
import { hashNewPassword } from './passwords.ts';
import { digest, issueSecret } from './secrets.ts';
import type { SignIn } from './sign-ins.ts';
import { hasAdmin, meOf, userByEmail, userById, type Account } from './users.ts';

export interface NewUser {
  name: string;
  email: string;
  roles: string[];
}

/** Making users and giving them passwords. */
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

  /** An admin sets someone's password, which signs them out everywhere. */
  async setPassword(actor: Actor, userId: string, password: string): Promise<void> {
    const records = await this.definitions.current();
    const caller = records.caller(actor);
    if (!caller.access.isAdmin) throw caller.forbidden("Only an admin may set someone's password.");
    const hash = await hashNewPassword(password);
    await this.database.write(async (connection) => {
      if (!(await userById(records, connection, userId)))
        throw new Refusal('NOT_FOUND', 'There is no such user.');
      await storePasswordHash(connection, userId, hash);
      await endSignIns(connection, userId);
    });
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
  ): Promise<SignIn> {
    const requireOpen = async (connection: Connection): Promise<void> => {
      const link = await findSecret(connection, 'first_admin', digest(secret), new Date().toISOString());
      if (link && !(await hasAdmin(await this.definitions.current(connection), connection))) return;
      throw new Refusal(
        'FORBIDDEN',
        'This link has been used or has expired. While there is no admin, each start of the server prints a new one.',
      );
    };
    await this.database.lookUp(requireOpen);
    const hash = await hashNewPassword(password);
    return this.database.write(async (connection) => {
      await requireOpen(connection);
      await removeFirstAdminLinks(connection);
      const admin = (await this.addWithin(connection, { ...person, roles: [ADMIN] }, hash)) as RecordJson &
        Account;
      return { me: meOf(admin), secret: (await issueSecret(connection, 'sign_in', admin.id)).secret };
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
