import { z } from 'zod';
import type { AppView } from '../../../core/protocol/app-view.ts';
import { UPLOAD } from '../incoming-file.ts';
import { CONTENT_TYPES, EXPORT, IMPORT_REQUEST } from '../../features/import-export/routes.ts';
import type { Operation } from './operations.ts';
import { object, STRING } from './schemas.ts';

const STREAMED = {
  body: { ...z.toJSONSchema(IMPORT_REQUEST), $schema: undefined },
  replyTypes: ['application/x-ndjson'],
};

const UPLOADS: Operation[] = [
  {
    method: 'post',
    path: '/uploads',
    id: 'upload',
    idempotent: true,
    summary: 'Send a file, to import it',
    tag: 'Uploads',
    query: UPLOAD,
    bodyType: 'application/octet-stream',
    status: 201,
    reply: object({ id: STRING, name: STRING, bytes: { type: 'integer' } }),
  },
  {
    method: 'delete',
    path: '/uploads/{id}',
    id: 'removeUpload',
    summary: 'Remove an upload',
    tag: 'Uploads',
    status: 204,
  },
];

export function transferOperations({ entities, me }: AppView): Operation[] {
  const exports = entities
    .filter(({ can }) => can.read)
    .map(({ name, plural }): Operation => ({
      method: 'get',
      path: `/export/${name}`,
      id: `${name}.export`,
      summary: 'Download a list as a file',
      tag: plural,
      query: EXPORT,
      replyTypes: Object.values(CONTENT_TYPES),
    }));
  const imports = entities
    .filter(({ can }) => me !== null && (can.create || can.update))
    .flatMap(({ name, plural }): Operation[] => {
      const shared = { method: 'post', tag: plural, ...STREAMED } as const;
      return [
        {
          ...shared,
          path: `/import/${name}/preview`,
          id: `${name}.previewImport`,
          summary: 'See how an upload would be read',
        },
        {
          ...shared,
          path: `/import/${name}`,
          id: `${name}.import`,
          idempotent: true,
          summary: "Import all of an upload's rows, or none",
        },
      ];
    });
  return [...exports, ...imports, ...(imports.length > 0 ? UPLOADS : [])];
}
