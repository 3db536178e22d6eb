import type { dashboardRoutes } from '../../../core/protocol/dashboards.ts';
import type { pivotRoutes } from '../../../core/protocol/pivots.ts';
import type { Handlers } from '../../http/app-scope.ts';
import { pivotRecords, tileOf } from './service.ts';

export const dashboardHandlers: Handlers<typeof dashboardRoutes & typeof pivotRoutes> = {
  'GET /tiles/:name': ({ params, query, read }) => read(tileOf, params.name, query.filter),
  'GET /pivot/:entity': ({ entity, query, read }) => read(pivotRecords, entity, query),
};
