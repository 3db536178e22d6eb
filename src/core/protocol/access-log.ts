import { z } from 'zod';
import { looksLikeId } from '../fields/ref.ts';
import { boolean, maybeString, pageOf, PageQuery, param, string, strings } from './common.ts';
import { ACCESS_KINDS, PROVIDER_REFUSALS } from './constants.ts';
import { defineRoutes } from './route.ts';

export type AccessKind = (typeof ACCESS_KINDS)[number];

const SignInMethod = z.enum(['password', 'link', 'provider']);
export type SignInMethod = z.infer<typeof SignInMethod>;

const SignInFailure = z.enum(['wrong_password', 'wrong_code', ...PROVIDER_REFUSALS]);
export type SignInFailure = z.infer<typeof SignInFailure>;

/** An entry has those of these that apply to it. */
const AccessDetail = z
  .object({
    method: SignInMethod,
    second_factor: z.enum(['code', 'recovery_code']),
    reason: SignInFailure,
    email: string,
    roles: strings,
    old_email: string,
    old_roles: strings,
    mailed: boolean,
    /** A token's name. */
    token: string,
    /** The label of a feed's screen. */
    screen: string,
    /** When a viewing ended, or will. */
    until: string,
    /** Whether a viewing was of the admin's draft. */
    draft: boolean,
  })
  .partial();
export type AccessDetail = z.infer<typeof AccessDetail>;

/** The name is as it was then, since a log must not change with its users. */
export const NamedUser = z.object({ id: string, name: string });
export type NamedUser = z.infer<typeof NamedUser>;

const AccessEntry = z.object({
  id: string,
  at: string,
  kind: z.enum(ACCESS_KINDS),
  /** Whose access it is about. Null for a failed sign-in that matches nobody. */
  person: NamedUser.nullable(),
  /** Null for the command line, the provider, and someone who is not signed in. */
  by: NamedUser.nullable(),
  address: maybeString,
  detail: AccessDetail,
});
export type AccessEntry = z.infer<typeof AccessEntry>;

const KINDS = ACCESS_KINDS.join(', ');

export const accessLogRoutes = defineRoutes('Accounts', {
  /** Newest first. */
  'GET /access-log': {
    access: { admin: 'read this log' },
    id: 'listAccessLog',
    summary: 'List sign-ins and changes to access',
    query: PageQuery.extend({
      kind: param.names
        .unwrap()
        .pipe(z.array(z.enum(ACCESS_KINDS, `kind is any of ${KINDS}.`)))
        .optional()
        .describe(`Any of ${KINDS}.`),
      user: string
        .refine(looksLikeId, 'user is the id of a user.')
        .optional()
        .describe('The id of the user whose access it is about.'),
    }),
    reply: pageOf(AccessEntry),
  },
});
