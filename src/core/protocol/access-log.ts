import type { ProviderRefusal } from './auth.ts';

export const SIGN_IN_KINDS = ['sign_in', 'sign_in_failed', 'sign_out'] as const;

export const CHANGE_KINDS = [
  'user_added',
  'roles_changed',
  'email_changed',
  'deactivated',
  'reactivated',
  'invited',
  'reset_requested',
  'password_set',
  'sign_in_revoked',
  'token_created',
  'token_revoked',
  'second_factor_added',
  'second_factor_removed',
  'recovery_codes_renewed',
  'provider_linked',
  'provider_unlinked',
  'viewing',
] as const;

export const ACCESS_KINDS = [...SIGN_IN_KINDS, ...CHANGE_KINDS];

export type AccessKind = (typeof ACCESS_KINDS)[number];

export type SignInMethod = 'password' | 'link' | 'provider';

export type SignInFailure = 'wrong_password' | 'wrong_code' | ProviderRefusal;

/** An entry has those of these that apply to it. */
export interface AccessDetail {
  method?: SignInMethod;
  second_factor?: 'code' | 'recovery_code';
  reason?: SignInFailure;
  email?: string;
  roles?: string[];
  old_email?: string;
  old_roles?: string[];
  mailed?: boolean;
  /** A token's name. */
  token?: string;
  /** When a viewing ended, or will. */
  until?: string;
}

export interface Named {
  id: string;
  /** As it was then, since a log must not change with its users. */
  name: string;
}

/** `GET /api/access-log`, for admins, with `kind`, `user`, `limit` and `after`: `{items, next}`, newest first. */
export interface AccessEntry {
  id: string;
  at: string;
  kind: AccessKind;
  /** Whose access it is about. Null for a failed sign-in that matches nobody. */
  person: Named | null;
  /** Null for the command line, the provider, and someone who is not signed in. */
  by: Named | null;
  address: string | null;
  detail: AccessDetail;
}
