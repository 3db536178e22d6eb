import { Hono, type Context } from 'hono';
import { z } from 'zod';
import type { Uploads } from '../../services/transfer/uploads.ts';
import { badRequest } from '../../records/read/filter.ts';
import { readParameters, type Parameters } from '../parameters.ts';

export const UPLOAD = {
  name: { kind: 'text', description: "The file's name." },
} as const satisfies Parameters;

export const READING = {
  encoding: z.string().max(50).optional(),
  header_row: z.int().min(0).optional(),
};

export const SPELLING = {
  dates: z.enum(['dmy', 'mdy']).optional(),
  decimal: z.enum(['point', 'comma']).optional(),
};

/** `storeOf` refuses a caller who may not upload. */
export function uploadRoutes<E extends object>(
  storeOf: (c: Context<E>) => { uploads: Uploads; owner: string },
): Hono<E> {
  return new Hono<E>()
    .post('/', async (c) => {
      // A refused body is left unread, so its connection cannot be used again.
      c.header('Connection', 'close');
      const { uploads, owner } = storeOf(c);
      const name = readParameters(c.req.url, UPLOAD)
        .name?.split(/[\\/]/)
        .at(-1)
        ?.replace(/\p{Cc}/gu, ' ')
        .trim();
      if (!name || name.length > 255) throw badRequest("name must be the file's name.");
      if (c.req.header('content-type')?.startsWith('multipart/'))
        throw badRequest('Send the file itself as the body, not a form.');
      const body = (c.req.raw.body ?? []) as AsyncIterable<Uint8Array>;
      return c.json(await uploads.add(owner, name, Number(c.req.header('content-length') ?? 0), body), 201);
    })
    .delete('/:id', (c) => {
      const { uploads, owner } = storeOf(c);
      uploads.remove(owner, c.req.param('id'));
      return c.body(null, 204);
    });
}
