import { Hono, type Context } from 'hono';
import { z } from 'zod';
import { SharedUploads } from './service.ts';
import type { Uploads } from './local-copies.ts';
import { incomingFile } from '../../http/incoming-file.ts';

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
  storeOf: (c: Context<E>) => { uploads: Uploads | SharedUploads; owner: string },
): Hono<E> {
  return new Hono<E>()
    .post('/', async (c) => {
      const { name, declaredBytes, body, key } = incomingFile(c);
      const { uploads, owner } = storeOf(c);
      // Before there is an app, there is no database to keep a key in.
      const upload = await (uploads instanceof SharedUploads
        ? uploads.add(owner, name, declaredBytes, body, key)
        : uploads.add(owner, name, declaredBytes, body));
      return c.json(upload, 201);
    })
    .delete('/:id', async (c) => {
      const { uploads, owner } = storeOf(c);
      await uploads.remove(owner, c.req.param('id'));
      return c.body(null, 204);
    });
}
