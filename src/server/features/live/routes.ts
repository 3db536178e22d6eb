import { PassThrough, Readable } from 'node:stream';
import { Hono } from 'hono';
import { perObject } from '../../../core/per-object.ts';
import { networkOf } from '../../network-address.ts';
import type { Event } from './events.ts';
import type { Listener } from './service.ts';
import type { Api } from '../../http/context.ts';
import { addressOf } from '../../http/proxy.ts';

/** A caller who is this far behind is cut off, and catches up by coming back. */
const MOST_UNSENT_BYTES = 1024 * 1024;

/** One person's streams are all given the same list. */
const bytesOf = perObject((events: Event[]): Buffer => {
  const texts = events.map(({ name, data }) => `event: ${name}\ndata: ${JSON.stringify(data)}\n\n`);
  return Buffer.from(texts.join('') || ':\n\n');
});

export const eventRoutes = new Hono<Api>().get('/events', async (c) => {
  const { instance, records, actor, credential, viewing } = c.var;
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
    holder: (viewing?.admin ?? actor.me)?.id ?? networkOf(addressOf(c)),
    send(events) {
      if (output.writableLength > MOST_UNSENT_BYTES) output.destroy();
      if (output.writable) output.write(bytesOf(events));
    },
    end: () => void output.end(),
  };
  const close = (): void => instance.streams.close(listener);
  output.on('close', close).write('retry: 1000\n\n');
  c.req.raw.signal.addEventListener('abort', close);
  await instance.streams.open(listener);
  return c.body(Readable.toWeb(output) as ReadableStream, 200, headers);
});
