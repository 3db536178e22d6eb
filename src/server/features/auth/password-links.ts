import { setTimeout as sleep } from 'node:timers/promises';
import type { LinkKind, LinkView, NewLink } from '../../../core/protocol/auth.ts';
import { SET_PASSWORD_PATH } from '../../../core/protocol/constants.ts';
import { Refusal } from '../../../core/protocol/problems.ts';
import { recordMessages, type RecordMessages } from '../../../core/messages/topics.ts';
import type { Connection, Database } from '../../db/database.ts';
import { passwordHashOf, removeLinks, replaceLinkHash } from '../../db/stores/credentials.ts';
import { enqueue, type Outgoing } from '../../db/stores/outbox.ts';
import { newId } from '../../records/ids.ts';
import { writeOnce, type IdempotencyKey } from '../../records/write/idempotency.ts';
import type { Definitions } from '../../records/definitions.ts';
import type { Settings } from '../../settings.ts';
import { logAccess, type AccessOrigin } from '../access-log/service.ts';
import { admit, type SignIn } from './admission.ts';
import { confirmedFactorOf } from './codes.ts';
import { hashNewPassword, replacePassword } from './passwords.ts';
import { digest, HOUR, issueSecret, LIFETIME_SECONDS, liveSecret, randomSecret } from './secrets.ts';
import { attempt, countAttempts, takeBackAttempt } from './throttle.ts';
import { canonicalEmail, requireUser, userByEmail, userById, type Account } from '../users/service.ts';
import { chosenLanguage } from '../preferences/service.ts';

const PREFIX = `${SET_PASSWORD_PATH}#`;
const MOST = { mailsToOne: 3, requestsFromOne: 20, deadLinksFromOne: 20 };
/** Each request takes this long, which hides the extra work that is done for an existing account. */
const REQUEST_MS = 250;

const mailText = ({ linkMail }: RecordMessages, kind: LinkKind): string =>
  linkMail[kind]({ hours: LIFETIME_SECONDS[kind] / HOUR, days: LIFETIME_SECONDS[kind] / (24 * HOUR) });

/**
 * The outbox holds a link's id where its secret belongs. The secret is made here, for one attempt at sending, and so is
 * never stored. Throws if the link is no longer good.
 */
export async function withLinkSecret(database: Database, mail: Outgoing): Promise<Outgoing> {
  if (!mail.link?.startsWith(PREFIX)) return mail;
  const [id, secret] = [mail.link.slice(PREFIX.length), randomSecret()];
  const isGood = await database.write((connection) =>
    replaceLinkHash(connection, id, digest(secret), new Date().toISOString()),
  );
  if (!isGood) throw new Error('Its link has been used or replaced, or has expired');
  return { ...mail, link: PREFIX + secret };
}

/** Invitations, and links to reset a password. */
export class PasswordLinks {
  /** A request's own Host header is its sender's choice, so a mailed link needs the app's address as a setting. */
  readonly canMail: boolean;

  constructor(
    private readonly database: Database,
    private readonly definitions: Definitions,
    private readonly settings: Settings,
  ) {
    this.canMail = settings.mail !== null && settings.url !== null;
  }

  /** For admins and the command line. The user's earlier links end. */
  create(userId: string, mail: boolean, source: AccessOrigin, key?: IdempotencyKey): Promise<NewLink> {
    if (mail) this.requireMail();
    // A link that is not mailed is a secret, which must not be stored. A repeat then replaces it, which does no harm.
    return writeOnce(this.database, mail ? key : undefined, async (connection) => {
      const user = await requireUser(await this.definitions.current(connection), connection, userId);
      if (!user.active) throw new Refusal('WRONG_STATE', `${user.name} is deactivated, and cannot sign in.`);
      await removeLinks(connection, user.id);
      const kind = (await passwordHashOf(connection, user.id)) ? 'reset' : 'invitation';
      return this.issue(connection, user, kind, mail, source);
    });
  }

  /**
   * The reply and its timing are the same whether or not the account exists. Someone who never had a password
   * cannot get one this way.
   */
  async request(typed: string, source: AccessOrigin, key?: IdempotencyKey): Promise<void> {
    this.requireMail();
    const email = canonicalEmail(typed);
    const counters = [
      { subject: ['reset', email], most: MOST.mailsToOne },
      { subject: ['reset'], address: source.address, most: MOST.requestsFromOne },
    ];
    const pause = sleep(REQUEST_MS);
    await writeOnce(this.database, key, async (connection) => {
      const records = await this.definitions.current(connection);
      await countAttempts(
        connection,
        counters,
        recordMessages(source.language ?? records.app).tooManyAttempts,
      );
      const user = await userByEmail(records, connection, email);
      if (user?.active && (await passwordHashOf(connection, user.id)))
        await this.issue(connection, user, 'reset', true, source, source.language);
    });
    await pause;
  }

  check(secret: string, source: AccessOrigin): Promise<LinkView> {
    return this.withLink(secret, source, async (connection, user, kind) => ({
      kind,
      email: user.email,
      needs_code: (await confirmedFactorOf(connection, user.id)) !== null,
    }));
  }

  /** Without the right code, nothing changes and the link stays good. */
  async use(
    { token, password, code }: { token: string; password: string; code?: string },
    source: AccessOrigin,
  ): Promise<SignIn> {
    // Hashing is costly, so the link is checked first.
    await this.check(token, source);
    const hash = await hashNewPassword(password);
    return this.withLink(token, source, async (connection, user) =>
      admit(connection, user, {
        method: 'link',
        code,
        source,
        messages: await this.messages(connection, source.language),
        onAdmission: () =>
          replacePassword(connection, user, hash, { ...source, by: user }, { method: 'link' }),
      }),
    );
  }

  private requireMail(): void {
    if (!this.canMail)
      throw new Refusal(
        'WRONG_STATE',
        'Links can be mailed only where NINEFOLD_SMTP_URL and NINEFOLD_URL are set.',
      );
  }

  private async messages(connection: Connection, language?: string): Promise<RecordMessages> {
    return recordMessages(language ?? (await this.definitions.current(connection)).app);
  }

  private async issue(
    connection: Connection,
    user: Account,
    kind: LinkKind,
    mailed: boolean,
    source: AccessOrigin,
    /** The language of the user's browser, if they asked for the link themselves. */
    ownLanguage?: string,
  ): Promise<NewLink> {
    const { id, secret, createdAt, expiresAt } = await issueSecret(connection, kind, user.id);
    await logAccess(connection, kind === 'reset' ? 'reset_requested' : 'invited', user, source, { mailed });
    if (!mailed) return { kind, expires_at: expiresAt!, link: (this.settings.url ?? '') + PREFIX + secret };
    const language = (await chosenLanguage(connection, user.id)) ?? ownLanguage;
    await enqueue(connection, {
      id: newId(),
      kind: 'mail',
      target: user.email,
      body: mailText(await this.messages(connection, language), kind),
      link: PREFIX + id,
      created_at: createdAt,
    });
    return { kind, expires_at: expiresAt!, link: null };
  }

  private withLink<T>(
    secret: string,
    { address, language }: AccessOrigin,
    work: (connection: Connection, user: Account, kind: LinkKind) => Promise<T | Refusal>,
  ): Promise<T> {
    const counter = { subject: ['link'], address, most: MOST.deadLinksFromOne };
    return attempt(this.database, async (connection) => {
      const messages = await this.messages(connection, language);
      await countAttempts(connection, [counter], messages.tooManyAttempts);
      const link =
        (await liveSecret(connection, 'invitation', secret)) ??
        (await liveSecret(connection, 'reset', secret));
      const user =
        link && (await userById(await this.definitions.current(connection), connection, link.userId!));
      if (!link || !user?.active) return new Refusal('FORBIDDEN', messages.deadLink);
      await takeBackAttempt(connection, counter);
      return work(connection, user, link.kind as LinkKind);
    });
  }
}
