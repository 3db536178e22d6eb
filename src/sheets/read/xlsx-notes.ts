import type { CellNote } from './source.ts';
import type { Relation, XlsxArchive } from './xlsx-archive.ts';
import { rangeOf } from './xlsx-references.ts';
import { TextGatherer } from './xlsx-text.ts';

/** By id, the names of those who wrote the workbook's comments. */
export async function readPeople(archive: XlsxArchive, part: string): Promise<Map<string, string>> {
  const people = new Map<string, string>();
  await archive.parse(part, {
    open(tag, { id, displayName }) {
      if (tag === 'person' && id && displayName) people.set(id, displayName);
    },
  });
  return people;
}

/** By the cell's reference. */
type Texts = Map<string, string>;

async function readPlainNotes(archive: XlsxArchive, part: string): Promise<Texts> {
  const [texts, gatherer] = [new Map<string, string>(), new TextGatherer()];
  let reference = '';
  await archive.parse(part, {
    open(tag, { ref = '' }) {
      gatherer.open(tag);
      if (tag === 'comment') reference = ref;
    },
    text: gatherer.text,
    close(tag) {
      gatherer.close(tag);
      if (tag === 'comment') texts.set(reference, gatherer.take());
    },
  });
  return texts;
}

/** A thread is a line for each of its comments, led by the author's name. */
async function readThreads(archive: XlsxArchive, part: string, people: Map<string, string>): Promise<Texts> {
  const texts: Texts = new Map();
  let [reference, inText] = ['', false];
  const append = (text: string): unknown => texts.set(reference, (texts.get(reference) ?? '') + text);
  await archive.parse(part, {
    open(tag, { ref = '', personId = '' }) {
      inText = tag === 'text';
      if (tag !== 'threadedComment') return;
      reference = ref;
      append(people.has(personId) ? `\n${people.get(personId)}: ` : '\n');
    },
    text: (text) => void (inText && append(text)),
    close: () => void (inText = false),
  });
  return texts;
}

/** A sheet's notes and comments, by row. */
export async function readNotes(
  archive: XlsxArchive,
  relations: Map<string, Relation>,
  people: Map<string, string>,
): Promise<Map<number, CellNote[]>> {
  const notesPart = archive.partOf(relations, 'comments');
  const threadsPart = archive.partOf(relations, 'threadedComment');
  // For older programs, each thread is also saved as a note with a long preamble. The thread takes its place.
  const texts = new Map([
    ...(notesPart ? await readPlainNotes(archive, notesPart) : []),
    ...(threadsPart ? await readThreads(archive, threadsPart, people) : []),
  ]);
  const notes = new Map<number, CellNote[]>();
  for (const [reference, written] of texts) {
    const [cell, text] = [rangeOf(reference), written.replaceAll('\0', '').replaceAll('\r\n', '\n').trim()];
    if (!cell || text === '') continue;
    if (!notes.has(cell.firstRow)) notes.set(cell.firstRow, []);
    notes.get(cell.firstRow)?.push({ position: cell.position, text });
  }
  return notes;
}
