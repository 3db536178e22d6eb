import { posix } from 'node:path';
import { getBOMEncoding, TextDecoder } from '@exodus/bytes/encoding.js';
import { SaxesParser } from 'saxes';
import { openPromise, type Entry } from 'yauzl';
import type { Limits } from '../../core/limits.ts';
import { Refusal } from '../../core/protocol/problems.ts';
import { tooLarge, unreadable, type InputFile } from './source.ts';

export type Attributes = Record<string, string | undefined>;

/** Tags come without their namespace prefix, which differs from one writer to the next. `end` counts the characters up to a tag's end. */
export interface XmlHandlers {
  open?: (tag: string, attributes: Attributes, end: number) => void;
  text?: (text: string) => void;
  close?: (tag: string, end: number) => void;
}

export interface Relation {
  type: string;
  part: string;
  /** As it is written, which for a link is its address. */
  target: string;
}

export interface XmlChunk {
  text: string;
  /** How many of the part's bytes are read so far. */
  bytes: number;
}

export function isTrue(attribute: string | undefined): boolean {
  return attribute === '1' || attribute === 'true';
}

/** The relation that a tag names. The prefix of its `r:id` differs from one writer to the next. */
export function relationNamed(
  attributes: Attributes,
  relations: Map<string, Relation>,
): Relation | undefined {
  return relations.get(Object.entries(attributes).find(([name]) => name.endsWith(':id'))?.[1] ?? '');
}

function localName(name: string): string {
  return name.slice(name.indexOf(':') + 1);
}

function damaged(file: InputFile, error: unknown): Refusal {
  if (error instanceof Refusal) return error;
  const cause = error instanceof Error ? error.message.split('. ')[0] : String(error);
  return unreadable(file, (words) => words.damaged({ cause: cause ?? '' }));
}

/** A workbook's zip archive of XML parts. It keeps no file open between reads. */
export class XlsxArchive {
  private constructor(
    readonly file: InputFile,
    private readonly entries: Map<string, Entry>,
  ) {}

  static async open(file: InputFile, limits: Limits): Promise<XlsxArchive> {
    const entries = new Map<string, Entry>();
    // The zip reader holds every part to its declared size, so the declared sizes can be trusted.
    let unzipped = 0;
    try {
      for await (const entry of (await openPromise(file.path)).eachEntry()) {
        entries.set(entry.fileName.toLowerCase(), entry);
        unzipped += entry.uncompressedSize;
      }
    } catch (error) {
      throw damaged(file, error);
    }
    if (unzipped > limits.workbookBytes) {
      throw tooLarge(
        file.name,
        (words) => words.unzipsTooLarge({ bytes: unzipped }),
        limits,
        'workbookBytes',
      );
    }
    return new XlsxArchive(file, entries);
  }

  /** The unzipped size of a part, or undefined when there is none. */
  sizeOf(part: string): number | undefined {
    return this.entries.get(part.toLowerCase())?.uncompressedSize;
  }

  /** The part of that type among the relations, if the archive has it. */
  partOf(relations: Map<string, Relation>, type: string): string | undefined {
    return [...relations.values()].find((one) => one.type === type && this.sizeOf(one.part))?.part;
  }

  /** Parses a part piece by piece, and after each gives the bytes read so far. */
  async *stream(
    part: string | AsyncIterable<XmlChunk>,
    { open, text, close }: XmlHandlers,
  ): AsyncGenerator<number> {
    const parser = new SaxesParser({ position: false, xmlns: false } as const);
    if (open) parser.on('opentag', (tag) => open(localName(tag.name), tag.attributes, parser.position));
    if (close) parser.on('closetag', (tag) => close(localName(tag.name), parser.position));
    if (text) parser.on('text', text);
    if (text) parser.on('cdata', text);

    try {
      for await (const piece of typeof part === 'string' ? this.pieces(part) : part) {
        parser.write(piece.text);
        yield piece.bytes;
      }
      parser.close();
    } catch (error) {
      throw damaged(this.file, error);
    }
  }

  async *pieces(part: string): AsyncGenerator<XmlChunk> {
    const zip = await openPromise(this.file.path, { autoClose: false });
    try {
      const entry = this.entries.get(part.toLowerCase());
      if (!entry) throw new Error(`${part} is missing`);
      let decoder: InstanceType<typeof TextDecoder> | undefined;
      let bytes = 0;
      for await (const chunk of (await zip.openReadStreamPromise(entry)) as AsyncIterable<Buffer>) {
        decoder ??= new TextDecoder(getBOMEncoding(chunk) ?? 'utf-8', { fatal: true });
        yield { text: decoder.decode(chunk, { stream: true }), bytes: (bytes += chunk.length) };
      }
    } catch (error) {
      throw damaged(this.file, error);
    } finally {
      zip.close();
    }
  }

  async parse(part: string | AsyncIterable<XmlChunk>, handlers: XmlHandlers): Promise<void> {
    const pieces = this.stream(part, handlers);
    while (!(await pieces.next()).done);
  }

  /** What a part refers to, by the id of the reference. The empty name stands for the archive itself. */
  async relationsOf(part: string): Promise<Map<string, Relation>> {
    const folder = posix.dirname(part);
    const list = posix.join(folder, '_rels', `${posix.basename(part)}.rels`);
    const relations = new Map<string, Relation>();
    if (this.sizeOf(list) === undefined) return relations;
    await this.parse(list, {
      open(_tag, { Id, Type = '', Target = '' }) {
        const path = posix.resolve('/', folder, Target).slice(1);
        if (Id !== undefined) relations.set(Id, { type: posix.basename(Type), part: path, target: Target });
      },
    });
    return relations;
  }
}
