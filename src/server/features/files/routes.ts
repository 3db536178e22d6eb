import type { FileJson, fileRoutes } from '../../../core/protocol/files.ts';
import type { Handlers } from '../../http/app-scope.ts';
import { Readable } from 'node:stream';
import { PLAIN_IMAGE_TYPES } from '../../../core/fields/file.ts';
import { readableFile } from './service.ts';

/**
 * Only a safe image type is served as itself. Anything else is a download, which no browser runs or shows as
 * a page of the app.
 */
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

export const fileHandlers: Handlers<typeof fileRoutes> = {
  'POST /files': ({ services, caller, body }) => services.files.upload(caller, body),
  async 'GET /files/:id'({ c, services, params, read }) {
    const file = await read(readableFile, params.id);
    const headers = headersFor(file);
    if (c.req.header('if-none-match') === headers.ETag) return c.body(null, 304, headers);
    headers['Content-Length'] = String(file.size);
    if (c.req.method === 'HEAD') return c.body(null, 200, headers);
    return c.body(Readable.toWeb(await services.files.bytesOf(file)) as ReadableStream, 200, headers);
  },
};
