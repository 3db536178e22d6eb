import { createHash } from 'node:crypto';
import { Readable } from 'node:stream';
import { json } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { openPromise, type Entry, type ZipFile as ZipReader } from 'yauzl';
import { ZipFile } from 'yazl';
import { Refusal } from '../../../core/protocol/problems.ts';
import { explainFullDisk } from '../../storage-fault.ts';
import { writeWhole } from '../files/file-store.ts';

const MANIFEST = 'manifest.json';

type Pieces = AsyncIterable<string | Uint8Array> | Iterable<string>;

export interface Part {
  name: string;
  /** Called when the part's turn has come, so that only one is open at a time. */
  pieces: () => Pieces | Promise<Pieces>;
}

export interface Manifest {
  storage_version: number;
  revision: number;
  made_at: string;
  /** False where the bytes of uploaded files were left where they lie. */
  with_files: boolean;
  /** The SHA-256 of every other part. */
  parts: Record<string, string>;
}

/** Writes a zip file, which has its name only once it is whole and on the disk. */
export async function writeArchive(
  path: string,
  about: Omit<Manifest, 'parts'>,
  parts: Part[],
  signal?: AbortSignal,
): Promise<void> {
  const zip = new ZipFile();
  const output = zip.outputStream as Readable;
  const digests: Manifest['parts'] = {};
  async function* hashed({ name, pieces }: Part): AsyncGenerator<Uint8Array> {
    const hash = createHash('sha256');
    for await (const piece of await pieces()) yield (hash.update(piece), Buffer.from(piece));
    digests[name] = hash.digest('hex');
  }
  const manifest = {
    name: MANIFEST,
    pieces: (): Pieces => [JSON.stringify({ ...about, parts: digests }, null, 2)],
  };
  let reading: Readable | undefined;
  zip.on('error', (error: Error) => output.destroy(error));
  for (const part of [...parts, manifest]) {
    zip.addReadStreamLazy(part.name, { compressionLevel: part.name.startsWith('files/') ? 0 : 1 }, (give) =>
      give(
        null,
        (reading = Readable.from(hashed(part), { objectMode: false }).on('error', (error) =>
          output.destroy(error),
        )),
      ),
    );
  }
  zip.end();
  // A part can fail before the file is open. The writing then meets that error.
  output.on('error', () => undefined);
  try {
    await writeWhole(path, output, { mode: 0o600, signal });
  } catch (error) {
    reading?.destroy();
    throw explainFullDisk(error, 'backups');
  }
}

function unusable(path: string, cause: unknown): Refusal {
  if (cause instanceof Refusal) return cause;
  const why = cause instanceof Error ? cause.message.split('. ')[0] : String(cause);
  return new Refusal('BAD_REQUEST', `${path} is not a whole Ninefold backup (${why}). Nothing was restored.`);
}

export class Archive {
  private constructor(
    private readonly path: string,
    private readonly zip: ZipReader,
    private readonly entries: Map<string, Entry>,
    readonly manifest: Manifest,
  ) {}

  static async open(path: string): Promise<Archive> {
    let zip: ZipReader | undefined;
    try {
      zip = await openPromise(path, { autoClose: false });
      const entries = new Map<string, Entry>();
      for await (const entry of zip.eachEntry()) entries.set(entry.fileName, entry);
      const listed = entries.get(MANIFEST);
      const manifest = listed && ((await json(await zip.openReadStreamPromise(listed))) as Manifest | null);
      if (!manifest?.storage_version || !manifest.parts) throw unusable(path, 'it has no manifest');
      return new Archive(path, zip, entries, manifest);
    } catch (error) {
      zip?.close();
      throw unusable(path, error);
    }
  }

  /** A part's bytes. It throws at their end unless they are the ones that were written. */
  async *read(name: string): AsyncGenerator<Buffer> {
    const [entry, hash] = [this.entries.get(name), createHash('sha256')];
    if (!entry) throw unusable(this.path, `${name} is missing`);
    try {
      for await (const piece of await this.zip.openReadStreamPromise(entry))
        yield (hash.update(piece as Buffer), piece as Buffer);
    } catch (error) {
      throw unusable(this.path, error);
    }
    if (hash.digest('hex') !== this.manifest.parts[name]) throw unusable(this.path, `${name} is damaged`);
  }

  /** Reads every part once, so that nothing is touched for the sake of a damaged file. */
  async verify(): Promise<void> {
    for (const name of Object.keys(this.manifest.parts))
      await pipeline(this.read(name), (pieces) => Readable.from(pieces).forEach(() => undefined));
  }

  close(): void {
    this.zip.close();
  }
}
