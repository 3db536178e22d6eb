import { STATUS_CODES } from 'node:http';
import type { Context } from 'hono';
import { Refusal, REFUSAL_STATUS, type Problem } from '../../core/protocol/problems.ts';

function asRefusal(error: Error, c: Context): Refusal {
  if (error instanceof Refusal) return error;
  console.error(`${c.req.method} ${c.req.path} failed:`, error);
  return new Refusal('INTERNAL', "Something went wrong in Ninefold. The server's log has the cause.");
}

export function problemResponse(error: Error, c: Context): Response {
  const { code, message, violations, request, retryAfterSeconds } = asRefusal(error, c);
  const status = REFUSAL_STATUS[code];
  const problem: Problem = {
    type: 'about:blank',
    title: STATUS_CODES[status] ?? code,
    status,
    code,
    detail: message,
    ...(violations.length > 0 && { errors: violations }),
    request: request ?? violations[0]?.request,
  };
  if (code === 'UNAUTHENTICATED') c.header('WWW-Authenticate', 'Bearer');
  if (retryAfterSeconds !== undefined || code === 'BUSY')
    c.header('Retry-After', String(retryAfterSeconds ?? 1));
  return c.body(JSON.stringify(problem), status, { 'Content-Type': 'application/problem+json' });
}
