import type { Problem, Violation } from './problem-document.ts';

export type { Problem, Violation };

/** The closed catalogue of refusals, each with its HTTP status. */
export const REFUSAL_STATUS = {
  BAD_REQUEST: 400,
  UNAUTHENTICATED: 401,
  FORBIDDEN: 403,
  NOT_FOUND: 404,
  WRONG_STATE: 409,
  IN_USE: 409,
  NEEDS_CONFIRMATION: 409,
  STALE_VERSION: 412,
  TOO_LARGE: 413,
  INVALID: 422,
  RATE_LIMITED: 429,
  INTERNAL: 500,
  BUSY: 503,
} as const;

export type RefusalCode = keyof typeof REFUSAL_STATUS;

export const VIOLATION_CODES = [
  'REQUIRED',
  'BAD_VALUE',
  'UNKNOWN_FIELD',
  'READ_ONLY',
  'NOT_UNIQUE',
  'OVERLAP',
  'LOCKED',
  'RULE_BROKEN',
] as const;

/** A message, or the way to say it in the reader's language. */
export type Localized = string | ((language?: string) => string);

/** A request that Ninefold turns down on purpose. Its message is written for the person who made it. */
export class Refusal extends Error {
  request?: number;
  retryAfterSeconds?: number;

  constructor(
    readonly code: RefusalCode,
    private readonly text: Localized,
    readonly violations: Violation[] = [],
  ) {
    super(typeof text === 'string' ? text : text());
  }

  messageIn(language: string | undefined): string {
    return typeof this.text === 'string' ? this.message : this.text(language);
  }
}

export function invalid(violations: Violation[]): Refusal {
  const messages = [...new Set(violations.map((violation) => violation.message))];
  const more = messages.length > 5 ? ` (and ${messages.length - 5} more)` : '';
  return new Refusal('INVALID', messages.slice(0, 5).join(' ') + more, violations);
}

export function badRequest(message: string, hint?: string): Refusal {
  return new Refusal('BAD_REQUEST', hint ? `${message} ${hint}` : message);
}
