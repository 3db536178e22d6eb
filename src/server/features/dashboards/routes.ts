import type { dashboardRoutes } from '../../../core/protocol/dashboards.ts';
import type { Handlers } from '../../http/app-scope.ts';
import { tileOf } from './service.ts';

export const dashboardHandlers: Handlers<typeof dashboardRoutes> = {
  'GET /tiles/:name': ({ params, read }) => read(tileOf, params.name),
};
