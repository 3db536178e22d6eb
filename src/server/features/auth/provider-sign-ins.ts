import { PUBLIC } from '../../../core/definition/names.ts';
import type { ProviderRefusal } from '../../../core/protocol/constants.ts';
import { Refusal } from '../../../core/protocol/problems.ts';
import { recordMessages } from '../../../core/messages/topics.ts';
import type { Database } from '../../db/database.ts';
import { removeSecret } from '../../db/stores/credentials.ts';
import { log } from '../../log.ts';
import type { Definitions } from '../../records/definitions.ts';
import type { Settings } from '../../settings.ts';
import { logAccess, type AccessOrigin } from '../access-log/service.ts';
import { admit, type SignIn } from './admission.ts';
import { OidcClient, type Checks, type Profile } from './oidc-client.ts';
import { ProviderSignInRefused, userOf } from './provider-users.ts';
import { issueSecret, liveSecret, randomSecret } from './secrets.ts';
import { attempt, countAttempts, takeBackAttempt, type Counter } from './throttle.ts';
import { userById } from '../users/service.ts';

const FAILURES_FROM_ONE = 200;

type Refused = { refused: ProviderRefusal };

/** `secondStep` is returned when the person must still give the code of their second factor. */
export type ProviderResult = SignIn | { secondStep: string } | Refused;

const counterOf = ({ address }: AccessOrigin): Counter => ({
  subject: ['provider'],
  address,
  most: FAILURES_FROM_ONE,
});

/** Logs the cause for the operator. The browser is told only the kind of failure. */
function report(error: unknown): void {
  const providerError = (error as { error?: string }).error?.slice(0, 100);
  log.warn({ err: error, provider_error: providerError }, 'A sign-in with OpenID Connect failed');
}

/** Signing in with OpenID Connect. */
export class ProviderSignIns {
  private readonly client: OidcClient | null;

  constructor(
    private readonly database: Database,
    private readonly definitions: Definitions,
    { oidc, url }: Settings,
  ) {
    this.client = oidc && new OidcClient(oidc, `${url}/api/auth/oidc/callback`);
  }

  /** Returns the provider's URL to redirect to, and the checks that the browser must bring back. */
  async begin(): Promise<{ url: string; checks: Checks } | Refused> {
    const client = this.requireClient();
    const { app } = await this.definitions.current();
    const checks = { state: randomSecret(), nonce: randomSecret(), verifier: randomSecret() };
    try {
      // An unknown role is an error. If it were ignored, people who left a group would keep the role after it
      // was renamed.
      const unknown = client.settings.roles.find(({ role }) => role === PUBLIC || !app.roles.has(role));
      if (unknown)
        throw new Error(`NINEFOLD_OIDC_ROLES names ${unknown.role}, which is no role that a user can hold`);
      return { url: await client.authorizationUrl(checks), checks };
    } catch (error) {
      report(error);
      return { refused: 'provider_failed' };
    }
  }

  async finish(query: string, checks: Checks | null, source: AccessOrigin): Promise<ProviderResult> {
    const client = this.requireClient();
    if (!checks) return { refused: 'expired' };
    const { tooManyAttempts } = recordMessages(source.language ?? (await this.definitions.current()).app);
    await this.database.write((connection) =>
      countAttempts(connection, [counterOf(source)], tooManyAttempts),
    );
    const profile = await client.profile(query, checks).catch(report);
    if (!profile) return this.turnDown(new ProviderSignInRefused('provider_failed'), null, source);
    if (!profile.groups && client.settings.roles.length > 0)
      log.warn(
        { claim: client.settings.groupsClaim },
        'The provider sent no list of groups, so no roles were given or taken. Check NINEFOLD_OIDC_GROUPS_CLAIM and ' +
          'NINEFOLD_OIDC_SCOPES, or set NINEFOLD_OIDC_OMITS_EMPTY_GROUPS=true if it leaves out an empty list',
      );
    try {
      return await this.letIn(profile, source);
    } catch (error) {
      if (error instanceof ProviderSignInRefused) return this.turnDown(error, profile, source);
      if (!(error instanceof Refusal) || error.code !== 'INVALID') throw error;
      report(error);
      return this.turnDown(new ProviderSignInRefused('rule_broken'), profile, source);
    }
  }

  secondStep({ token, code }: { token: string; code: string }, source: AccessOrigin): Promise<SignIn> {
    return attempt(this.database, async (connection) => {
      const records = await this.definitions.current(connection);
      const messages = recordMessages(source.language ?? records.app);
      const step = await liveSecret(connection, 'second_step', token);
      const user = step && (await userById(records, connection, step.userId!));
      if (!step || !user?.active) return new Refusal('FORBIDDEN', messages.slowSignIn);
      const onAdmission = (): Promise<void> => removeSecret(connection, step);
      return admit(connection, user, { method: 'provider', code, source, messages, onAdmission });
    });
  }

  private requireClient(): OidcClient {
    if (!this.client) throw new Refusal('NOT_FOUND', 'This app has no OpenID Connect provider.');
    return this.client;
  }

  private letIn(profile: Profile, source: AccessOrigin): Promise<ProviderResult> {
    const mapping = this.requireClient().settings.roles;
    return this.database.write(async (connection) => {
      const records = await this.definitions.current(connection);
      const user = await userOf({ records, connection, profile, mapping, source });
      await takeBackAttempt(connection, counterOf(source));
      const outcome = await admit(connection, user, {
        method: 'provider',
        source,
        messages: recordMessages(source.language ?? records.app),
      });
      if (!(outcome instanceof Refusal)) return outcome;
      return { secondStep: (await issueSecret(connection, 'second_step', user.id)).secret };
    });
  }

  private async turnDown(
    { reason, user }: ProviderSignInRefused,
    profile: Profile | null,
    source: AccessOrigin,
  ): Promise<Refused> {
    const detail = { method: 'provider' as const, reason, email: profile?.email?.slice(0, 254) };
    await this.database.write((connection) => logAccess(connection, 'sign_in_failed', user, source, detail));
    return { refused: reason };
  }
}
