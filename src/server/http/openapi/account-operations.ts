import { ADMIN } from '../../../core/definition/names.ts';
import { ACCESS_KINDS } from '../../../core/protocol/access-log.ts';
import type { AppView } from '../../../core/protocol/app-view.ts';
import { ACCESS_LOG } from '../../features/access-log/routes.ts';
import { AUTH_BODIES } from '../../features/auth/routes.ts';
import { bodyOf, inPath, type Operation } from './operations.ts';
import {
  BOOLEAN,
  INTEGER,
  listOf,
  MAYBE_STRING,
  named,
  object,
  OBJECT,
  pageOf,
  STRING,
  type Schema,
} from './schemas.ts';

type Rest = Pick<Operation, 'status' | 'reply' | 'query' | 'parameters' | 'idempotent'> & {
  body?: keyof typeof AUTH_BODIES;
};

/** One that has no reply answers 204. */
function call(route: string, id: string, summary: string, { body, ...rest }: Rest = {}): Operation {
  const [method, path] = route.split(' ') as [Operation['method'], string];
  const status = rest.reply ? 200 : 204;
  return {
    method,
    path,
    id,
    summary,
    tag: 'Accounts',
    status,
    ...rest,
    body: body && bodyOf(AUTH_BODIES[body]),
  };
}

const orNull = (schema: Schema): Schema => ({ ...schema, type: ['object', 'null'] });

const SIGNED_IN = named('SignedIn');
const LINK_KIND = { enum: ['invitation', 'reset'] };
const RECOVERY_CODES = object({ recovery_codes: listOf(STRING) });
const SOMEONE = orNull(object({ id: STRING, name: STRING }));
const ACCOUNT = object({
  has_password: BOOLEAN,
  has_provider_link: BOOLEAN,
  second_factor: orNull(object({ since: STRING, recovery_codes_left: INTEGER })),
});
const SIGN_IN = object({
  id: STRING,
  created_at: STRING,
  expires_at: STRING,
  address: MAYBE_STRING,
  user_agent: MAYBE_STRING,
  current: BOOLEAN,
});
const SIGN_INS = object({ items: listOf(SIGN_IN) });
const ENTRY = object({
  id: STRING,
  at: STRING,
  kind: { enum: ACCESS_KINDS },
  person: SOMEONE,
  by: SOMEONE,
  address: MAYBE_STRING,
  detail: OBJECT,
});

const forAnyone = (): Operation[] => [
  call('post /auth/sign-in', 'signIn', 'Sign in', { body: 'signIn', reply: SIGNED_IN }),
  call('post /auth/sign-out', 'signOut', 'Sign out'),
  call('post /auth/forgotten-password', 'requestReset', 'Have a reset link mailed', {
    body: 'forgotten',
    idempotent: true,
  }),
  call('post /auth/check-link', 'checkLink', 'Ask whom an invitation or a reset link is for', {
    body: 'checkLink',
    reply: object({ kind: LINK_KIND, email: STRING, needs_code: BOOLEAN }),
  }),
  call('post /auth/use-link', 'useLink', 'Choose a password with a link, and sign in', {
    body: 'useLink',
    reply: SIGNED_IN,
  }),
];

const withProvider = (): Operation[] => [
  call('get /auth/oidc', 'beginProviderSignIn', 'Send a browser to the provider', {
    status: 302,
    query: { next: { kind: 'text', description: 'The path to end up at.' } },
  }),
  call('get /auth/oidc/callback', 'finishProviderSignIn', 'Take a browser back from the provider', {
    status: 302,
  }),
  call('post /auth/second-step', 'secondStep', 'Give the code after the provider', {
    body: 'secondStep',
    reply: SIGNED_IN,
  }),
];

const forUsers = (): Operation[] => [
  call('get /auth/account', 'getAccount', 'See your ways to sign in', { reply: ACCOUNT }),
  call('put /auth/password', 'changePassword', 'Change your password', { body: 'ownPassword' }),
  call('post /auth/second-factor', 'beginSecondFactor', 'Begin to set up a second factor', {
    body: 'secondFactor',
    reply: object({ secret: STRING, uri: STRING }),
  }),
  call('post /auth/second-factor/confirm', 'confirmSecondFactor', 'Turn it on', {
    body: 'code',
    reply: RECOVERY_CODES,
  }),
  call('post /auth/second-factor/recovery-codes', 'renewRecoveryCodes', 'Replace your recovery codes', {
    body: 'code',
    reply: RECOVERY_CODES,
  }),
  call('post /auth/second-factor/remove', 'removeOwnSecondFactor', 'Remove your second factor', {
    body: 'code',
  }),
  call('get /auth/sign-ins', 'listSignIns', 'List your sign-ins', { reply: SIGN_INS }),
  call('delete /auth/sign-ins', 'revokeOtherSignIns', 'End all your other sign-ins'),
  call('delete /auth/sign-ins/{id}', 'revokeSignIn', 'End a sign-in'),
  call('get /auth/tokens', 'listTokens', 'List your API tokens', { reply: named('Tokens') }),
  call('post /auth/tokens', 'createToken', 'Make an API token', {
    body: 'token',
    idempotent: true,
    status: 201,
    reply: named('NewToken'),
  }),
  call('delete /auth/tokens/{id}', 'revokeToken', 'Revoke an API token', { idempotent: true }),
];

const forAdmins = (): Operation[] => [
  call('get /auth/users/{id}', 'getAccountOf', "See someone's ways to sign in", { reply: ACCOUNT }),
  call('put /auth/users/{id}/password', 'setPassword', "Set someone's password", { body: 'password' }),
  call('post /auth/users/{id}/link', 'createLink', 'Invite someone, or let them reset their password', {
    body: 'newLink',
    idempotent: true,
    status: 201,
    reply: object({ kind: LINK_KIND, expires_at: STRING, link: MAYBE_STRING }),
  }),
  call('get /auth/users/{id}/sign-ins', 'listSignInsOf', "List someone's sign-ins", { reply: SIGN_INS }),
  call('delete /auth/users/{id}/sign-ins', 'revokeSignInsOf', 'Sign someone out everywhere'),
  call('get /auth/users/{id}/tokens', 'listTokensOf', "List someone's API tokens", {
    reply: named('Tokens'),
  }),
  call('delete /auth/users/{id}/tokens', 'revokeTokensOf', "Revoke all of someone's API tokens"),
  call('delete /auth/users/{id}/tokens/{token}', 'revokeTokenOf', "Revoke one of someone's API tokens", {
    idempotent: true,
    parameters: inPath('token'),
  }),
  call('delete /auth/users/{id}/second-factor', 'removeSecondFactor', "Remove someone's second factor"),
  call('delete /auth/users/{id}/provider-link', 'unlinkProvider', 'Unlink someone from the provider'),
  call('get /access-log', 'listAccessLog', 'List sign-ins and changes to access', {
    query: ACCESS_LOG,
    reply: pageOf(ENTRY),
  }),
];

export function accountOperations({ me, sign_in }: AppView): Operation[] {
  const open = [...forAnyone(), ...(sign_in.provider ? withProvider() : [])];
  return [
    ...open.map((operation) => ({ ...operation, open: true })),
    ...(me ? forUsers() : []),
    ...(me?.roles.includes(ADMIN) ? forAdmins() : []),
  ];
}
