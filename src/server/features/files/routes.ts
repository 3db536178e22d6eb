import { Readable } from 'node:stream';
import { Hono } from 'hono';
import { PLAIN_IMAGE_TYPES } from '../../../core/fields/file.ts';
import type { FileJson } from '../../../core/protocol/records.ts';
import type { Api } from '../../http/context.ts';
import { incomingFile } from '../../http/incoming-file.ts';

/** Only a plain picture keeps its type. All else is bytes to be saved, which no browser runs or shows as a page of the app. */
function headersFor({ id, name, type }: FileJson): Record<string, string> {
  const isShown = PLAIN_IMAGE_TYPES.includes(type);
  const encoded = encodeURIComponent(name).replace(
    /['()*]/g,
    (mark) => `%${mark.charCodeAt(0).toString(16)}`,
  );
  return {
    'Content-Type': isShown ? type : 'application/octet-stream',
    'Content-Disposition': `${isShown ? 'inline' : 'attachment'}; filename*=UTF-8''${encoded}`,
    'Content-Security-Policy': "default-src 'none'; style-src 'unsafe-inline'; sandbox",
    'Cross-Origin-Resource-Policy': 'same-origin',
    // The bytes never change, but who may read them does.
    'Cache-Control': 'private, no-cache',
    ETag: `"${id}"`,
  };
}

export const fileRoutes = new Hono<Api>()
  .post('/files', async (c) => {
    const { instance, records, actor } = c.var;
    return c.json(await instance.files.upload(records.caller(actor), incomingFile(c)), 201);
  })
  .get('/files/:id', async (c) => {
    const { instance, records, actor } = c.var;
    const { file, bytes } = await instance.files.open(records, actor, c.req.param('id'));
    const headers = headersFor(file);
    if (c.req.header('if-none-match') === headers.ETag) return c.body(null, 304, headers);
    headers['Content-Length'] = String(file.size);
    if (c.req.method === 'HEAD') return c.body(null, 200, headers);
    return c.body(Readable.toWeb(await bytes()) as ReadableStream, 200, headers);
  });
