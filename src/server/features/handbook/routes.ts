import type { handbookRoutes } from '../../../core/protocol/handbook.ts';
import type { Handlers } from '../../http/app-scope.ts';
import { inLanguage } from '../../../core/messages/languages.ts';
import { readHandbook } from './service.ts';

export const handbookHandlers: Handlers<typeof handbookRoutes> = {
  'GET /handbook': ({ app, actor, read }) => read(readHandbook, inLanguage(app, actor.language)),
};
