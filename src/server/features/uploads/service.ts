import { createReadStream } from 'node:fs';
import type { Upload } from '../../../core/protocol/uploads.ts';
import type { InputFile } from '../../../sheets/read/source.ts';
import type { Database } from '../../db/database.ts';
import {
  removeUpload,
  storeUpload,
  touchUpload,
  uploadsOf,
  uploadsUnusedSince,
  type WaitingUpload,
} from './store.ts';
import { writeOnce, type IdempotencyKey } from '../../records/write/idempotency.ts';
import { MissingFile, type FileStore } from '../../storage/file-store.ts';
import { IDLE_MS, noSuchUpload, type LocalUploads } from './local-copies.ts';
import type { Caller } from '../../records/actor.ts';

export { LocalUploads } from './local-copies.ts';

/** A use is written down only this often, so that a preview need not wait for other writes. */
const TOUCH_MS = 5 * 60 * 1000;

const ago = (ms: number): string => new Date(Date.now() - ms).toISOString();

/** Uploads are for users who may write some entity. Gives the id under which theirs are kept. */
export function requireUploader(caller: Caller): string {
  const { app, access, actor } = caller;
  const writes = [...app.entities.values()].some(
    (entity) => access.may('create', entity) || access.may('update', entity),
  );
  if (!actor.me || !writes) throw caller.forbidden('You may not import anything.');
  return actor.me.id;
}

/** Uploaded files that any of an app's servers can import. Each server reads from a local copy. */
export class SharedUploads {
  private readonly fetching = new Map<string, Promise<void>>();

  constructor(
    private readonly database: Database,
    private readonly store: FileStore,
    readonly copies: LocalUploads,
  ) {}

  async add(
    owner: string,
    name: string,
    declaredBytes: number,
    body: AsyncIterable<Uint8Array>,
    key?: () => IdempotencyKey | undefined,
  ): Promise<Upload> {
    const upload = await this.copies.add(owner, name, declaredBytes, body, await this.waiting(owner));
    try {
      // The row is stored before the bytes, so that housekeeping can find and remove any bytes that are left.
      await this.database.write((connection) =>
        storeUpload(connection, owner, { ...upload, usedAt: ago(0) }),
      );
      await this.store.put(upload.id, lazily(this.copies.get(owner, upload.id).path));
      // The key is stored last, so that a repeat is never given an upload whose bytes did not arrive.
      const first = await writeOnce(this.database, key?.(), () => Promise.resolve(upload));
      if (first.id !== upload.id) {
        await this.discard(upload.id);
        return first;
      }
    } catch (error) {
      await this.discard(upload.id).catch(() => undefined);
      throw error;
    }
    this.copies.markShared(upload.id);
    return upload;
  }

  async get(owner: string, id: string): Promise<InputFile> {
    const { name, usedAt } = await this.find(owner, id);
    if (usedAt < ago(TOUCH_MS))
      await this.database.write((connection) => touchUpload(connection, id, ago(0)));
    if (!this.fetching.has(id) && !this.copies.has(id))
      this.fetching.set(
        id,
        this.fetch(owner, id, name).finally(() => this.fetching.delete(id)),
      );
    await this.fetching.get(id);
    return this.copies.get(owner, id);
  }

  async remove(owner: string, id: string): Promise<void> {
    await this.find(owner, id);
    await this.discard(id);
  }

  async removeExpired(): Promise<void> {
    const ids = await this.database.lookUp((connection) => uploadsUnusedSince(connection, ago(IDLE_MS)));
    for (const id of ids) await this.discard(id);
  }

  private waiting(owner: string): Promise<WaitingUpload[]> {
    return this.database.lookUp((connection) => uploadsOf(connection, owner, ago(IDLE_MS)));
  }

  private async find(owner: string, id: string): Promise<WaitingUpload> {
    const upload = (await this.waiting(owner)).find((candidate) => candidate.id === id);
    if (!upload) throw noSuchUpload();
    return upload;
  }

  private async fetch(owner: string, id: string, name: string): Promise<void> {
    const bytes = await this.store.get(id).catch((error: unknown) => {
      throw error instanceof MissingFile ? noSuchUpload() : error;
    });
    await this.copies.hold({ id, name, owner }, bytes);
    this.copies.markShared(id);
  }

  private async discard(id: string): Promise<void> {
    this.copies.forget(id);
    await this.store.remove(id);
    await this.database.write((connection) => removeUpload(connection, id));
  }
}

/** A store that fails before it reads must not leave the file open. */
async function* lazily(path: string): AsyncGenerator<Uint8Array> {
  yield* createReadStream(path) as AsyncIterable<Uint8Array>;
}
