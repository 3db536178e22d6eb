import { createWriteStream, existsSync, mkdtempSync, rmSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import type { Limits } from '../../../core/limits.ts';
import { Refusal } from '../../../core/protocol/problems.ts';
import type { Upload } from '../../../core/protocol/uploads.ts';
import { sheetMessages } from '../../../core/messages/topics.ts';
import { tooLarge, type InputFile } from '../../../sheets/read/source.ts';
import { newId } from '../../records/ids.ts';
import { explainFullDisk } from '../../storage-fault.ts';

export const IDLE_MS = 60 * 60 * 1000;
/** How many uploads of the largest size one owner may have waiting. */
const LARGEST_AT_ONCE = 10;
const SMALLEST_BYTES = 4096;

interface Stored extends InputFile {
  owner: string;
  bytes: number;
  expiry: NodeJS.Timeout;
  /** Whether this is only a copy of what all servers share. */
  isShared?: boolean;
}

type Label = Pick<Stored, 'owner' | 'name'> & { id: string };

export const noSuchUpload = (): Refusal =>
  new Refusal('NOT_FOUND', (locale) => sheetMessages(locale).noUpload);

/**
 * Uploaded files that wait to be imported. They are in a private temporary folder, which this process removes
 * when it stops.
 */
export class LocalUploads {
  private folder: string | null = null;
  private readonly stored = new Map<string, Stored>();
  /** For each owner, what was last learnt from reading files: a person previews the same ones again and again. */
  private readonly readings = new Map<string, { key: string; result: unknown }>();

  constructor(private readonly limits: Limits) {}

  /** `shared` lists the owner's uploads on all servers. */
  async add(
    owner: string,
    name: string,
    declaredBytes: number,
    body: AsyncIterable<Uint8Array>,
    shared: Upload[] = [],
  ): Promise<Upload> {
    for (const [id, file] of this.stored)
      if (file.owner === owner && file.isShared && !shared.some((upload) => upload.id === id))
        this.forget(id);
    const id = newId();
    const requireRoom = (bytes: number): void => this.requireRoom(owner, name, bytes, shared);
    const counted = async function* (file: Stored): AsyncGenerator<Uint8Array> {
      requireRoom(declaredBytes);
      for await (const chunk of body) {
        requireRoom((file.bytes += chunk.length));
        yield chunk;
      }
    };
    const file = await this.write({ id, name, owner }, counted);
    const { checkFile } = await import('../../../sheets/read/open-file.ts');
    await checkFile(file, this.limits).catch((error: unknown) => {
      this.forget(id);
      throw error;
    });
    return { id, name, bytes: file.bytes };
  }

  /** Takes bytes that need no checking. */
  async hold(label: Label, bytes: AsyncIterable<Uint8Array>): Promise<void> {
    await this.write(label, () => bytes);
  }

  has(id: string): boolean {
    return this.stored.has(id);
  }

  markShared(id: string): void {
    const file = this.stored.get(id);
    if (file) file.isShared = true;
  }

  get(owner: string, id: string): InputFile {
    const file = this.stored.get(id);
    if (file?.owner !== owner) throw noSuchUpload();
    file.expiry.refresh();
    return file;
  }

  remove(owner: string, id: string): void {
    this.get(owner, id);
    this.forget(id);
  }

  /** Caches the result of `read` for as long as the owner asks with the same key. */
  async remembering<T>(owner: string, key: unknown[], read: () => Promise<T>): Promise<T> {
    const last = this.readings.get(owner);
    if (last?.key === JSON.stringify(key)) return last.result as T;
    this.readings.delete(owner);
    const result = await read();
    this.readings.set(owner, { key: JSON.stringify(key), result });
    return result;
  }

  forget(id: string): void {
    const file = this.stored.get(id);
    if (!file) return;
    clearTimeout(file.expiry);
    this.stored.delete(id);
    this.readings.delete(file.owner);
    rmSync(file.path, { force: true });
  }

  close(): void {
    for (const id of this.stored.keys()) this.forget(id);
    if (this.folder) rmSync(this.folder, { recursive: true, force: true });
    this.folder = null;
  }

  private async write(
    { id, name, owner }: Label,
    bytesOf: (file: Stored) => AsyncIterable<Uint8Array>,
  ): Promise<Stored> {
    try {
      // The system clears out temporary folders that have lain unused.
      if (!this.folder || !existsSync(this.folder))
        this.folder = mkdtempSync(join(tmpdir(), 'ninefold-uploads-'));
      const expiry = setTimeout(() => this.forget(id), IDLE_MS).unref();
      const file: Stored = { path: join(this.folder, id), name, owner, bytes: 0, expiry };
      this.stored.set(id, file);
      const output = createWriteStream('', { fd: await open(file.path, 'w', 0o600) });
      await pipeline(bytesOf(file), output);
      return file;
    } catch (error) {
      this.forget(id);
      throw explainFullDisk(error, 'imports');
    }
  }

  private requireRoom(owner: string, name: string, bytes: number, shared: Upload[]): void {
    const { limits } = this;
    if (bytes > limits.uploadBytes) {
      throw tooLarge(name, (messages) => messages.tooLargeToSend, limits, 'uploadBytes');
    }
    const own = [
      ...shared,
      ...[...this.stored.values()].filter((file) => file.owner === owner && !file.isShared),
    ];
    const waiting = own.reduce((sum, file) => sum + Math.max(file.bytes, SMALLEST_BYTES), 0);
    if (
      own.length > limits.entities ||
      waiting > LARGEST_AT_ONCE * Math.max(limits.uploadBytes, SMALLEST_BYTES)
    ) {
      throw new Refusal('TOO_LARGE', (locale) => sheetMessages(locale).tooManyUploads);
    }
  }
}
