import { PassThrough, Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import type { Context } from 'hono';
import { Refusal } from '../../core/protocol/problems.ts';
import type { Progress, StreamLine } from '../../core/protocol/progress.ts';
import { problemOf } from './problems.ts';

const PROGRESS_PAUSE_MS = 100;
/** A download holds a snapshot of the database, which a reader that has stopped reading must not keep. */
const STALLED_MS = 60_000;

function bodyOf(stream: Readable): ReadableStream {
  return Readable.toWeb(stream) as ReadableStream;
}

/** Answers with `StreamLine`s. Once the caller has gone, reporting progress throws, which ends the work. */
export function withProgress<T>(
  c: Context,
  work: (report: (progress: Progress) => void) => Promise<T>,
): Response {
  const lines = new PassThrough();
  const send = (line: StreamLine<T>): boolean => lines.destroyed || lines.write(`${JSON.stringify(line)}\n`);
  let sentAt = -Infinity;
  const report = (progress: Progress): void => {
    if (lines.destroyed || c.req.raw.signal.aborted)
      throw new Refusal('BAD_REQUEST', 'The call was cancelled.');
    if (performance.now() - sentAt < PROGRESS_PAUSE_MS) return;
    sentAt = performance.now();
    send({ progress });
  };
  void work(report)
    .then(
      (result) => send({ result }),
      (error: Error) => send({ problem: problemOf(error, c) }),
    )
    .finally(() => lines.end());
  return c.body(bodyOf(lines), 200, { 'Content-Type': 'application/x-ndjson', 'X-Accel-Buffering': 'no' });
}

type Chunks = AsyncIterable<string | Buffer>;

/**
 * Answers with what `produce` hands to `send`, as fast as the caller takes it. A failure before the first piece is an
 * ordinary refusal; a later one breaks the connection off, so that half a file never passes for a whole one.
 */
export function download(
  c: Context,
  headers: Record<string, string>,
  produce: (send: (pieces: Chunks) => Promise<void>) => Promise<void>,
): Promise<Response> {
  return new Promise((resolve, reject) => {
    const output = new PassThrough();
    const stalled = setTimeout(() => output.destroy(new Error('The download stalled.')), STALLED_MS);
    let response: Response | undefined;
    async function* announced(pieces: Chunks): Chunks {
      for await (const piece of pieces) {
        resolve((response ??= c.body(bodyOf(output), 200, headers)));
        stalled.refresh();
        yield piece;
      }
    }
    produce((pieces) => pipeline(announced(pieces), output))
      .catch(reject)
      .finally(() => clearTimeout(stalled));
  });
}
