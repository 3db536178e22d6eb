import type { handbookRoutes } from '../../../core/protocol/handbook.ts';
import type { Handlers } from '../../http/app-scope.ts';
import { handbookOf } from '../../../core/handbook/handbook.ts';
import { inLanguage } from '../../../core/messages/languages.ts';

export const handbookHandlers: Handlers<typeof handbookRoutes> = {
  'GET /handbook': ({ app, actor, limits }) => handbookOf(inLanguage(app, actor.language), limits),
};
