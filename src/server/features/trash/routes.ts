import type { trashRoutes } from '../../../core/protocol/trash.ts';
import type { Handlers } from '../../http/app-scope.ts';
import { trashOf } from './service.ts';

export const trashHandlers: Handlers<typeof trashRoutes> = {
  'GET /trash/:entity': ({ entity, query, read }) => read(trashOf, entity, query),
};
