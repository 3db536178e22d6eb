import type { accessLogRoutes } from '../../../core/protocol/access-log.ts';
import type { Handlers } from '../../http/app-scope.ts';

export const accessLogHandlers: Handlers<typeof accessLogRoutes> = {
  'GET /access-log': ({ services, query, pageOfLog }) =>
    pageOfLog(query, (page) =>
      services.accessLog.list({ kinds: [...new Set(query.kind)], personId: query.user }, page),
    ),
};
