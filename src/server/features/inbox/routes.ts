import type { inboxRoutes } from '../../../core/protocol/inbox.ts';
import type { Handlers } from '../../http/app-scope.ts';
import { inboxOf } from './service.ts';

export const inboxHandlers: Handlers<typeof inboxRoutes> = {
  'GET /inbox': ({ read }) => read(inboxOf),
};
