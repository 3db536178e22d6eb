import type { calendarFeedRoutes } from '../../../core/protocol/calendar-feeds.ts';
import type { Handlers } from '../../http/app-scope.ts';
import { publicOrigin } from '../../http/proxy.ts';

export const calendarFeedHandlers: Handlers<typeof calendarFeedRoutes> = {
  'GET /feeds': async ({ services, me }) => ({ items: await services.calendarFeeds.list(me) }),
  'POST /feeds': ({ services, me, caller, credential, body, source }) =>
    services.calendarFeeds.create(me, caller, body.screen, credential, source),
  'DELETE /feeds/:id': ({ services, me, app, params, source, idempotencyKey }) =>
    services.calendarFeeds.revoke(me, app, params.id, source, idempotencyKey()),
  'GET /feeds/:secret/calendar.ics': async ({ services, params, c }) =>
    c.body(await services.calendarFeeds.read(params.secret, publicOrigin(c)), 200, {
      'Content-Type': 'text/calendar; charset=utf-8',
    }),
};
