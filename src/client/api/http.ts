import type { Problem, RefusalCode, Violation } from '../../core/protocol/problems.ts';
import { LANGUAGE, t } from '../messages/catalogue.ts';
import { draftHeaders } from './draft-reads.ts';
import {
  forgetUnanswered,
  idempotencyHeaders,
  keepUnanswered,
  newKey,
  unansweredOf,
  type Attempt,
} from './idempotency.ts';
import { question } from './question.ts';
import { reportSkipped } from './skipped.ts';

/** A request that failed. The message is fit to show. */
export class ApiError extends Error {
  constructor(
    readonly code: RefusalCode | 'OFFLINE' | 'CALLED_OFF' | 'SAVED_EARLIER',
    message: string,
    readonly violations: Violation[] = [],
  ) {
    super(message);
  }
}

/**
 * Thrown when a draft was edited after a save got no reply, and that save turns out to have succeeded. The
 * later edits are not saved yet: the sender should take `reply` as its new base, and send the rest as an
 * update.
 */
export class SavedEarlier extends ApiError {
  constructor(
    readonly reply: unknown,
    /** The `note` of the attempt that succeeded. */
    readonly note: unknown,
  ) {
    super('SAVED_EARLIER', t.failure.savedEarlier);
  }
}

/** Names what a person is typing, so that it is saved once however often it is sent, edited or reloaded. */
export interface DraftRef {
  /** It includes the person's id. Writes under one name must be sent one after another. */
  name: string;
  /** Plain data that `SavedEarlier` gives back. */
  note?: unknown;
}

export type QueryParams = Record<string, string | string[] | number | boolean | null | undefined>;

export interface RequestOptions {
  query?: QueryParams;
  /** A file goes as its bytes, and anything else as JSON. */
  body?: unknown;
  /** Sent as a bearer token. */
  secret?: string;
  /** The version that a write expects the record to have. */
  version?: number;
  signal?: AbortSignal;
  /**
   * Identifies the draft being saved. The body is then stored in the tab until a reply comes, so it must hold
   * no password.
   */
  draft?: DraftRef;
  /** The Idempotency-Key, for a caller of `responseTo` that repeats a write itself. */
  key?: string;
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

export function apiUrl(path: string, query: QueryParams = {}): string {
  const given = Object.entries(query).filter(([, value]) => (value ?? '') !== '');
  const search = new URLSearchParams(
    given.flatMap(([name, value]) => [value].flat().map((one) => [name, String(one)])),
  ).toString();
  return `/api${path}${search && `?${search}`}`;
}

let onUnauthenticated = (): void => {};

export function whenUnauthenticated(listener: () => void): void {
  onUnauthenticated = listener;
}

let onWrite = (_reply: Promise<unknown>): unknown => undefined;

export function whenWriting(listener: typeof onWrite): void {
  onWrite = listener;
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

/** Whether the error leaves it unknown if the server applied the write. */
export function isUnanswered(error: unknown): boolean {
  return hasCode(error, 'OFFLINE') || hasCode(error, 'INTERNAL');
}

function isKeyReused(error: unknown): boolean {
  return error instanceof ApiError && error.violations.some(({ header }) => header === 'Idempotency-Key');
}

/** What the server compares to tell a repeat from another request. */
const identityOf = ({ method, path, body, version }: Attempt): string =>
  JSON.stringify([method, path, body, version]);

/** Like `request`, but leaves warnings to the caller. A write that is sent again after a lost reply keeps its key. */
export function send<Reply>(method: string, path: string, options: RequestOptions): Promise<Reply> {
  if (method === 'GET' || options.query?.dry_run || options.body instanceof Blob)
    return replyTo(method, path, options);
  return options.draft ? sendDraft(method, path, options, options.draft) : sendCommand(method, path, options);
}

/** After this long, the same command counts as a new one and not as a retry. */
const REPEAT_WITHIN_MS = 10 * 60_000;
const unansweredCommands = new Map<string, { key: string; at: number }>();

/**
 * A write without a draft counts as a retry if it is identical to the last one, and nothing else was written
 * since.
 */
async function sendCommand<Reply>(method: string, path: string, options: RequestOptions): Promise<Reply> {
  const identity = identityOf({ method, path, ...options });
  const earlier = unansweredCommands.get(identity);
  const key = earlier && Date.now() - earlier.at < REPEAT_WITHIN_MS ? earlier.key : newKey();
  try {
    const reply = await replyTo<Reply>(method, path, { ...options, key });
    unansweredCommands.clear();
    return reply;
  } catch (error) {
    if (isUnanswered(error)) unansweredCommands.set(identity, { key, at: Date.now() });
    throw error;
  }
}

/** An edited draft reuses the key of its unanswered attempts, so it is applied only if none of them was. */
async function sendDraft<Reply>(
  method: string,
  path: string,
  options: RequestOptions,
  { name, note }: DraftRef,
): Promise<Reply> {
  const { key, attempts } = unansweredOf(name) ?? { key: newKey(), attempts: [] };
  const { query, body, version } = options;
  const attempt = { method, path, query, body, version, note };
  const others = attempts.filter((other) => identityOf(other) !== identityOf(attempt));
  // It is kept before it is sent, since the page may be reloaded while it is on its way.
  keepUnanswered(name, { key, attempts: [attempt, ...others] });
  try {
    const reply = await replyTo<Reply>(method, path, { ...options, key });
    forgetUnanswered(name);
    unansweredCommands.clear();
    return reply;
  } catch (error) {
    if (!isUnanswered(error)) keepUnanswered(name, { key, attempts });
    if (!isKeyReused(error)) throw error;
    const saved = await findSaved(key, others);
    forgetUnanswered(name);
    throw saved ?? error;
  }
}

/**
 * Finds which attempt used the key, by sending each again. That changes nothing, and the right one gets its
 * stored reply.
 */
async function findSaved(key: string, attempts: Attempt[]): Promise<SavedEarlier | null> {
  for (const { method, path, note, ...options } of attempts) {
    try {
      return new SavedEarlier(await replyTo(method, path, { ...options, key }), note);
    } catch (error) {
      if (!isKeyReused(error)) throw error;
    }
  }
  return null;
}

async function replyTo<Reply>(method: string, path: string, options: RequestOptions): Promise<Reply> {
  const response = await responseTo(method, path, options);
  if (response.status === 204) return undefined as Reply;
  const reply = (await response.json().catch(() => {
    throw new ApiError('INTERNAL', t.failure.unexpected);
  })) as Reply;
  if (method !== 'GET' && !options.query?.dry_run) reportSkipped(reply);
  return reply;
}

/** The only function that makes requests to the server. It throws unless the response is a success. */
export async function responseTo(method: string, path: string, options: RequestOptions): Promise<Response> {
  const file = options.body instanceof Blob ? options.body : undefined;
  const reply = fetch(apiUrl(path, options.query), {
    method,
    signal: options.signal,
    headers: {
      // Some browsers send no language, and the server would then treat them as programs.
      'Accept-Language': LANGUAGE,
      ...(method !== 'GET' && {
        'Content-Type': file ? 'application/octet-stream' : 'application/json',
        ...idempotencyHeaders(options.key),
      }),
      ...draftHeaders(method, path),
      ...(options.secret && { Authorization: `Bearer ${options.secret}` }),
      ...(options.version !== undefined && { 'If-Match': `"${options.version}"` }),
    },
    body: file ?? JSON.stringify(options.body),
  });
  if (method !== 'GET') onWrite(reply);
  const response = await reply.catch(() => {
    throw new ApiError('OFFLINE', t.failure.offline);
  });
  if (response.ok) return response;
  if (response.status === 401) onUnauthenticated();
  // A proxy in front of the server may answer with a page of its own.
  const problem = (await response.json().catch(() => null)) as Partial<Problem> | null;
  throw new ApiError(problem?.code ?? 'INTERNAL', problem?.detail ?? t.failure.unexpected, problem?.errors);
}
