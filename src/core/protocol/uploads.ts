import { z } from 'zod';
import type { AppView, EntityView } from './app-view.ts';
import { FileQuery, int, string } from './common.ts';
import { defineRoutes } from './route.ts';

/**
 * An uploaded spreadsheet that waits to be imported. Only its sender can use it, and it is removed after an
 * hour without use.
 */
const Upload = z.object({ id: string, name: string, bytes: int });
export type Upload = z.infer<typeof Upload>;

export const mayImport = ({ can }: EntityView, { me }: AppView): boolean =>
  me !== null && (can.create || can.update);

const forImporters = {
  access: 'grants',
  listed: (app: AppView) => app.entities.some((entity) => mayImport(entity, app)),
} as const;

/** While there is no app, these serve whoever holds the setup link. */
export const uploadRoutes = defineRoutes('Uploads', {
  /** A file that is too large or no spreadsheet is refused here, with what to do. */
  'POST /uploads': {
    ...forImporters,
    id: 'upload',
    summary: 'Send a file, to import it',
    idempotent: true,
    query: FileQuery,
    body: 'file',
    status: 201,
    reply: Upload,
  },
  'DELETE /uploads/:id': { ...forImporters, id: 'removeUpload', summary: 'Remove an upload' },
});
