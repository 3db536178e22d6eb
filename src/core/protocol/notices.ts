import { z } from 'zod';
import { anId, boolean, int, pageOf, PageQuery, string } from './common.ts';
import { defineRoutes } from './route.ts';

const Notice = z.object({
  id: string,
  message: string,
  at: string,
  read: boolean,
  /** The record that it is about, if its recipient can open that. */
  record: z.object({ entity: string, id: string }).nullable(),
});
export type Notice = z.infer<typeof Notice>;

/** The caller's own, newest first, as far as they may still read them. */
const NoticePage = pageOf(Notice).extend({ unread: int });
export type NoticePage = z.infer<typeof NoticePage>;

export const noticeRoutes = defineRoutes('Notices and jobs', {
  'GET /notices': {
    access: 'user',
    id: 'listNotices',
    summary: 'List your notices',
    query: PageQuery,
    reply: NoticePage,
  },
  /** Without `ids`, it marks all. */
  'POST /notices/read': {
    access: 'user',
    id: 'readNotices',
    summary: 'Mark notices as read',
    body: z.strictObject({ ids: z.array(anId).max(1000).optional() }),
  },
});
