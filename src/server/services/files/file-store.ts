import { createWriteStream } from 'node:fs';
import { mkdir, open, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';

/** Where the bytes of files lie, by id. Names and types are in the database alone. */
export interface FileStore {
  /** Once this resolves, the bytes outlast a power cut. */
  put(id: string, bytes: AsyncIterable<Uint8Array>): Promise<void>;
  get(id: string): Promise<Readable>;
  remove(id: string): Promise<void>;
}

async function syncFolder(path: string): Promise<void> {
  if (process.platform === 'win32') return;
  const folder = await open(path);
  await folder.sync().finally(() => folder.close());
}

export function diskStore(folder: string): FileStore {
  // An id ends in its random part, which spreads the files evenly.
  const pathOf = (id: string): string => join(folder, id.slice(-2), id);
  return {
    async put(id, bytes) {
      const path = pathOf(id);
      await mkdir(dirname(path), { recursive: true, mode: 0o700 });
      await pipeline(bytes, createWriteStream(path, { flush: true }));
      for (const parent of [dirname(path), folder]) await syncFolder(parent);
    },
    get: async (id) => (await open(pathOf(id))).createReadStream(),
    remove: (id) => rm(pathOf(id), { force: true }),
  };
}
