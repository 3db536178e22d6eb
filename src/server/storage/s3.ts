import { createHash } from 'node:crypto';
import { Readable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { AwsClient } from 'aws4fetch';
import { localized } from '../../core/messages/topics.ts';
import { StorageFault } from '../storage-fault.ts';
import type { S3Settings } from '../storage-settings.ts';
import { MissingFile, type FileStore } from './file-store.ts';

/** The smallest part that S3 takes, and all that an upload holds in memory. */
const PART_BYTES = 5 * 1024 * 1024;
const ANSWER_MS = 60_000;
const RETRIES = 3;
const FIRST_PAUSE_MS = 100;

const unreachable = (cause: unknown): StorageFault =>
  new StorageFault(
    'files',
    localized((messages) => `${messages.noFileStore} ${messages.tryAgain}`),
    cause,
  );

/** `fetch` reports a connection that failed as a `TypeError`. The client itself repeats only after an answer. */
async function pauseOrGiveUp(error: unknown, failures: number): Promise<void> {
  if (!(error instanceof TypeError)) throw error;
  if (failures >= RETRIES) throw unreachable(error);
  await sleep(FIRST_PAUSE_MS * 2 ** failures);
}

async function retrying<T>(attempt: () => Promise<T>): Promise<T> {
  for (let failures = 0; ; failures++) {
    try {
      return await attempt();
    } catch (error) {
      await pauseOrGiveUp(error, failures);
    }
  }
}

const elementIn = (xml: string, name: string): string | undefined =>
  new RegExp(`<${name}>([^<]*)</${name}>`).exec(xml)?.[1];

function refusalOf(id: string, status: number, xml: string): Error {
  const code = elementIn(xml, 'Code')?.slice(0, 100) ?? `status ${status}`;
  if (code === 'NoSuchKey') return new MissingFile(id, 'the bucket');
  return new StorageFault('files', `The file store refused the request (${code}).`);
}

/** Parts of one size, as some stores demand, and then the rest. */
async function* partsOf(bytes: AsyncIterable<Uint8Array>): AsyncGenerator<{ body: Buffer; isLast: boolean }> {
  let [held, size]: [Uint8Array[], number] = [[], 0];
  for await (const chunk of bytes) {
    held.push(chunk);
    for (size += chunk.length; size > PART_BYTES; size -= PART_BYTES) {
      const all = Buffer.concat(held);
      held = [Buffer.from(all.subarray(PART_BYTES))];
      yield { body: all.subarray(0, PART_BYTES), isLast: false };
    }
  }
  yield { body: Buffer.concat(held), isLast: true };
}

/** Files as the objects of a bucket, each under its id. */
export class S3Store implements FileStore {
  private readonly client: AwsClient;

  constructor(private readonly settings: S3Settings) {
    const { accessKeyId, secretAccessKey, region } = settings;
    this.client = new AwsClient({ accessKeyId, secretAccessKey, region, service: 's3', retries: RETRIES });
  }

  async put(id: string, bytes: AsyncIterable<Uint8Array>): Promise<void> {
    let upload: string | undefined;
    const listed: string[] = [];
    try {
      for await (const { body, isLast } of partsOf(bytes)) {
        if (isLast && !upload) return void (await this.exchange('PUT', id, '', body));
        upload ??= await this.beginParts(id);
        const number = listed.length + 1;
        const { headers } = await this.exchange('PUT', id, `?partNumber=${number}&${upload}`, body);
        listed.push(`<Part><PartNumber>${number}</PartNumber><ETag>${headers.get('etag')}</ETag></Part>`);
      }
      const list = `<CompleteMultipartUpload>${listed.join('')}</CompleteMultipartUpload>`;
      await this.exchange('POST', id, `?${upload}`, Buffer.from(list));
    } catch (error) {
      if (upload) await this.exchange('DELETE', id, `?${upload}`).catch(() => undefined);
      throw error;
    }
  }

  async get(id: string): Promise<Readable> {
    const body = await this.download(id, 0);
    // A reader that leaves before the first byte would keep the connection open.
    const release = (): void => void body.cancel().catch(() => undefined);
    return Readable.from(this.resuming(id, body), { objectMode: false }).once('close', release);
  }

  async remove(id: string): Promise<void> {
    await this.exchange('DELETE', id).catch((error: unknown) => {
      if (!(error instanceof MissingFile)) throw error;
    });
  }

  private async download(id: string, from: number): Promise<ReadableStream<Uint8Array>> {
    const range = from > 0 ? { Range: `bytes=${from}-` } : undefined;
    const response = await retrying(() => this.send('GET', id, '', undefined, range));
    if (response.status === (range ? 206 : 200)) return response.body as ReadableStream<Uint8Array>;
    throw refusalOf(id, response.status, response.ok ? '' : await response.text().catch(() => ''));
  }

  /** Resumes a download after a lost connection. An object never changes, so the parts belong together. */
  private async *resuming(id: string, first: ReadableStream<Uint8Array>): AsyncGenerator<Uint8Array> {
    for (let [body, received, failures] = [first, 0, 0]; ; body = await this.download(id, received)) {
      try {
        for await (const chunk of body) {
          [received, failures] = [received + chunk.length, 0];
          yield chunk;
        }
        return;
      } catch (error) {
        await pauseOrGiveUp(error, failures++);
      }
    }
  }

  /** Gives the parameter that names the upload. */
  private async beginParts(id: string): Promise<string> {
    const { xml } = await this.exchange('POST', id, '?uploads');
    return `uploadId=${encodeURIComponent(elementIn(xml, 'UploadId') ?? '')}`;
  }

  private async exchange(
    ...request: Parameters<S3Store['send']>
  ): Promise<{ headers: Headers; xml: string }> {
    const { response, xml } = await retrying(async () => {
      const answer = await this.send(...request);
      return { response: answer, xml: await answer.text() };
    });
    // Joining parts can fail after its status 200 has been sent.
    if (!response.ok || xml.includes('<Error>')) throw refusalOf(request[1], response.status, xml);
    return { headers: response.headers, xml };
  }

  private send(method: string, id: string, query = '', body?: Buffer, headers?: object): Promise<Response> {
    // With its digest signed, the store refuses a body that was damaged on the way.
    const digest = createHash('sha256')
      .update(body ?? '')
      .digest('hex');
    const request = {
      method,
      body,
      headers: { ...headers, 'X-Amz-Content-Sha256': digest },
      redirect: 'manual' as const,
    };
    // A signal's time limit would also cut off a long download.
    return new Promise((resolve, reject) => {
      const late = setTimeout(() => reject(unreachable(new Error('There was no answer.'))), ANSWER_MS);
      this.client
        .fetch(`${this.settings.url}/${id}${query}`, request)
        .then(resolve, reject)
        .finally(() => clearTimeout(late));
    });
  }
}
