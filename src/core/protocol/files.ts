import { z } from 'zod';
import { isFile } from '../fields/field-types.ts';
import type { AppView } from './app-view.ts';
import { FileQuery, int, string } from './common.ts';
import { defineRoutes } from './route.ts';

/** A file as replies give it. */
export const FileJson = z.object({ id: string, name: string, size: int, type: string });
export type FileJson = z.infer<typeof FileJson>;

const hasFiles = ({ entities }: AppView): boolean =>
  entities.some(
    ({ fields, actions }) => fields.some(isFile) || actions.some(({ input }) => input.some(isFile)),
  );

export const fileRoutes = defineRoutes('General', {
  'POST /files': {
    access: 'grants',
    id: 'uploadFile',
    summary: 'Upload a file for a field',
    listed: hasFiles,
    idempotent: true,
    query: FileQuery,
    body: 'file',
    status: 201,
    reply: FileJson,
  },
  'GET /files/:id': {
    access: 'grants',
    id: 'downloadFile',
    summary: 'Download a file',
    listed: hasFiles,
    media: { 'application/octet-stream': null, 'image/*': null },
  },
});
