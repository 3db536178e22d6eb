/*
 * The protocol's plain values. The browser takes only types from the files with schemas, since Zod would make its first
 * load larger, so whatever it needs at run time stands here.
 */

export const IDEMPOTENCY_HEADER = 'Idempotency-Key';

/** A random name that a guest makes up. It keeps their idempotency keys apart from other guests', at any address. */
export const GUEST_HEADER = 'Ninefold-Guest';

/** With a token, this header holds the `id` of a viewing. Browsers get a cookie. */
export const VIEWING_HEADER = 'Ninefold-Viewing';

/** With this header set to `true`, an admin reads the records as they would be under their draft. */
export const DRAFT_HEADER = 'Ninefold-Draft';

export const MIN_PASSWORD_LENGTH = 8;
export const MAX_PASSWORD_LENGTH = 1024;

/** The first-admin link is this path with the secret as its fragment, which browsers keep out of logs. */
export const FIRST_ADMIN_PATH = '/-/first-admin';

/** An invitation and a link to reset a password are this path with their secret as the fragment. */
export const SET_PASSWORD_PATH = '/-/set-password';

/** A sign-in at the provider leads here if a second factor is still needed. The fragment is the person's token. */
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

/** While there is no app, `serve` prints a link to this path, with a secret as its fragment. */
export const START_PATH = '/-/start';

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
  'feed_created',
  'feed_revoked',
  'second_factor_added',
  'second_factor_removed',
  'recovery_codes_renewed',
  'provider_linked',
  'provider_unlinked',
  'viewing',
] as const;

export const ACCESS_KINDS = [...SIGN_IN_KINDS, ...CHANGE_KINDS];

export const FINDING_KINDS = {
  /** The change cannot be applied while any of these is found. */
  fault: 'blocks',
  stranded: 'blocks',
  required: 'blocks',
  misfit: 'blocks',
  broken_invariant: 'blocks',
  /** These need `--allow-data-loss`. */
  dropped: 'loses',
  not_converted: 'loses',
  rounded: 'loses',
  /** These are only reported. */
  converted: 'informs',
  mapped: 'informs',
  filled: 'informs',
  copied: 'informs',
  broken_check: 'informs',
  locked: 'informs',
  advice: 'informs',
} as const;

export const CHARTS = ['bar', 'line', 'pie'] as const;
export const TOTALS = ['sum', 'avg', 'min', 'max'] as const;

export type Total = (typeof TOTALS)[number];

export const DELIVERY_STATUSES = ['pending', 'delivered', 'failed'] as const;

export const MAX_COMMENT_LENGTH = 10_000;

/** An import gives up after this many refused rows. */
export const MAX_REFUSED = 1000;

export const EXPORT_FORMATS = ['csv', 'xlsx', 'json'] as const;

export type ExportFormat = (typeof EXPORT_FORMATS)[number];

export const EXPORT_MEDIA_TYPES: Record<ExportFormat, string> = {
  csv: 'text/csv; charset=utf-8',
  xlsx: 'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet',
  json: 'application/json',
};

/** How many fields may split a pivot's rows, and how many its columns. */
export const MOST_GROUPINGS = 4;
