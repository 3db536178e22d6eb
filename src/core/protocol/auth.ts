import { z } from 'zod';
import { isStorableText } from '../fields/text.ts';
import { Me, type AppView } from './app-view.ts';
import { boolean, int, listOf, maybeString, param, string, strings } from './common.ts';
import { defineRoutes } from './route.ts';

const SignedIn = z.object({ me: Me }).meta({ id: 'SignedIn' });
export type SignedIn = z.infer<typeof SignedIn>;

const ApiToken = z.object({ id: string, name: string, created_at: string });
export type ApiToken = z.infer<typeof ApiToken>;

const ApiTokens = listOf(ApiToken).meta({ id: 'Tokens' });

/** The secret is shown this once. */
const NewApiToken = ApiToken.extend({ token: string }).meta({ id: 'NewToken' });
export type NewApiToken = z.infer<typeof NewApiToken>;

const SignInView = z.object({
  id: string,
  created_at: string,
  expires_at: string,
  address: maybeString,
  user_agent: maybeString,
  /** Whether the request was made with it. */
  current: boolean,
});
export type SignInView = z.infer<typeof SignInView>;

const AccountView = z.object({
  has_password: boolean,
  has_provider_link: boolean,
  second_factor: z.object({ since: string, recovery_codes_left: int }).nullable(),
});
export type AccountView = z.infer<typeof AccountView>;

/** Someone who has no password is invited, and anyone else resets theirs. */
const LinkKind = z.enum(['invitation', 'reset']);
export type LinkKind = z.infer<typeof LinkKind>;

/** `link` is null if it is mailed, and only a path if the server does not know its own address. */
const NewLink = z.object({ kind: LinkKind, expires_at: string, link: maybeString });
export type NewLink = z.infer<typeof NewLink>;

const LinkView = z.object({ kind: LinkKind, email: string, needs_code: boolean });
export type LinkView = z.infer<typeof LinkView>;

/** `uri` is what an authenticator app scans. */
const NewSecondFactor = z.object({ secret: string, uri: string });
export type NewSecondFactor = z.infer<typeof NewSecondFactor>;

/** They are shown this once. */
const RecoveryCodes = z.object({ recovery_codes: strings });
export type RecoveryCodes = z.infer<typeof RecoveryCodes>;

const withCode = { access: 'user', body: z.strictObject({ code: string }) } as const;
const withProvider = {
  access: 'anyone',
  listed: ({ sign_in }: AppView) => sign_in.provider !== null,
} as const;

export const authRoutes = defineRoutes('Accounts', {
  'POST /auth/sign-in': {
    access: 'anyone',
    id: 'signIn',
    summary: 'Sign in',
    body: z.strictObject({ email: string, password: string, code: string.optional() }),
    reply: SignedIn,
  },
  'POST /auth/sign-out': { access: 'anyone', id: 'signOut', summary: 'Sign out' },
  'POST /auth/first-admin': {
    access: 'anyone',
    id: 'createFirstAdmin',
    summary: 'Become the first admin with the link that the server printed',
    listed: () => false,
    body: z.strictObject({ token: string, name: string, email: string, password: string }),
    reply: SignedIn,
  },
  'POST /auth/forgotten-password': {
    access: 'anyone',
    id: 'requestReset',
    summary: 'Have a reset link mailed',
    idempotent: true,
    body: z.strictObject({ email: string }),
  },
  'POST /auth/check-link': {
    access: 'anyone',
    id: 'checkLink',
    summary: 'Ask whom an invitation or a reset link is for',
    body: z.strictObject({ token: string }),
    reply: LinkView,
  },
  'POST /auth/use-link': {
    access: 'anyone',
    id: 'useLink',
    summary: 'Choose a password with a link, and sign in',
    body: z.strictObject({ token: string, password: string, code: string.optional() }),
    reply: SignedIn,
  },

  'GET /auth/oidc': {
    ...withProvider,
    id: 'beginProviderSignIn',
    summary: 'Send a browser to the provider',
    query: z.object({ next: param.text.describe('The path to end up at.') }),
    status: 302,
  },
  'GET /auth/oidc/callback': {
    ...withProvider,
    id: 'finishProviderSignIn',
    summary: 'Take a browser back from the provider',
    status: 302,
  },
  'POST /auth/second-step': {
    ...withProvider,
    id: 'secondStep',
    summary: 'Give the code after the provider',
    body: z.strictObject({ token: string, code: string }),
    reply: SignedIn,
  },

  'GET /auth/account': {
    access: 'user',
    id: 'getAccount',
    summary: 'See your ways to sign in',
    reply: AccountView,
  },
  'PUT /auth/password': {
    access: 'user',
    id: 'changePassword',
    summary: 'Change your password',
    body: z.strictObject({ current: string, password: string }),
  },
  /** `current` is the password. */
  'POST /auth/second-factor': {
    access: 'user',
    id: 'beginSecondFactor',
    summary: 'Begin to set up a second factor',
    body: z.strictObject({ current: string }),
    reply: NewSecondFactor,
  },
  'POST /auth/second-factor/confirm': {
    ...withCode,
    id: 'confirmSecondFactor',
    summary: 'Turn it on',
    reply: RecoveryCodes,
  },
  'POST /auth/second-factor/recovery-codes': {
    ...withCode,
    id: 'renewRecoveryCodes',
    summary: 'Replace your recovery codes',
    reply: RecoveryCodes,
  },
  'POST /auth/second-factor/remove': {
    ...withCode,
    id: 'removeOwnSecondFactor',
    summary: 'Remove your second factor',
  },
  'GET /auth/sign-ins': {
    access: 'user',
    id: 'listSignIns',
    summary: 'List your sign-ins',
    reply: listOf(SignInView),
  },
  'DELETE /auth/sign-ins': {
    access: 'user',
    id: 'revokeOtherSignIns',
    summary: 'End all your other sign-ins',
  },
  'DELETE /auth/sign-ins/:id': { access: 'user', id: 'revokeSignIn', summary: 'End a sign-in' },
  'GET /auth/tokens': { access: 'user', id: 'listTokens', summary: 'List your API tokens', reply: ApiTokens },
  'POST /auth/tokens': {
    access: 'user',
    id: 'createToken',
    summary: 'Make an API token',
    idempotent: true,
    body: z.strictObject({ name: string.trim().min(1).max(100).refine(isStorableText) }),
    status: 201,
    reply: NewApiToken,
  },
  'DELETE /auth/tokens/:id': {
    access: 'user',
    id: 'revokeToken',
    summary: 'Revoke an API token',
    idempotent: true,
  },

  'GET /auth/users/:id': {
    access: { admin: "see someone's account" },
    id: 'getAccountOf',
    summary: "See someone's ways to sign in",
    reply: AccountView,
  },
  'PUT /auth/users/:id/password': {
    access: { admin: "set someone's password" },
    id: 'setPassword',
    summary: "Set someone's password",
    body: z.strictObject({ password: string }),
  },
  'POST /auth/users/:id/link': {
    access: { admin: 'invite someone, or reset their password' },
    id: 'createLink',
    summary: 'Invite someone, or let them reset their password',
    idempotent: true,
    body: z.strictObject({ mail: boolean.default(false) }),
    status: 201,
    reply: NewLink,
  },
  'GET /auth/users/:id/sign-ins': {
    access: { admin: "see someone's sign-ins" },
    id: 'listSignInsOf',
    summary: "List someone's sign-ins",
    reply: listOf(SignInView),
  },
  'DELETE /auth/users/:id/sign-ins': {
    access: { admin: 'sign someone out' },
    id: 'revokeSignInsOf',
    summary: 'Sign someone out everywhere',
  },
  'GET /auth/users/:id/tokens': {
    access: { admin: "see someone's tokens" },
    id: 'listTokensOf',
    summary: "List someone's API tokens",
    reply: ApiTokens,
  },
  'DELETE /auth/users/:id/tokens': {
    access: { admin: "revoke someone's tokens" },
    id: 'revokeTokensOf',
    summary: "Revoke all of someone's API tokens",
  },
  'DELETE /auth/users/:id/tokens/:token': {
    access: { admin: "revoke someone's tokens" },
    id: 'revokeTokenOf',
    summary: "Revoke one of someone's API tokens",
    idempotent: true,
  },
  'DELETE /auth/users/:id/second-factor': {
    access: { admin: "remove someone's second factor" },
    id: 'removeSecondFactor',
    summary: "Remove someone's second factor",
  },
  'DELETE /auth/users/:id/provider-link': {
    access: { admin: 'unlink someone from the provider' },
    id: 'unlinkProvider',
    summary: 'Unlink someone from the provider',
  },
});
