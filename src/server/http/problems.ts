import { STATUS_CODES } from 'node:http';
import type { Context } from 'hono';
import { Refusal, REFUSAL_STATUS, type Problem } from '../../core/protocol/problems.ts';
import { localized } from '../../core/messages/topics.ts';
import { log } from '../log.ts';
import type { Actor } from '../records/actor.ts';
import type { ApiContext } from './context.ts';
import { replyLanguage } from './language.ts';

function asRefusal(error: Error, c: Context): Refusal {
  const request_id = c.get('requestId');
  (c as ApiContext).get('instance')?.health.notice(error);
  if (error instanceof Refusal) {
    if (error.code === 'BUSY') log.warn({ request_id, err: error.cause ?? error }, 'A request was put off');
    return error;
  }
  log.error({ request_id, err: error }, 'A request failed');
  return new Refusal(
    'INTERNAL',
    localized((messages) => messages.internal),
  );
}

/** The language for a refusal, which may come before the caller or the app is known. */
const languageOfRefusal = (c: ApiContext): string | undefined =>
  c.get('language') ?? replyLanguage(c) ?? c.get('records')?.app.locale;

const SETTING = / \((NINEFOLD_\w+)\)/g;

/** A setting's name means nothing to a guest, so the operator gets it instead. */
function forCaller(message: string, c: ApiContext): string {
  const actor = c.get('actor') as Actor | undefined;
  // A request may be refused before it is known whose it is.
  if (actor ? actor.me : c.req.header('authorization')) return message;
  return message.replace(SETTING, (_, setting: string) => {
    log.info({ request_id: c.get('requestId'), setting }, 'A guest went past a limit');
    return '';
  });
}

export function problemOf(error: Error, c: Context): Problem {
  const refusal = asRefusal(error, c);
  const { code, violations, request } = refusal;
  const status = REFUSAL_STATUS[code];
  return {
    type: 'about:blank',
    title: STATUS_CODES[status] ?? code,
    status,
    code,
    detail: forCaller(refusal.messageIn(languageOfRefusal(c as ApiContext)), c as ApiContext),
    ...(violations.length > 0 && {
      errors: violations.map((one) => ({ ...one, message: forCaller(one.message, c as ApiContext) })),
    }),
    request: request ?? violations[0]?.request,
    ...(code === 'INTERNAL' && { request_id: c.get('requestId') }),
  };
}

export function problemResponse(error: Error, c: Context): Response {
  const problem = problemOf(error, c);
  const { code } = problem;
  const retryAfterSeconds = error instanceof Refusal ? error.retryAfterSeconds : undefined;
  if (code === 'UNAUTHENTICATED') c.header('WWW-Authenticate', 'Bearer');
  if (retryAfterSeconds !== undefined || code === 'BUSY')
    c.header('Retry-After', String(retryAfterSeconds ?? 1));
  return c.body(JSON.stringify(problem), REFUSAL_STATUS[code], {
    'Content-Type': 'application/problem+json',
  });
}
