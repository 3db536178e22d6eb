import { expect } from 'vitest';
import type { Client } from './client.ts';
import { checkReply } from './replies.ts';

/** Opens an event stream, and waits until it is ready. Events are kept as `name entity id`. */
export async function listen(who: Client) {
  const controller = new AbortController();
  const response = await fetch(`${who.url}/api/events`, { headers: who.headers, signal: controller.signal });
  expect(response.status).toBe(200);
  checkReply('GET', response);
  const stream = { text: '', ended: false };
  void (async () => {
    for await (const piece of response.body!.pipeThrough(new TextDecoderStream())) stream.text += piece;
  })()
    .catch(() => undefined)
    .finally(() => (stream.ended = true));

  let taken = 0;
  const all = () =>
    [...stream.text.matchAll(/event: (\w+)\ndata: (.*)\n\n/g)].map(([, name, data]) =>
      [name, ...Object.values(JSON.parse(data!)).map(String)].join(' '),
    );
  /** The events since the last call, up to and including this one. */
  async function until(event: string) {
    await expect.poll(() => all().slice(taken), { timeout: 15_000, interval: 20 }).toContain(event);
    return all().slice(taken, (taken = all().indexOf(event, taken) + 1));
  }
  await until('ready');
  return { stream, until, skip: () => void (taken = all().length), close: () => controller.abort() };
}
