import { createHash } from 'node:crypto';
import { Readable } from 'node:stream';
import { json } from 'node:stream/consumers';
import { finished, pipeline } from 'node:stream/promises';
import { openPromise, type Entry, type ZipFile as ZipReader } from 'yauzl';
import { ZipFile } from 'yazl';
import { Refusal } from '../../../core/protocol/problems.ts';
import { explainFullDisk } from '../../storage-fault.ts';
import { writeWhole } from '../../storage/file-store.ts';

const MANIFEST = 'manifest.json';

type Chunks = AsyncIterable<string | Uint8Array> | Iterable<string>;

export interface ArchivePart {
  name: string;
  /** Called when the part's turn has come, so that only one is open at a time. It gives null for a part that is lost. */
  pieces: () => Chunks | Promise<Chunks | null>;
}

export interface Manifest {
  storage_version: number;
  revision: number;
  made_at: string;
  /** False if the backup does not include the contents of uploaded files. */
  with_files: boolean;
  /** The SHA-256 of every other part. */
  parts: Record<string, string>;
  /** The parts that were lost before the backup was made. */
  missing?: string[];
}

export const lostFilesOf = (missing: string[] = []): string[] =>
  missing.map((name) => name.slice('files/'.length));

/** Writes a zip file, which has its name only once it is whole and on the disk. Gives the names of the lost parts. */
export async function writeArchive(
  path: string,
  about: Omit<Manifest, 'parts' | 'missing'>,
  parts: ArchivePart[],
  signal?: AbortSignal,
): Promise<string[]> {
  const zip = new ZipFile();
  const output = zip.outputStream as Readable;
  const manifest = { ...about, parts: {} as Manifest['parts'], missing: [] as string[] };
  const failed = new AbortController();
  async function* hashed(name: string, pieces: Chunks): AsyncGenerator<Uint8Array> {
    const hash = createHash('sha256');
    for await (const piece of pieces) yield (hash.update(piece), Buffer.from(piece));
    manifest.parts[name] = hash.digest('hex');
  }
  async function addParts(): Promise<void> {
    for (const { name, pieces } of parts) {
      const opened = await pieces();
      if (!opened) {
        manifest.missing.push(name);
        continue;
      }
      const bytes = Readable.from(hashed(name, opened), { objectMode: false, signal: failed.signal });
      zip.addReadStream(bytes, name, { compressionLevel: name.startsWith('files/') ? 0 : 1 });
      await finished(bytes);
    }
    zip.addBuffer(Buffer.from(JSON.stringify(manifest, null, 2)), MANIFEST);
    zip.end();
  }
  zip.on('error', (error: Error) => output.destroy(error));
  // A part can fail before the file is open. The writing then meets that error.
  output.on('error', () => undefined);
  addParts().catch((error: Error) => output.destroy(error));
  try {
    await writeWhole(path, output, signal);
    return manifest.missing;
  } catch (error) {
    failed.abort();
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

  /** Reads and checks every part, so that a damaged backup is refused before anything is changed. */
  async verify(): Promise<void> {
    for (const name of Object.keys(this.manifest.parts))
      await pipeline(this.read(name), (pieces) => Readable.from(pieces).forEach(() => undefined));
  }

  close(): void {
    this.zip.close();
  }
}
