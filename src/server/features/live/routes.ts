import type { liveRoutes } from '../../../core/protocol/live.ts';
import type { Handlers } from '../../http/app-scope.ts';
import { Readable } from 'node:stream';
import { addressOf } from '../../http/proxy.ts';
import { networkOf } from '../../network-address.ts';
import { openEventStream } from './event-stream.ts';

export const liveHandlers: Handlers<typeof liveRoutes> = {
  async 'GET /events'({ c, services, app, caller, actor, credential, viewing, withRecords }) {
    if (caller.isAnonymous && ![...app.entities.values()].some((entity) => caller.access.may('read', entity)))
      throw caller.forbidden('');
    const headers = { 'Content-Type': 'text/event-stream', 'X-Accel-Buffering': 'no' };
    if (c.req.method === 'HEAD') return c.body(null, 200, headers);
    const who = { actor, credential, holder: (viewing?.admin ?? actor.me)?.id ?? networkOf(addressOf(c)) };
    const events = await withRecords(openEventStream, services.streams, who, c.req.raw.signal);
    return c.body(Readable.toWeb(events) as ReadableStream, 200, headers);
  },
};
