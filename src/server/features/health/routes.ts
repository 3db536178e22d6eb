import type { healthRoutes } from '../../../core/protocol/health.ts';
import type { Handlers } from '../../http/app-scope.ts';

export const healthHandlers: Handlers<typeof healthRoutes> = {
  'GET /health': ({ services }) => services.health.report(),
};
