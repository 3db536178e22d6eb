import { PassThrough, type Readable } from 'node:stream';
import { perObject } from '../../../core/per-object.ts';
import type { Records } from '../../records/records.ts';
import type { Event } from './events.ts';
import type { Listener, Streams } from './service.ts';

/** A caller who is this far behind is cut off, and catches up by coming back. */
const MOST_UNSENT_BYTES = 1024 * 1024;

/** One person's streams are all given the same list. */
const bytesOf = perObject((events: Event[]): Buffer => {
  const texts = events.map(({ name, data }) => `event: ${name}\ndata: ${JSON.stringify(data)}\n\n`);
  return Buffer.from(texts.join('') || ':\n\n');
});

/** What the listener may know, as server-sent events, until the signal aborts. */
export async function openEventStream(
  records: Records,
  streams: Streams,
  who: Pick<Listener, 'actor' | 'credential' | 'holder'>,
  signal: AbortSignal,
): Promise<Readable> {
  const output = new PassThrough();
  const listener: Listener = {
    ...who,
    records,
    send(events) {
      if (output.writableLength > MOST_UNSENT_BYTES) output.destroy();
      if (output.writable) output.write(bytesOf(events));
    },
    end: () => void output.end(),
  };
  const close = (): void => streams.close(listener);
  output.on('close', close).write('retry: 1000\n\n');
  signal.addEventListener('abort', close);
  await streams.open(listener);
  return output;
}
