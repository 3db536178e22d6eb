import type { Problem, RefusalCode, Violation } from '../../core/protocol/problems.ts';
import { t } from '../messages/catalogue.ts';
import { question } from './question.ts';

/** A request that failed. The message is fit to show. */
export class ApiError extends Error {
  constructor(
    readonly code: RefusalCode | 'OFFLINE' | 'CALLED_OFF',
    message: string,
    readonly violations: Violation[] = [],
  ) {
    super(message);
  }
}

export type Query = Record<string, string | number | boolean | null | undefined>;

export interface RequestOptions {
  query?: Query;
  /** A file goes as its bytes, and anything else as JSON. */
  body?: unknown;
  /** Sent as a bearer token. */
  secret?: string;
  /** The version that a write expects the record to have. */
  version?: number;
  signal?: AbortSignal;
}

export function hasCode(error: unknown, code: ApiError['code']): boolean {
  return error instanceof ApiError && error.code === code;
}

/** Why a request failed, as one list whether or not the server named fields. */
export function violationsOf(error: Error | null): Violation[] {
  if (error === null || hasCode(error, 'CALLED_OFF')) return [];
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

/** Answered with whether to go ahead. */
export const warningsQuestion = question<string[], boolean>(false);

export const confirmWarnings = warningsQuestion.ask;

/** A call that answers in JSON. A write that meets warnings is repeated if the person goes ahead. */
export async function request<Reply>(
  method: string,
  path: string,
  options: RequestOptions = {},
): Promise<Reply> {
  try {
    return await send(method, path, options);
  } catch (error) {
    if (!hasCode(error, 'NEEDS_CONFIRMATION')) throw error;
    const warnings = violationsOf(error as ApiError).map(({ message }) => message);
    if (!(await confirmWarnings(warnings))) throw new ApiError('CALLED_OFF', t.warnings.calledOff);
    return send(method, path, { ...options, query: { ...options.query, confirm: true } });
  }
}

async function send<Reply>(method: string, path: string, options: RequestOptions): Promise<Reply> {
  const response = await responseTo(method, path, options);
  if (response.status === 204) return undefined as Reply;
  return (await response.json().catch(() => {
    throw new ApiError('INTERNAL', t.failure.unexpected);
  })) as Reply;
}

/** The client's one way to the network. Gives only a response that tells of success. */
export async function responseTo(method: string, path: string, options: RequestOptions): Promise<Response> {
  const file = options.body instanceof Blob ? options.body : undefined;
  const response = await fetch(apiUrl(path, options.query), {
    method,
    signal: options.signal,
    headers: {
      ...(method !== 'GET' && { 'Content-Type': file ? 'application/octet-stream' : 'application/json' }),
      ...(options.secret && { Authorization: `Bearer ${options.secret}` }),
      ...(options.version !== undefined && { 'If-Match': `"${options.version}"` }),
    },
    body: file ?? JSON.stringify(options.body),
  }).catch(() => {
    throw new ApiError('OFFLINE', t.failure.offline);
  });
  if (response.ok) return response;
  if (response.status === 401) onUnauthenticated();
  // A proxy in front of the server may answer with a page of its own.
  const problem = (await response.json().catch(() => null)) as Partial<Problem> | null;
  throw new ApiError(problem?.code ?? 'INTERNAL', problem?.detail ?? t.failure.unexpected, problem?.errors);
}
