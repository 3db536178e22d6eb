import type { Me } from './app-view.ts';

export const MIN_PASSWORD_LENGTH = 8;
export const MAX_PASSWORD_LENGTH = 1024;

/** The first-admin link is this path with the secret as its fragment, which browsers keep out of logs. */
export const FIRST_ADMIN_PATH = '/-/first-admin';

/** So is an invitation, and a link to reset a password. */
export const SET_PASSWORD_PATH = '/-/set-password';

/** Where the provider's sign-in leads someone who still owes a code. The fragment is their token. */
export const SECOND_STEP_PATH = '/-/second-step';

/** A sign-in at the provider that is turned down leads here, with a `ProviderRefusal` as `refused`. */
export const SIGN_IN_PATH = '/-/sign-in';

/** Where a sign-in may lead. Browsers take `//host` and `/\host` for another site, and drop tabs before they look. */
export function pathWithinApp(path: string | null | undefined): string {
  return path && /^\/(?![/\\])[!-~]{0,1000}$/.test(path) ? path : '/';
}

export const PROVIDER_REFUSALS = [
  'provider_failed',
  'expired',
  'unverified_email',
  'no_account',
  'linked_elsewhere',
  'deactivated',
  'rule_broken',
] as const;

export type ProviderRefusal = (typeof PROVIDER_REFUSALS)[number];

/** Part of `GET /api/app`. */
export interface SignInOptions {
  /** The name of the OpenID Connect provider. */
  provider: string | null;
  /** Whether invitations and reset links can be mailed. */
  mails_links: boolean;
}

/** `POST /api/auth/sign-in` with `{email, password, code}`; `POST /api/auth/first-admin` with `{token, name, email, password}` */
export interface SignedIn {
  me: Me;
}

/** `GET /api/auth/tokens` gives `{items}` of these. */
export interface ApiToken {
  id: string;
  name: string;
  created_at: string;
}

/** `POST /api/auth/tokens` with `{name}`. The secret is shown this once. */
export interface NewApiToken extends ApiToken {
  token: string;
}

/** `GET /api/auth/sign-ins` gives `{items}` of these. */
export interface SignInView {
  id: string;
  created_at: string;
  expires_at: string;
  address: string | null;
  user_agent: string | null;
  /** Whether the request was made with it. */
  current: boolean;
}

/** `GET /api/auth/account`; for an admin, `GET /api/auth/users/{id}`. */
export interface AccountView {
  has_password: boolean;
  has_provider_link: boolean;
  second_factor: { since: string; recovery_codes_left: number } | null;
}

/** Someone who has no password is invited, and anyone else resets theirs. */
export type LinkKind = 'invitation' | 'reset';

/** `POST /api/auth/users/{id}/link` with `{mail}` */
export interface NewLink {
  kind: LinkKind;
  expires_at: string;
  /** Null if it is mailed, and only a path if the server does not know its own address. */
  link: string | null;
}

/** `POST /api/auth/check-link` with `{token}` */
export interface LinkView {
  kind: LinkKind;
  email: string;
  needs_code: boolean;
}

/** `POST /api/auth/second-factor` with `{current}`, the password. `uri` is what an authenticator app scans. */
export interface NewSecondFactor {
  secret: string;
  uri: string;
}

/** They are shown this once. */
export interface RecoveryCodes {
  recovery_codes: string[];
}
