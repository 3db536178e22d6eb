import type { noticeRoutes } from '../../../core/protocol/notices.ts';
import type { Handlers } from '../../http/app-scope.ts';
import { countUnread, listNotices } from './service.ts';

export const noticeHandlers: Handlers<typeof noticeRoutes> = {
  'GET /notices': async ({ query, pageOfLog, read }) => ({
    ...(await pageOfLog(query, (page) => read(listNotices, page))),
    unread: await read(countUnread),
  }),
  'POST /notices/read': ({ services, me, body }) => services.notices.markRead(me, body.ids),
};
