import type { handbookRoutes } from '../../../core/protocol/handbook.ts';
import type { Handlers } from '../../http/app-scope.ts';
import { handbookOf } from '../../../core/handbook/handbook.ts';

export const handbookHandlers: Handlers<typeof handbookRoutes> = {
  'GET /handbook': ({ app, limits }) => handbookOf(app, limits),
};
