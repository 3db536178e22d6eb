import { createHash } from 'node:crypto';
import type { Context } from 'hono';
import { badRequest } from '../records/read/filter.ts';
import type { Incoming } from '../features/files/service.ts';
import type { ApiContext } from './context.ts';
import { idempotencyKey } from './idempotency-key.ts';
import { readParameters, type Parameters } from './parameters.ts';

export const UPLOAD = {
  name: { kind: 'text', description: "The file's name." },
} as const satisfies Parameters;

/** A file that is a request's whole body, with its name in the query. */
export function incomingFile(c: Context): Incoming {
  // A refused body is left unread, so its connection cannot be used again.
  c.header('Connection', 'close');
  const given = readParameters(c.req.url, UPLOAD).name?.split(/[\\/]/).at(-1);
  // Marks of direction could make "exe.txt" of "txt.exe".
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
