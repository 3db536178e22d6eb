import type { searchRoutes } from '../../../core/protocol/search.ts';
import type { Handlers } from '../../http/app-scope.ts';
import { searchEverything } from './service.ts';

export const searchHandlers: Handlers<typeof searchRoutes> = {
  'GET /search': ({ query, read }) => read(searchEverything, query),
};
