import type { preferenceRoutes } from '../../../core/protocol/preferences.ts';
import type { Handlers } from '../../http/app-scope.ts';

export const preferenceHandlers: Handlers<typeof preferenceRoutes> = {
  'GET /preferences/language': ({ services, me }) => services.preferences.language(me.id),
  'PUT /preferences/language': ({ services, me, body }) =>
    services.preferences.chooseLanguage(me.id, body.language),
};
