import type { Problem, RefusalCode, Violation } from '../../core/protocol/problems.ts';
import { t } from '../messages/catalogue.ts';

/** A request that failed. The message is fit to show. */
export class ApiError extends Error {
  constructor(
    readonly code: RefusalCode | 'OFFLINE',
    message: string,
    readonly violations: Violation[] = [],
  ) {
    super(message);
  }
}

export type Query = Record<string, string | number | boolean | null | undefined>;

interface RequestOptions {
  query?: Query;
  body?: unknown;
  /** The version that a write expects the record to have. */
  version?: number;
  signal?: AbortSignal;
}

export function hasCode(error: unknown, code: ApiError['code']): boolean {
  return error instanceof ApiError && error.code === code;
}

/** Why a request failed, as one list whether or not the server named fields. */
export function violationsOf(error: Error | null): Violation[] {
  if (error === null) return [];
  if (error instanceof ApiError && error.violations.length > 0) return error.violations;
  return [{ code: error instanceof ApiError ? error.code : 'INTERNAL', field: null, message: error.message }];
}

export function apiUrl(path: string, query: Query = {}): string {
  const given = Object.entries(query).filter(([, value]) => (value ?? '') !== '');
  const search = new URLSearchParams(given.map(([name, value]) => [name, String(value)])).toString();
  return `/api${path}${search && `?${search}`}`;
}

let onUnauthenticated = (): void => {};

export function whenUnauthenticated(listener: () => void): void {
  onUnauthenticated = listener;
}

/** The client's one way to the network. */
export async function request<Reply>(
  method: string,
  path: string,
  options: RequestOptions = {},
): Promise<Reply> {
  const response = await fetch(apiUrl(path, options.query), {
    method,
    signal: options.signal,
    headers: {
      ...(method !== 'GET' && { 'Content-Type': 'application/json' }),
      ...(options.version !== undefined && { 'If-Match': `"${options.version}"` }),
    },
    body: options.body === undefined ? undefined : JSON.stringify(options.body),
  }).catch(() => {
    throw new ApiError('OFFLINE', t.failure.offline);
  });
  if (response.status === 204) return undefined as Reply;

  // A proxy in front of the server may answer with a page of its own.
  const reply: unknown = await response.json().catch(() => null);
  if (response.ok && reply !== null) return reply as Reply;
  if (response.status === 401) onUnauthenticated();
  const problem = reply as Partial<Problem> | null;
  throw new ApiError(problem?.code ?? 'INTERNAL', problem?.detail ?? t.failure.unexpected, problem?.errors);
}
