import { PassThrough, Readable } from 'node:stream';
import { Hono } from 'hono';
import type { Listener } from '../../services/live/streams.ts';
import type { Api } from '../context.ts';

/** A caller who is this far behind is cut off, and catches up by coming back. */
const MOST_UNSENT_BYTES = 1024 * 1024;

export const eventRoutes = new Hono<Api>().get('/events', async (c) => {
  const { instance, records, actor, credential } = c.var;
  const { access, isAnonymous } = records.caller(actor);
  if (isAnonymous && ![...records.app.entities.values()].some((entity) => access.may('read', entity)))
    throw records.caller(actor).forbidden('');
  const headers = { 'Content-Type': 'text/event-stream', 'X-Accel-Buffering': 'no' };
  if (c.req.method === 'HEAD') return c.body(null, 200, headers);

  const output = new PassThrough();
  const listener: Listener = {
    records,
    actor,
    credential,
    send(events) {
      if (output.writableLength > MOST_UNSENT_BYTES) output.destroy();
      const text = events
        .map(({ name, data }) => `event: ${name}\ndata: ${JSON.stringify(data)}\n\n`)
        .join('');
      if (output.writable) output.write(text || ':\n\n');
    },
    end: () => void output.end(),
  };
  const close = (): void => instance.streams.close(listener);
  output.on('close', close).write('retry: 1000\n\n');
  c.req.raw.signal.addEventListener('abort', close);
  await instance.streams.open(listener);
  return c.body(Readable.toWeb(output) as ReadableStream, 200, headers);
});
