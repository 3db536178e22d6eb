import type { Configuration } from 'openid-client';
import { isStorableText } from '../../../core/fields/text.ts';
import type { ProviderIdentity } from './identities-store.ts';
import type { OidcSettings } from './oidc-settings.ts';

const TIMEOUT_SECONDS = 10;

/**
 * The values that tie the provider's response to the browser that began the sign-in. The browser stores them,
 * so any server can finish it.
 */
export interface Checks {
  state: string;
  nonce: string;
  verifier: string;
}

/** What the provider says of a person. */
export interface Profile extends ProviderIdentity {
  email: string | null;
  emailIsVerified: boolean;
  name: string | null;
  /** Null where the provider does not say, which is not the same as being in no group. */
  groups: unknown[] | null;
}

const textOf = (claim: unknown): string | null =>
  typeof claim === 'string' && claim.trim() && isStorableText(claim) ? claim : null;

type Claims = Record<string, unknown>;

const isGiven = (claim: unknown): boolean => claim !== undefined && claim !== null;

function groupsIn(statements: Claims[], { groupsClaim, omitsEmptyGroups }: OidcSettings): Profile['groups'] {
  const claim = statements.map((claims) => claims[groupsClaim]).find(isGiven);
  if (claim !== undefined) return Array.isArray(claim) || typeof claim === 'string' ? [claim].flat() : null;
  // A provider that leaves out a list for being too long says so in one of these two ways.
  const isElsewhere = statements.some(
    ({ hasgroups, _claim_names }) => hasgroups || (_claim_names as Claims | undefined)?.[groupsClaim],
  );
  return omitsEmptyGroups && !isElsewhere ? [] : null;
}

/** The authorization code flow with one provider. Its library is loaded at the first sign-in. */
export class OidcClient {
  private discovered: Promise<Configuration> | undefined;

  constructor(
    readonly settings: OidcSettings,
    private readonly redirectUri: string,
  ) {}

  async authorizationUrl({ state, nonce, verifier }: Checks): Promise<string> {
    const oidc = await import('openid-client');
    return oidc.buildAuthorizationUrl(await this.configuration(), {
      redirect_uri: this.redirectUri,
      scope: this.settings.scopes,
      state,
      nonce,
      code_challenge: await oidc.calculatePKCECodeChallenge(verifier),
      code_challenge_method: 'S256',
    }).href;
  }

  /** `query` is what the provider sent the browser back with. */
  async profile(query: string, { state, nonce, verifier }: Checks): Promise<Profile> {
    const oidc = await import('openid-client');
    const { groupsClaim, roles } = this.settings;
    const configuration = await this.configuration();
    const tokens = await oidc.authorizationCodeGrant(configuration, new URL(this.redirectUri + query), {
      expectedState: state,
      expectedNonce: nonce,
      pkceCodeVerifier: verifier,
    });
    const idToken = tokens.claims()!;
    const isComplete = 'email' in idToken && (roles.length === 0 || isGiven(idToken[groupsClaim]));
    const userInfo: Claims =
      isComplete || !configuration.serverMetadata().userinfo_endpoint
        ? {}
        : await oidc.fetchUserInfo(configuration, tokens.access_token, idToken.sub);
    // The address and its `email_verified` must come from the same set of claims.
    const { email, email_verified } = 'email' in userInfo ? userInfo : idToken;
    return {
      issuer: idToken.iss,
      subject: idToken.sub,
      email: textOf(email),
      emailIsVerified: email_verified === true,
      name: textOf(idToken.name ?? userInfo.name),
      groups: groupsIn([idToken, userInfo], this.settings),
    };
  }

  private configuration(): Promise<Configuration> {
    const { issuer, clientId, clientSecret } = this.settings;
    return (this.discovered ??= import('openid-client')
      .then((oidc) =>
        oidc.discovery(issuer, clientId, clientSecret, undefined, {
          timeout: TIMEOUT_SECONDS,
          execute: issuer.protocol === 'http:' ? [oidc.allowInsecureRequests] : [],
        }),
      )
      .catch((error: unknown) => {
        this.discovered = undefined;
        throw error;
      }));
  }
}
