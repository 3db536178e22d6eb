import { randomUUID } from 'node:crypto';
import { createWriteStream } from 'node:fs';
import { mkdir, open, rename, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { Refusal } from '../../core/protocol/problems.ts';
import { explainFullDisk } from '../storage-fault.ts';

/** Stores the contents of files by id. Their names and types are only in the database. */
export interface FileStore {
  /** All or nothing. Once this resolves, the bytes outlast a power cut. */
  put(id: string, bytes: AsyncIterable<Uint8Array>): Promise<void>;
  get(id: string): Promise<Readable>;
  remove(id: string): Promise<void>;
}

export class MissingFile extends Refusal {
  constructor(id: string, place: string) {
    super('INTERNAL', `The file ${id} is missing from ${place}.`);
  }
}

async function syncFolder(path: string): Promise<void> {
  if (process.platform === 'win32') return;
  const folder = await open(path);
  await folder.sync().finally(() => folder.close());
}

export const DRAFT_ENDING = '.part';

/** The file is private to this user, and has its name only once it is whole and on the disk. */
export async function writeWhole(
  path: string,
  bytes: AsyncIterable<Uint8Array>,
  signal?: AbortSignal,
): Promise<void> {
  const draft = `${path}.${randomUUID().slice(0, 8)}${DRAFT_ENDING}`;
  await mkdir(dirname(path), { recursive: true, mode: 0o700 });
  // Opened first, so that it cannot appear after a failure has removed it.
  const output = createWriteStream('', { fd: await open(draft, 'wx', 0o600), flush: true });
  try {
    await pipeline(bytes, output, { signal });
    await rename(draft, path);
  } catch (error) {
    await rm(draft, { force: true });
    throw error;
  }
  await syncFolder(dirname(path));
}

export function diskStore(folder: string): FileStore {
  // An id ends in its random part, which spreads the files evenly.
  const pathOf = (id: string): string => join(folder, id.slice(-2), id);
  return {
    async put(id, bytes) {
      try {
        await writeWhole(pathOf(id), bytes);
        await syncFolder(folder);
      } catch (error) {
        throw explainFullDisk(error, 'files');
      }
    },
    async get(id) {
      const file = await open(pathOf(id)).catch((error: NodeJS.ErrnoException) => {
        throw error.code === 'ENOENT' ? new MissingFile(id, 'data/files') : error;
      });
      return file.createReadStream();
    },
    remove: (id) => rm(pathOf(id), { force: true }),
  };
}
