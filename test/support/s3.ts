import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { AwsClient } from 'aws4fetch';
import { expect, vi } from 'vitest';
import { PATIENTLY } from '../workflows/support.ts';
import { scratchFolder } from './databases.ts';
import { freePort } from './postgres.ts';
import { findProgram } from './programs.ts';

const WEED = findProgram('weed');
export const hasS3 = WEED !== null;

const KEYS = { accessKey: 'ninefold', secretKey: 'a secret/with+signs' };

/** A throwaway SeaweedFS on loopback, with one bucket, which takes only signed requests. In its first 15 seconds, writes may wait. */
export async function startS3() {
  const folder = scratchFolder();
  const identities = [{ name: 'test', credentials: [KEYS], actions: ['Admin', 'Read', 'Write', 'List'] }];
  writeFileSync(join(folder, 's3.json'), JSON.stringify({ identities }));
  const names = ['s3', 'master', 'volume', 'filer'].flatMap((part) => [`${part}.port`, `${part}.port.grpc`]);
  const ports = await Promise.all(names.map(() => freePort()));
  const flags = {
    ...Object.fromEntries(names.map((name, index) => [name, ports[index]])),
    ip: '127.0.0.1',
    'ip.bind': '127.0.0.1',
    dir: folder,
    'master.telemetry': false,
    'master.peers': 'none',
    'master.volumeSizeLimitMB': 256,
    'volume.max': 20,
    'volume.minFreeSpace': 0,
    'filer.localSocket': join(folder, 'filer.sock'),
    s3: true,
    's3.config': join(folder, 's3.json'),
    's3.localSocket': join(folder, 's3.sock'),
    's3.port.iceberg': 0,
  };
  const args = Object.entries(flags).map(([name, value]) => `-${name}=${value}`);
  const child = spawn(WEED!, ['server', ...args], { cwd: folder, stdio: 'ignore' });
  const ended = once(child, 'close');
  async function stop() {
    child.kill('SIGKILL');
    await ended;
    for (const [index, name] of names.entries())
      rmSync(`/tmp/seaweedfs-${name.split('.')[0]}-grpc-${ports[index]}.sock`, { force: true });
  }

  const url = `http://127.0.0.1:${ports[0]}/bucket`;
  const client = new AwsClient({
    accessKeyId: KEYS.accessKey,
    secretAccessKey: KEYS.secretKey,
    service: 's3',
    retries: 0,
  });
  try {
    await vi.waitFor(
      async () => expect((await client.fetch(url, { method: 'PUT' })).status).toBe(200),
      PATIENTLY,
    );
  } catch (error) {
    await stop();
    throw error;
  }
  const keysIn = async (search: string) =>
    [...(await (await client.fetch(url + search)).text()).matchAll(/<Key>(.*?)<\/Key>/g)].map(
      ([, key]) => key!,
    );
  return {
    url,
    stop,
    objects: (prefix: string) => keysIn(`?list-type=2&prefix=${prefix}/`),
    unfinishedUploads: () => keysIn('?uploads'),
    environment: (prefix: string) => ({
      NINEFOLD_S3_URL: `${url}/${prefix}`,
      NINEFOLD_S3_ACCESS_KEY_ID: KEYS.accessKey,
      NINEFOLD_S3_SECRET_ACCESS_KEY: KEYS.secretKey,
    }),
  };
}
