import { createHash } from 'node:crypto';
import type { Context } from 'hono';
import { badRequest } from '../../core/protocol/problems.ts';
import type { Incoming } from '../features/files/service.ts';
import type { ApiContext } from './context.ts';
import { idempotencyKey } from './idempotency-key.ts';

/** A file that is a request's whole body, with its name in the query. */
export function incomingFile(c: Context, sentName: string | undefined): Incoming {
  const given = sentName?.split(/[\\/]/).at(-1);
  // Bidirectional control characters could make "txt.exe" look like "exe.txt".
  const name = given?.replace(/[\p{Cc}\p{Bidi_Control}]/gu, ' ').trim();
  if (!name || name.length > 255) throw badRequest("name must be the file's name.");
  if (c.req.header('content-type')?.startsWith('multipart/'))
    throw badRequest('Send the file itself as the body, not a form.');
  const content = createHash('sha256');
  async function* body(): AsyncGenerator<Uint8Array> {
    for await (const chunk of (c.req.raw.body ?? []) as AsyncIterable<Uint8Array>) {
      content.update(chunk);
      yield chunk;
    }
  }
  return {
    name,
    declaredBytes: Number(c.req.header('content-length') ?? 0),
    body: body(),
    key: () => idempotencyKey(c as ApiContext, [name, content.copy().digest('hex')]),
  };
}
