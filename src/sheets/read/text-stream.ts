import { isAscii } from 'node:buffer';
import { createReadStream } from 'node:fs';
import { getBOMEncoding, normalizeEncoding, TextDecoder } from '@exodus/bytes/encoding.js';
import { analyse } from 'chardet';
import { Refusal } from '../../core/protocol/problems.ts';
import { unreadable, type InputFile } from './source.ts';

const CHUNK_BYTES = 64 * 1024;
const SURE = 80;

function chunksOf(file: InputFile): AsyncIterable<Buffer> {
  return createReadStream(file.path, { highWaterMark: CHUNK_BYTES });
}

/** The encoding that the byte order mark or the caller states, or else chardet's guess. */
export async function findEncoding(file: InputFile, head: Buffer, stated?: string): Promise<string> {
  const named = stated === undefined ? undefined : normalizeEncoding(stated);
  if (named === null || named === 'replacement') {
    throw new Refusal(
      'BAD_REQUEST',
      `"${stated}" is not a known encoding. Examples: utf-8, utf-16le, windows-1252, windows-1251, shift_jis, gbk.`,
    );
  }
  const known = getBOMEncoding(head) ?? named;
  if (known) return known;

  // ASCII says nothing about the encoding, so the sample starts where the file first leaves it.
  const sample: Buffer[] = [];
  for await (const chunk of chunksOf(file)) {
    if (sample.length > 0 || !isAscii(chunk)) sample.push(chunk);
    if (sample.length === 2) break;
  }
  if (sample.length === 0) return 'utf-8';
  const guesses = analyse(Buffer.concat(sample));
  const best = guesses.find((guess) => guess.name === 'UTF-8' && guess.confidence >= SURE) ?? guesses[0];
  return normalizeEncoding(best?.name ?? '') ?? 'utf-8';
}

/** The file's text in pieces. Bytes that the encoding does not allow are refused, never replaced. */
export async function* readText(
  file: InputFile,
  encoding: string,
  progress?: (bytes: number) => void,
): AsyncGenerator<string> {
  const decoder = new TextDecoder(encoding, { fatal: true });
  const decode = (chunk?: Buffer): string => {
    try {
      return decoder.decode(chunk, { stream: chunk !== undefined });
    } catch {
      throw unreadable(file, (words) => words.badText({ encoding }));
    }
  };
  let bytes = 0;
  for await (const chunk of chunksOf(file)) {
    yield decode(chunk);
    bytes += chunk.length;
    progress?.(bytes);
  }
  yield decode();
}
